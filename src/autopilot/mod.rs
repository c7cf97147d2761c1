//! A player that plays the solver's answer where there is a goal and a win is found, and otherwise follows the planner.

mod pilot;
#[cfg(test)]
mod tests;

use crate::game::{Direction, Position};
use crate::planner::Planner;
use crate::solver::solve;
pub use pilot::{Pilot, Stuck};

/// The solver's moves that are yet to be made.
type Answer = std::vec::IntoIter<Direction>;

/// There are no moves if no win is found.
fn answer(position: &Position) -> Answer {
    solve(position).moves.unwrap_or_default().into_iter()
}

/// A player that steers by itself.
///
/// It fills a board that has no walls and an even number of cells, wherever the food falls. It also takes on any
/// other board, and a game that someone else began, and fills most of those to within a few cells.
///
/// It leaves food that it finds no safe way to eat, as in a dead end, and goes round for as long as it is asked to.
/// So a loop that waits for the game to end should also count its moves, as [`Recording`](crate::Recording) does.
///
/// Where there is a goal, it plays the answer of [`solve`] if that finds a win, so its first choice may
/// take a few seconds.
///
/// It is deterministic. With no goal it remembers nothing from before the last meal: a new autopilot that is shown the
/// positions from that meal onward chooses just as the old one would.
#[derive(Debug, Clone, Default)]
pub struct Autopilot {
    planner: Planner,
    /// With a goal: the position that the last choice leads to, and the rest of the solver's answer.
    solved: Option<(Position, Answer)>,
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
        if position.goal().is_none() {
            return self.planner.choose(position);
        }
        let known = self.solved.take().filter(|(expected, _)| expected == position);
        let (expected, moves) = self.solved.insert(known.unwrap_or_else(|| (position.clone(), answer(position))));
        let way = moves.next().unwrap_or_else(|| self.planner.choose(position));
        expected.step(way);
        way
    }
}
