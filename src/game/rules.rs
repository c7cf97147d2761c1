//! The rules that a game is played by.

use strum::{Display, IntoStaticStr, VariantArray};

use super::merged;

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

/// All that decides what a move does, besides the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub wrap: bool,
    pub tail_rule: TailRule,
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { wrap: false, tail_rule: TailRule::Moves, seed: 0 }
    }
}

impl Rules {
    /// These rules, with each one that differs between `old` and `new` as it is in `new`.
    pub fn merged(self, old: Self, new: Self) -> Self {
        Self {
            wrap: merged(self.wrap, old.wrap, new.wrap),
            tail_rule: merged(self.tail_rule, old.tail_rule, new.tail_rule),
            seed: merged(self.seed, old.seed, new.seed),
        }
    }

    /// Each rule's name, and what setting it to this value is called.
    pub(super) fn described(self) -> [(&'static str, String); 3] {
        [
            ("wrap", if self.wrap { "turned on" } else { "turned off" }.into()),
            ("tail rule", format!("set to {}", self.tail_rule)),
            ("seed", format!("set to {}", self.seed)),
        ]
    }
}
