//! Files of format 3. They and these values must never change: every later release has to pass.
//!
//! LibreOffice 7.4 saved `drawn.ods` and `returned.xlsx`, and openpyxl `killed.xlsx`. The others are as sheetsnake left them.

use serde_json::json;

use crate::support::book::Book;
use crate::support::{Folder, assert_shows};

fn fixtures() -> Folder {
    Folder::copy_of("tests/format-3")
}

#[test]
fn a_won_game_of_several_foods_loads_whole_from_its_transcript_and_from_its_sheets() {
    let folder = fixtures();
    folder.write("unsealed.xlsx", folder.read("foods.xlsx"));
    Book::edit(&folder.path("unsealed.xlsx"), |_| {});
    for file in ["foods.xlsx", "unsealed.xlsx"] {
        assert_eq!(folder.ok(&format!("verify {file}")).out, format!("{file}: ok (frame 26, score 7, won)"));
        let edit = json!({"foods": [[2, 6], [4, 3], [4, 11], [5, 2], [5, 10]], "goal": 7, "par": 40, "score": 2});
        assert_shows(&folder, &format!("{file} --frame 8"), edit);
        assert!(folder.ok(&format!("show {file}")).out.contains("Title Zoë's yard"));
    }
}

#[test]
fn a_level_that_was_drawn_and_won_in_a_spreadsheet_is_an_edit_and_then_the_moves() {
    let snake = json!([[3, 2], [4, 2], [4, 3], [4, 4], [4, 5]]);
    assert_shows(&fixtures(), "drawn.ods", json!({"frame": 9, "snake": snake, "status": "won", "goal": 3}));
}

#[test]
fn a_journal_carries_its_game_on_and_knows_what_it_has_seen() {
    for keep_workbook in [true, false] {
        let folder = fixtures();
        if !keep_workbook {
            std::fs::remove_file(folder.path("killed-2.xlsx")).unwrap();
        }
        let end = json!({"frame": 7, "snake": [[2, 10], [2, 9], [2, 8], [2, 7]], "par": 33, "tick_ms": 0});
        assert_shows(&folder, "killed-2.xlsx", end);
        assert_eq!(folder.ok("resume killed-2.xlsx --moves D").out, "killed-2.xlsx");
        let transcript = &crate::support::package::unzip(&folder.read("killed-2.xlsx"))["sheetsnake/transcript.xml"];
        assert!(transcript.contains(r#""file":"killed.xlsx""#));
    }
}

#[test]
fn a_book_keeps_its_id_its_names_and_its_tries() {
    let players = fixtures().ok("book book.xlsx returned.xlsx --json").json();
    let level = |level, title, par, status, count, stars| json!({"level": level, "title": title, "par": par, "status": status, "count": count, "stars": stars});
    let player = |file, name, status, count| {
        let levels = [
            level(1, "Ring", 9, "won", 7, 3),
            level(2, "Zoë's yard", 40, status, count, 0),
            level(3, "pond", 13, "playing", 0, 0),
        ];
        json!({"file": file, "name": name, "book": "skpwgtjs", "stars": 3, "levels": levels})
    };
    assert_eq!(
        players,
        json!([player("book.xlsx", "Ada", "playing", 0), player("returned.xlsx", "Bo", "hit wall", 2)])
    );
}

#[test]
fn a_template_loads_whole() {
    let level = json!({"foods": [[2, 5], [3, 2], [3, 7]], "goal": 3, "par": 9, "tick_ms": 0, "wrap": true, "tail_rule": "solid"});
    assert_shows(&fixtures(), "template.xlsx", level);
}
