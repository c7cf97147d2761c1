//! Snake in formulas.
//!
//! The workings are on `Helper`, and each step reads only those before it:
//!
//! ```text
//! Moves, From frame -> entries -> outset -> rules (a row a move) -> outcome -> board, side cells, banner
//! ```

mod column;
pub mod entries;
pub mod fill;
pub mod outcome;
pub mod outset;
pub mod rules;
mod steps;
mod text;
mod words;
