//! Snake in formulas.
//!
//! The workings are on `Helper`, and each step reads only those before it:
//!
//! ```text
//! From frame, Game -> opening \
//!                              rules (a row a move) -> outcome -> board, side cells, banner
//!              Moves -> typed /
//! ```
//!
//! A level of a book has an opening that never changes. In a lesson, `steered` takes the place of `typed`.

pub mod game;
pub mod opening;
pub mod rules;
pub mod steered;
pub mod typed;
mod words;
