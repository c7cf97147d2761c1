//! Books, as a teacher binds them, hands them out and scores them.

use calamine::Reader;
use serde_json::{Value, json};

use crate::support::book::Book;
use crate::support::{Folder, assert_shows};

/// Won by `R2`, by `R2 D2`, and by `D`.
const LEVELS: [(&str, &str); 3] = [
    ("one.txt", "#######\n#R1.2.#\n#.....#\n#.....#\n#######\n\nGoal all\nTick ms 0\nTitle +1+1\n"),
    ("two.txt", "#######\n#R1.2.#\n#.....#\n#...2.#\n#######\n\nGoal all\nTick ms 0\nPar 5\n"),
    ("three.txt", "######\n#R1..#\n#.2..#\n#....#\n######\n"),
];

/// A folder with the three levels, and `quiz.xlsx`.
pub fn quiz() -> Folder {
    let folder = Folder::new();
    LEVELS.iter().for_each(|(file, picture)| folder.write(file, picture));
    assert_eq!(folder.ok("bind one.txt two.txt three.txt --goal all -o quiz.xlsx").out, "quiz.xlsx");
    folder
}

/// The first cell for moves on a level's sheet, as `1!K3`.
pub fn first_cell(folder: &Folder, file: &str, level: impl std::fmt::Display) -> String {
    let book = calamine::open_workbook_auto(folder.path(file)).unwrap();
    let mut blocks =
        book.defined_names().iter().filter(|name| name.0 == "Moves").map(|name| name.1.replace(['\'', '$'], ""));
    blocks.find(|block| block.starts_with(&format!("{level}!"))).unwrap().split(':').next().unwrap().into()
}

/// A copy of the quiz, with a name and an entry for each level.
fn hand_in(folder: &Folder, file: &str, name: &str, entries: [&str; 3]) {
    let mut book = Book::open(&folder.path("quiz.xlsx"));
    let cell = book.beside("Scorecard", "Name");
    book.set(&format!("{cell}={name}"));
    (1..)
        .zip(entries)
        .for_each(|(level, entry)| book.set(&format!("{}={entry}", first_cell(folder, "quiz.xlsx", level))));
    book.save(&folder.path(file));
}

fn levels(player: &Value, key: &str) -> Value {
    player["levels"].as_array().unwrap().iter().map(|level| level[key].clone()).collect()
}

#[test]
fn binding_fills_in_pars_titles_and_goals_and_gives_the_same_book_each_time() {
    let folder = quiz();
    folder.ok("bind quiz.xlsx -o again.xlsx");
    folder.ok("bind one.txt two.txt three.txt --goal all -o other.xlsx");
    let books = folder.ok("book quiz.xlsx again.xlsx other.xlsx --json").json();
    assert_eq!(
        json!([levels(&books[0], "par"), levels(&books[0], "title")]),
        json!([[2, 5, 1], ["+1+1", "two", "three"]])
    );
    assert!(books[0]["book"] == books[1]["book"] && books[0]["book"] == books[2]["book"]);
}

#[test]
fn a_level_that_has_no_goal_or_is_lost_is_refused_by_name() {
    let folder = quiz();
    folder.write("trap.txt", "#######\n#2.R1.#\n#######\n#######\n#######\n\nGoal all\n");
    folder
        .run("bind one.txt three.txt trap.txt -o bad.xlsx")
        .exits(1)
        .says("three.txt: it has no goal")
        .says("trap.txt: it cannot be won");
    folder
        .run(&format!("bind {} -o bad.xlsx", "quiz.xlsx ".repeat(21)))
        .exits(1)
        .says("at most 60 levels, and these are 63");
    assert!(!folder.files().iter().any(|file| file.contains("bad")));
}

#[test]
fn a_class_is_scored_by_the_rules_and_a_bad_entry_costs_one_level() {
    let folder = quiz();
    hand_in(&folder, "ada.xlsx", "Ada", ["R2", "R2D2", "D"]);
    hand_in(&folder, "bob.xlsx", "=Bob", ["DR2U", "oops", "U"]);
    folder.write("torn.xlsx", &folder.read("ada.xlsx")[..999]);
    folder.ok("--moves R -o game.xlsx");
    let run = folder.ok("book bob.xlsx torn.xlsx game.xlsx ada.xlsx --json");
    let run = run.says(&format!("bob.xlsx: {}: ", first_cell(&folder, "quiz.xlsx", 2))).says("torn.xlsx");
    let players = run.says("game.xlsx: this is not a book").json();
    assert_eq!(
        json!([players[0]["name"], players[0]["stars"], players[1]["name"], players[1]["stars"]]),
        json!(["Ada", 9, "=Bob", 1])
    );
    assert_eq!(
        json!([levels(&players[1], "status"), levels(&players[1], "count")]),
        json!([["won", "error", "hit wall"], [4, 0, 0]])
    );

    let table = folder.ok("book ada.xlsx bob.xlsx").out;
    assert_eq!(
        table.lines().last().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["=Bob", "1", "1", "!", "0", "bob.xlsx"]
    );
    folder.ok("book . -o stars.csv");
    assert!(String::from_utf8(folder.read("stars.csv")).unwrap().contains("\"'=Bob\",1,1,\"!\",0,"));
}

