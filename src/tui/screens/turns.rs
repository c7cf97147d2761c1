//! Turns that were typed faster than the snake moves.

use std::collections::VecDeque;

use crate::game::{Direction, Position};

/// Enough for a U-turn and one turn more. A longer queue would feel like lag.
const CAPACITY: usize = 3;

#[derive(Default)]
pub struct Turns(VecDeque<Direction>);

impl Turns {
    /// Queues `way`, unless it would do nothing: a held key repeats, and the neck is no way to go.
    pub fn push(&mut self, way: Direction, position: &Position) {
        let turns = match self.0.back() {
            Some(&last) => way != last && (way != last.opposite() || position.length() == 1),
            None => position.steer(way) != position.direction(),
        };
        if turns && self.0.len() < CAPACITY {
            self.0.push_back(way);
        }
    }

    /// The way to go on this tick.
    pub fn next(&mut self, position: &Position) -> Direction {
        self.0.pop_front().unwrap_or(position.direction())
    }
}
