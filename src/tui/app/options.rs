//! What the command line and the settings ask of the terminal.

use crate::diagnostic::Notice;
use crate::level::Level;
use crate::race::Ghost;
use crate::recording::{Recording, fresh_seed};
use crate::session::Destination;
use crate::settings::Settings;
use crate::tui::term::pen::Pen;

#[derive(Default)]
pub struct Options {
    pub settings: Settings,
    pub pen: Pen,
    /// Shown on the first screen, besides the notices.
    pub warnings: Vec<String>,
    pub autopilot: bool,
    /// Quit after this many more frames.
    pub max_frames: Option<usize>,
    pub origin: Origin,
    /// The file for the first game that gets a move.
    pub output: Option<Destination>,
    pub no_save: bool,
    /// The game that the first one races.
    pub ghost: Option<Ghost>,
}

impl Options {
    /// Where the next new game goes.
    pub fn destination(&self) -> Destination {
        self.output.clone().unwrap_or_else(|| self.home())
    }

    /// Where a game goes that has no file of its own.
    pub(super) fn home(&self) -> Destination {
        if self.no_save {
            return Destination::Nowhere;
        }
        // If the folder cannot be made, starting the game says that it cannot be saved there.
        let _ = std::fs::create_dir_all(&self.settings.folder);
        Destination::Folder(self.settings.folder.clone())
    }
}

/// Where the next new game takes its board from. By default a new game is the last one's board with another seed.
#[derive(Default)]
pub struct Origin {
    pub keep_seed: bool,
    /// The board's own tick, whichever the game has been given.
    pub own_tick_ms: Option<u16>,
    /// The file that the board is read from again.
    pub file: Option<Level>,
}

impl Origin {
    /// Turns to this board. Returns its first game, and what there is to say about it.
    pub fn take(&mut self, level: Level) -> (Recording, Vec<Notice>) {
        let first = (level.game.clone(), level.notices.clone());
        (self.keep_seed, self.own_tick_ms) = (level.is_seeded, Some(level.own_tick_ms));
        self.file = Some(level).filter(Level::is_in_a_file);
        first
    }

    /// The game that follows `old`, at the speed that was chosen for that one.
    pub fn game_after(&mut self, old: &Recording) -> (Recording, Vec<Notice>) {
        let again = old.afresh(if self.keep_seed { old.start().seed() } else { fresh_seed() });
        let chosen = Some(old.preferences.tick_ms).filter(|&tick_ms| Some(tick_ms) != self.own_tick_ms);
        match self.file.as_ref().map(Level::read_again) {
            None => (again, Vec::new()),
            Some(Err(error)) => (again, vec![Notice::new(format!("This is the board as it was: {}", error.advised()))]),
            Some(Ok(mut level)) => {
                level.game.preferences.tick_ms = chosen.unwrap_or(level.own_tick_ms);
                self.take(level)
            }
        }
    }
}
