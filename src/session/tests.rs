//! Saving, and everything that can get in its way.

use std::fs;
use std::path::Path;

use super::headless::{self, Stop};
use super::testing::{files, finish, load, play, save_now, session, try_resume};
use super::*;
use crate::recording::testing::recorded;
use crate::workbook::write;

const BOARD: &str = "........ .ba*.... ........ ........ ........";

/// The game that `resume` plays on from, and what it says.
fn resume(path: &Path) -> (Recording, String) {
    try_resume(path).map(|(session, notices)| (session.recording, notices)).unwrap()
}

/// A game that was saved after `saved`, and has made `unsaved` more.
fn played(saved: &str, unsaved: &str) -> (Session, PathBuf, tempfile::TempDir) {
    let (mut game, path, folder) = session(recorded(BOARD, ""));
    play(&mut game, saved);
    save_now(&mut game);
    play(&mut game, unsaved);
    (game, path, folder)
}

fn killed(saved: &str, unsaved: &str) -> (PathBuf, tempfile::TempDir) {
    let (_, path, folder) = played(saved, unsaved);
    (path, folder)
}

#[test]
fn a_game_with_no_move_leaves_no_file() {
    let (mut game, path, _folder) = session(recorded(BOARD, ""));
    game.set_preferences(|preferences| preferences.tick_ms = 50);
    assert!(finish(game).saved.is_empty());
    assert!(files(&path).is_empty());
}

#[test]
fn a_finished_session_leaves_only_its_workbook() {
    let (mut game, path, _folder) = played("", "RR");
    game.save();
    play(&mut game, "D");
    assert_eq!(finish(game).saved, std::slice::from_ref(&path));
    assert_eq!((files(&path), load(&path)), (vec!["game.xlsx".into()], recorded(BOARD, "RRD")));
}

#[test]
fn resuming_saves_the_moves_that_only_the_journal_has() {
    for saved in ["", "RR"] {
        let (path, _folder) = killed(saved, "DD");
        let whole = recorded(BOARD, &format!("{saved}DD"));
        assert_eq!(load(&path), whole);
        fs::write(names::draft(&path), "half a save").unwrap();
        assert_eq!(resume(&path).0, whole);
        assert_eq!((files(&path), load(&path)), (vec!["game.xlsx".into()], whole));
    }
}

#[test]
fn a_journal_that_the_workbook_has_overtaken_is_not_applied_again() {
    let (path, _folder) = killed("RRD", "");
    let (resumed, notices) = resume(&path);
    assert_eq!((resumed, notices.as_str()), (recorded(BOARD, "RRD"), ""));
    assert_eq!(files(&path), ["game.xlsx"]);
}

#[test]
fn a_journal_is_recovered_beside_a_workbook_that_no_longer_fits_it() {
    let mut edited = Vec::new();
    let mut other = recorded("a.... ..... ..... ..... ....*", "");
    other.preferences.template = "corner".into();
    write::template(&other.start().to_setup(), true, &other.preferences, &mut edited).unwrap();
    for (bytes, resumed) in [(edited, other), (b"PK ruined".to_vec(), recorded(BOARD, "RRDD"))] {
        let (path, _folder) = killed("RR", "DD");
        fs::write(&path, &bytes).unwrap();
        let (found, notices) = resume(&path);
        assert_eq!(found, resumed);
        assert!(notices.contains("recovered the journal's game to"), "{notices}");
        assert_eq!((files(&path), fs::read(&path).unwrap()), (vec!["game-2.xlsx".into(), "game.xlsx".into()], bytes));
        assert_eq!(load(&path.with_file_name("game-2.xlsx")), recorded(BOARD, "RRDD"));
    }
}

#[test]
fn a_new_game_never_buries_an_unsaved_one() {
    let (path, _folder) = killed("", "RR");
    let start = |force| Session::start(recorded(BOARD, ""), &Destination::File { path: path.clone(), force });
    assert!(start(false).err().unwrap().to_string().contains("an unsaved game is waiting"));
    drop(start(true).unwrap());
    assert_eq!(load(&path.with_file_name("game-2.xlsx")), recorded(BOARD, "RR"));
}

#[test]
fn a_file_that_cannot_be_replaced_safely_is_left_alone() {
    type Obstruct = fn(&Path);
    let obstacles: [(Obstruct, &str); 4] = [
        (|path| fs::write(path, "my edit").unwrap(), "was changed by another program"),
        (|path| fs::write(path.with_file_name("~$game.xlsx"), "").unwrap(), "is open in a spreadsheet"),
        (|path| fs::write(path.with_file_name(".~lock.game.xlsx#"), "").unwrap(), "is open in a spreadsheet"),
        (|path| fs::remove_file(path).and_then(|()| fs::create_dir(path)).unwrap(), "is locked or unreadable"),
    ];
    for (obstruct, why) in obstacles {
        let (mut game, path, _folder) = played("R", "");
        obstruct(&path);
        let (before, other) = (fs::read(&path).ok(), path.with_file_name("game-2.xlsx"));
        play(&mut game, "R");
        save_now(&mut game);
        play(&mut game, "D");
        assert_eq!(load(&other), recorded(BOARD, "RRD"), "the journal moves with the game");
        let report = finish(game);
        assert!(report.notices[0].to_string().contains(why), "{:?}", report.notices);
        assert_eq!((report.saved, fs::read(&path).ok()), (vec![other], before));
        assert!(!files(&path).iter().any(|name| name.ends_with(".journal") || name.ends_with(".tmp")));
    }
}

