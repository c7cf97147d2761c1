//! The workbooks in the repository are what the writer writes today. `docs/architecture.md` says how to renew them.

use crate::support::package::unzip;
use crate::support::{Folder, project};

/// The time of creation, and the seal, which covers it.
const DATED: [&str; 2] = ["docProps/core.xml", "docProps/custom.xml"];

/// Compares everything but the time of creation, in each workbook of a folder.
#[track_caller]
fn assert_in_step(workbooks: &str, count: usize, command: &str) {
    let mut names: Vec<_> = project(workbooks).read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    let book = command.strip_prefix("bind ").map(|book| format!("{book}.xlsx"));
    names.retain(|name| match (&book, &*name.to_string_lossy()) {
        (Some(book), name) => name == book,
        (None, name) => name.ends_with(".xlsx") && !["puzzles.xlsx", "lessons.xlsx"].contains(&name),
    });
    assert_eq!(names.len(), count);
    for kept in names.iter().map(|name| format!("{workbooks}/{}", name.display())) {
        let folder = Folder::new();
        folder.write("kept.xlsx", std::fs::read(project(&kept)).unwrap());
        folder.ok(&format!("{command} -o fresh.xlsx"));
        let [old, new] = ["kept.xlsx", "fresh.xlsx"].map(|name| unzip(&folder.read(name)));
        let differing: Vec<_> = old
            .keys()
            .chain(new.keys())
            .filter(|&part| !DATED.contains(&part.as_str()) && old.get(part) != new.get(part))
            .collect();
        let command = command.replace("kept.xlsx", &kept);
        assert!(differing.is_empty(), "{differing:?} differ; run: sheetsnake {command} -o {kept} --force");
    }
}

#[test]
fn the_templates_are_in_step_with_the_writer() {
    assert_in_step("templates", 12, "template kept.xlsx");
}

#[test]
fn the_example_workbooks_are_in_step_with_the_writer() {
    assert_in_step("examples", 2, "export kept.xlsx");
    assert_in_step("examples", 1, "bind puzzles");
}

#[test]
fn the_lessons_are_in_step_with_the_writer() {
    assert_in_step("examples", 1, "bind lessons");
}
