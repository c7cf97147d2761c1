//! Levels that can be won, and play turn by turn.

use super::*;
use crate::tui::term::pen::Palette;
use Command::{Accept, NewGame, Replay, Switch, Undo};

fn moat() -> Rig {
    Rig::playing(puzzle(PUZZLE, 4), &[])
}

fn players(rig: &Rig) -> Vec<Player> {
    rig.game().steps().map(|step| step.player).collect()
}

#[test]
fn a_key_makes_one_move_and_one_into_the_neck_makes_none() {
    let mut rig = moat();
    assert_eq!(rig.shows("Your move").steer("LRLU").press(&[Pause]).ticks(20).settle().moves(), "RU");
    assert_eq!(rig.app.deadline(rig.now), None);
}

#[test]
fn every_layout_shows_the_title_the_goal_and_the_par() {
    let mut rig = moat();
    rig.steer("RR");
    for (columns, rows) in [(80, 24), (200, 55), (70, 40), (60, 12), (44, 8)] {
        rig.resize(columns, rows);
        rig.shows("The moat").shows("To eat 1").shows("Moves 2").shows("Par 4");
    }
}

#[test]
fn a_note_stands_beside_the_board_or_else_on_a_card_until_the_first_move() {
    let mut game = puzzle(PUZZLE, 4);
    game.preferences.note = "Mind the wall.".into();
    Rig::playing(game.clone(), &[]).lacks("hides this").steer("R").shows("Mind the wall.");
    game.preferences.note = "Mind the wall. ".repeat(40);
    Rig::playing(game, &[]).shows("Mind the wall.").shows("hides this").steer("R").lacks("Mind").shows("Par 4");
}

#[test]
fn a_solid_tail_is_named_and_so_is_a_crash_into_it() {
    let start = drawn("ba... cd... ..... ..... ....*").tail_rule(crate::TailRule::Solid).build().unwrap();
    let mut rig = Rig::playing(Recording::new(start, puzzle(PUZZLE, 4).preferences), &[]);
    rig.shows("() is food.")
        .shows("Solid tail")
        .lacks("Edges wrap")
        .lacks("does not get")
        .steer("D")
        .shows("the tail does not get");
}

#[test]
fn a_win_gives_its_stars_against_par_and_the_shortest_is_the_best() {
    let mut rig = Rig::playing(puzzle(PUZZLE, 5), &[]);
    rig.steer("DRRUUU").settle().shows("You won").shows("★  ★  ☆").shows("6 moves, 1 over par").shows("n new game");
    assert_eq!(rig.press(&[Undo]).moves(), "DRRUUU");
    rig.press(&[Replay]).shows("Best 6 moves").steer("RRUU").settle().shows("★  ★  ★").shows("4 moves, 1 under par");
    rig.shows("New best!").press(&[NewGame]).settle().shows("Best 4 moves");
    rig.app.options.pen = Pen { palette: Palette::Indexed, ascii: true };
    assert!(rig.steer("DRRULUUR").settle().screen().is_ascii());
}

#[test]
fn undo_takes_back_even_a_crash_and_marks_no_rewind() {
    let mut rig = moat();
    rig.steer("RRR").shows("Crashed: hit wall  u undo  r restart").lacks("Game over").steer("U");
    assert_eq!(rig.press(&[Undo]).shows("Your move").moves(), "RR");
    assert_eq!(rig.press(&[Undo; 5]).moves(), "");
    rig.press(&[Accept; 5]).shows("Crashed").press(&[Undo, Undo]).shows("y redo").steer("R").lacks("redo");
    rig.steer("UU").settle();
    let saved = crate::load(rig.path("game.xlsx")).unwrap().recording;
    assert!(saved.stars() == Some(3) && crate::results::counts_for_best(&saved));
}

#[test]
fn a_restart_is_undone_like_a_move_and_the_journal_follows() {
    let mut rig = moat();
    rig.steer("RRR").press(&[Replay]).steer("UR").press(&[Replay, Replay]).settle();
    let journey = [(Undo, "UR"), (Undo, "U"), (Undo, ""), (Undo, "RR"), (Accept, ""), (Accept, "U"), (Accept, "UR")];
    for (command, moves) in journey {
        assert_eq!(rig.press(&[command]).moves(), moves);
        let journal = crate::store::read_journal(&rig.path("game.xlsx")).unwrap().game;
        assert_eq!(journal.as_ref(), Some(rig.game()));
    }
}

