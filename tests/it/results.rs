//! `list`, as a teacher uses it.

use serde_json::{Value, json};

use crate::support::book::Book;
use crate::support::{Folder, PROGRAM, Run};

/// Plays these moves as a person would have, with seed 42 unless `flags` give another.
fn hand_in(folder: &Folder, name: &str, flags: &str) {
    folder.ok(&format!("{flags} --name {name} --film none -o class/{name}.xlsx"));
    Book::edit(&folder.path(&format!("class/{name}.xlsx")), |book| {
        let players = book.sheet("Log").values_mut().filter(|player| **player == "script");
        players.for_each(|player| *player = calamine::Data::String("human".into()));
    });
}

/// A level with a wall and the seed 42, and the games that came back. Each is named for how it was played.
fn class() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.ok("template classic -o level.xlsx");
    Book::edit(&folder.path("level.xlsx"), |book| book.set("Game!B21=3 Game!O11=2 Game!Seed=42"));
    folder.write("bare.xlsx", folder.read("level.xlsx"));
    Book::edit(&folder.path("bare.xlsx"), |book| book.set("Game!B21="));
    hand_in(&folder, "honest", "--template level.xlsx --moves RUUU");
    hand_in(&folder, "hungry", "--template level.xlsx --moves U");
    hand_in(&folder, "lenient", "--template level.xlsx --seed 1 --wrap --level 1 --moves R");
    hand_in(&folder, "wrecker", "--template bare.xlsx --moves RU");
    hand_in(&folder, "rewinder", "resume class/honest.xlsx --frame 1 --moves DD");
    folder.ok("--template level.xlsx --moves RDLLL --name robot --film none -o class/robot.xlsx");
    folder
}

fn columns(games: &Value, keys: &[&str]) -> Value {
    games.as_array().unwrap().iter().map(|game| keys.iter().map(|&key| game[key].clone()).collect::<Value>()).collect()
}

#[test]
fn against_a_level_fair_games_rank_first_and_the_others_say_why_not() {
    let folder = class();
    let games = folder.ok("list class --against level.xlsx --json").json();
    let expected = json!([
        ["honest", [], false, 100, "42", 0.4],
        ["hungry", [], false, 100, "42", 0.1],
        ["lenient", ["rules", "seed", "speed"], false, 500, "1", 0.5],
        ["wrecker", ["board"], false, 100, "42", 0.2],
        ["rewinder", [], true, 100, "42", 0.3],
        ["robot", [], false, 100, "42", 0.5],
    ]);
    assert_eq!(columns(&games, &["name", "differs", "rewound", "tick_ms", "seed", "seconds"]), expected);
    assert!(folder.ok("list class --json").json()[0].get("differs").is_none());

    Book::edit(&folder.path("level.xlsx"), |book| book.set("Game!Seed="));
    let any_seed = folder.ok("list class/lenient.xlsx --against level.xlsx --json").json();
    assert_eq!(any_seed[0]["differs"], json!(["rules", "speed"]));
}

#[test]
fn the_table_goes_to_a_workbook_or_a_csv() {
    let folder = class();
    assert_eq!(folder.ok("list class --against level.xlsx -o class/results.xlsx").out, "class/results.xlsx");
    let mut book = Book::open(&folder.path("class/results.xlsx"));
    let cells = ["A1", "B1", "B2", "C2", "H1", "H4"].map(|cell| book.get(&format!("Results!{cell}")));
    assert_eq!(cells, ["Rank", "Name", "honest", "1", "Differs", "rules,seed,speed"]);
    folder.run("list class -o class/results.xlsx").exits(1).says("--force");
    folder.run("list class -o results.txt").exits(2);
    assert_eq!(folder.ok("list class -o results.csv").err, "", "the table is not taken for a game");
    let rows: Vec<_> = csv::Reader::from_path(folder.path("results.csv")).unwrap().into_records().flatten().collect();
    assert_eq!((rows.len(), &rows[5][0], &rows[5][1]), (6, "6", "hungry"));
}

