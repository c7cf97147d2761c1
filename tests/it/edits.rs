//! What happens when a person changes a saved game.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::book::Book;
use crate::support::package::{unzip, zip};

fn changed(change: impl FnOnce(&mut Book)) -> Folder {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), change);
    folder
}

fn typed(entries: &str) -> Folder {
    changed(|book| book.set(entries))
}

/// Resumes for one move, which must leave the person's file alone, and shows the game that was saved.
#[track_caller]
fn resumed(folder: &Folder, notice: &str) -> Value {
    let before = folder.read("game.xlsx");
    let saved = folder.ok("resume game.xlsx --moves U").says(notice).out;
    assert!(saved != "game.xlsx" && folder.read("game.xlsx") == before);
    folder.ok(&format!("verify {saved}"));
    folder.show(&saved)
}

#[test]
fn notes_and_other_sheets_are_kept_and_the_recording_goes_on() {
    let folder = changed(|book| {
        book.0.insert(0, ("Notes".into(), Default::default()));
        book.set("Notes!B2=1 Game!AG40=Mood Game!AH40=good Log!R1=Remark Log!R4=phew Log!A12=Total Log!A13=28 Game!AG38=Score Game!AH38=low Start!Theme=neon");
    });
    folder.ok("verify game.xlsx");
    assert_eq!(resumed(&folder, "the original stays as it is")["frame"], 8);
}

#[test]
fn an_edit_that_keeps_the_seal_is_still_noticed() {
    let folder = Folder::with_game();
    let mut parts = unzip(&folder.read("game.xlsx"));
    parts.insert("customXml/note.xml".into(), "<mine/>".into());
    folder.write("game.xlsx", zip(parts));
    assert_eq!(resumed(&folder, "the original stays as it is")["frame"], 8);
}

#[test]
fn an_edited_board_is_the_next_frame() {
    let folder = typed("Game!V15= Game!C3=2 Game!D8=3");
    folder.run("verify game.xlsx").exits(1).says("game.xlsx: Game!C3: 1 wall was added, the food was moved");
    let shown = folder.show("game.xlsx");
    assert_eq!(json!([shown["frame"], shown["food"], shown["walls"], shown["score"]]), json!([8, [2, 2], [[7, 3]], 1]));
    assert_eq!(folder.show("game.xlsx --frame 7")["food"], json!([14, 21]));
    assert_eq!(resumed(&folder, "goes on from your edit")["frame"], 9);
}

#[test]
fn a_ruined_board_is_named_by_every_command_and_keeps_its_row_in_a_list() {
    let folder = typed("Game!C3=x");
    for command in ["resume --moves R", "show --frame 6", "export -o out.xlsx", "solve"] {
        folder.run(&format!("{command} game.xlsx")).exits(1).says("Game!C3: found \"x\"");
    }
    let row = &folder.ok("list --json").says("Game!C3").json()[0];
    assert_eq!(json!([row["last_frame"], row["mistake"]]), json!([7, true]));
}

/// Types beside a label on `Game`, and gives that cell as a message names it.
fn typed_beside(label: &str, value: &str) -> (Folder, String) {
    let folder = typed(&format!("Game!{}={value}", label.replace(' ', "_")));
    let cell = Book::open(&folder.path("game.xlsx")).beside("Game", label);
    (folder, format!("{cell}: "))
}

#[test]
fn inputs_take_effect_at_the_next_frame() {
    let inputs = [
        ("Score", "50", "score", json!(50)),
        ("Direction", "up", "direction", json!("up")),
        ("Wrap", "yes", "wrap", json!(true)),
        ("Tail rule", "solid", "tail_rule", json!("solid")),
        ("Seed", "7", "seed", json!("7")),
        ("Goal", "9", "goal", json!(9)),
    ];
    for (label, entry, key, value) in inputs {
        let (folder, cell) = typed_beside(label, entry);
        folder.run("verify game.xlsx").exits(1).says(&cell);
        let shown = folder.show("game.xlsx");
        assert_eq!((&shown[key], &shown["last_frame"]), (&value, &json!(8)));
    }
}

#[test]
fn preferences_take_effect_and_the_recording_goes_on() {
    let folder = typed("Game!Tick_ms=250 Game!Speed-up=yes Game!Theme=mint Game!Film=none");
    folder.ok("verify game.xlsx");
    assert_eq!(resumed(&folder, "the original stays as it is")["frame"], 8);
    let mut book = Book::open(&folder.path(&folder.files()[1]));
    assert_eq!(["Log!C9", "Log!C10", "Game!Theme"].map(|cell| book.get(cell)), ["100", "243", "mint"]);
    assert!(book.0.iter().all(|(sheet, _)| sheet != "Frames"));
}

#[test]
fn derived_cells_and_hints_that_do_not_fit_are_recomputed() {
    for entry in ["Frame=99", "Length=2", "Status=won", "Head row=19", "Trail=DDDD", "Trail=", "Width=7", "Height=tall"]
    {
        let (label, value) = entry.split_once('=').unwrap();
        let (folder, cell) = typed_beside(label, value);
        folder.run("verify game.xlsx").exits(1).says(&cell);
        assert_eq!(resumed(&folder, &cell)["frame"], 8, "{entry}");
    }
}

#[test]
fn hints_that_fit_turn_the_snake_round() {
    for (entries, flags) in
        [("Game!AH5=8 Game!AH6=14 Game!AH7=5 Game!AH8=15 Game!Direction=down", ""), ("", "--head O9")]
    {
        let shown = typed(entries).show(&format!("game.xlsx {flags}"));
        assert_eq!(json!([shown["snake"][0], shown["last_frame"]]), json!([[8, 14], 8]));
    }
}

