//! A player that fills the board. It plans one meal at a time, and never asks the seed where the next food will be.
//!
//! There are two planners. [`lanes`] is the quicker and is sure to win, but needs a board that divides into 2x2 blocks.
//! [`circuits`] takes on everything else.

mod circuits;
mod lanes;
mod pilot;
mod plan;
mod table;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use crate::game::{Direction, Position, Status};
pub use pilot::{Pilot, Stuck};
use plan::Plan;

/// A player that steers by itself.
///
/// It fills a board that has no walls and an even number of cells, wherever the food falls. It also takes on any
/// other board, and a game that someone else began, and fills most of those to within a few cells.
///
/// It leaves food that it finds no safe way to eat, as in a dead end, and goes round for as long as it is asked to.
/// So a loop that waits for the game to end should also count its moves, as [`Recording`](crate::Recording) does.
///
/// It is deterministic, and remembers nothing from before the last meal: a new autopilot that is shown the positions
/// from that meal onward chooses just as the old one would.
#[derive(Debug, Clone, Default)]
pub struct Autopilot {
    plan: Option<Plan>,
    /// The position that the last choice leads to, unless that choice eats.
    expected: Option<Position>,
}

impl Autopilot {
    /// An autopilot with no plan yet. It suits any board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The move to make in this position, for [`Position::step`].
    ///
    /// Most calls follow a plan made earlier. If the position is not the one that the last choice led to, the
    /// autopilot plans afresh. Every call does a bounded amount of work. In a finished game, or when every move is
    /// fatal, it goes straight on.
    pub fn choose(&mut self, position: &Position) -> Direction {
        let expected = self.expected.take().filter(|expected| expected == position);
        self.plan = self.plan.take().filter(|_| expected.is_some());
        let Some(food) = position.food().filter(|_| position.status() == Status::Playing) else {
            return position.direction();
        };
        let way = self.plan.as_mut().and_then(|plan| plan.next(position));
        let way = way.or_else(|| self.plan.insert(Plan::new(position, food)).next(position));
        let way = way.unwrap_or(position.direction());
        let mut next = expected.unwrap_or_else(|| position.clone());
        self.expected = (!next.make(way)).then_some(next);
        way
    }

    /// Whether the last choice only bides time, as no safe way to the food was found.
    pub(crate) fn gave_up(&self) -> bool {
        self.plan.as_ref().is_some_and(Plan::gave_up)
    }
}