#[test]
fn names_stay_text_wherever_they_go() {
    let folder = Folder::new();
    let name = "=1+1\u{9b}\x1b[2J";
    Run::of(folder.command(PROGRAM).args(["--moves", "R", "--name", name, "-o", "game.xlsx"])).exits(0);
    folder.ok("verify game.xlsx");
    assert_eq!(folder.ok("list --json").json()[0]["name"], name);
    let mistake = Run::of(folder.command(PROGRAM).args(["--theme", name])).exits(2).err;
    for printed in ["list", "list --json", "show"].map(|command| folder.ok(command).out).into_iter().chain([mistake]) {
        assert!(printed.contains("=1+1\\u") && !printed.contains(['\x1b', '\u{9b}']), "{printed}");
    }
    folder.ok("list -o table.csv");
    assert!(String::from_utf8(folder.read("table.csv")).unwrap().contains(",\"'=1+1\\u{9b}"));
    folder.ok("list -o table.xlsx");
    assert!(Book::open(&folder.path("table.xlsx")).get("Results!B2").starts_with("=1+1"));
    folder.run(&format!("--moves R --name {}", "x".repeat(65))).exits(2).says("at most 64 characters");
}

#[test]
fn a_new_game_does_not_take_the_name_on_its_level() {
    let folder = Folder::new();
    folder.ok("--moves R --name Ada -o ada.xlsx");
    folder.ok("--template ada.xlsx --moves R -o next.xlsx");
    folder.ok("resume ada.xlsx --moves R");
    assert_eq!(
        columns(&folder.ok("list ada.xlsx next.xlsx --json").json(), &["name"]).to_string().matches("Ada").count(),
        1
    );
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_are_listed_once() {
    let folder = Folder::with_game();
    folder.write("broken.xlsx", "PK");
    folder.ok("template maze -o level.xlsx");
    let run = folder.ok("list broken.xlsx game.xlsx missing.xlsx level.xlsx . --json");
    let run = run.says("skipped broken.xlsx: the file is damaged").says("skipped missing.xlsx: no such file");
    assert_eq!(columns(&run.says("level.xlsx: this is not a saved game").json(), &["file"]), json!([["game.xlsx"]]));
    folder.run("list nowhere").exits(1).says("nowhere: no such file");
}

#[test]
fn eaten_shows_only_where_it_is_not_the_score() {
    let folder = Folder::with_game();
    assert!(folder.ok("list").out.starts_with("Rank  Score  Frames  Status"));
    folder.ok("--template game.xlsx --moves R -o later.xlsx");
    let lines: Vec<String> = folder.ok("list").out.lines().map(|line| line[6..26].into()).collect();
    assert_eq!(lines, ["Score  Eaten  Frames", "    1              7", "    1      0       1"]);
}

#[test]
fn a_handout_with_no_moves_ranks_below_those_who_played_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.ok("template classic -o level.xlsx");
    folder.ok("export level.xlsx -o class/handout.xlsx");
    hand_in(&folder, "ada", "--template level.xlsx --seed 42 --moves U");
    let games = folder.ok("list class --against level.xlsx --json").json();
    assert_eq!(columns(&games, &["name", "differs"]), json!([["ada", []], ["", []]]));
}

#[test]
fn naming_only_files_that_hold_no_game_is_a_failure() {
    let folder = Folder::with_game();
    folder.write("notes.txt", "no game");
    folder.run("list notes.txt gone.xlsx").exits(1).says("notes.txt").says("gone.xlsx");
    folder.ok("list notes.txt game.xlsx").says("notes.txt");
}

