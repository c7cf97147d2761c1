//! Playing by keyboard on a real pseudo-terminal.

use crate::support::Folder;
use crate::support::book::Book;
use crate::support::pty::{DOWN, LEFT, Pty, RIGHT, UP};

#[test]
fn a_game_is_played_saved_replayed_resumed_and_saved_again() {
    let folder = Folder::new();
    let mut play = Pty::sheetsnake(folder.root(), "--seed 42 --wrap --tick 20");
    play.wait_for("Ready").send(UP).wait_for_frame(5).send(" ").wait_for("Paused");
    let frame = play.gauge("Frame").unwrap();
    assert_eq!(play.send("q").end(), 0);
    let [name] = folder.files().try_into().unwrap();
    assert!(name.starts_with("snake-") && play.screen().contains(&name));
    assert_eq!((&folder.show("")["frame"], &folder.show("")["direction"]), (&frame.into(), &"up".into()));

    assert!(
        play.screen().contains(&format!("at frame {frame}.\nTo play on: sheetsnake resume {name}")),
        "{}",
        play.screen()
    );

    let mut replay = Pty::sheetsnake(folder.root(), "replay --speed 2");
    replay.wait_for("End ").send(LEFT).wait_until("a step back", |pty| pty.gauge("Frame") == Some(frame - 1));
    assert_eq!(replay.send("q").end(), 0);

    let mut resume = Pty::sheetsnake(folder.root(), "resume");
    assert_eq!(resume.wait_for("Paused").gauge("Frame"), Some(frame));
    assert_eq!(resume.send("d").wait_for_frame(frame + 5).send("x").end(), 0);
    assert_eq!((folder.files(), &folder.show("")["direction"]), (vec![name.clone()], &"right".into()));
    assert_eq!(Book::open(&folder.path(&name)).get("Log!O3"), "human");
    folder.ok(&format!("verify {name}"));
}

#[test]
fn quitting_before_the_first_move_leaves_no_file() {
    let folder = Folder::new();
    assert_eq!(
        Pty::sheetsnake(folder.root(), "").wait_for("Ready").send("2").wait_for("Tick 250 ms").send("q").end(),
        0
    );
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn dying_saves_at_once_and_the_next_game_gets_a_file_of_its_own() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--seed 1 --tick 5 -o first.xlsx");
    pty.wait_for("Ready").send(UP).wait_for("Game over: hit wall").wait_for("Saved to first.xlsx");
    assert_eq!((folder.files(), &folder.show("first.xlsx")["status"]), (vec!["first.xlsx".into()], &"hit wall".into()));
    pty.send("n").wait_for("Ready").send(DOWN).wait_for("Saved to snake-").send("r").wait_for("End ");
    assert_eq!((pty.send("q").end(), folder.files().len()), (0, 2));
    assert!(folder.files().iter().all(|name| pty.screen().contains(name)));
}

#[test]
fn resuming_a_lost_game_rewinds_and_branches() {
    let folder = Folder::new();
    folder.ok("--seed 1 --tick 20 --moves UUUUUUUUUU -o lost.xlsx");
    let before = folder.read("lost.xlsx");
    let mut pty = Pty::sheetsnake(folder.root(), "resume lost.xlsx -o branch.xlsx");
    pty.wait_for("Left rewind")
        .send(LEFT)
        .send("\r")
        .wait_for("Arrows go on")
        .send(RIGHT)
        .wait_for("Saved to branch.xlsx");
    assert_eq!(pty.send("q").end(), 0);
    assert_eq!(
        (folder.read("lost.xlsx"), &folder.show("branch.xlsx")["snake"][0]),
        (before, &serde_json::json!([2, 30]))
    );
}

#[test]
fn losing_focus_or_shrinking_pauses_and_growing_redraws() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--wrap");
    pty.wait_for("Ready").send(UP).wait_for("Playing").send("\x1b[O").wait_for("Paused").send(" ").wait_for("Playing");
    pty.resize(30, 10).wait_for("40x13").resize(100, 30).wait_for("Paused").wait_for("Length");
}

#[test]
fn half_an_escape_sequence_does_not_stop_the_clock() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--seed 1 --wrap --tick 10");
    pty.wait_for("Ready").send(UP).wait_for_frame(1).send("\x1b[").wait_for_frame(30).send("C").wait_for("─ :");
}

#[test]
fn the_mouse_wheel_is_no_arrow_key_until_the_game_ends() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "");
    let has_sent = |pty: &Pty, code| String::from_utf8_lossy(&pty.output).contains(code);
    assert!(has_sent(pty.wait_for("Ready"), "\x1b[?1007s\x1b[?1007l") && !has_sent(&pty, "\x1b[?1007r"));
    assert!(pty.send("q").end() == 0 && has_sent(&pty, "\x1b[?1007r"));
}

