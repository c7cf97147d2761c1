//! Files of format 4. They and these values must never change: every later release has to pass.
//!
//! LibreOffice 7.4 saved `played.ods`, `neck.xlsx`, `book.xlsx` and both `lessons`. The others are as sheetsnake left them.

use serde_json::json;

use crate::support::book::Book;
use crate::support::{Folder, assert_shows};

fn fixtures() -> Folder {
    Folder::copy_of("tests/format-4")
}

#[track_caller]
fn assert_has_its_words(folder: &Folder, file: &str) {
    let shown = folder.ok(&format!("show {file}")).out;
    for words in ["Title The moat", "Chapter Château", "Note Eat both, and don’t turn back.", "Theme garden"] {
        assert!(shown.contains(words), "{file}: no {words} in\n{shown}");
    }
}

#[test]
fn a_game_with_an_edit_loads_whole_from_its_transcript_and_from_its_sheets() {
    let folder = fixtures();
    folder.write("unsealed.xlsx", folder.read("game.xlsx"));
    Book::edit(&folder.path("unsealed.xlsx"), |_| {});
    for file in ["game.xlsx", "unsealed.xlsx"] {
        assert_eq!(folder.ok(&format!("verify {file}")).out, format!("{file}: ok (frame 6, score 1, playing)"));
        assert_shows(&folder, file, json!({"snake": [[3, 8], [4, 8], [4, 7], [4, 6]], "seed": "5", "tick_ms": 0}));
        let walls = [3, 4].map(|frame| folder.show(&format!("{file} --frame {frame}"))["walls"].clone());
        assert_eq!(walls.map(|walls| walls.as_array().unwrap().len()), [29, 30]);
        assert_has_its_words(&folder, file);
    }
}

#[test]
fn typed_moves_are_played_and_one_into_the_neck_is_a_mistake() {
    let folder = fixtures();
    assert_shows(&folder, "played.ods", json!({"frame": 10, "score": 2, "status": "won"}));
    folder.run("show neck.xlsx").exits(1).says("Play!O3: the snake cannot turn back");
}

#[test]
fn a_journal_carries_its_game_on_with_or_without_the_workbook() {
    for keep_workbook in [true, false] {
        let folder = fixtures();
        if !keep_workbook {
            std::fs::remove_file(folder.path("killed.xlsx")).unwrap();
        }
        assert_shows(&folder, "killed.xlsx", json!({"frame": 5, "snake": [[3, 8], [4, 8], [4, 7], [4, 6]]}));
        assert_eq!(folder.ok("resume killed.xlsx --moves U").out, "killed.xlsx");
        assert_has_its_words(&folder, "killed.xlsx");
    }
}

#[test]
fn a_copy_still_knows_its_book_in_another_folder_and_takes_the_name_that_was_typed_there() {
    let folder = fixtures();
    let level =
        |level, title| json!({"level": level, "title": title, "par": 9, "status": "won", "count": 9, "stars": 3});
    let levels = [level(1, "The moat"), level(2, "Corner")];
    let row = |file| json!([{"file": file, "name": "Ada", "book": "btpcntcj", "stars": 6, "levels": levels}]);
    assert_eq!(folder.ok("book book.xlsx book-2.xlsx --json").json(), row("book-2.xlsx"));
    assert_eq!(folder.ok("book book.xlsx --json").json(), row("book.xlsx"));
    assert_has_its_words(&folder, "book.xlsx --sheet 1");
}

#[test]
fn lessons_keep_their_stars_and_their_formulas() {
    for file in ["lessons.xlsx", "lessons.ods"] {
        let levels = json!([
            {"level": 1, "title": "Corner", "par": 9, "status": "won", "count": 9, "stars": 3,
                "formula": r#"=IF(L5,"R","D")"#, "filled": true},
            {"level": 2, "title": "The moat", "par": 9, "status": "hit wall", "count": 6, "stars": 0,
                "formula": r#"=IF(L5,"R","U")"#, "filled": true},
        ]);
        let row = json!([{"file": file, "name": "Bo", "book": "sspdpctw", "stars": 3, "levels": levels}]);
        assert_eq!(fixtures().ok(&format!("book {file} --json")).json(), row);
    }
}

#[test]
fn a_template_loads_whole() {
    let folder = fixtures();
    assert_shows(&folder, "template.xlsx", json!({"foods": [[2, 5], [4, 7]], "goal": 2, "seed": "5", "tick_ms": 0}));
    assert_has_its_words(&folder, "template.xlsx");
}
