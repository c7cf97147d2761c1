//! Files of format 2. They and these values must never change: every later release has to pass.
//!
//! LibreOffice 7.4 saved `edited.xlsx` and `played.ods`. The others are as sheetsnake left them.

use serde_json::json;

use crate::support::book::Book;
use crate::support::{Folder, assert_shows};

fn fixtures() -> Folder {
    Folder::copy_of("tests/format-2")
}

#[test]
fn a_game_of_three_chapters_loads_whole_from_its_transcript_and_from_its_sheets() {
    let folder = fixtures();
    folder.write("unsealed.xlsx", folder.read("chapters.xlsx"));
    Book::edit(&folder.path("unsealed.xlsx"), |_| {});
    for file in ["chapters.xlsx", "unsealed.xlsx"] {
        assert_eq!(folder.ok(&format!("verify {file}")).out, format!("{file}: ok (frame 28, score 1, playing)"));
        let snake = json!([[15, 20], [15, 19], [15, 18], [15, 17], [15, 16]]);
        assert_shows(&folder, file, json!({"snake": snake, "food": [14, 21], "seed": "7", "wrap": true, "walls": []}));
        assert_shows(&folder, &format!("{file} --frame 8"), json!({"wrap": false, "walls": []}));
        let crash = json!({"status": "hit wall", "walls": [[2, 15]], "seed": "42"});
        assert_shows(&folder, &format!("{file} --frame 10"), crash);

        let listed = &folder.ok(&format!("list {file} --json")).json()[0];
        let facts = ["name", "players", "edits", "rewound", "seconds"].map(|key| listed[key].clone());
        assert_eq!(json!(facts), json!(["Zoë <&>", ["autopilot", "script", "sheet"], 2, true, 5.3]));
        folder.ok(&format!("export {file} -o again.xlsx --force"));
        let [mut old, mut new] = [file, "again.xlsx"].map(|name| Book::open(&folder.path(name)));
        assert!(old.sheet("Log").iter().all(|(at, value)| new.sheet("Log").get(at) == Some(value)));
        assert_eq!(["Game!Theme", "Game!Game_id"].map(|cell| new.get(cell)), ["mint", "bmgbmkgp"]);
    }
    assert_eq!(folder.ok("resume chapters.xlsx --moves R").out, "chapters.xlsx", "its seal still holds");
}

/// The zip's directory is untouched, so the seal holds, but no sheet can be unpacked.
#[test]
fn a_sealed_game_is_loaded_without_a_sheet_being_read() {
    let folder = fixtures();
    let mut bytes = folder.read("chapters.xlsx");
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes.clone())).unwrap();
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).unwrap();
        if part.name_raw().starts_with(b"xl/worksheets/") {
            bytes[part.data_start().unwrap() as usize..][..part.compressed_size() as usize].fill(0xFF);
        }
    }
    folder.write("chapters.xlsx", bytes);
    assert_shows(&folder, "chapters.xlsx", json!({"frame": 28, "food": [14, 21]}));
    folder.run("verify chapters.xlsx").exits(1).says("damaged");
}

#[test]
fn a_lost_game_on_a_wide_board_loads_whole() {
    let folder = fixtures();
    folder.ok("verify wide.xlsx");
    let end =
        json!({"frame": 12, "width": 78, "height": 21, "food": [19, 54], "status": "hit wall", "tail_rule": "solid"});
    assert_shows(&folder, "wide.xlsx", end);
    assert_shows(&folder, "wide.xlsx --frame 0", json!({"seed": "18446744073709551615"}));
}

#[test]
fn an_edit_and_typed_moves_that_a_spreadsheet_saved_are_taken() {
    let folder = fixtures();
    assert_shows(&folder, "edited.xlsx", json!({"frame": 8, "walls": [[2, 2]], "score": 1}));
    folder.ok("verify played.ods");
    assert_shows(&folder, "played.ods", json!({"frame": 15, "snake": [[7, 21], [6, 21], [5, 21], [5, 20], [5, 19]]}));
}

#[test]
fn a_journal_with_every_kind_of_record_carries_its_game_on_with_or_without_the_workbook() {
    for keep_workbook in [true, false] {
        let folder = fixtures();
        assert_eq!(folder.ok("verify killed.xlsx").out, "killed.xlsx: ok (frame 4, score 0, playing)");
        if !keep_workbook {
            std::fs::remove_file(folder.path("killed.xlsx")).unwrap();
        }
        let end = json!({"frame": 7, "snake": [[7, 10], [7, 11], [7, 12], [7, 13]], "walls": [[3, 3]], "tick_ms": 250});
        assert_shows(&folder, "killed.xlsx", end);
        assert_eq!(folder.ok("resume killed.xlsx --moves U").out, "killed.xlsx");
        let mut book = Book::open(&folder.path("killed.xlsx"));
        let cells = ["Log!C5", "Log!M6", "Log!C7", "Log!O9", "Game!Game_id"].map(|cell| book.get(cell));
        assert_eq!(cells, ["400", "edited", "250", "human", "fbbcbphp"]);
    }
}

#[test]
fn a_game_whose_id_was_cleared_gets_the_same_one_in_every_release() {
    let folder = fixtures();
    Book::edit(&folder.path("edited.xlsx"), |book| book.set("Game!Game_id="));
    folder.ok("export edited.xlsx -o again.xlsx");
    assert_eq!(Book::open(&folder.path("again.xlsx")).get("Game!Game_id"), "rbqtttgw");
}

#[test]
fn a_goal_beside_the_board_is_a_persons_note() {
    let folder = fixtures();
    Book::edit(&folder.path("chapters.xlsx"), |book| {
        book.set("Game!AG27=Goal Game!AH27=fun Game!AG28=Par Game!AH28=3")
    });
    assert_shows(&folder, "chapters.xlsx", json!({"frame": 28, "goal": null, "par": null}));
}

#[test]
fn a_template_loads_whole() {
    let folder = fixtures();
    assert_shows(&folder, "template.xlsx", json!({"snake": [[8, 4], [8, 3], [8, 2]], "tick_ms": 110, "wrap": true}));
    assert_eq!(folder.show("template.xlsx")["walls"].as_array().unwrap().len(), 112);
}

#[test]
fn show_prints_the_files_own_format() {
    let lines = [
        ("format-1/lost.xlsx", "Format 1"),
        ("format-2/chapters.xlsx", "Format 2"),
        ("format-2/played.ods", "Format 2"),
    ];
    for (file, line) in lines {
        let folder = Folder::new();
        folder.write("game.xlsx", std::fs::read(crate::support::project("tests").join(file)).unwrap());
        assert!(folder.ok("show game.xlsx").out.contains(line), "{file}");
    }
}
