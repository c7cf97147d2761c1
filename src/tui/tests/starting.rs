//! The start screen, and the boards, saved games and races that it leads to.

use super::*;
use Command::{Boards, Enter, Escape, Games, Level};

/// Unfinished with a point, and then lost with none.
fn saved() -> [Recording; 2] {
    [recorded(BOARD, "RRU"), recorded(BOARD, "UUU")]
}

#[test]
fn the_start_screen_waits_beside_its_choices() {
    let mut rig = Rig::among(&saved(), classic(), &[]);
    for text in
        ["S H E E T S N A K E", "Arrows Play", "c Continue", "m Puzzles", "e Journey", "t Daily", "g Saved games"]
    {
        rig.shows(text);
    }
    assert_eq!(rig.ticks(5).shows("Ready  Arrows start").moves(), "");
    assert_eq!(rig.press(&[Command::Continue]).shows("Paused").moves(), "RRU");
}

#[test]
fn best_follows_the_speed() {
    let mut rig = Rig::among(&saved(), recorded(BOARD, ""), &[]);
    rig.shows("Best 1\n").press(&[Level(Some(1))]).lacks("Best").press(&[Level(None)]).shows("Best 1\n");
}

#[test]
fn a_board_and_a_speed_are_chosen_and_remembered_and_the_game_keeps_its_file() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.press(&[Level(Some(4)), Boards])
        .press(&[Steer(Down)])
        .comes_to_show("walls, with gates")
        .shows(", 50 ms")
        .shows("▒");
    rig.press(&[Enter]).shows("Ready").shows("Tick 50 ms").shows("▒▒");
    let settings = Settings::read(&rig.path("settings.toml")).unwrap();
    assert_eq!((settings.board, settings.speed), (Some("maze".into()), Some(4)));
    rig.press(&[Level(None), Steer(Right)]).shows("Tick 125 ms").settle();
    assert_eq!(crate::load(rig.path("game.xlsx")).unwrap().recording.preferences.template, "maze");
}

#[test]
fn the_browser_sorts_previews_replays_and_resumes() {
    let mut rig = Rig::among(&saved(), classic(), &[]);
    rig.press(&[Games]).settle().shows("1 of 2").shows("8x5, 2 frames").shows("><");
    rig.press(&[Command::Switch]).shows("1 of 2").shows("8x5, 3 frames").lacks("><");
    rig.press(&[Steer(Down), Command::Replay]).ticks(2).shows("hit wall").press(&[Escape]).shows("2 of 2");
    rig.press(&[Enter]).shows("Left rewind").press(&[Escape, Escape]).shows("Ready");
    assert_eq!(rig.press(&[Games, Steer(Up), Enter]).shows("Paused").moves(), "RRU");
    rig.press(&[Pause, Games]).shows("Playing");
}

#[test]
fn a_file_that_cannot_be_read_is_counted_and_an_empty_folder_says_so() {
    let mut rig = Rig::playing(classic(), &[]);
    std::fs::write(rig.path("torn.xlsx"), b"PK\x03\x04").unwrap();
    rig.press(&[Games]).settle().shows("1 unreadable").shows("No game has been saved here yet");
    rig.press(&[Steer(Down), Enter, Command::Race, Escape]).shows("Ready");
}

#[test]
fn a_race_says_who_leads_and_who_won_and_can_be_run_again() {
    let mut rig = Rig::among(&[recorded(BOARD, "URRDDD")], classic(), &[]);
    rig.press(&[Games]).settle().press(&[Command::Race, Level(Some(1))]).shows("Tick 100 ms");
    rig.shows("Ready to race").shows("Ghost 1\n");
    rig.press(&[Steer(Right)]).shows("Level at 0").shows("%%").ticks(1).shows("Ahead by 1");
    rig.ticks(3).shows("You beat the ghost, by 2 frames at 1 each.").shows("Ghost 1\n");
    rig.shows("v race again").press(&[Command::Race]).shows("Ready to race");
    rig.press(&[Command::NewGame]).lacks("Ghost").shows("Ready  ");
    assert_eq!(crate::load(rig.path("game.xlsx")).unwrap().recording, recorded(BOARD, "RRRRR"));
}

#[test]
fn a_long_lead_is_shown_whole() {
    let (mut rival, mut pilot) = (crate::new_game("classic", 1).unwrap(), crate::Autopilot::new());
    while rival.food_eaten() < 100 {
        rival.play(pilot.choose(rival.position()), Player::Autopilot);
    }
    // It circles where it began, and eats nothing.
    let mut game = rival.branch(0);
    [Up, Left, Down, Right].iter().cycle().take(rival.last_frame()).for_each(|&way| game.play(way, Player::Human));
    Rig::with(game, |options| options.ghost = Some(crate::race::Ghost::new(rival))).shows("Behind by 100\n");
}

#[test]
fn with_the_panel_in_the_frame_the_keys_lead_to_boards_and_games() {
    let mut rig = Rig::among(&saved(), classic(), &[]);
    rig.lacks("start  c Continue").resize(76, 23);
    rig.shows("Ready  Arrows start  c Continue  m Puzzles").lacks("Saved games");
}

#[test]
fn a_new_game_reads_its_level_again_and_keeps_the_old_board_if_it_cannot() {
    let mut rig = Rig::playing(classic(), &[]);
    let level = rig.path("level.csv");
    let draw = |corner| {
        let edge = "3,3,3,3,3,3,3\n";
        std::fs::write(&level, format!("{edge}3,{corner},,,,,3\n3,,,,,2,3\n3,1,1,,,,3\n3,,,,,,3\n{edge}"))
    };
    let walls = |rig: &Rig| rig.game().start().walls().count();
    draw("").unwrap();
    rig.press(&[Level(Some(4)), Boards]).settle().shows("level.csv").press(&[Command::Edge(Toward::End), Enter]);
    rig.shows("Tick 100 ms").press(&[Level(Some(4))]);
    let before = walls(rig.press(&[Steer(Down)]).ticks(9).settle().shows("Game over").press(&[Command::Replay]));
    draw("3").unwrap();
    assert_eq!(walls(rig.press(&[Command::NewGame]).shows("Ready").shows("Tick 50 ms")), before + 1);

    rig.press(&[Steer(Down)]).ticks(9).settle().press(&[Command::Replay]);
    std::fs::remove_file(&level).unwrap();
    assert_eq!(walls(rig.press(&[Command::NewGame]).shows("This is the board as it was").shows("no such")), before + 1);
    rig.press(&[Steer(Down)]).ticks(9).settle().press(&[Command::Replay]);
    draw("").unwrap();
    assert_eq!(walls(rig.press(&[Command::NewGame])), before);
}
