//! However a game ends, it is not lost.

use portable_pty::CommandBuilder;
use rustix::process::Signal;

use crate::support::pty::{Pty, UP, blank_screen};
use crate::support::{Folder, PROGRAM, Run};

const GAME: &str = "--seed 1 --wrap --tick 10 -o game.xlsx";

fn playing(folder: &Folder) -> Pty {
    let mut pty = Pty::sheetsnake(folder.root(), GAME);
    pty.wait_for("Ready").send(UP).wait_for_frame(10);
    pty
}

#[track_caller]
fn assert_saved(folder: &Folder, at_least: u64) {
    assert_eq!(folder.files(), ["game.xlsx"]);
    folder.ok("verify game.xlsx");
    assert!(folder.show("game.xlsx")["frame"].as_u64() >= Some(at_least));
}

/// The frame that was drawn last, on whichever screen.
fn last_drawn(pty: &mut Pty) -> u64 {
    let output = &pty.output;
    let end = output.windows(8).position(|window| window == b"\x1b[?1049l").unwrap_or(output.len());
    pty.parser = blank_screen(80, 24);
    pty.parser.process(&output[..end]);
    pty.gauge("Frame").unwrap()
}

#[test]
fn quit_keys_and_signals_save_and_restore_the_terminal() {
    let keys = ["q", "x", "\x1b", "\x03"].map(Ok);
    for ending in keys.into_iter().chain([Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT].map(Err)) {
        let folder = Folder::new();
        let mut pty = playing(&folder);
        assert!(!pty.is_as_it_was_found());
        match ending {
            Ok(key) => pty.send(key),
            Err(signal) => pty.signal(signal),
        };
        assert_eq!(pty.end(), 0, "{ending:?}");
        assert!(pty.is_as_it_was_found() && pty.screen().contains("game.xlsx"), "{ending:?}");
        assert_saved(&folder, last_drawn(&mut pty));
    }
}

#[test]
fn closing_the_terminal_saves_and_ends_the_process() {
    // A terminal that is not the controlling one sends no SIGHUP.
    for (paused, controlling) in [(false, true), (true, true), (true, false)] {
        let folder = Folder::new();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(GAME.split(' '));
        command.set_controlling_tty(controlling);
        let mut pty = Pty::spawn(folder.root(), command);
        pty.wait_for("Ready").send(UP).wait_for_frame(10);
        if paused {
            pty.send(" ").wait_for("Paused");
        }
        assert_eq!(pty.close().end(), 0);
        assert_saved(&folder, last_drawn(&mut pty));
    }
}

/// A release build cannot be asked to panic.
#[cfg(debug_assertions)]
#[test]
fn a_panic_saves_and_restores_the_terminal() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), &format!("SHEETSNAKE_PANIC_AT_FRAME=7 {GAME}"));
    assert_eq!(pty.wait_for("Ready").send(UP).end(), 1);
    assert!(
        pty.is_as_it_was_found()
            && ["internal error", "asked to panic"].iter().all(|text| pty.screen().replace('\n', "").contains(text)),
        "{}",
        pty.screen()
    );
    assert_saved(&folder, 7);
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_the_game_returns_paused() {
    let folder = Folder::new();
    let mut pty = playing(&folder);
    pty.send("\x1a").wait_until("the stop", |pty| pty.has_stopped());
    pty.wait_until("the terminal", |pty| pty.is_as_it_was_found()).signal(Signal::CONT).wait_for("Paused");
    let frame = pty.gauge("Frame").unwrap();
    assert_eq!(pty.send(" ").wait_for_frame(frame + 3).send("q").end(), 0);
    assert!(pty.is_as_it_was_found());
    assert_saved(&folder, frame + 3);
}

#[test]
fn after_kill_9_resume_has_every_frame_that_was_drawn() {
    // A save starts with the first move and with each pause, so these kills fall before, in and after saves.
    for (frames, pause) in [(1, false), (3, false), (40, false), (40, true), (300, true)] {
        let folder = Folder::new();
        let mut pty = Pty::sheetsnake(folder.root(), "--seed 1 --autopilot --tick 1 -o game.xlsx");
        pty.wait_for_frame(frames);
        if pause {
            pty.send(" ").wait_for("Paused");
        }
        pty.signal(Signal::KILL).end();
        assert_eq!(folder.ok("resume --autopilot --headless --max-frames 0").out, "game.xlsx");
        assert_saved(&folder, last_drawn(&mut pty));
    }
}

#[test]
fn a_headless_run_saves_when_it_is_told_to_end() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--size 64x64 --autopilot --headless --film none -o game.xlsx");
    assert_eq!(pty.wait_for("Playing: frame").send("\x03").end(), 0);
    assert!(pty.screen().contains("interrupted"));
    assert_saved(&folder, 1);
}

/// Runs with every file held to this many blocks, which fails writes as a full disk does.
fn on_a_full_disk(folder: &Folder, blocks: u32, arguments: &str) -> Run {
    Run::of(folder.command("sh").args(["-c", &format!("ulimit -f {blocks}; exec \"$0\" {arguments}"), PROGRAM]))
}

#[test]
fn a_full_disk_destroys_nothing() {
    let folder = Folder::with_game();
    let before = folder.read("game.xlsx");
    on_a_full_disk(&folder, 0, "--moves R").exits(1).says("cannot save here");
    on_a_full_disk(&folder, 8, "resume game.xlsx --moves RR")
        .exits(1)
        .says("could not save: File too large")
        .says("safe in its journal");
    assert_eq!((folder.read("game.xlsx"), folder.files().len()), (before, 2));
    folder.ok("resume game.xlsx --moves D").says("took 2 moves from the journal");
    assert_saved(&folder, 10);
}

#[test]
fn a_game_pauses_when_its_journal_fails() {
    let folder = Folder::new();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "ulimit -f 1; exec \"$0\" --seed 1 --wrap --tick 1 -o game.xlsx", PROGRAM]);
    command.env("TMPDIR", folder.root());
    let mut pty = Pty::spawn(folder.root(), command);
    pty.wait_for("Ready").send(UP).wait_for("moves are not reaching").wait_for("Paused");
    let frame = pty.gauge("Frame").unwrap();
    assert_eq!(pty.send("q").end(), 1);
    assert!(frame > 1 && last_drawn(&mut pty) == frame);
    // The move that failed is there too if all that was cut off is the end of its line.
    assert!((frame - 1..=frame).contains(&folder.show("game.xlsx")["frame"].as_u64().unwrap()));
}

#[test]
fn a_game_whose_folder_vanishes_is_saved_elsewhere() {
    let (folder, spare) = (Folder::new(), Folder::new());
    std::fs::create_dir(folder.path("stick")).unwrap();
    let mut pty = Pty::sheetsnake(
        folder.root(),
        &format!("TMPDIR={} --wrap --tick 60000 -o stick/game.xlsx", spare.root().display()),
    );
    pty.wait_for("Ready").send(UP).wait_until("the first save", |_| folder.path("stick/game.xlsx").exists());
    std::fs::remove_dir_all(folder.path("stick")).unwrap();
    assert_eq!(pty.send(" 4 ").wait_for_frame(3).send("q").end(), 1);
    assert!(spare.show("")["frame"].as_u64() >= Some(3));
}
