use proptest::prelude::*;

use super::*;
use crate::game::testing::{drawn, random_position, seeded, with_random_goal};
use crate::game::{Cell, Goal, Setup, Status};
use crate::planner::testing;
use crate::recording::testing::recorded;
use crate::recording::{Player, Recording};

const WALLED: &str = "......... ......... ..#...... ...#..#.. ....#.#.. ......... cba......";

/// Lets `pilot` make up to so many moves.
fn drive(mut game: Recording, mut pilot: Pilot, moves: usize) -> (Recording, Option<Stuck>) {
    for _ in 0..moves {
        match pilot.next(&game) {
            Ok(way) => game.play(way, Player::Autopilot),
            Err(why) => return (game, Some(why)),
        }
    }
    (game, None)
}

/// Whether the snake can make so many moves without eating.
fn can_last(position: &Position, moves: usize) -> bool {
    let lasts = |way| {
        let mut next = position.clone();
        next.step(way);
        next.score() == position.score() && can_last(&next, moves - 1)
    };
    moves == 0 || Direction::ALL.into_iter().any(|way| position.is_safe(way) && lasts(way))
}

#[test]
fn the_pilot_says_which_food_stops_it_every_time_it_is_asked() {
    let (game, why) = drive(recorded("...#*# ...#.# edcba. ...... ......", ""), Pilot::default(), 5);
    assert_eq!(why.unwrap().to_string(), "the food at row 1, column 5 cannot be eaten safely");
    assert_eq!(drive(game, Pilot::default(), 5).1, Some(Stuck(Cell::new(1, 5))));
}

#[test]
fn a_game_among_walls_is_the_same_however_often_it_is_resumed() {
    let start = recorded(WALLED, "RU");
    let (straight, _) = drive(start.clone(), Pilot::default(), 300);
    for pilot in [Pilot::default, Pilot::unhurried] {
        assert_eq!((0..60).fold(start.clone(), |game, _| drive(game, pilot(), 5).0), straight);
    }
}

#[test]
fn the_pilot_plays_on_after_an_edit_and_after_moves_that_are_not_its_own() {
    let (mut game, _) = drive(recorded(WALLED, ""), Pilot::default(), 3);
    game.edit(Setup { foods: vec![Cell::new(1, 9)], ..drawn(WALLED) }.build().unwrap());
    [Direction::Up, Direction::Left].into_iter().for_each(|way| game.play(way, Player::Autopilot));
    let (game, why) = drive(game, Pilot::default(), 100);
    assert_eq!((why, game.position().status()), (None, Status::Playing));
    assert!(game.position().score() > 3);
}

#[test]
fn only_an_unhurried_pilot_plays_the_solvers_answer_and_resuming_changes_nothing() {
    let start = drawn("*.... ..... ba.*. ..... ...**").goal(Some(Goal::All)).build().unwrap();
    let (answer, game) = (crate::solve(&start).moves.unwrap(), Recording::new(start, Default::default()));
    let (straight, _) = drive(game.clone(), Pilot::unhurried(), answer.len());
    assert_eq!(Vec::from_iter(straight.last_chapter().steps.iter().map(|step| step.way)), answer);
    assert_eq!(answer.iter().fold(game.clone(), |game, _| drive(game, Pilot::unhurried(), 1).0), straight);
    assert_eq!(drive(game, Pilot::default(), answer.len()).0.position().status(), Status::Playing);
}

#[test]
fn the_autopilot_plays_the_solvers_answer_and_solves_again_after_a_move_that_is_not_its_own() {
    let (mut position, mut autopilot) = (drawn(WALLED).goal(Some(Goal::Score(3))).build().unwrap(), Autopilot::new());
    let chosen = autopilot.choose(&position);
    position.step(if chosen == Direction::Up { Direction::Right } else { Direction::Up });
    for way in crate::solve(&position).moves.unwrap() {
        assert_eq!(autopilot.choose(&position), way);
        position.step(way);
    }
    assert_eq!(position.status(), Status::Won);
}