#[cfg(unix)]
#[test]
fn the_old_journal_stays_if_the_moves_made_during_a_save_cannot_reach_the_new_one() {
    let (mut game, path, _folder) = played("", "R");
    fs::write(&path, "my edit").unwrap();
    game.save();
    play(&mut game, "D");
    let other = path.with_file_name("game-2.xlsx");
    while !other.exists() {
        std::thread::yield_now();
    }
    fs::remove_file(names::journal(&other)).and_then(|()| fs::create_dir(names::journal(&other))).unwrap();
    game.wait().unwrap();
    assert_eq!(crate::store::read_journal(&path).unwrap().game, Some(recorded(BOARD, "RD")));
}

#[test]
fn quitting_from_a_pause_or_a_lost_game_makes_sure_that_the_workbook_still_has_the_game() {
    let resaved = |path: &Path| [fs::read(path).unwrap(), b" ".to_vec()].concat();
    let cases = [("edited", 1), ("older copy", 2), ("deleted", 1)];
    for ((case, files_left), more) in cases.into_iter().flat_map(|case| [(case, "RD"), (case, "UU")]) {
        let (mut game, path, _folder) = played("R", "");
        let older = resaved(&path);
        play(&mut game, more);
        save_now(&mut game);
        match case {
            "edited" => fs::write(&path, resaved(&path)),
            "older copy" => fs::write(&path, older),
            _ => fs::remove_file(&path),
        }
        .unwrap();
        let whole = recorded(BOARD, &format!("R{more}"));
        assert_eq!((load(&finish(game).saved[0]), files(&path).len()), (whole, files_left), "{case}");
    }
}

#[test]
fn a_journal_that_is_damaged_midway_gives_its_good_part_and_is_kept() {
    let (path, _folder) = killed("R", "RDD");
    let damaged = fs::read_to_string(names::journal(&path)).unwrap().replace("moves 3", "moves ?");
    fs::write(names::journal(&path), &damaged).unwrap();
    let (resumed, notices) = resume(&path);
    assert!(notices.contains("is damaged part of the way in"), "{notices}");
    assert_eq!(resumed, recorded(BOARD, "RR"));
    assert_eq!(fs::read_to_string(path.with_file_name("game.xlsx.damaged-journal")).unwrap(), damaged);
}

#[test]
fn a_game_is_removed_only_if_no_other_program_has_saved_it() {
    for is_theirs in [false, true] {
        let (path, _folder) = killed("R", "R");
        is_theirs.then(|| fs::write(&path, "my edit").unwrap());
        assert_eq!(crate::store::remove(&path).is_err(), is_theirs);
        assert_eq!((path.exists(), files(&path).is_empty()), (is_theirs, !is_theirs));
    }
}

#[test]
fn moves_that_are_taken_back_after_a_save_stay_so_after_a_kill() {
    for (saved, kept, more) in [("UU", 1, "RRR"), ("RRD", 1, ""), ("RRD", 0, "")] {
        let (path, _folder) = killed(saved, "");
        let mut file = ClaimedFile::over(&path).unwrap();
        file.clear_journal().unwrap();
        let mut game = Session::new(load(&path), Autosave::at_home(file, false));
        game.go_to(game.recording.first_entries(kept));
        play(&mut game, more);
        let wanted = game.recording.clone();
        drop(game);
        assert_eq!(load(&path), wanted, "{saved}");
    }
}

#[test]
fn a_second_session_on_the_same_file_is_refused() {
    let (mut game, path, _folder) = played("", "R");
    let second = try_resume(&path);
    assert!(second.err().unwrap().to_string().contains("another sheetsnake is playing"));
    play(&mut game, "R");
    finish(game);
    assert_eq!(load(&path), recorded(BOARD, "RR"));
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (path, _folder) = killed("R", "");
    let link = path.with_file_name("link.xlsx");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut game = try_resume(&link).unwrap().0;
    play(&mut game, "R");
    finish(game);
    assert!(link.is_symlink());
    assert_eq!((load(&path), path.metadata().unwrap().permissions().mode() & 0o777), (recorded(BOARD, "RR"), 0o640));
}

#[test]
fn the_autopilot_gives_up_on_food_that_is_walled_off() {
    let (mut game, _path, _folder) = session(recorded("ba... ..... ..... ...## ...#*", ""));
    assert_eq!(
        headless::run(&mut game, &mut crate::autopilot::Pilot::default(), None, |_| true),
        Stop::Stuck(crate::autopilot::Stuck(crate::game::Cell::new(5, 5)))
    );
}

#[test]
fn the_autopilot_plays_the_same_game_when_it_is_resumed() {
    let run = |recording, frames| {
        let (mut game, _path, _folder) = session(recording);
        headless::run(&mut game, &mut crate::autopilot::Pilot::default(), Some(frames), |_| true);
        game.recording.clone()
    };
    let start = crate::new_game("orchard", 5).unwrap();
    let straight = run(start.clone(), 1500);
    assert_eq!([333, 1, 700, 466].into_iter().fold(start, run), straight);
}
