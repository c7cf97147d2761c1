//! A game from its first key to its end.

use super::*;
use crate::recording::Theme;
use crate::recording::testing::edited;
use crate::tui::term::pen::Palette;

#[test]
fn the_tutorial_themes_have_their_own_characters() {
    let screen = |name| {
        let mut rig = Rig::playing(crate::new_game(name, 42).unwrap(), &[]);
        rig.app.options.pen.palette = Palette::True;
        rig.screen()
    };
    assert!(screen("orchard").contains("R─R─ :"));
    assert!(["O>", "F ", " ####"].iter().all(|text| screen("console").contains(text)));
    assert!(["*-*-#>", "@ ", " ----"].iter().all(|text| screen("arcade").contains(text)));
}

#[test]
fn every_screen_keeps_to_ascii_when_it_must_and_draws_in_any_window() {
    for theme in [Theme::Ink, Theme::Console] {
        let mut game = recorded(BOARD, "RRRRR");
        game.preferences.theme = theme;
        let mut rig = Rig::among(&[recorded(BOARD, "R")], game, &["a notice"]);
        let is_ascii_theme = theme == Theme::Console;
        rig.app.options.pen = Pen { palette: Palette::Indexed, ascii: !is_ascii_theme };
        for command in [
            Pause,
            Command::Help,
            Command::Replay,
            Command::Games,
            Command::Escape,
            Command::Boards,
            Command::Escape,
            PUZZLES,
        ] {
            rig.press(&[command]).settle();
            if command == PUZZLES {
                rig.comes_to_show("Enter play");
            }
            for (columns, rows) in [(1, 1), (2, 30), (200, 2), (40, 8), (41, 13), (200, 55), (80, 24)] {
                rig.resize(columns, rows);
                let is_a_list = rig.app.top().game().is_none();
                assert!(rig.screen().is_ascii() || (is_ascii_theme && is_a_list), "{}", rig.screen());
            }
        }
    }
}

#[test]
fn a_meal_and_a_crash_glow_for_a_moment_and_hold_up_no_tick() {
    let glow = |rig: &Rig| rig.app.play().unwrap().glow;
    let mut rig = Rig::playing(recorded(BOARD, ""), &[]);
    assert_eq!(glow(rig.steer("R")), 0);
    assert_eq!(glow(rig.ticks(1)), 1);
    assert_eq!(glow(rig.ticks(2)), 0);
    assert_eq!(rig.ticks(1).shows("Game over").moves(), "RRRR");
    assert_eq!([0, 250, 250].map(|ms| glow(rig.after(ms))), [1, 3, 0]);
    assert_eq!(rig.settle().app.deadline(Instant::now()), None);
}

#[test]
fn a_fast_u_turn_takes_two_ticks() {
    let mut rig = Rig::playing(classic(), &[]);
    assert_eq!(rig.press(&[Steer(Right), Steer(Up), Steer(Left)]).ticks(3).moves(), "RULL");
}

#[test]
fn held_keys_and_turns_into_the_neck_add_no_lag() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.press(&[Steer(Right); 9]).press(&[Steer(Left)]).press(&[Steer(Up); 9]).press(&[Steer(Down), Steer(Right)]);
    assert_eq!(rig.ticks(3).moves(), "RURR");
    rig.press(&[Steer(Up), Steer(Right), Steer(Down), Steer(Left), Steer(Up)]);
    assert_eq!(rig.ticks(5).moves(), "RURRURDDD");
}

#[test]
fn late_wakes_do_not_drift_and_a_stall_does_not_burst() {
    let mut rig = Rig::playing(classic(), &[]);
    assert_eq!(rig.press(&[Steer(Right)]).after(130).after(69).moves(), "RR");
    assert_eq!(rig.after(1).moves(), "RRR");
    assert_eq!(rig.after(5000).after(0).after(99).moves(), "RRRR");
    assert_eq!(rig.after(1).moves(), "RRRRR");
}

#[test]
fn levels_change_only_while_stopped() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.press(&[Command::Level(Some(1)), Steer(Right), Command::Level(Some(4))]).shows("Tick 500 ms");
    rig.press(&[Pause, Command::Level(Some(4)), Pause]).after(50);
    assert_eq!(rig.game().steps().map(|step| step.tick_ms).collect::<Vec<_>>(), [500, 50]);
}

#[test]
fn tab_hands_over_to_the_autopilot_and_back() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.press(&[Steer(Right), Command::Switch])
        .ticks(1)
        .shows("Autopilot  Space pause  Tab take over")
        .press(&[Command::Switch])
        .ticks(1);
    let players: Vec<Player> = rig.game().steps().map(|step| step.player).collect();
    assert_eq!(players, [Player::Human, Player::Autopilot, Player::Human]);
}

#[test]
fn an_autopilot_that_gives_up_says_why_and_hands_back() {
    let mut rig = Rig::playing(recorded("..#*# ba### ..... ..... .....", ""), &[]);
    rig.press(&[Command::Switch]).ticks(1000).shows("Paused").shows("Over to you: ");
    rig.press(&[Pause]).shows("Playing");
}

#[test]
fn shrinking_pauses_and_a_board_that_does_not_fit_waits() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.press(&[Steer(Right)]).resize(120, 40);
    rig.shows("Playing").resize(100, 40);
    rig.shows("Paused").resize(70, 20);
    assert_eq!(rig.press(&[Pause]).ticks(3).shows("needs a window of 40x23").moves(), "R");
    rig.resize(40, 23);
    rig.shows(" Score 0  Frame 1 ");
}

