//! The sample boards, each against the result that `expected.json` gives for it.

use serde_json::Value;

use crate::support::{Folder, PROGRAM, Run, project};

#[test]
fn every_sample_board_reads_as_expected() {
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(project("tests/boards/expected.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let (file, folder) = (case["file"].as_str().unwrap(), Folder::new());
        let texts = |key: &str| case[key].as_array().into_iter().flatten().map(|text| text.as_str().unwrap());
        let path = project("tests/boards").join(file);
        let run = Run::of(folder.command(PROGRAM).args(["show", "--json"]).arg(&path).args(texts("args")));
        let run = run.exits(i32::from(case["error"] == true));
        let said = run.err.replace(path.to_str().unwrap(), "").to_lowercase();
        assert!(texts("says").all(|text| said.contains(&text.to_lowercase())), "{file}: {said}");
        assert!(case["error"] != true || (run.err.lines().count() == 1 && run.err.contains(file)), "{run:?}");
        for (key, value) in case["json"].as_object().into_iter().flatten() {
            assert_eq!(&run.json()[key], value, "{file}: {key}");
        }
    }
}

#[test]
fn a_tutorial_sheet_plays_in_its_own_theme_and_stays_as_it_was() {
    let folder = Folder::new();
    let original = std::fs::read(project("tests/boards/letters-and-fills.xlsx")).unwrap();
    folder.write("theirs.xlsm", &original);
    let saved = folder.ok("resume theirs.xlsm --moves UU").out;
    assert!(folder.ok(&format!("show {saved}")).out.contains("Theme orchard"));
    assert_eq!((folder.read("theirs.xlsm"), &folder.show(&saved)["tail_rule"]), (original, &"solid".into()));
}