#[test]
fn several_foods_do_not_stop_either_planner_filling_the_board() {
    testing::assert_wins(&drawn("*..*.* .**... cba*.* ..*... *....* .*..*."));
    let end = testing::end_of(&drawn("*...*.... .*.....*. ..#*..... ...#.*#.. *...#.#.* ......... cba*.*..*"));
    assert!(end.length() >= 54, "{}", end.length());
}

#[test]
fn food_in_a_dead_end_is_left_until_it_wins() {
    let pocket = drawn("..#*#.. ..#.#.. .cba... ....... *.....*").goal(Some(Goal::All));
    testing::assert_wins(&pocket);
}

#[test]
fn the_autopilot_can_move_between_threads() {
    let position = drawn(WALLED).build().unwrap();
    let mut autopilot = Autopilot::new();
    let way = std::thread::scope(|scope| scope.spawn(|| autopilot.choose(&position)).join().unwrap());
    assert!(position.is_safe(way));
}

#[test]
fn a_finished_game_goes_straight_on() {
    for picture in ["ba*## ##### ##### ##### #####", "ba#*. ##... ..... ..... ....."] {
        let end = testing::end_of(&drawn(picture));
        assert_ne!(end.status(), Status::Playing);
        assert_eq!(Autopilot::new().choose(&end), end.direction());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn never_makes_a_fatal_move_while_there_is_another(seed: u64) {
        let mut position = random_position(seed, 20);
        let mut autopilot = Autopilot::new();
        for _ in 0..30 {
            let way = autopilot.choose(&position);
            let can_move = Direction::ALL.iter().any(|&way| position.is_safe(way));
            prop_assert!(position.is_safe(way) || !can_move || position.status() != Status::Playing);
            position.step(way);
        }
    }

    #[test]
    fn nor_does_the_planner_among_several_foods(seed: u64) {
        let (mut position, mut planner) = (with_random_goal(&random_position(seed, 10), seed), Planner::default());
        for _ in 0..100 {
            let way = planner.choose(&position);
            let can_move = Direction::ALL.iter().any(|&way| position.is_safe(way));
            prop_assert!(position.is_safe(way) || !can_move || position.status() != Status::Playing);
            position.step(way);
        }
    }

    #[test]
    fn stays_alive_wherever_trying_every_move_finds_a_way(seed: u64) {
        for mut position in (0..10).map(|turn| random_position(seed ^ turn, 6)) {
            let (score, moves) = (position.score(), 2 * position.size().area());
            let could = can_last(&position, moves);
            let mut autopilot = Autopilot::new();
            for _ in 0..moves {
                if position.score() == score {
                    position.step(autopilot.choose(&position));
                }
            }
            let is_alive = position.status() == Status::Won || Direction::ALL.iter().any(|&way| position.is_safe(way));
            prop_assert!(is_alive || !could);
        }
    }

    #[test]
    fn a_new_autopilot_at_each_meal_plays_the_same_game(seed: u64) {
        let mut position = random_position(seed, 10);
        let (mut old, mut new) = (Autopilot::new(), Autopilot::new());
        for _ in 0..120 {
            let (way, score) = (old.choose(&position), position.score());
            prop_assert_eq!(new.choose(&position), way);
            position.step(way);
            if position.score() > score {
                new = Autopilot::new();
            }
        }
    }

    #[test]
    fn an_unexpected_position_is_played_as_by_a_new_autopilot(seed: u64, other_game: bool) {
        let mut position = random_position(seed, 10);
        let mut old = Autopilot::new();
        let chosen = old.choose(&position);
        match Direction::ALL.into_iter().find(|&way| way != chosen && position.is_safe(way)) {
            Some(way) if !other_game => position.step(way),
            _ => position = random_position(!seed, 10),
        }
        let mut new = Autopilot::new();
        for _ in 0..50 {
            let way = old.choose(&position);
            prop_assert_eq!(new.choose(&position), way);
            position.step(way);
        }
    }
}
