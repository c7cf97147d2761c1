//! Where things stand in a book of lessons, whose levels are steered by a formula. The writer and the reader both
//! follow this.

use super::{Address, Area};

/// What the first cell of `Levels` holds in a book of lessons.
pub const MARK: &str = "Steered by formulas";
/// M5, on every lesson, so that a formula can be copied from one to the next.
pub const FIRST_MOVE: Address = Address::new(4, 12);

/// The `Move` column of a lesson that allows so many moves.
pub fn moves(most_moves: usize) -> Area {
    Area::sized(FIRST_MOVE, most_moves as u32, 1)
}
