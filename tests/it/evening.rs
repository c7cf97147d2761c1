//! An evening of games on a real pseudo-terminal: the files that it leaves, and a level that is mended between tries.

use serde_json::json;

use crate::support::Folder;
use crate::support::book::Book;
use crate::support::pty::{DOWN, Pty, UP};

#[test]
fn of_three_games_that_ate_nothing_the_last_is_saved_and_named() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--seed 1 --tick 5");
    for key in [UP, UP, DOWN] {
        pty.wait_for("Ready").send(key).wait_for("Saved to").send("n");
    }
    assert_eq!(pty.wait_for("Ready").send("q").end(), 0);
    let [name] = folder.files().try_into().unwrap();
    assert_eq!((pty.screen().matches("snake-").count(), &folder.show(&name)["direction"]), (2, &"down".into()));
}

#[test]
fn delete_refuses_a_file_that_a_person_has_saved() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!A30=mine"));
    let mut pty = Pty::sheetsnake(folder.root(), "");
    pty.wait_for("Ready").send("g").wait_for("1 of 1").send("\x1b[3~").wait_for("for good?").send("y");
    assert_eq!((pty.wait_for("hides this").send("q").end(), folder.files()), (0, vec!["game.xlsx".into()]));
}

#[test]
fn pasted_text_is_not_taken_for_keys() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "");
    assert!(pty.wait_for("Ready").parser.screen().bracketed_paste());
    pty.send("\x1b[200~a quick fox\x1b[201~2").wait_for("Tick 250 ms").wait_for("Ready");
    assert!(pty.send("q").end() == 0 && pty.is_as_it_was_found());
}

#[test]
fn the_remembered_speed_leaves_a_level_its_own() {
    let folder = Folder::new();
    folder.ok("template classic --tick 180 -o level.xlsx");
    folder.write("settings.toml", "speed = 4\nboard = 'level.xlsx'");
    Pty::sheetsnake(folder.root(), "SHEETSNAKE_CONFIG=settings.toml").wait_for("Tick 180 ms");
}

#[test]
fn a_handout_is_left_as_it_is_and_a_mended_one_gets_a_fresh_try() {
    let folder = Folder::new();
    folder.ok("template classic --seed 42 -o level.xlsx");
    folder.ok("export level.xlsx -o handout.xlsx");
    let before = folder.read("handout.xlsx");
    let mut pty = Pty::sheetsnake(folder.root(), "handout.xlsx --tick 5 -o first.xlsx");
    pty.wait_for("Ready").send(UP).wait_for("Saved to first.xlsx");
    Book::edit(&folder.path("handout.xlsx"), |book| book.set("Game!C3=3"));
    pty.wait_for("1 wall added").wait_for("Ready").wait_for("Frame 0").send(DOWN).wait_for("Saved to snake-");
    assert_eq!(pty.send("q").end(), 0);
    let (first, second) = (folder.show("first.xlsx"), folder.show("--frame 0"));
    assert_eq!(json!([first["status"], first["walls"], second["walls"]]), json!(["hit wall", [], [[2, 2]]]));

    folder.write("handout.xlsx", &before);
    let mut pty = Pty::sheetsnake(folder.root(), "handout.xlsx --tick 5");
    assert_eq!(pty.wait_for("Ready").send(UP).wait_for("Saved to snake-").send("q").end(), 0);
    assert!(folder.read("handout.xlsx") == before);
}
