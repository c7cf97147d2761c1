//! Turn by turn on a real pseudo-terminal.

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
    pty.send(&UP.repeat(2)).wait_for("★★★  4 moves, right on par").wait_for("Saved to game.xlsx");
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
    pty.wait_for("Tab hint").send("\t").wait_for_frame(1).send("\t\t\t").wait_for("right on par");
    Pty::sheetsnake(folder.root(), "--template moat.csv --no-save --autopilot").wait_for("right on par");
}
