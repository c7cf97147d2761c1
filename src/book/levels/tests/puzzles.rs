use crate::book::levels::puzzles;
use crate::book::levels::rating::{Rating, rate};
use crate::game::{Goal, Position, Rules, Setup, TailRule};
use crate::recording::TURN_BY_TURN;
use crate::solver::{shortest_tour, solve};

const MOST_POSITIONS: usize = 100_000;

/// The moves of the shortest win, which must be proven.
fn shortest(start: &Position) -> Option<u32> {
    let solution = solve(start);
    assert!(solution.proven, "{start:?}");
    solution.moves.map(|moves| moves.len() as u32)
}

fn with_rules(start: &Position, rules: Rules) -> Position {
    Setup { rules, ..start.to_setup() }.build().unwrap()
}

fn titled(title: &str) -> Position {
    puzzles().levels.iter().find(|level| level.game.preferences.title == title).unwrap().game.start().clone()
}

#[test]
fn every_puzzle_is_small_and_has_no_chance_or_clock_in_it() {
    for level in puzzles().levels {
        let (start, preferences) = (level.game.start(), &level.game.preferences);
        assert_eq!((start.rules().goal, preferences.tick_ms), (Some(Goal::All), TURN_BY_TURN), "{}", preferences.title);
        assert!(start.width() <= 14 && start.height() <= 10, "{}", preferences.title);
    }
}

#[test]
fn the_solver_proves_every_par() {
    for level in puzzles().levels {
        assert_eq!(shortest(level.game.start()), level.game.preferences.par, "{}", level.game.preferences.title);
    }
}

#[test]
fn each_puzzle_is_harder_than_the_last() {
    let levels = puzzles().levels;
    let ratings: Vec<Rating> = levels.iter().map(|level| rate(level.game.start(), MOST_POSITIONS).unwrap()).collect();
    assert!(levels.iter().zip(&ratings).all(|(level, rating)| level.game.preferences.par == Some(rating.par)));
    assert!(ratings.is_sorted_by(|easier, harder| easier.chance > harder.chance));
    assert_eq!(
        Vec::from_iter(ratings.iter().map(|rating| rating.bits())),
        [2, 3, 4, 6, 8, 11, 13, 14, 15, 18, 21, 22, 22, 24, 24, 25, 27, 29, 34, 35, 39, 40, 42, 45]
    );
    assert_eq!(ratings.iter().filter(|rating| rating.detour > 0).count(), 20);
}

#[test]
fn in_all_but_three_puzzles_the_tour_that_ignores_the_body_cannot_be_made() {
    let games = puzzles().levels.into_iter().map(|level| level.game);
    let plain = games.filter(|game| game.preferences.par <= Some(shortest_tour(game.start()).unwrap() as u32));
    assert_eq!(Vec::from_iter(plain.map(|game| game.preferences.title)), ["First Bite", "About Turn", "Not Yet"]);
}

#[test]
fn a_puzzle_has_a_special_rule_only_if_that_changes_its_answer() {
    for level in puzzles().levels {
        let (start, preferences) = (level.game.start(), &level.game.preferences);
        let rules = start.rules();
        let plainer = [Rules { wrap: false, ..rules }, Rules { tail_rule: TailRule::Moves, ..rules }];
        for plainer in plainer.into_iter().filter(|&plainer| plainer != rules) {
            assert_ne!(shortest(&with_rules(start, plainer)), preferences.par, "{}", preferences.title);
        }
    }
}

#[test]
fn follow_your_tail_cannot_be_won_otherwise() {
    let start = titled("Follow Your Tail");
    assert_eq!(shortest(&with_rules(&start, Rules { tail_rule: TailRule::Solid, ..start.rules() })), None);
}

#[test]
fn the_food_straight_ahead_loses_the_puzzles_that_teach_waiting() {
    for title in ["Save It for Last", "Not Yet"] {
        let mut position = titled(title);
        while position.score() == 0 && position.is_safe(position.direction()) {
            position.step(position.direction());
        }
        assert_eq!((position.score(), shortest(&position)), (1, None), "{title}");
    }
}
