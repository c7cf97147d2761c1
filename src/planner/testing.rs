//! Whole games, for the tests of the autopilot and its planners.

use std::ops::RangeInclusive;

use super::Planner;
use crate::game::testing::drawn;
use crate::game::{Cell, Position, Setup, Size, Status, TailRule};

pub const RULES: [TailRule; 2] = [TailRule::Moves, TailRule::Solid];

/// A board with no walls, and a snake that lies in one row and heads right.
pub fn open(width: u32, height: u32, row: u8, columns: RangeInclusive<u8>) -> Setup {
    let snake = columns.rev().map(|column| Cell::new(row, column)).collect();
    Setup { size: Size::new(width, height).unwrap(), snake, ..drawn("a.... ..... ..... ..... .....") }
}

/// Plays until the game ends or the planner gives up, and counts the moves.
pub fn play_out(mut position: Position) -> (Position, usize) {
    let (mut planner, mut moves) = (Planner::default(), 0);
    while position.status() == Status::Playing {
        let way = planner.choose(&position);
        if planner.gave_up() {
            break;
        }
        position.step(way);
        moves += 1;
    }
    (position, moves)
}

pub fn end_of(setup: &Setup) -> Position {
    play_out(setup.build().unwrap()).0
}

#[track_caller]
pub fn assert_wins(setup: &Setup) {
    for (seed, tail_rule) in (0..).zip(RULES) {
        let setup = setup.clone().seed(seed).tail_rule(tail_rule);
        assert_eq!(end_of(&setup).status(), Status::Won, "{setup:?}");
    }
}
