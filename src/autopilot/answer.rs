//! The solver's answer, a move at a time.

use crate::game::{Direction, Position};
use crate::solver::solve;

/// The moves that are yet to be made. There are none if no win was found.
#[derive(Debug, Clone)]
pub struct Answer(std::vec::IntoIter<Direction>);

impl Answer {
    pub fn new(position: &Position) -> Self {
        Self(solve(position).moves.unwrap_or_default().into_iter())
    }

    pub fn next(&mut self) -> Option<Direction> {
        self.0.next()
    }
}
