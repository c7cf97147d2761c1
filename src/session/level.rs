//! A board that is read for a new game, and the file that it can be read from again.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Session;
use crate::diagnostic::{Error, Notice};
use crate::level;
use crate::recording::Recording;
use crate::store::Fingerprint;
use crate::workbook::read::{BoardLocation, Contents, Drawing};

/// What the flags change about a board, each time that it is read.
pub type Overrides = Rc<dyn Fn(&mut Drawing) -> Result<(), Error>>;

/// A board, read and ready to be played.
pub struct Opening {
    pub game: Recording,
    /// Whether the board, or a flag, gives the seed.
    pub is_seeded: bool,
    /// The board's tick, before any override.
    pub own_tick_ms: u16,
    pub notices: Vec<Notice>,
    pub file: Option<LevelFile>,
}

/// The file that a board is in, as it was last read.
pub struct LevelFile {
    path: PathBuf,
    /// `None` if the game that is being played watches it already.
    contents: Option<Contents>,
    fingerprint: Option<Fingerprint>,
    /// The file when [`LevelFile::has_been_saved`] last looked.
    asked: Option<Fingerprint>,
    location: BoardLocation,
    overrides: Overrides,
}

impl Opening {
    /// A template, or the board in a file, just as it is.
    pub fn plain(name: &Path) -> Result<Self, Error> {
        Self::read(name, BoardLocation::default(), Rc::new(|_| Ok(())))
    }

    pub fn read(name: &Path, location: BoardLocation, overrides: Overrides) -> Result<Self, Error> {
        let fingerprint = Fingerprint::of(&level::path_of(name));
        let stored = level::find(name, &location)?;
        let mut drawing = stored.board()?;
        let own_tick_ms = drawing.preferences.tick_ms;
        overrides(&mut drawing)?;
        let (game, remarks) = drawing.begin().map_err(|fault| Error::at(name, fault))?;
        let notices = [remarks, stored.notices].concat();
        let file = (!level::is_built_in(name)).then_some(LevelFile {
            path: stored.path,
            contents: Some(stored.contents),
            fingerprint,
            asked: fingerprint,
            location,
            overrides,
        });
        Ok(Self { game, is_seeded: drawing.seeded, own_tick_ms, notices, file })
    }
}

impl LevelFile {
    /// The level that a game was resumed from.
    pub fn linked(path: &Path, location: BoardLocation, overrides: Overrides) -> Self {
        let fingerprint = Fingerprint::of(path);
        Self { path: path.into(), contents: None, fingerprint, asked: fingerprint, location, overrides }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Has `session` take in whatever is saved in the file from now on.
    pub fn link(&self, session: &mut Session) {
        if let Some(contents) = &self.contents {
            session.link_to(&self.path, &self.location, self.fingerprint, contents);
        }
    }

    /// Whether the file has been saved since it was read, or since this was last asked.
    pub fn has_been_saved(&mut self) -> bool {
        let now = Fingerprint::of(self.path());
        std::mem::replace(&mut self.asked, now) != now
    }

    /// The board as it is now, with notices only if it has been saved since. After an error, the last good one is kept.
    pub fn read_again(&mut self) -> Result<Opening, Error> {
        let now = Fingerprint::of(self.path());
        let is_saved = std::mem::replace(&mut self.fingerprint, now) != now;
        let mut opening = Opening::read(self.path(), self.location.clone(), Rc::clone(&self.overrides))?;
        opening.notices.retain(|_| is_saved);
        Ok(opening)
    }
}
