//! Snake in formulas.
//!
//! The workings are on `Helper`, and each step reads only those before it:
//!
//! ```text
//! From frame, Game -> opening \
//!                              outset -> rules (a row a move) -> outcome -> board, side cells, banner
//!            Moves -> entries /
//! ```
//!
//! A level of a book has an opening that never changes.

mod attempt;
mod column;
pub mod edit;
pub mod entries;
pub mod fill;
pub mod game;
pub mod opening;
pub mod outcome;
mod outset;
mod rules;
mod steps;
mod text;
mod words;

use super::helper::Helper;
use crate::game::Direction;
use crate::workbook::write::cell::Result;
use attempt::Attempt;
use entries::{Block, Entries};
use fill::Fills;
use opening::Beginning;
use outcome::Outcome;
use outset::Outset;

/// All the formulas behind one sheet.
pub struct Workings {
    pub entries: Entries,
    pub outset: Outset,
    pub outcome: Outcome,
}

impl Workings {
    /// `typed` has the entries that stand in the block as the workbook is written. Every move of theirs is made.
    pub fn write(
        opening: Beginning,
        block: &Block,
        typed: &[Vec<Direction>],
        helper: &mut Helper,
        fills: &mut Fills,
    ) -> Result<Self> {
        let attempt = Attempt::new(&opening.position, &typed.concat());
        let entries = Entries::write(block, typed, helper, fills)?;
        let outset = Outset::write(opening, &entries, helper)?;
        let moves = rules::write(&outset, &attempt, helper, fills)?;
        let outcome = Outcome::write(&entries, &outset, (moves, &attempt), helper)?;
        Ok(Self { entries, outset, outcome })
    }
}
