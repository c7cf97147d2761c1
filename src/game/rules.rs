//! The rules that a game is played by.

use std::fmt;
use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{MAX_SCORE, merged};

/// Whether the head may follow the tail closely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TailRule {
    /// The head may enter the cell that the tail is leaving.
    Moves,
    /// The tail's cell kills like any other part of the body.
    Solid,
}

/// What wins a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Score(u32),
    /// Eating the food that is on the board. No more is placed.
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("all, or a score from 1 to {MAX_SCORE}")]
pub struct ExpectedGoal;

impl Goal {
    pub const ALL: &str = "all";

    pub fn score(score: u32) -> Result<Self, ExpectedGoal> {
        (1..=MAX_SCORE).contains(&score).then_some(Self::Score(score)).ok_or(ExpectedGoal)
    }
}

impl FromStr for Goal {
    type Err = ExpectedGoal;

    fn from_str(text: &str) -> Result<Self, ExpectedGoal> {
        if text.eq_ignore_ascii_case(Self::ALL) {
            Ok(Self::All)
        } else {
            Self::score(text.parse().or(Err(ExpectedGoal))?)
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(score) => score.fmt(f),
            Self::All => f.write_str(Self::ALL),
        }
    }
}

/// The stars for a win in so many moves: 3 within par, 2 within five quarters of it, and otherwise 1.
pub fn stars(moves: usize, par: Option<u32>) -> u8 {
    match par.map(|par| par as usize) {
        Some(par) if 4 * moves > 5 * par => 1,
        Some(par) if moves > par => 2,
        _ => 3,
    }
}

/// All that decides what a move does, besides the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub wrap: bool,
    pub tail_rule: TailRule,
    pub seed: u64,
    /// With none, the game is won when the board is full.
    pub goal: Option<Goal>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { wrap: false, tail_rule: TailRule::Moves, seed: 0, goal: None }
    }
}

impl Rules {
    /// These rules, with each one that differs between `old` and `new` as it is in `new`.
    pub fn merged(self, old: Self, new: Self) -> Self {
        Self {
            wrap: merged(self.wrap, old.wrap, new.wrap),
            tail_rule: merged(self.tail_rule, old.tail_rule, new.tail_rule),
            seed: merged(self.seed, old.seed, new.seed),
            goal: merged(self.goal, old.goal, new.goal),
        }
    }

    /// Each rule's name, and what setting it to this value is called.
    pub(super) fn described(self) -> [(&'static str, String); 4] {
        [
            ("wrap", if self.wrap { "turned on" } else { "turned off" }.into()),
            ("tail rule", format!("set to {}", self.tail_rule)),
            ("seed", format!("set to {}", self.seed)),
            ("goal", self.goal.map_or("cleared".into(), |goal| format!("set to {goal}"))),
        ]
    }
}
