//! What the command line and the settings ask of the terminal.

use crate::race::Ghost;
use crate::session::Destination;
use crate::session::level::LevelFile;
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
    /// Whether a new game has the same seed as the last.
    pub keep_seed: bool,
    /// The first board's own tick, where the game has been given another.
    pub own_tick_ms: Option<u16>,
    /// The file that a new game reads its board from.
    pub level: Option<LevelFile>,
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