#[test]
fn no_tick_costs_400_bytes() {
    let folder = Folder::new();
    folder.ok("--theme garden --seed 1 --autopilot --headless --max-frames 1500 --film none -o long.xlsx");
    let mut pty = Pty::sheetsnake(folder.root(), "COLORTERM=truecolor replay long.xlsx --frame 1400");
    let meals_before = pty.wait_for("q quit").gauge("Length");
    for frame in 1401..=1500 {
        let drawn = pty.output.len();
        pty.send(RIGHT).wait_for_frame(frame);
        assert!(pty.output.len() - drawn < 400, "{} bytes on frame {frame}", pty.output.len() - drawn);
    }
    assert!(pty.gauge("Length") > meals_before);
}

#[test]
fn colours_follow_the_environment() {
    let folder = Folder::new();
    let colours = |environment| {
        let mut pty = Pty::sheetsnake(folder.root(), &format!("{environment} --theme garden"));
        pty.wait_for("q quit");
        (pty.parser.screen().cell(10, 22).unwrap().bgcolor(), pty.screen().contains("~━━━━━@>"))
    };
    assert_eq!(colours(""), (vt100::Color::Idx(26), false));
    assert_eq!(colours("COLORTERM=truecolor"), (vt100::Color::Rgb(0x2F, 0x5F, 0xD0), false));
    assert_eq!(colours("NO_COLOR=1 COLORTERM=truecolor"), (vt100::Color::Default, true));
}

#[test]
fn the_best_score_is_a_persons_on_the_same_board() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| (3..=9).for_each(|row| book.set(&format!("Log!O{row}=human"))));
    folder.ok("--seed 1 --autopilot --headless --max-frames 200");
    let mut other = sheetsnake::new_game("mint", 1).unwrap();
    let mut pilot = sheetsnake::Autopilot::new();
    (0..200).for_each(|_| other.play(pilot.choose(other.position()), sheetsnake::Player::Human));
    sheetsnake::save(&other, folder.path("mint.xlsx")).unwrap();
    let mut pty = Pty::sheetsnake(folder.root(), "");
    pty.wait_for("q quit").send("g").wait_for("1 of 3").send("g").wait_for("Ready");
    // In the frame, the number is plain text.
    pty.resize(64, 23).wait_for(" Best 1 ");
}

#[test]
fn an_edited_board_waits_with_its_notices() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!C3=3"));
    let mut pty = Pty::sheetsnake(folder.root(), "resume game.xlsx");
    assert_eq!(pty.wait_for("your edit: 1 wall was added").wait_for("Paused").gauge("Frame"), Some(8));
}

#[test]
fn a_workbook_edited_during_a_pause_is_kept() {
    let folder = Folder::with_game();
    let mut pty = Pty::sheetsnake(folder.root(), "resume game.xlsx");
    pty.wait_for("Paused");
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!A30=mine"));
    let edited = folder.read("game.xlsx");
    pty.send(" ").wait_for_frame(9);
    assert_eq!((pty.send("q").end(), folder.read("game.xlsx")), (0, edited));
    assert_eq!(folder.files(), ["game-2.xlsx", "game.xlsx"]);
}

#[test]
fn a_change_to_the_workbook_shows_can_be_taken_back_and_revives_a_lost_game() {
    let folder = Folder::new();
    let mut pty = Pty::sheetsnake(folder.root(), "--seed 42 --tick 5 -o game.xlsx");
    pty.wait_for("Ready").send(UP).wait_for("Saved to game.xlsx");
    // The watch must have seen the file as the game left it.
    let saved = std::time::Instant::now();
    pty.wait_until("a look at the file", |_| saved.elapsed().as_secs() >= 1);
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!C3=3"));
    pty.wait_for("1 wall added").wait_for("u takes it back").wait_for("Paused").wait_for("Frame 10");
    pty.send("u").wait_for("The change is taken back").wait_for("Game over: hit wall").wait_for("Frame 9");
}

