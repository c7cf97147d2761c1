//! One game across edits, with no terminal.

use serde_json::json;

use crate::support::book::Book;
use crate::support::{Folder, assert_shows, project};

/// `game.xlsx` with its food moved, and `next.xlsx`, which goes on from that edit at frame 8 to frame 10.
fn continued() -> Folder {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!V15= Game!Q6=2"));
    folder.ok("resume game.xlsx --moves RD -o next.xlsx").says("your edit: the food was moved");
    folder
}

#[test]
fn every_command_gets_the_same_game_from_a_changed_file() {
    let folder = Folder::new();
    folder.ok(&format!("--seed 42 --goal 5 --moves {} -o game.xlsx", "RDLU".repeat(15)));
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!C3=3"));
    let expected = json!({"frame": 61, "walls": [[2, 2]]});
    assert_shows(&folder, "game.xlsx", expected.clone());
    assert_shows(&folder, "game.xlsx --frame 61", expected.clone());
    folder.ok("export game.xlsx -o exported.xlsx").says("your edit: ");
    assert_shows(&folder, "exported.xlsx", expected.clone());
    folder.ok("resume game.xlsx --moves R -o resumed.xlsx");
    assert_shows(&folder, "resumed.xlsx --frame 61", expected);
    folder.ok("solve game.xlsx").says("starts from frame 61");
    assert_eq!(folder.ok("list game.xlsx --json").json()[0]["last_frame"], 61);
    let loaded = sheetsnake::load(folder.path("game.xlsx")).unwrap().recording;
    assert_eq!(
        (loaded.last_frame(), loaded.position().tile(sheetsnake::Cell::new(2, 2))),
        (61, sheetsnake::Tile::Wall)
    );

    folder.run("verify game.xlsx").exits(1).says("Game!C3");
    folder.ok("--template game.xlsx --moves R -o anew.xlsx");
    assert_shows(&folder, "anew.xlsx", json!({"frame": 1, "walls": [[2, 2]]}));
}

#[test]
fn every_command_takes_a_template_a_level_of_a_book_and_a_file() {
    let folder = Folder::new();
    folder.write("moat.txt", "#######\n#R1.2.#\n#.....#\n#.....#\n#######\n\nGoal all\n");
    for level in ["maze", "puzzles --sheet 2", "moat.txt"] {
        let walls = &folder.show(level)["walls"];
        for command in ["play --moves R", "resume --moves R", "export", "template", "--moves R --template"] {
            folder.ok(&format!("{command} {level} -o out.xlsx --force"));
            assert_eq!(&folder.show("out.xlsx")["walls"], walls, "{command} {level}");
        }
        folder.ok(&format!("solve {level} --goal 1"));
    }
    for command in ["show", "solve", "play", "book", "list --against", "bind -o book.xlsx"] {
        folder.run(&format!("{command} mazy")).exits(1).says("mazy: no such file, template or book");
    }
}

#[test]
fn a_handout_is_not_written_even_by_a_script() {
    let folder = Folder::new();
    folder.ok("export maze -o handout.xlsx");
    let before = folder.read("handout.xlsx");
    let copy = folder.ok("resume handout.xlsx --moves R").says("the original stays as it is").out;
    assert!(folder.show(&copy)["frame"] == 1 && folder.read("handout.xlsx") == before);
}

#[test]
fn every_use_of_a_game_spans_its_chapters() {
    let folder = continued();
    assert_eq!(folder.ok("verify next.xlsx").out, "next.xlsx: ok (frame 10, score 2, playing)");
    let foods = [7, 8].map(|frame| folder.show(&format!("next.xlsx --frame {frame}"))["food"].clone());
    assert_eq!(json!(foods), json!([[14, 21], [5, 16]]));
    let mut book = Book::open(&folder.path("next.xlsx"));
    let cells = ["Log!A10", "Log!D10", "Log!M10", "Log!P11", "Edits!AH2", "Edits!Q6"].map(|cell| book.get(cell));
    assert_eq!(cells, ["8", "", "edited", "1", "8", "2"]);
    folder.ok("export next.xlsx -o next.gif");
    assert_eq!(gif::Decoder::new(folder.read("next.gif").as_slice()).unwrap().into_iter().count(), 11);
    folder.ok("resume next.xlsx --frame 7 --moves U -o before.xlsx");
    assert!(Book::open(&folder.path("before.xlsx")).0.iter().all(|(sheet, _)| sheet != "Edits"));
}

