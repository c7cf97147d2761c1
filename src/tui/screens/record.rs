//! What there is to beat.

use std::cmp::Reverse;

use crate::race::won_in;
use crate::recording::Recording;
use crate::results::{self, Game};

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

    /// The best of `so_far` and of those `games` that were played on the same terms as `ours`.
    pub fn best(games: &[Game], ours: &Recording, so_far: Option<Self>) -> Option<Self> {
        games.iter().fold(so_far, |best, game| {
            let record = Some(Self::of(&game.recording));
            if record > best && results::best([game], ours).is_some() { record } else { best }
        })
    }

    /// The moves that the goal took, if it was reached.
    pub fn moves(self) -> Option<usize> {
        self.won_in.map(|moves| moves.0)
    }
}