#[test]
fn equal_games_share_a_rank_and_only_a_pupils_own_change_is_marked() {
    let folder = class();
    hand_in(&folder, "007", "--template level.xlsx --moves RDDD");
    let games = folder.ok("list class --against level.xlsx --json").json();
    assert_eq!(
        columns(&games, &["rank", "fair", "edited"]).as_array().unwrap()[..4],
        [json!([1, true, true]), json!([1, true, true]), json!([3, true, true]), json!([4, false, true])]
    );
    let table = folder.ok("list class --against level.xlsx").out;
    assert!(table.lines().all(|line| line.contains("edited") == line.contains("wrecker")), "{table}");
    folder.ok("list class -o table.csv");
    assert!(String::from_utf8(folder.read("table.csv")).unwrap().contains(",007,1,"));
}

#[test]
fn another_goal_differs_in_its_rules_and_turn_by_turn_is_the_slowest_tick() {
    let folder = Folder::new();
    folder.ok("--goal 3 --tick 0 --moves R -o game.xlsx");
    folder.ok("resume game.xlsx --tick 100 --moves R");
    assert_eq!(
        columns(&folder.ok("list --against classic --json").json(), &["differs", "tick_ms"]),
        json!([[["rules", "speed"], 0]])
    );
}

#[test]
fn folders_inside_a_folder_are_read_when_asked_for_and_mentioned_when_not() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("class/ada/1")).unwrap();
    folder.ok("--moves R -o class/ada/1/game.xlsx");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../..", folder.path("class/ada/1/loop")).unwrap();
    assert_eq!(folder.ok("list class --json").says("passed over 1 folder; --recursive").json(), json!([]));
    let found = folder.ok("list class --recursive --json");
    assert_eq!((columns(&found.json(), &["last_frame"]), found.err.as_str()), (json!([[1]]), ""));
}

#[test]
fn the_file_that_excel_keeps_beside_an_open_workbook_is_passed_over() {
    let folder = Folder::with_game();
    folder.write("~$game.xlsx", "Ada");
    for command in ["verify", "list"] {
        assert_eq!(folder.ok(&format!("{command} ~$game.xlsx game.xlsx")).err, "");
    }
}

#[test]
fn a_level_that_was_drawn_on_a_handout_is_the_level_and_its_par_gives_the_stars() {
    let folder = Folder::new();
    folder.ok("template classic --seed 1 -o level.xlsx");
    folder.ok("export level.xlsx -o handout.xlsx");
    let copy = |name: &str, entries: &str| {
        folder.write(name, folder.read("handout.xlsx"));
        Book::edit(&folder.path(name), |book| book.set(entries));
    };
    let food = &folder.show("handout.xlsx")["food"];
    let food =
        rust_xlsxwriter::utility::row_col_to_cell(food[0].as_u64().unwrap() as u32, food[1].as_u64().unwrap() as u16);
    copy("handout.xlsx", &format!("Game!{food}= Game!P11=2 Game!B2=3 Game!AH12=all Game!AH13=2"));
    copy("slow.xlsx", "Play!AJ3=UR2D Game!AH13=99");
    copy("cheat.xlsx", "Play!AJ3=R2 Game!B2=");
    let table = folder.ok("list --against handout.xlsx").out;
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..5], &rows[0][7..]),
        (2, &["1", "1", "4", "won", "1"][..], &["sheet", "slow.xlsx"][..])
    );
    assert_eq!(rows[1][7..], ["board", "sheet,edited", "cheat.xlsx"]);
    assert_eq!(folder.ok("export handout.xlsx -o fresh.xlsx").out, "fresh.xlsx");
    assert_eq!(folder.show("fresh.xlsx")["goal"], 1);
}

#[test]
fn a_pupil_with_a_typo_on_play_keeps_a_row_which_is_marked() {
    let folder = Folder::new();
    folder.ok("export maze -o handout.xlsx");
    folder.write("kim.xlsx", folder.read("handout.xlsx"));
    let cell = crate::books::first_cell(&folder, "handout.xlsx", "Play");
    Book::edit(&folder.path("kim.xlsx"), |book| book.set(&format!("{cell}=R2x")));
    let table = folder.ok("list --against handout.xlsx").says(&format!("kim.xlsx: {cell}: ")).out;
    assert!(table.ends_with("mistake  kim.xlsx") && table.lines().count() == 2, "{table}");
}
