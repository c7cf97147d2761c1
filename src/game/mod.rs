//! The rules. Nothing here touches a file, a clock or a terminal.

mod change;
mod dead_ends;
mod food;
mod grid;
mod map;
mod named;
pub mod order;
mod position;
mod rules;
mod setup;
#[cfg(test)]
pub mod testing;

pub use change::{Change, Conflict};
pub(crate) use food::{free_cell_number, word as food_word};
pub use grid::{Cell, Direction, Size, SizeError};
pub(crate) use map::{CellIndex, FAR, Map, Table};
pub(crate) use named::Named;
pub use position::{Position, Status, Tile};
pub use rules::{ExpectedGoal, Goal, Rules, TailRule, stars};
pub use setup::{MAX_SCORE, Setup, SetupError};

/// `new` if someone changed `old` to that, and otherwise `ours`, which may have changed meanwhile.
pub fn merged<T: PartialEq>(ours: T, old: T, new: T) -> T {
    if old == new { ours } else { new }
}
