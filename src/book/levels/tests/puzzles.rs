use std::collections::{BTreeSet, VecDeque};

use crate::book::levels::puzzles;
use crate::book::levels::rating::rate;
use crate::game::{Direction, Goal, Position, Rules, Setup, TailRule, Tile};
use crate::recording::{Book, BookLevel, TURN_BY_TURN, Theme};
use crate::solver::solve;

const MOST_POSITIONS: usize = 100_000;

/// The puzzles of version 0.3, in the order that they had there.
const FIRST_RELEASED: &str = "First Bite, About Turn, Save It for Last, Follow Your Tail, Over the Edge, Keyhole, \
    Level Crossing, Not Yet, Stiff Tail, Back Door, Heartstrings, Marking Time, Full House, Four Corners, Spectacles, \
    Crown Jewels, Cat and Mouse, Organ Pipes, Butterfly, Seven Bridges, Temple, Skull, Gridlock, Ouroboros";

/// The moves of the shortest win, which must be proven.
fn shortest(start: &Position) -> Option<u32> {
    let solution = solve(start);
    assert!(solution.proven, "{start:?}");
    solution.moves.map(|moves| moves.len() as u32)
}

/// The moves that would eat every food if the snake had no body at all, and so could even turn back.
fn tour_with_no_body(start: &Position) -> u32 {
    let mut queue = VecDeque::from([(start.head(), BTreeSet::from_iter(start.foods()), 0)]);
    let mut seen = BTreeSet::new();
    loop {
        let (cell, mut left, moves) = queue.pop_front().unwrap();
        left.remove(&cell);
        if left.is_empty() {
            return moves;
        }
        if start.tile(cell) != Tile::Wall && seen.insert((cell, left.clone())) {
            let around = Direction::ALL.into_iter().filter_map(|way| start.neighbour(cell, way));
            queue.extend(around.map(|next| (next, left.clone(), moves + 1)));
        }
    }
}

/// Every position in which the snake has just eaten, as soon as it could.
fn quickest_meals(start: &Position) -> Vec<Position> {
    let mut positions = vec![start.clone()];
    while positions.iter().all(|position| position.score() == 0) {
        let mut later = Vec::new();
        for position in &positions {
            for way in Direction::ALL.into_iter().filter(|&way| position.is_safe(way)) {
                let mut next = position.clone();
                next.step(way);
                later.push(next);
            }
        }
        positions = later;
    }
    positions.retain(|position| position.score() == 1);
    positions
}

fn with_rules(start: &Position, rules: Rules) -> Position {
    Setup { rules, ..start.to_setup() }.build().unwrap()
}

fn title(level: &BookLevel) -> &str {
    &level.game.preferences.title
}

fn titled<'a>(book: &'a Book, wanted: &str) -> &'a BookLevel {
    book.levels.iter().find(|level| title(level) == wanted).unwrap()
}

fn short_and_hard() -> Vec<BookLevel> {
    let mut levels = puzzles().levels;
    levels.retain(|level| FIRST_RELEASED.split(", ").all(|old| old != title(level)));
    assert_eq!(levels.len(), 12);
    levels
}

#[test]
fn every_puzzle_is_small_and_has_no_chance_or_clock_in_it() {
    for level in puzzles().levels {
        let start = level.game.start();
        assert_eq!(start.rules().goal, Some(Goal::All), "{}", title(&level));
        assert_eq!(level.game.preferences.tick_ms, TURN_BY_TURN, "{}", title(&level));
        assert_eq!(level.game.preferences.theme, Theme::Garden, "{}", title(&level));
        assert!(start.width() <= 14 && start.height() <= 10, "{}", title(&level));
    }
}

#[test]
fn the_solver_proves_every_par() {
    for level in puzzles().levels {
        assert_eq!(shortest(level.game.start()), level.game.preferences.par, "{}", title(&level));
    }
}

/// A win belongs to a start and its rules, so people keep their stars only while these stay as they were.
#[test]
fn the_puzzles_that_were_released_are_unchanged() {
    let book = puzzles();
    let first = FIRST_RELEASED.split(", ").map(|title| titled(&book, title).clone());
    assert_eq!(Book::new(String::new(), first.collect()).id(), "dfjsjkkd");
}

