//! A book of lessons, from binding it to scoring what a class hands in.

use serde_json::{Value, json};

use crate::sheets::assert_portable;
use crate::support::package::{unzip, zip};
use crate::support::{Folder, Run, project};

const TURN: &str = r#"IF(D5<8,"R","D")"#;

/// A folder with `lessons.xlsx`, which has the first three lessons of the course.
fn with_lessons() -> Folder {
    let folder = Folder::new();
    for (number, name) in (1..).zip(["01-fill-it-down", "02-round-the-corner", "03-downstairs"]) {
        folder
            .write(&format!("{number}.txt"), std::fs::read(project(&format!("templates/lessons/{name}.txt"))).unwrap());
    }
    folder.ok("bind --formulas 1.txt 2.txt 3.txt -o lessons.xlsx");
    folder
}

/// The cells of a formula that was filled down and gave these values, as Excel stores them: shared.
fn filled(formula: &str, values: &str) -> Vec<String> {
    let values: Vec<&str> = values.split(' ').collect();
    let first = format!(r#"<f t="shared" ref="M5:M{}" si="99">{}</f>"#, values.len() + 4, formula.replace('<', "&lt;"));
    let cell = |(step, value): (usize, &&str)| {
        let kind = if value.starts_with('#') { "e" } else { "str" };
        format!(r#"t="{kind}">{}<v>{value}</v>"#, if step == 0 { &first } else { r#"<f t="shared" si="99"/>"# })
    };
    values.iter().enumerate().map(cell).collect()
}

/// Saves a copy with these cells under `Move` on each lesson.
fn hand_in(folder: &Folder, name: &str, lessons: &[Vec<String>]) {
    let mut parts = unzip(&folder.read("lessons.xlsx"));
    for (sheet, cells) in (2..).zip(lessons) {
        let xml = parts.get_mut(&format!("xl/worksheets/sheet{sheet}.xml")).unwrap();
        for (row, cell) in (5..).zip(cells) {
            let start = xml.find(&format!(r#"<c r="M{row}""#)).unwrap();
            let end = start + xml[start..].find("/>").unwrap();
            xml.replace_range(end..end + 2, &format!(" {cell}</c>"));
        }
    }
    folder.write(name, zip(parts));
}

/// The stars, `formula` and `filled` of each lesson.
fn scores(run: &Run) -> Vec<Value> {
    let json = run.json();
    let levels = json[0]["levels"].as_array().unwrap_or_else(|| panic!("{json}"));
    levels.iter().map(|level| json!([level["stars"], level["formula"], level["filled"]])).collect()
}

#[test]
fn the_saved_values_are_scored_and_a_win_that_is_not_one_filled_formula_is_told_apart() {
    let folder = with_lessons();
    let mut patched = filled(TURN, "R R R R R R D D D D");
    patched[7] = r#"t="str"><f>"D"</f><v>D</v>"#.into();
    hand_in(&folder, "ada.xlsx", &[filled("\"r\"", "r r r r r r #VALUE!"), patched]);
    let expected = [json!([3, "=\"r\"", true]), json!([3, format!("={TURN}"), false]), json!([0, null, false])];
    assert_eq!(scores(&folder.ok("book ada.xlsx --json")), expected);
    assert!(folder.ok("book ada.xlsx").out.contains("3*"));
    assert_eq!(folder.show("ada.xlsx --sheet 2")["last_frame"], 10);
    folder.ok("export ada.xlsx --sheet 2 -o ada.gif");
    assert!(folder.read("ada.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_bad_lesson_is_named_keeps_its_formula_and_costs_no_other() {
    let folder = with_lessons();
    let unsaved = vec![r#"><f>"R"</f>"#.into()];
    hand_in(&folder, "bo.xlsx", &[unsaved, filled(TURN, "R R R R R R D D D D"), filled("FOO(D5)", "R R #NAME?")]);
    let run = folder.run("book bo.xlsx --json").says("1!M5").says("no saved result").says("3!M7").says("#NAME?");
    let expected = [json!([0, "=\"R\"", true]), json!([3, format!("={TURN}"), true]), json!([0, "=FOO(D5)", true])];
    assert_eq!(scores(&run), expected);
    let shown = folder.ok("show bo.xlsx --sheet 3 --json").says("3!M7").json();
    assert_eq!(shown["last_frame"], 2);
}

#[test]
fn a_formula_stays_text_in_the_class_table() {
    let folder = with_lessons();
    hand_in(&folder, "ada.xlsx", &[Vec::new(), filled(TURN, "R R R R R R D D D D")]);
    folder.ok("book ada.xlsx -o class.xlsx");
    let parts = unzip(&folder.read("class.xlsx"));
    assert!(
        parts["xl/sharedStrings.xml"].contains("=IF(D5&lt;8") && !parts["xl/worksheets/sheet1.xml"].contains("<f>")
    );
    folder.ok("book ada.xlsx -o class.csv");
    let csv = String::from_utf8(folder.read("class.csv")).unwrap();
    assert!(csv.contains("\"'=IF(D5<8"), "{csv}");
}

#[test]
fn the_course_is_small_and_portable_and_holds_no_answer() {
    let bytes = std::fs::read(project("examples/lessons.xlsx")).unwrap();
    assert!(bytes.len() < 2_000_000);
    assert_portable(&bytes);
    let everything = unzip(&bytes).into_values().collect::<String>().replace("&lt;", "<").replace("&gt;", ">");
    assert!(everything.contains(r#"=IF(B5<4,"U","L")"#), "the examples are there");
    let answers = std::fs::read_to_string(project("templates/lessons/answers.md")).unwrap();
    let answers: Vec<&str> = answers.lines().filter_map(|line| line.strip_prefix("    M5")).map(str::trim).collect();
    assert_eq!(answers.len(), 12);
    assert!(answers[1..].iter().all(|answer| !everything.contains(&answer[1..])));
}

#[test]
#[ignore = "needs LibreOffice"]
fn what_libreoffice_saves_as_xlsx_and_ods_is_scored_alike() {
    let folder = with_lessons();
    let typed = json!({"1!M5:M104": "=\"R\"", "2!M5:M104": format!("={TURN}"), "3!M5:M104": "=IF(D5<F5,\"R\",down)"});
    let steps = [
        json!({"sheet": "1", "type": typed}),
        json!({"sheet": "2", "type": {"M12": "D"}, "save": "a.xlsx"}),
        json!({"sheet": "1", "save": "a.ods"}),
    ];
    folder.write("jobs.json", json!([{"file": "lessons.xlsx", "rows": 1, "columns": 1, "steps": steps}]).to_string());
    Run::of(folder.command("/usr/bin/python3").arg("-B").arg(project("tests/drive_play.py")).arg("jobs.json")).exits(0);
    for file in ["a.xlsx", "a.ods"] {
        let run = folder.run(&format!("book {file} --json")).says("3!M7");
        let expected = [
            json!([3, "=\"R\"", true]),
            json!([3, format!("={TURN}"), false]),
            json!([0, "=IF(D5<F5,\"R\",down)", true]),
        ];
        assert_eq!(scores(&run), expected, "{file}");
    }
}