#[test]
fn an_edit_brings_a_lost_game_back_to_life() {
    let folder = Folder::new();
    folder.ok("--seed 1 --template arcade --moves U -o game.xlsx");
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!E3=1"));
    let shown = folder.show("game.xlsx");
    assert_eq!(json!([shown["status"], shown["snake"][0]]), json!(["playing", [2, 4]]));
}

#[test]
fn a_damaged_log_is_good_up_to_the_cell_that_is_named_and_goes_on_from_the_board() {
    let damages = [
        ("Log!D6=X", "Log!D6", 3),
        ("Log!D6=R", "Log!E6", 3),
        ("Log!K8=9", "Log!K8", 5),
        ("Log!B4=9", "Log!B4", 1),
        ("Log!O5=cat", "Log!O5", 2),
        ("Log!A7=4", "Log!A7", 4),
        ("Log!A7=", "Log!A7", 4),
        ("Log!N9=D", "Log!N9", 6),
        ("Log!M9=won", "Log!M9", 6),
        ("Log!A1=Picture", "Log!A1", 0),
        ("Start!Seed=43", "Log!I8", 5),
    ];
    for (entry, cell, good) in damages {
        let folder = typed(entry);
        folder.run("verify game.xlsx").exits(1).says(cell);
        assert_eq!(folder.ok("show game.xlsx --frame 0 --json").says(cell).json()["last_frame"], good + 1, "{entry}");
        assert_eq!(resumed(&folder, cell)["snake"][0], json!([4, 15]));
    }
}

#[test]
fn lost_rows_and_sheets_are_damage_too() {
    type Change = fn(&mut Book);
    let damages: [(Change, &str, usize); 4] = [
        (
            |book| book.rearrange("Log", |row, column| (row < 5).then_some((row, column))),
            "Log!A6: the log stops at frame 3",
            5,
        ),
        (
            |book| book.rearrange("Log", |row, column| (row != 3).then_some((row, column))),
            "Log!A4: frame 2 is missing",
            3,
        ),
        (|book| book.0.retain(|(sheet, _)| sheet != "Start"), "the sheet Start is missing", 1),
        (|book| book.set("Start!C3=x"), "Start!C3", 1),
    ];
    for (change, message, frame) in damages {
        let folder = changed(change);
        folder.run("verify game.xlsx").exits(1).says(message);
        assert_eq!(resumed(&folder, message)["frame"], frame);
    }
}

#[test]
fn sorting_and_moving_things_about_changes_nothing() {
    let folder = changed(|book| {
        book.rearrange("Log", |row, column| Some((if row == 0 { 2 } else { 3 + row * 3 % 8 }, 20 - column)));
        book.rearrange("Game", |row, column| {
            Some(if column > 31 { (60 - row, column + 9) } else { (row + 4, column + 2) })
        });
    });
    assert_eq!(folder.ok("verify game.xlsx").out, "game.xlsx: ok (frame 7, score 1, playing)");
}

#[test]
fn side_cells_that_go_with_deleted_rows_are_taken_from_the_log() {
    let folder =
        changed(|book| book.rearrange("Game", |row, column| (row != 2).then_some((row - u32::from(row > 2), column))));
    assert_eq!(json!([folder.show("game.xlsx")["height"], folder.show("game.xlsx")["score"]]), json!([19, 1]));
}

#[test]
fn a_copy_of_game_is_mentioned_but_not_played() {
    let folder = changed(|book| {
        book.0.insert(0, ("Level2".into(), book.0[0].1.clone()));
        book.set("Level2!C3=3");
    });
    assert_eq!(folder.ok("show game.xlsx --json").says("though Level2 has a board too").json()["walls"], json!([]));
}

#[test]
fn a_game_that_starts_at_the_highest_score_can_be_saved_and_read() {
    let folder = typed("Game!AH3=1000000000 Game!V15= Game!P5=2");
    assert_eq!(resumed(&folder, "the food was moved, the score was set to 1000000000")["score"], 1_000_000_001);
}

#[test]
fn list_marks_a_damaged_game() {
    assert_eq!(typed("Log!K8=9").ok("list --json").json()[0]["damaged"], true);
}

#[test]
fn a_position_alone_has_no_recording() {
    let folder = changed(|book| book.0.truncate(1));
    folder.run("verify game.xlsx").exits(1).says("no recording");
    assert_eq!(folder.show("game.xlsx --frame 0")["score"], 1);
    assert_eq!(resumed(&folder, "any new moves go to snake-")["frame"], 1);
}

#[test]
fn a_newer_format_is_refused_by_every_command() {
    let folder = typed("Game!Format=5");
    for command in ["show", "show --frame 0", "replay", "verify", "resume --moves R", "resume --frame 1 --moves R"] {
        folder.run(&format!("{command} game.xlsx")).exits(1).says("newer version");
    }
    folder.write(
        "game.xlsx.journal",
        std::fs::read(crate::support::project("tests/format-1/killed.xlsx.journal")).unwrap(),
    );
    folder.run("resume game.xlsx --moves R").exits(1).says("newer version");
    assert_eq!(folder.files(), ["game.xlsx", "game.xlsx.journal"]);
    typed("Start!Format=5").run("show game.xlsx").exits(1).says("newer version");
}

#[test]
fn sheet_and_range_choose_the_board() {
    let folder = Folder::with_game();
    assert_eq!(folder.show("game.xlsx --sheet start")["snake"][0], json!([10, 13]));
    assert_eq!(folder.show("game.xlsx --range M2:V15")["snake"][0], json!([5, 4]));
    folder.run("show game.xlsx --sheet Nope").exits(1).says("there is no sheet Nope, only Game, Play, Replay");
    folder
        .run("show game.xlsx --head O7")
        .exits(1)
        .says("Game!O7: on the board B2:AE21, the chosen head is not at one end of the snake; --head");
}
