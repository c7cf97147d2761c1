//! The commands in the README and the docs work as written.

use crate::support::package::between;
use crate::support::{Folder, project};

/// A command that needs a terminal must get as far as saying so.
const INTERACTIVE: &str = "no terminal";

#[test]
fn the_sheetsnake_commands_of_each_page_run_in_order() {
    let docs = ["terminal", "spreadsheet", "levels", "teaching", "programs"].map(|page| format!("docs/{page}.md"));
    for page in docs.iter().map(String::as_str).chain(["README.md"]) {
        let (text, folder) = (std::fs::read_to_string(project(page)).unwrap().replace('\r', ""), Folder::with_game());
        // A page may ask for its first picture to be typed into a file.
        between(&text, "```text\n", "```").take(1).for_each(|picture| folder.write("moat.txt", picture));
        let lines = between(&text, "```sh\n", "```").flat_map(str::lines);
        let commands: Vec<&str> =
            lines.filter_map(|line| line.strip_prefix("sheetsnake")?.split(['#', '>']).next()).collect();
        assert!(!commands.is_empty(), "{page}");
        for arguments in commands {
            let run = folder.run(arguments);
            assert!(
                run.code == Some(0) || (run.code == Some(1) && run.err.contains(INTERACTIVE)),
                "{page}: {arguments}: {run:?}"
            );
        }
    }
}

#[test]
fn the_published_build_optimises_every_crate_and_the_readme_names_the_oldest_rust() {
    let manifest: toml_edit::DocumentMut = include_str!("../../Cargo.toml").parse().unwrap();
    let exceptions = manifest["profile"]["release"]["package"].as_table().unwrap();
    for (name, _) in exceptions.iter().filter(|(_, settings)| settings.get("opt-level").is_some()) {
        assert_eq!(manifest["profile"]["dist"]["package"][name]["opt-level"].as_integer(), Some(3), "{name}");
    }
    let oldest = manifest["package"]["rust-version"].as_str().unwrap();
    assert!(include_str!("../../README.md").contains(&format!("Rust {oldest} or later")));
}
