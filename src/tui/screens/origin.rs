//! Where the next new game takes its board from.

use crate::diagnostic::Notice;
use crate::recording::{Recording, fresh_seed};
use crate::session::level::{LevelFile, Opening};

/// By default a new game is the last one's board with another seed.
#[derive(Default)]
pub struct Origin {
    pub keep_seed: bool,
    /// The board's own tick, whichever the game has been given.
    pub own_tick_ms: Option<u16>,
    /// The file that the board is read from again.
    pub file: Option<LevelFile>,
}

impl Origin {
    /// Turns to this board. Returns its first game, and what there is to say about it.
    pub fn take(&mut self, opening: Opening) -> (Recording, Vec<String>) {
        *self = Self { keep_seed: opening.is_seeded, own_tick_ms: Some(opening.own_tick_ms), file: opening.file };
        (opening.game, opening.notices.iter().map(Notice::advised).collect())
    }

    /// The game that follows `old`, at the speed that was chosen for that one.
    pub fn game_after(&mut self, old: &Recording) -> (Recording, Vec<String>) {
        let again = old.afresh(if self.keep_seed { old.start().seed() } else { fresh_seed() });
        let chosen = Some(old.preferences.tick_ms).filter(|&tick_ms| Some(tick_ms) != self.own_tick_ms);
        match self.file.as_mut().map(LevelFile::read_again) {
            None => (again, Vec::new()),
            Some(Err(error)) => (again, vec![format!("This is the board as it was: {}", error.advised())]),
            Some(Ok(mut opening)) => {
                opening.game.preferences.tick_ms = chosen.unwrap_or(opening.own_tick_ms);
                self.take(opening)
            }
        }
    }
}
