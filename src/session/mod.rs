//! A game in progress, shared by terminal and headless play.

mod autosave;
pub mod headless;
pub mod link;
mod resume;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::diagnostic::{Error, Notice};
use crate::game::Direction;
use crate::recording::{Player, Preferences, Recording};
use crate::store::{ClaimedFile, names};
use autosave::Autosave;
use link::Link;
pub use resume::{Resume, Resumption};

/// Where a game goes, unless it stays in the file that it came from.
#[derive(Debug, Clone, PartialEq)]
pub enum Destination {
    /// A new dated name in this folder. An empty path is the current one.
    Folder(PathBuf),
    /// The file that a person asked for.
    File { path: PathBuf, force: bool },
    /// The game leaves no file.
    Nowhere,
}

pub struct Session {
    recording: Recording,
    autosave: Autosave,
    link: Link,
}

/// What there is to say about the sessions that have ended.
#[derive(Default)]
pub struct Report {
    pub saved: Vec<PathBuf>,
    pub notices: Vec<Notice>,
    pub errors: Vec<Error>,
}

impl Session {
    /// A new game or a branch. It gets to its file with its first move.
    pub fn start(recording: Recording, destination: &Destination) -> Result<Self, Error> {
        let autosave = match destination {
            Destination::Folder(folder) => Autosave::new(ClaimedFile::fresh(&folder.join(names::dated()))?),
            Destination::File { path, force } => Autosave::new(ClaimedFile::named(path, *force)?),
            Destination::Nowhere => Autosave::default(),
        };
        let mut session = Self::new(recording, autosave);
        if matches!(destination, Destination::File { .. }) {
            session.keep();
        }
        Ok(session)
    }

    fn new(mut recording: Recording, autosave: Autosave) -> Self {
        recording.draw_id();
        Self { recording, autosave, link: Link::default() }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Makes a move and journals it.
    pub fn play(&mut self, way: Direction, player: Player) {
        if !self.recording.is_over() {
            self.recording.play(way, player);
            self.note(true);
            self.link.before.clear();
        }
    }

    pub fn set_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.recording.preferences.clone();
        change(&mut self.recording.preferences);
        if self.recording.preferences != before {
            // Taking a save back must not take this with it.
            for game in &mut self.link.before {
                game.preferences.merge(&before, &self.recording.preferences);
            }
            self.note(false);
        }
    }
}
