//! Play on any board, by keeping the snake on a *circuit*: a loop through its body and as many free cells as can be.
//!
//! ```text
//!     o > o > o > o     H is the head and T the tail. The cells from H round to T are the gap.
//!     ^           v
//!     H   #   o < o     # is a wall.
//!     ^       v
//!     B < B < T   .     . is a hole: a free cell that the circuit leaves out.
//! ```
//!
//! # Why it is safe
//!
//! A snake can go round for ever on a circuit that is as long as itself, or one cell longer if its tail is solid. Only
//! the gap is ever changed, and the snake eats only if it has such a circuit afterwards, or wins. Food that falls in
//! the last cell of the gap can still corner a snake with a solid tail. The plan sees that coming, and gives up.
//!
//! # Why it fills the board
//!
//! The gap passes every cell once a lap, so any part of the circuit can be changed in time. Food in a hole is swapped
//! for another cell, and holes are brought together in pairs and taken in. Nothing is proved: the longest loop of a
//! board is a hard problem, and this is a local search.
//!
//! | File | Job |
//! |---|---|
//! | `plan` | What makes a circuit better, when to leave it, and when to give up |
//! | `circuit` | The circuit, and the search that changes it |
//! | `start`, `rooms` | A circuit from nothing: here, behind a narrow door, or out of a trap |
//! | `board` | The position as the planner foresees it |

mod board;
mod circuit;
mod plan;
mod rooms;
mod start;
#[cfg(test)]
mod tests;

pub use plan::Plan;