#[test]
fn notices_wait_on_the_ready_screen_and_never_cover_the_head() {
    let long = "a notice that goes on and on ".repeat(30);
    for moves in [0, 1, 3, 6, 9] {
        for way in [Up, Down] {
            let mut game = classic();
            (0..moves).for_each(|_| game.play(way, Player::Human));
            Rig::playing(game, &["N11\x1b[2J", &long]).shows("N11\\u{1b}[2J").shows("@");
        }
    }
    let mut rig = Rig::playing(classic(), &["took N11 as the head"]);
    assert!(!rig.press(&[Steer(Up), Pause]).screen().contains("took"));
}

#[test]
fn escape_closes_the_list_of_keys_before_it_quits() {
    let mut rig = Rig::playing(classic(), &[]);
    assert!(!rig.press(&[Command::Help]).shows("Arrows wasd").press(&[Command::Escape]).app.done);
    assert!(rig.press(&[Command::Escape]).app.done);
}

#[test]
fn game_over_gives_its_cause_and_leads_to_a_new_game() {
    let mut rig = Rig::playing(recorded(BOARD, ""), &[]);
    rig.press(&[Steer(Right)])
        .ticks(4)
        .shows("Game over: hit wall")
        .shows("n new game  r replay  v race")
        .shows("g Saved games");
    rig.press(&[Command::Enter]).lacks("hit wall").press(&[Command::Replay]).shows("Replay ");
    rig.press(&[Command::Escape]).shows("New best!");
    rig.press(&[Command::NewGame]).shows("Frame 0\n").shows("Best 1\n").shows("Ready");
    assert_eq!(crate::load(rig.path("game.xlsx")).unwrap().recording, recorded(BOARD, "RRRRR"));
}

#[test]
fn a_record_must_beat_the_best_and_be_a_persons_own_work() {
    let play = |saved: &[Recording], commands: &[Command]| {
        Rig::among(saved, recorded(BOARD, ""), &[]).press(commands).ticks(9).settle().shows("Game over").screen()
    };
    assert!(play(&[recorded(BOARD, "U")], &[Steer(Right)]).contains("New best"));
    assert!(!play(&[recorded(BOARD, "RRU")], &[Steer(Right)]).contains("New best"));
    assert!(!play(&[], &[Steer(Up)]).contains("New best"));
    assert!(!play(&[], &[Command::Switch, Command::Switch]).contains("New best"));
}

#[test]
fn a_game_that_waits_says_that_the_autopilot_is_on() {
    let mut rig = Rig::with(recorded(BOARD, "R"), |options| options.autopilot = true);
    rig.shows("Paused, autopilot on  Space go on  Tab take over").lacks("arrows");
    rig.press(&[Command::Switch]).shows("Paused  Arrows go on  Space go on").lacks("autopilot on");
    let mut rig = Rig::with(classic(), |options| (options.autopilot, options.warnings) = (true, vec!["Hm".into()]));
    rig.shows("Ready, autopilot on  Space start  Tab take over")
        .press(&[Pause])
        .shows("Autopilot  Space pause  Tab take over");
}

#[test]
fn a_persons_game_that_cannot_count_for_best_says_why() {
    let end = |game, commands: &[Command]| Rig::playing(game, &[]).press(commands).ticks(9).shows("Game over").screen();
    let (new, begun) = (|| recorded(BOARD, ""), || recorded(BOARD, "R"));
    let cases = [
        (edited(begun(), ".....#.. ........ ..cba*.. ........ #.......", ""), &[Pause][..], "the game was edited"),
        (recorded(BOARD, "RR").branch(1), &[Pause], "the game was rewound"),
        (new(), &[Command::Switch, Command::Switch], "the autopilot helped"),
        (begun(), &[Command::Level(Some(4)), Pause], "the speed was changed"),
    ];
    for (game, commands, why) in cases {
        assert!(end(game, commands).contains(&format!("Not counted for Best: {why}.")), "{why}");
    }
    assert!(!end(new(), &[Steer(Up)]).contains("Not counted"));
    let mut rig = Rig::playing(recorded("ba*## ##### ##### ##### #####", ""), &[]);
    rig.press(&[Command::Switch]).shows("You won").lacks("Not counted");
}

#[test]
fn a_game_that_leaves_no_file_offers_none() {
    let mut rig = Rig::with(recorded(BOARD, "R"), |options| (options.no_save, options.output) = (true, None));
    rig.shows("q quit").lacks("open").press(&[Command::Help]).lacks("open");
    rig.press(&[Pause]).ticks(9).shows("Game over").lacks("open").press(&[Command::Open]).shows("no workbook");
}

#[test]
fn a_number_is_shown_whole_or_not_at_all() {
    let start = crate::game::Setup { score: 1_000_000_000, ..classic().start().to_setup() }.build().unwrap();
    let mut rig = Rig::playing(Recording::new(start, classic().preferences), &[]);
    rig.press(&[Command::Enter]).shows("1000000000\n").resize(40, 23);
    rig.shows(" Score 1000000000  Frame 0 ");
    rig.press(&[Steer(Up), Pause]).settle().resize(80, 24);
    rig.press(&[Command::Games]).settle().shows(" 1000000000 ").shows("30x20, 1 frame, 100 ms");
}
