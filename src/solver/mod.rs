//! Finds the shortest win. Its work is counted in steps and not by the clock, so every machine gives the same answer.
//!
//! | File | Job |
//! |---|---|
//! | `exact` | A search that proves its answer, if it ends |
//! | `beam` | Where it does not, a search for a good win, one meal at a time |
//! | `fill` | Where that fails too, as when the snake grows long, the planner's game and laps of the board |
//! | `tree` | The positions that a search has reached, and the fewest moves that each still needs |
//! | `tour`, `distances` | Distances round the walls |
//! | `meter` | The count of work |

mod beam;
mod distances;
mod exact;
mod fill;
mod meter;
#[cfg(test)]
mod tests;
mod tour;
mod tree;

use crate::game::{Direction, Map, Position, Status};
use exact::Proof;
use meter::Meter;
pub use tour::{Stops, Tour};
use tree::Tree;

/// What [`solve`] found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The shortest win that was found, if one was. A game that is already won needs no moves.
    pub moves: Option<Vec<Direction>>,
    /// Whether it is certain that no win is shorter or, with no `moves`, that there is no win.
    pub proven: bool,
}

/// How long to search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    /// A twelfth of the work that may be done.
    share: u64,
    /// The most foods that a [`Tour`] takes in. Each one more doubles its cost.
    most_stops: usize,
}

impl Effort {
    /// A few seconds at most.
    pub const FULL: Self = Self { share: 100_000_000, most_stops: 16 };
    /// About a twentieth of that, for tests that try many boards.
    #[cfg(test)]
    pub const QUICK: Self = Self { share: 5_000_000, most_stops: 13 };
}

/// Looks for the shortest win from this position, for a few seconds at most. The answer is the same on every machine.
///
/// It knows where the seed will put each food. With no goal, a win is a full board.
///
/// ```
/// use sheetsnake::{Cell, Direction, GameBuilder};
///
/// // 2 1 1 . .
/// // . . . . .
/// let snake = [Cell::new(1, 3), Cell::new(1, 2)];
/// let game = GameBuilder::new(5, 5, snake).foods([Cell::new(1, 1)]).goal(1).build()?;
/// let solution = sheetsnake::solve(game.position());
/// assert_eq!(solution.moves.map(|moves| (moves[0], moves.len())), Some((Direction::Down, 4)));
/// assert!(solution.proven);
/// # Ok::<(), sheetsnake::Error>(())
/// ```
pub fn solve(position: &Position) -> Solution {
    solve_with(position, Effort::FULL, &mut |_| true)
}

/// As [`solve`]. `go_on` is told the percentage of the effort that is spent, and ends the search by returning false.
pub fn solve_with(position: &Position, effort: Effort, go_on: &mut dyn FnMut(u8) -> bool) -> Solution {
    if position.status() != Status::Playing {
        return Solution { moves: (position.status() == Status::Won).then(Vec::new), proven: true };
    }
    let map = Map::new(position);
    let tour = Tour::new(position, &map, effort.most_stops);
    // A proof is soon out of reach where the tour leaves out some of the meals.
    let [proving, seeking, filling] =
        if tour.is_whole { [9, 2, 1] } else { [2, 5, 5] }.map(|shares| shares * effort.share);
    let meter = Meter::new(proving + seeking + filling, go_on);
    let mut tree = Tree::new(position, &map, &tour, meter);
    tree.meter.allow(proving);
    let (moves, proven) = match exact::search(&mut tree) {
        Proof::Shortest(moves) => (Some(moves), true),
        Proof::Lost => (None, true),
        Proof::AtLeast(fewest) => {
            tree.meter.allow(seeking);
            let moves = beam::search(&mut tree, fewest).or_else(|| {
                tree.meter.allow(filling);
                fill::play(position, &mut tree.meter)
            });
            let proven = moves.as_ref().is_some_and(|moves| moves.len() == fewest as usize);
            (moves, proven)
        }
    };
    Solution { moves, proven }
}
