//! One game after another, and the files that they leave.

use super::*;
use Command::{Accept, Boards, Delete, Escape, Games, Level, NewGame};

/// Plays until the snake crashes.
fn crash<'a>(rig: &'a mut Rig, way: &str) -> &'a mut Rig {
    rig.steer(way).ticks(9).settle().shows("Game over")
}

#[test]
fn a_game_that_ate_nothing_goes_once_the_next_has_a_move() {
    let mut rig = Rig::with(recorded(BOARD, ""), |options| (options.output, options.origin.keep_seed) = (None, true));
    let counts = ["U", "D", "R", "U"].map(|way| crash(&mut rig, way).press(&[NewGame]).settle().workbooks());
    assert_eq!(counts, [1, 1, 1, 2]);
}

#[test]
fn a_game_that_was_named_or_is_open_stays() {
    let mut rig = Rig::playing(recorded(BOARD, ""), &[]);
    crash(crash(&mut rig, "U").press(&[NewGame]), "U");
    let second = rig.app.play().unwrap().session.path().unwrap().file_name().unwrap().to_str().unwrap();
    std::fs::write(rig.path(&format!("~${second}")), "").unwrap();
    assert_eq!(crash(rig.press(&[NewGame]), "U").workbooks(), 3);
}

#[test]
fn delete_asks_first_and_leaves_the_open_game() {
    let mut rig = Rig::among(&[recorded(BOARD, "RRU"), recorded(BOARD, "UUU")], classic(), &[]);
    rig.press(&[Games]).settle().shows("Del delete").press(&[Delete]).shows("Delete 1.xlsx for good?");
    assert_eq!(rig.press(&[Escape]).shows("1 of 2").lacks("for good").workbooks(), 2);
    assert_eq!(rig.press(&[Delete, Accept]).shows("1 of 1").settle().workbooks(), 1);
    rig.press(&[Command::Enter, Games]).settle().press(&[Delete]).shows("still open").press(&[Accept]);
    assert!(rig.path("0.xlsx").exists());
}

#[test]
fn a_new_game_can_be_had_wherever_the_snake_is_not_moving() {
    let mut rig = Rig::playing(classic(), &[]);
    assert_eq!(rig.steer("U").press(&[NewGame]).shows("Playing").moves(), "U");
    assert_eq!(rig.press(&[Pause, NewGame]).shows("Ready").moves(), "");
    assert_eq!(rig.steer("U").press(&[Pause, Games, NewGame]).shows("Ready").moves(), "");
}

#[test]
fn the_boards_own_speed_is_offered_when_the_game_has_another() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.lacks("board's speed").press(&[Level(Some(1))]).shows("0 board's speed").lacks("changed");
    rig.press(&[Level(None)]).lacks("board's speed");
}

#[test]
fn the_list_of_boards_shows_a_long_name_whole() {
    let mut rig = Rig::playing(classic(), &[]);
    crate::save(&recorded(BOARD, ""), rig.path("the-long-way-round-the-pond.xlsx")).unwrap();
    rig.press(&[Boards]).settle().shows("  the-long-way-round-the-pond.xlsx");
}

#[test]
fn the_boards_have_their_bests_and_take_in_a_workbook_with_no_moves() {
    let mut played = crate::new_game("classic", 42).unwrap();
    crate::Direction::from_letters("RUUUUUR").unwrap().into_iter().for_each(|way| played.play(way, Player::Human));
    let mut rig = Rig::among(&[played, recorded(BOARD, ""), recorded(BOARD, "RR")], classic(), &[]);
    rig.press(&[Boards]).settle().comes_to_show("classic     1").comes_to_show("1.xlsx      1").lacks("0.xlsx");
}