#[test]
fn sheets_may_be_reordered_and_one_that_is_gone_or_a_wall_that_is_rubbed_out_shows() {
    let folder = quiz();
    hand_in(&folder, "ada.xlsx", "Ada", ["R2", "R2D2", "D"]);
    let scored = |change: fn(&mut Book)| {
        Book::edit(&folder.path("ada.xlsx"), change);
        folder.ok("book ada.xlsx --json")
    };
    let reordered = scored(|book| book.0.reverse());
    assert_eq!((&reordered.json()[0]["stars"], reordered.err.as_str()), (&json!(9), ""));
    let renamed = scored(|book| book.0.iter_mut().find(|sheet| sheet.0 == "2").unwrap().0 = "Mine".into());
    assert_eq!(renamed.says("the sheet 2 was deleted or renamed").json()[0]["stars"], 6);
    let rubbed = scored(|book| {
        let wall = *book.sheet("Levels").iter().find(|(at, data)| at.0 > 1 && at.1 == 3 && **data == 3.0).unwrap().0;
        book.sheet("Levels").remove(&wall);
    });
    assert_ne!(rubbed.json()[0]["book"], reordered.json()[0]["book"]);
    assert_eq!(folder.ok("book ada.xlsx quiz.xlsx").out.matches("(book ").count(), 2);
}

#[test]
fn a_level_is_picked_by_its_number_and_a_book_is_never_taken_for_a_game() {
    let folder = quiz();
    hand_in(&folder, "ada.xlsx", "Ada", ["R2", "R", ""]);
    assert_shows(&folder, "ada.xlsx --sheet 1", json!({"status": "won", "frame": 2, "par": 2}));
    assert_eq!(
        folder.ok("solve ada.xlsx --sheet 2 --json").json(),
        json!({"moves": "RRDD", "count": 4, "proven": true})
    );
    folder.ok("export ada.xlsx --sheet 1 -o first.xlsx");
    assert_eq!(folder.ok("verify").out, "first.xlsx: ok (frame 2, score 1, won)");
    folder.ok("race ada.xlsx --sheet 1 --moves RR --no-save").says("You drew with the ghost of Ada");
    assert_eq!(folder.ok("list --json").json().as_array().unwrap().len(), 1);
    for arguments in ["show quiz.xlsx", "show quiz.xlsx --sheet 4", "resume quiz.xlsx --moves R"] {
        folder.run(arguments).exits(1).says("levels from 1 to 3; choose one with --sheet N");
    }
    let before = folder.read("quiz.xlsx");
    folder.ok("resume quiz.xlsx --sheet 1 --moves R");
    assert!(folder.ok("quiz.xlsx").out.starts_with("quiz (book ") && folder.read("quiz.xlsx") == before);
}

#[test]
fn files_are_never_joined_by_their_names_and_equal_rows_are_in_the_order_of_the_alphabet() {
    let folder = quiz();
    hand_in(&folder, "quiz-2.xlsx", "Sam", ["R2", "", ""]);
    hand_in(&folder, "quiz-3.xlsx", "sam", ["", "", "D"]);
    for (file, name) in [("a.xlsx", "Zoe"), ("b.xlsx", "émile"), ("c.xlsx", "dan"), ("d.xlsx", "Fay")] {
        hand_in(&folder, file, name, ["", "R2D2", ""]);
    }
    let players = folder.ok("book . --json").says("the name Sam has more than one row").json();
    let rows = Value::from_iter(players.as_array().unwrap().iter().map(|it| json!([it["name"], it["stars"]])));
    assert_eq!(rows, json!([["dan", 3], ["émile", 3], ["Fay", 3], ["Sam", 3], ["sam", 3], ["Zoe", 3], ["", 0]]));
    folder.ok("template quiz-2.xlsx --sheet 1 -o level.xlsx");
    assert_shows(&folder, "level.xlsx", json!({"foods": [[2, 5]], "status": "playing"}));
}

#[test]
fn what_solve_prints_can_be_played_and_the_won_game_bound_and_a_book_verified() {
    let folder = quiz();
    let entries = folder.ok("solve two.txt").out.replace(' ', ",");
    folder.ok(&format!("--template two.txt --moves {entries} -o won.xlsx")).says("frame 4, score 2: won");
    folder.ok("bind won.xlsx --tick 250 -o again.xlsx");
    assert_shows(&folder, "again.xlsx --sheet 1", json!({"foods": [[2, 5], [4, 5]], "tick_ms": 250}));
    assert!(folder.ok("verify again.xlsx").out.ends_with(", 0 stars)"));
    hand_in(&folder, "bob.xlsx", "Bob", ["", "oops", ""]);
    folder.run("verify bob.xlsx").exits(1).says(&first_cell(&folder, "quiz.xlsx", 2));
    folder.run("--moves R1000001 --no-save").exits(2).says("at most 1000000 moves");
}

