//! What there is to beat.

use std::cmp::Reverse;
use std::fmt;

use crate::race::won_in;
use crate::recording::Recording;
use crate::results::{self, Game};
use crate::words::counted;

/// A higher score is better, and of two wins of a goal, the shorter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub score: u32,
    won_in: Option<Reverse<usize>>,
}

impl Record {
    pub fn of(game: &Recording) -> Self {
        Self { score: game.position().score(), won_in: won_in(game).map(Reverse) }
    }

    /// The best of those `games` that were played on the same terms as `ours`.
    pub fn best(games: &[Game], ours: &Recording) -> Option<Self> {
        // Comparing whole boards is slow.
        let alike = || games.iter().filter(|game| game.recording.start().snake().eq(ours.start().snake()));
        let top = Self { score: results::best(alike(), ours)?, won_in: None };
        Some(alike().fold(top, |best, game| {
            let record = Self::of(&game.recording);
            if record.won_in > best.won_in && results::best([game], ours).is_some() { record } else { best }
        }))
    }
}

/// The moves that the goal took, or else the score.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.won_in.map_or(self.score.to_string(), |moves| counted(moves.0, "move")))
    }
}