#[test]
fn there_are_six_chapters_of_six_and_each_goes_from_easy_to_hard() {
    let levels = puzzles().levels;
    let mut chapters = Vec::new();
    for chapter in levels.chunk_by(|one, next| one.game.preferences.chapter == next.game.preferences.chapter) {
        let ratings = Vec::from_iter(chapter.iter().map(|level| rate(level.game.start(), MOST_POSITIONS).unwrap()));
        assert!(chapter.iter().zip(&ratings).all(|(level, rating)| level.game.preferences.par == Some(rating.par)));
        let bits = Vec::from_iter(ratings.iter().map(|rating| rating.bits()));
        chapters.push((chapter[0].game.preferences.chapter.as_str(), bits));
    }
    let expected = [
        ("No Way Back", vec![2, 3, 4, 10, 12, 15]),
        ("Mind the Tail", vec![6, 10, 13, 15, 18, 22]),
        ("Over the Edge", vec![8, 12, 15, 18, 20, 24]),
        ("Growing Pains", vec![11, 11, 14, 14, 25, 29]),
        ("Patience", vec![12, 16, 21, 22, 24, 40]),
        ("Grand Tours", vec![27, 34, 35, 39, 42, 45]),
    ];
    assert_eq!(chapters, expected);
    assert!(chapters.iter().all(|(_, bits)| bits.is_sorted()));
}

#[test]
fn each_note_is_one_sentence_that_fits_a_line_of_a_small_terminal() {
    for level in puzzles().levels {
        let note = &level.game.preferences.note;
        assert!(note.len() <= 76 && note.find('.') == Some(note.len() - 1), "{}: {note}", title(&level));
    }
}

#[test]
fn twelve_puzzles_are_short_and_the_body_costs_each_six_moves_or_more() {
    for level in short_and_hard() {
        let start = level.game.start();
        let par = level.game.preferences.par.unwrap();
        assert!(par <= 25 && par >= tour_with_no_body(start) + 6, "{}", title(&level));
        assert!(start.size().area() <= 35 && start.foods().len() <= 4, "{}", title(&level));
    }
}

#[test]
fn the_quickest_way_to_a_meal_loses_each_of_the_short_puzzles() {
    for level in short_and_hard() {
        for fed in quickest_meals(level.game.start()) {
            assert_eq!(shortest(&fed), None, "{}", title(&level));
        }
    }
}

#[test]
fn in_all_but_three_puzzles_the_tour_that_ignores_the_body_cannot_be_made() {
    let mut plain = puzzles().levels;
    plain.retain(|level| level.game.preferences.par <= Some(tour_with_no_body(level.game.start())));
    assert_eq!(Vec::from_iter(plain.iter().map(title)), ["First Bite", "About Turn", "Not Yet"]);
}

#[test]
fn a_puzzle_has_a_special_rule_only_if_that_changes_its_answer() {
    for level in puzzles().levels {
        let start = level.game.start();
        let rules = start.rules();
        assert_eq!(rules.wrap, level.game.preferences.chapter == "Over the Edge", "{}", title(&level));
        assert_eq!(rules.tail_rule == TailRule::Solid, level.game.preferences.note.contains("tail is solid"));
        let plainer = [Rules { wrap: false, ..rules }, Rules { tail_rule: TailRule::Moves, ..rules }];
        for plainer in plainer.into_iter().filter(|&plainer| plainer != rules) {
            assert_ne!(shortest(&with_rules(start, plainer)), level.game.preferences.par, "{}", title(&level));
        }
    }
}

#[test]
fn the_puzzles_that_teach_following_the_tail_cannot_be_won_otherwise() {
    let book = puzzles();
    for title in ["Follow Your Tail", "Merry-Go-Round", "Turnstile", "Full House"] {
        let start = titled(&book, title).game.start();
        let solid = Rules { tail_rule: TailRule::Solid, ..start.rules() };
        assert_eq!(shortest(&with_rules(start, solid)), None, "{title}");
    }
}

#[test]
fn the_food_straight_ahead_loses_the_puzzles_that_teach_waiting() {
    let book = puzzles();
    for title in ["Save It for Last", "Not Yet"] {
        let mut position = titled(&book, title).game.start().clone();
        while position.score() == 0 && position.is_safe(position.direction()) {
            position.step(position.direction());
        }
        assert_eq!((position.score(), shortest(&position)), (1, None), "{title}");
    }
}
