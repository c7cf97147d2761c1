//! The commands in the README and the docs work as written, and print what is shown.

use crate::support::package::between;
use crate::support::{Folder, Run, project};

/// A command that needs a terminal must get as far as saying so.
const INTERACTIVE: &str = "no terminal";

fn pages() -> Vec<(String, String)> {
    let docs = project("docs").read_dir().unwrap().map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let pages = docs.filter(|page| page.ends_with(".md")).chain(["README.md".into()]);
    pages.map(|page| (std::fs::read_to_string(project(&page)).unwrap().replace('\r', ""), page)).collect()
}

/// Each command of a page, and the lines that it is shown to print. A `console` block has those, and an `sh` block none.
fn commands(text: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut block = "";
    for line in text.lines() {
        match (block, line.strip_prefix("```"), line.trim_start_matches("$ ").strip_prefix("sheetsnake")) {
            (_, Some(kind), _) => block = kind,
            ("sh" | "console", _, Some(command)) => commands.push((command.split(['#', '>']).next().unwrap(), vec![])),
            ("console", _, None) => commands.last_mut().unwrap().1.push(line),
            _ => {}
        }
    }
    commands
}

/// `...` stands for any text, with the spaces around it.
fn matches(shown: &str, printed: &str) -> bool {
    let pieces: Vec<String> = shown.split("...").map(|piece| regex_lite::escape(piece.trim())).collect();
    regex_lite::Regex::new(&format!("^{}$", pieces.join(".*"))).unwrap().is_match(printed.trim())
}

#[test]
fn the_commands_of_each_page_run_in_order_and_print_what_is_shown() {
    let mut checked = 0;
    for (text, page) in pages() {
        let folder = Folder::with_game();
        // A page may ask for its first picture to be typed into the first text file that it names.
        let file = text.split('`').find(|word| word.ends_with(".txt") && !word.contains(' '));
        file.zip(between(&text, "```text\n", "```").next()).into_iter().for_each(|(file, it)| folder.write(file, it));
        for (arguments, shown) in commands(&text) {
            let Run { code, out, err } = folder.run(arguments);
            assert!(code == Some(0) || (code == Some(1) && err.contains(INTERACTIVE)), "{page}:{arguments}: {err}");
            let printed = format!("{err}\n{out}").replace('\\', "/");
            for line in shown {
                assert!(printed.lines().any(|it| matches(line, it)), "{page}:{arguments}: no {line:?} in\n{printed}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    for (text, page) in pages() {
        for link in between(&text, "](", ")").filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { project(&page) } else { project(&page).with_file_name(file) };
            let has_heading = || std::fs::read_to_string(&path).unwrap().lines().any(|line| anchor(line) == heading);
            assert!(path.exists() && (heading.is_empty() || has_heading()), "{page}: {link}");
        }
    }
}

#[test]
fn the_help_is_one_screen_and_the_flags_of_play_need_no_command() {
    let folder = Folder::new();
    let help = folder.ok("--help").out;
    assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    assert_eq!(folder.ok("--seed 1 --help").out, folder.ok("play --help").out);
    assert!(folder.ok("--version").out.ends_with(env!("CARGO_PKG_VERSION")));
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
