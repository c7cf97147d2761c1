//! Watching a game.

use super::*;
use crate::recording::testing::edited;

/// Eats on frame 2, circles, and dies after frame 44.
fn long_game() -> Recording {
    recorded(BOARD, &format!("RR{}UUU", "URDL".repeat(10)))
}

#[test]
fn a_replay_runs_at_the_speed_of_the_game_and_holds_at_its_end() {
    let mut rig = Rig::replaying(long_game(), false);
    rig.ticks(22).shows("Frame 22\n").shows("Replay ━━━━━━━───────");
    rig.press(&[Command::Faster])
        .after(50)
        .shows("Frame 23\n")
        .shows("Speed 2x")
        .ticks(40)
        .shows("Frame 44\n")
        .shows("hit wall");
    assert_eq!(rig.app.deadline(rig.now), None);
    Rig::replaying(long_game(), true).ticks(44).shows("Frame 44\n").after(1000).shows("Frame 0\n");
}

#[test]
fn replay_keys_step_seek_and_jump_between_meals() {
    let mut rig = Rig::replaying(long_game(), false);
    let journey = [
        (Steer(Left), 0),
        (Steer(Right), 1),
        (Command::Meal(Toward::End), 2),
        (Command::Page(Toward::End), 7),
        (Command::Meal(Toward::Start), 2),
        (Command::Edge(Toward::End), 44),
        (Steer(Right), 44),
        (Command::Page(Toward::Start), 39),
        (Command::Edge(Toward::Start), 0),
    ];
    for (command, frame) in journey {
        rig.press(&[command]).ticks(2).shows(&format!("Frame {frame}\n"));
    }
}

#[test]
fn enter_takes_over_from_the_frame_on_show() {
    let mut rig = Rig::replaying(long_game(), false);
    rig.ticks(3).press(&[Command::Enter]).ticks(3).shows("Paused  Arrows go on");
    assert_eq!(rig.press(&[Steer(Left)]).ticks(1).moves(), "RRUL");
    let mut won = Rig::replaying(recorded("ba*## ##### ##### ##### #####", "R"), false);
    won.ticks(1).press(&[Command::Enter]).shows("The game is won here").press(&[Command::Enter]).lacks("won here");
}

#[test]
fn the_frame_of_an_edit_says_what_was_changed_and_stays_to_be_read() {
    let game = edited(recorded(BOARD, "R"), ".....#.. ........ ..cba*.. ........ #.......", "RR");
    let mut rig = Rig::replaying(game, false);
    rig.ticks(1).lacks("Edited").ticks(8).shows("Frame 2\n").shows("Edited here").shows("1 wall added");
    rig.ticks(7).shows("Frame 2\n").ticks(1).shows("Frame 3\n").lacks("Edited");
}

#[test]
fn enter_hides_an_edits_card_before_it_takes_over() {
    let game = edited(recorded(BOARD, "R"), ".....#.. ........ ..cba*.. ........ #.......", "RR");
    let mut rig = Rig::replaying(game, false);
    rig.press(&[Steer(Right); 2]).shows("Edited here").shows("Enter hides this").lacks("take over");
    rig.press(&[Command::Enter]).lacks("Edited here").shows("Enter take over");
    rig.press(&[Command::Enter]).shows("Arrows go on");
}
