//! Levels that can be won, alone and in books, on a real pseudo-terminal.

use rustix::process::Signal;

use crate::support::Folder;
use crate::support::pty::{DOWN, LEFT, Pty, RIGHT, UP};

/// Its shortest win is `RRUU`.
fn with_level() -> Folder {
    let folder = Folder::new();
    let board = "0,0,0,0,0,0\n0,0,0,2,0,0\n0,0,0,0,0,0\nR,1,0,2,3,0\n0,0,0,0,0,0\n";
    folder.write("moat.csv", format!("{board}\nGoal,all\nTick ms,0\nPar,4\nTitle,The moat\n"));
    folder
}

#[test]
fn a_level_is_won_after_a_crash_that_was_taken_back() {
    let folder = with_level();
    let mut pty = Pty::sheetsnake(folder.root(), "--template moat.csv -o game.xlsx");
    pty.wait_for("The moat").send(LEFT).send(&RIGHT.repeat(3)).wait_for("Crashed: hit wall").send("\x7f");
    pty.send(&UP.repeat(2)).wait_for("4 moves, right on par").wait_for("Saved to game.xlsx");
    assert!(pty.send("q").end() == 0 && pty.screen().contains("won, with 3 stars"), "{}", pty.screen());
    folder.ok("verify game.xlsx");
    assert_eq!(folder.ok("list --json").json()[0]["rewound"], false);
}

#[test]
fn a_kill_leaves_the_game_as_it_stood_after_undo_and_restart() {
    let folder = with_level();
    let mut pty = Pty::sheetsnake(folder.root(), "--template moat.csv -o game.xlsx");
    pty.wait_for("The moat").send(&RIGHT.repeat(2)).send("r").send(DOWN).send(&RIGHT.repeat(3)).send("u");
    pty.wait_for("y redo").signal(Signal::KILL).end();
    assert_eq!(folder.show("game.xlsx")["snake"][0], serde_json::json!([5, 4]));
}

#[test]
fn hints_and_the_autopilot_win_in_the_fewest_moves() {
    let folder = with_level();
    let mut pty = Pty::sheetsnake(folder.root(), "--template moat.csv --no-save");
    pty.wait_for("Tab hint").send("\t").wait_for("with help").send("\t\t\t").wait_for("right on par");
    Pty::sheetsnake(folder.root(), "--template moat.csv --no-save --autopilot").wait_for("right on par");
}

/// The keys of the shortest win of a book's level.
fn keys_to_win(folder: &Folder, book: &str, level: usize) -> String {
    let solution = folder.ok(&format!("solve {book} --sheet {level} --json")).json();
    let key = |letter| [UP, DOWN, LEFT, RIGHT]["UDLR".find(letter).unwrap()];
    solution["moves"].as_str().unwrap().chars().map(key).collect()
}

#[test]
fn a_win_in_a_book_outlives_a_kill_and_shows_on_the_start_screen() {
    let (folder, data) = (Folder::new(), Folder::new());
    let start =
        |arguments| Pty::sheetsnake(folder.root(), &format!("XDG_DATA_HOME={} {arguments}", data.root().display()));
    data.ok("bind puzzles -o copy.xlsx");
    let mut pty = start("book");
    pty.wait_for("Enter play").send("\r").send(&keys_to_win(&data, "copy.xlsx", 1));
    pty.wait_for("You won").signal(Signal::KILL).end();
    assert_eq!(folder.files(), [""; 0]);
    start("").wait_for("Puzzles ★ 3").send("m").wait_for("★ 3 of").send("\r").wait_for("Your move").wait_for("2. ");
}

#[test]
fn a_save_in_the_open_book_reaches_the_map_with_no_key() {
    let folder = with_level();
    folder.ok("bind moat.csv -o mine.xlsx");
    // A win in the same folder would be on the map from the start.
    let elsewhere = Folder::new();
    elsewhere.write("theirs.xlsx", folder.read("mine.xlsx"));
    let mut other = Pty::sheetsnake(elsewhere.root(), "theirs.xlsx");
    other.wait_for("Enter play").send("\r").send(&keys_to_win(&folder, "mine.xlsx", 1)).wait_for("You won");
    let mut pty = Pty::sheetsnake(folder.root(), "mine.xlsx");
    pty.wait_for("★ 0 of 3");
    folder.write("mine.xlsx", elsewhere.read("theirs-2.xlsx"));
    pty.wait_for("★ 3 of 3");
    assert_eq!(other.send("q").end(), 0);
    assert!(other.screen().contains("3 of 3 stars, saved in theirs-2.xlsx."), "{}", other.screen());
}

#[cfg(target_os = "linux")]
#[test]
fn o_opens_the_daily_and_a_win_of_it_leaves_a_line_to_share() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(folder.path("xdg-open"), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder.write("settings.toml", "folder = 'games'");
    let mut pty = Pty::sheetsnake(folder.root(), "PATH=. SHEETSNAKE_CONFIG=settings.toml book daily --seed 20270115");
    let opened = || std::fs::read_to_string(folder.path("opened")).unwrap_or_default();
    pty.wait_for("Daily 2027-01-15")
        .wait_for("0 days in a row")
        .send("o")
        .wait_until("the opening", |_| opened().ends_with("20270115.xlsx\n"));
    pty.send("\r").send(&keys_to_win(&folder, "games/daily-20270115.xlsx", 1)).wait_for("3 of 9 stars");
    assert!(pty.send("q").end() == 0 && pty.screen().contains(": ★★★ ☆☆☆ ☆☆☆\n"), "{}", pty.screen());
    assert!(pty.screen().contains("To play on: sheetsnake book daily --seed 20270115\n"), "{}", pty.screen());
}