#[test]
fn the_workbook_is_saved_at_the_first_move_and_not_for_each_key() {
    let mut rig = moat();
    let saved = |rig: &mut Rig| {
        // Away from its journal.
        std::fs::copy(rig.settle().path("game.xlsx"), rig.path("copy.xlsx")).unwrap();
        crate::load(rig.path("copy.xlsx")).unwrap().recording.last_frame()
    };
    assert_eq!(saved(rig.steer("R").settle().steer("RR").press(&[Undo]).steer("U")), 1);
    rig.app.pause();
    assert_eq!(saved(&mut rig), 3);
}

#[test]
fn a_move_that_was_made_against_the_clock_stands() {
    let mut rig = moat();
    rig.press(&[Command::Level(Some(4))]).steer("R").press(&[Pause, Command::Level(None)]).steer("U");
    assert_eq!(rig.press(&[Undo; 3]).moves(), "R");
}

#[test]
fn a_hint_is_the_autopilots_move_and_its_answer_is_kept_while_it_is_followed() {
    let mut rig = moat();
    assert_eq!(rig.press(&[Switch]).settle().moves(), "R");
    assert_eq!(rig.steer("R").press(&[Switch]).lacks("Thinking").moves(), "RRU");
    assert_eq!(players(&rig), [Player::Autopilot, Player::Human, Player::Autopilot]);
    assert_eq!(rig.press(&[Undo, Undo, Switch]).settle().moves(), "RR");
}

#[test]
fn help_outlasts_an_undo_but_not_a_restart() {
    let after = |commands: &[Command]| {
        let mut rig = moat();
        rig.press(&[Switch]).settle().press(commands).steer("RRUU").shows("You won");
        players(&rig).contains(&Player::Autopilot)
    };
    assert!(after(&[Undo]) && after(&[Undo, Steer(Up), Undo]) && after(&[Replay, Undo, Undo]));
    assert!(!after(&[Replay]) && !after(&[Undo, Replay]));
}

#[test]
fn a_hint_says_when_the_level_is_lost_and_a_move_cancels_its_search() {
    let mut rig = Rig::playing(puzzle("....... ...###. cba...# ...###. *......", 4), &[]);
    assert_eq!(rig.steer("R").press(&[Switch]).settle().shows("The level is lost from here").moves(), "R");
    rig.press(&[Undo]).lacks("lost from here");
    rig.app.handle(Switch, rig.now);
    assert_eq!(rig.shows("Thinking").steer("D").settle().ticks(3).moves(), "D");
}

#[test]
fn a_hint_on_a_lost_level_offers_the_last_move_that_could_still_win() {
    for moves in ["RRR", "RRRRRR"] {
        let mut rig = Rig::playing(puzzle("....... ....### cba.... ....### *......", 9), &[]);
        rig.steer(moves).press(&[Switch]).settle().shows("lost from here").shows("Tab goes back");
        assert_eq!(rig.press(&[Switch]).shows("Your move, with help").moves(), "R");
    }
}

#[test]
fn the_autopilot_plays_the_shortest_win_at_the_pace_of_a_replay() {
    let mut rig = Rig::with(puzzle(PUZZLE, 4), |options| options.autopilot = true);
    assert_eq!(rig.after(0).settle().ticks(2).moves(), "RR");
    assert_eq!(rig.press(&[Switch]).ticks(5).shows("Your move, with help").moves(), "RR");
    let won = rig.steer("UU").game().clone();
    Rig::replaying(won, false).ticks(3).shows("Frame 1\n").ticks(1).shows("Frame 2\n");
}

#[test]
fn max_frames_counts_the_moves_that_keys_make() {
    let mut rig = Rig::with(puzzle(PUZZLE, 4), |options| options.max_frames = Some(3));
    assert!(!rig.steer("RL").press(&[Undo]).steer("U").app.done);
    assert!(rig.steer("R").app.done);
}

#[test]
fn a_ghost_moves_when_the_player_does_and_a_race_to_a_goal_is_in_moves() {
    let mut rival = puzzle(PUZZLE, 4);
    [Down, Right, Right, Up, Up, Up].into_iter().for_each(|way| rival.play(way, Player::Human));
    let mut rig = Rig::among(&[rival], classic(), &[]);
    rig.press(&[Command::Games]).settle().shows("turn by turn").press(&[Command::Race]).shows("Ghost 6 moves");
    rig.steer("RR").shows("Ahead by 1").steer("UU").shows("You beat the ghost, 4 moves");
}

#[test]
fn a_dead_end_is_named_once() {
    let mut rig = Rig::playing(recorded("#.#..... ........ .cba.*.. ........ ........", ""), &[]);
    rig.shows("row 1, column 2, in a dead").steer("U").ticks(5).press(&[NewGame]).lacks("in a dead");
}