#[test]
fn a_file_is_folded_into_the_one_that_continues_it_but_not_into_a_branch() {
    let folder = continued();
    folder.ok("resume next.xlsx --frame 9 --moves U -o branch.xlsx");
    let listed = folder.ok("list").out;
    assert_eq!(["game.xlsx", "next.xlsx", "branch.xlsx"].map(|file| listed.contains(file)), [false, true, true]);
    let games = folder.ok("list --json").json();
    let mut edits: Vec<String> =
        games.as_array().unwrap().iter().map(|game| format!("{} {}", game["file"], game["edits"])).collect();
    edits.sort();
    assert_eq!(edits, [r#""branch.xlsx" 1"#, r#""game.xlsx" 1"#, r#""next.xlsx" 1"#]);
}

#[test]
fn a_file_of_format_1_keeps_its_history_and_folds_too() {
    let folder = Folder::new();
    folder.write("old.xlsx", std::fs::read(project("tests/format-1/lost.xlsx")).unwrap());
    Book::edit(&folder.path("old.xlsx"), |book| {
        // In format 1 these are a person's own.
        book.0.extend(["Play", "Edits"].map(|name| (name.into(), Default::default())));
        book.set("Play!A1=mine Edits!A1=Frame Log!P1=Ate Log!P2=lunch Game!AG24=Name Game!AH24=Rex");
    });
    folder.ok("verify old.xlsx");
    Book::edit(&folder.path("old.xlsx"), |book| book.set("Game!C3=3"));
    folder.ok("resume old.xlsx --moves U -o new.xlsx");
    assert_eq!(folder.ok("verify new.xlsx").out, "new.xlsx: ok (frame 28, score 2, playing)");
    assert_eq!(folder.show("new.xlsx --frame 26")["status"], "hit itself");
    let listed = folder.ok("list").out;
    assert!(!listed.contains("old.xlsx") && !listed.contains("Rex"), "{listed}");
}

#[test]
fn damage_to_an_edit_is_named_and_the_game_goes_on_from_the_board() {
    type Change = fn(&mut Book);
    let damages: [(Change, &str); 4] = [
        (|book| book.set("Edits!C3=x"), "Edits!C3: found \"x\""),
        (|book| book.set("Edits!Q6= Edits!R6=2"), "Log!J10: Food column holds 16"),
        (|book| book.0.retain(|(sheet, _)| sheet != "Edits"), "Log!M10: the position on Edits for frame 8 is missing"),
        (|book| book.set("Log!M10="), "frame 8 is missing"),
    ];
    for (change, words) in damages {
        let folder = continued();
        Book::edit(&folder.path("next.xlsx"), change);
        folder.run("verify next.xlsx").exits(1).says(words);
        let shown = folder.ok("show next.xlsx --json").says("good up to frame 7").json();
        assert_eq!(json!([shown["frame"], shown["score"]]), json!([8, 2]), "{words}");
    }
}

#[test]
fn a_new_size_begins_a_new_recording() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!A22=21"));
    assert_eq!(folder.ok("show game.xlsx --json").says("resized from 30x20 to 30x21").json()["last_frame"], 0);
}

#[test]
fn a_sealed_room_becomes_wall_where_a_game_or_a_chapter_begins_unless_wrap_opens_it() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!C2=3 Game!B3=3 Game!V15= Game!B2=2"));
    let shown = folder.ok("show game.xlsx --json").says("walls seal off B2").json();
    assert!(shown["walls"] == json!([[1, 1], [1, 2], [2, 1]]) && shown["food"] != json!([1, 1]));
    folder.ok("--template game.xlsx --wrap --moves R -o open.xlsx");
    assert_eq!(folder.show("open.xlsx")["food"], json!([1, 1]));
}

#[test]
fn a_file_in_place_of_a_command_is_resumed_and_verify_takes_the_newest() {
    let folder = Folder::with_game();
    assert_eq!(folder.ok("game.xlsx --moves R").out, "game.xlsx");
    assert_eq!(folder.ok("verify").out, "game.xlsx: ok (frame 8, score 1, playing)");
    folder.run("missing.xlsx").exits(1).says("missing.xlsx: no such file");
    folder.run("resme").exits(2).says("resume");
}

#[test]
fn export_names_the_sheets_of_a_persons_own_that_it_leaves_out() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.0.push(("My notes".into(), Default::default())));
    folder.ok("export game.xlsx -o fresh.xlsx").says("leaves out your own sheets: My notes");
}