#[test]
fn a_change_that_does_not_fit_is_refused_and_its_sheet_is_offered() {
    let folder = Folder::with_game();
    // What a spreadsheet that stays open on frame 7 would save: a wall where the head goes next.
    folder.write("open.copy", folder.read("game.xlsx"));
    Book::edit(&folder.path("open.copy"), |book| book.set("Game!Q6=3"));
    folder.write(".~lock.game.xlsx#", "");
    let mut pty = Pty::sheetsnake(folder.root(), "resume game.xlsx --tick 2000");
    pty.wait_for("Paused").send(" ").wait_for_frame(8).send(" ").wait_for("Paused");
    std::fs::rename(folder.path("open.copy"), folder.path("game.xlsx")).unwrap();
    pty.wait_for("The change was not taken").wait_for("Game!Q6").wait_for("y plays the sheet");
    pty.send("y").wait_until("the branch", |pty| pty.gauge("Frame") == Some(8) && !pty.screen().contains("not taken"));
}

#[test]
fn a_second_process_is_turned_away() {
    let folder = Folder::with_game();
    let mut first = Pty::sheetsnake(folder.root(), "resume game.xlsx");
    first.wait_for("Paused");
    for second in ["resume game.xlsx --moves R", "--moves R -o game.xlsx --force"] {
        folder.run(second).exits(1).says("another sheetsnake is playing");
    }
    assert_eq!((first.send("q").end(), &folder.show("game.xlsx")["frame"]), (0, &7.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn o_and_open_hand_the_workbook_to_the_system() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("xdg-open", "#!/bin/sh\necho \"$1\" >> opened\n");
    std::fs::set_permissions(folder.path("xdg-open"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut pty = Pty::sheetsnake(folder.root(), "PATH=. --tick 5 --open -o ./-$(x).xlsx");
    let opened = || std::fs::read_to_string(folder.path("opened")).unwrap_or_default();
    pty.wait_for("Ready")
        .send(UP)
        .wait_for("Game over")
        .send("o")
        .wait_until("one opening", |_| opened().lines().count() == 1);
    pty.send("q").wait_until("another", |_| opened().lines().count() == 2);
    assert!(opened().lines().all(|line| line.starts_with('/') && line.ends_with("/-$(x).xlsx")), "{}", opened());
}

#[test]
fn resuming_a_persons_stale_copy_goes_on_from_the_file_that_continues_it() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!C3=3"));
    folder.ok("resume game.xlsx --moves UU -o next.xlsx");
    let earlier = std::time::SystemTime::now() - std::time::Duration::from_secs(60);
    std::fs::File::options().write(true).open(folder.path("next.xlsx")).unwrap().set_modified(earlier).unwrap();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!D3=3"));
    let mut pty = Pty::sheetsnake(folder.root(), "resume game.xlsx");
    assert_eq!(pty.wait_for("1 wall added").wait_for("Frame 11").send("q").end(), 0);
    assert_eq!(folder.files(), ["game.xlsx", "next.xlsx"]);
    assert_eq!(folder.show("next.xlsx")["walls"], serde_json::json!([[2, 2], [2, 3]]));
}

#[test]
fn a_new_game_has_the_level_as_it_was_last_saved_with_the_flags_and_goes_on_watching_it() {
    let folder = Folder::new();
    folder.ok("template classic -o level.xlsx");
    let draw = |cell| Book::edit(&folder.path("level.xlsx"), |book| book.set(&format!("Game!{cell}=3")));
    let mut pty =
        Pty::sheetsnake(folder.root(), "--template level.xlsx --seed 7 --tail-rule solid --tick 5 --theme mint");
    pty.wait_for("Ready").send(UP).wait_for("Saved to");
    draw("C3");
    pty.wait_for("1 wall added").wait_for("Ready").send(UP).wait_for("Game over").send("n").wait_for("Ready");
    draw("D3");
    pty.wait_for("1 wall added").send(DOWN).wait_for("Saved to");
    assert_eq!(pty.send("q").end(), 0);
    let game = folder.show("");
    assert_eq!((&game["walls"], &game["direction"]), (&serde_json::json!([[2, 2], [2, 3]]), &"down".into()));
    assert_eq!((&game["seed"], &game["tail_rule"], &game["tick_ms"]), (&"7".into(), &"solid".into(), &5.into()));
    assert!(folder.ok("show").out.contains("mint"));
}

#[test]
fn a_level_that_was_resumed_is_read_again_too() {
    let folder = Folder::new();
    folder.ok("template classic -o level.xlsx");
    let mut pty = Pty::sheetsnake(folder.root(), "level.xlsx --tick 5");
    pty.wait_for("Ready").send(UP).wait_for("Saved to");
    Book::edit(&folder.path("level.xlsx"), |book| book.set("Game!C3=3"));
    pty.wait_for("1 wall added").send(UP).wait_for("Game over").send("n").wait_for("Ready").send(DOWN);
    assert_eq!(pty.wait_for("Saved to").send("q").end(), 0);
    assert_eq!(folder.show("--frame 0")["walls"], serde_json::json!([[2, 2]]));
}