#[test]
fn every_file_that_is_handed_in_is_scored_or_named() {
    let folder = quiz();
    std::fs::create_dir(folder.path("class")).unwrap();
    hand_in(&folder, "class/Jo homework", "Jo", ["R2", "", ""]);
    hand_in(&folder, "class/quiz.xlsx (Kim)", "Kim", ["R2", "", ""]);
    folder.ok("--moves R -o class/game.xlsx");
    folder.write("class/all.zip", [b"PK\x05\x06".as_slice(), &[0; 18]].concat());
    folder.write("class/scan.pdf", "%PDF-1.4\n");
    ["~$a.xlsx", ".DS_Store", "Thumbs.db"].iter().for_each(|name| folder.write(&format!("class/{name}"), "x"));
    let run = folder.ok("book class --json").says("game.xlsx").says("all.zip").says("scan.pdf");
    assert_eq!(
        (json!([run.json()[0]["name"], run.json()[1]["name"]]), run.err.lines().count()),
        (json!(["Jo", "Kim"]), 3)
    );
    let run =
        folder.ok("list class --against classic").says("Jo homework").says("(Kim)").says("all.zip").says("scan.pdf");
    assert_eq!(run.err.lines().count(), 4);
}

#[test]
fn against_a_book_the_copies_of_two_bindings_make_one_table() {
    let folder = quiz();
    hand_in(&folder, "ada.xlsx", "Ada", ["R2", "R2D2", "oops"]);
    folder.write("one.txt", LEVELS[0].1.replace("#.....#\n##", "#....##\n##"));
    folder.ok("bind three.txt two.txt one.txt --goal all -o quiz.xlsx --force");
    hand_in(&folder, "bob.xlsx", "Bob", ["D", "", "R2"]);
    folder.ok("book ada.xlsx bob.xlsx").says("--against BOOK");
    let players = folder.ok("book ada.xlsx bob.xlsx --against quiz --json").json();
    assert_eq!(json!([levels(&players[0], "stars"), levels(&players[1], "stars")]), json!([[3, 0, 3], [0, 3, 0]]));
    assert_eq!(levels(&players[1], "status"), json!(["error", "won", "playing"]));
    assert_eq!(players[1]["book"], folder.ok("book quiz.xlsx --json").json()[0]["book"]);
}

#[test]
fn binding_over_a_book_that_was_played_keeps_its_wins() {
    let folder = quiz();
    hand_in(&folder, "quiz.xlsx", "", ["R2", "R2D2", ""]);
    folder.ok("bind two.txt one.txt -o quiz.xlsx --force").says("kept as quiz-2.xlsx");
    assert_eq!(levels(&folder.ok("book quiz.xlsx --json").json()[0], "stars"), json!([3, 3]));
}

#[test]
fn a_par_that_no_win_can_make_is_refused_and_a_level_with_no_seed_binds_alike_each_time() {
    let folder = quiz();
    folder.write("hard.txt", LEVELS[1].1.replace("Par 5", "Par 3"));
    folder.run("bind hard.txt -o hard.xlsx").exits(1).says("hard.txt: its Par is 3, but no win is shorter than 4");
    let id = |file: &str| {
        folder.ok(&format!("bind pond --goal 2 -o {file}"));
        folder.ok(&format!("book {file} --json")).json()[0]["book"].clone()
    };
    assert_eq!(id("a.xlsx"), id("b.xlsx"));
}

#[test]
fn a_table_of_one_book_says_that_it_is_not_the_book() {
    quiz().ok("book quiz.xlsx -o p.xlsx").says("a table of stars").says("sheetsnake bind");
}

#[test]
fn a_win_that_is_longer_than_its_level_allows_is_named() {
    let folder = quiz();
    hand_in(&folder, "ada.xlsx", "Ada", [&format!("{}R2", "DLUR".repeat(25)), "", ""]);
    assert_eq!(folder.ok("book ada.xlsx --json").says("level 1 allows 100 moves").json()[0]["stars"], 0);
}

#[test]
fn a_level_that_a_flag_makes_a_puzzle_is_turn_by_turn_unless_it_has_a_tick() {
    let folder = quiz();
    assert_shows(&folder, "quiz.xlsx --sheet 3", json!({"tick_ms": 0}));
    folder.write("timed.txt", format!("{}\nTick ms 100\n", LEVELS[2].1));
    for (arguments, tick_ms) in [("three.txt", 0), ("three.txt --tick 250", 250), ("timed.txt", 100)] {
        folder.ok(&format!("play {arguments} --goal all --moves R -o game.xlsx --force"));
        assert_shows(&folder, "game.xlsx", json!({"tick_ms": tick_ms}));
    }
}

#[test]
fn a_book_that_could_not_be_read_back_is_refused_before_any_level_is_solved() {
    let folder = Folder::new();
    folder.ok("template classic --size 99x99 -o large.xlsx");
    let run = folder.run(&format!("bind {} -o book.xlsx", "large.xlsx ".repeat(60))).exits(1).says("is too large");
    assert!(!run.err.contains("no goal") && folder.files() == ["large.xlsx"]);
}
