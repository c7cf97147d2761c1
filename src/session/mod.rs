//! A game in progress, shared by terminal and headless play.

mod autosave;
pub mod headless;
pub mod level;
pub mod link;
mod resume;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use crate::game::Direction;
use crate::recording::{Player, Preferences, Recording};
use crate::store::{ClaimedFile, Error, Notice, names};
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
            self.autosave.note_progress(&self.recording);
            self.link.before.clear();
        }
    }

    pub fn set_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.recording.preferences.clone();
        change(&mut self.recording.preferences);
        if self.recording.preferences != before {
            self.autosave.note_preferences(&self.recording);
        }
    }

    /// Makes sure that a game with moves is saved, even if it gets no more.
    pub fn keep(&mut self) {
        if self.recording.entries() > 0 {
            self.autosave.keep();
        }
    }

    /// Starts a save in the background if one is needed. [`Session::poll`] takes note of its end.
    pub fn save(&mut self) {
        self.autosave.save(&self.recording);
    }

    /// Takes note of whatever has happened in the background, and returns what there is to say.
    pub fn poll(&mut self) -> Vec<Notice> {
        let notices = self.autosave.poll(&self.recording);
        self.autosave.saved_to().into_iter().for_each(|path| _ = self.link.watcher.add(path, Default::default(), None));
        notices.into_iter().map(|notice| self.link.reworded(notice)).collect()
    }

    /// Saves whatever is unsaved, waits for it, and gives up the lock.
    pub fn finish(self, report: &mut Report) {
        let (saved, notices) = self.autosave.finish(&self.recording);
        report.notices.extend(notices.into_iter().map(|notice| self.link.reworded(notice)));
        match saved {
            Ok(path) => report.saved.extend(path),
            Err(error) => report.errors.push(error),
        }
    }

    /// Ends the game and removes its file. One that a person has opened or saved is finished as usual.
    pub fn discard(mut self, report: &mut Report) {
        if !self.autosave.discard(&self.recording) {
            self.finish(report);
        }
    }

    /// The workbook, once it holds all of the game.
    pub fn saved_path(&self) -> Option<&Path> {
        self.autosave.saved_path()
    }

    /// The file that the game is in, or will go to.
    pub fn path(&self) -> Option<&Path> {
        self.autosave.path()
    }

    pub fn is_saving(&self) -> bool {
        self.autosave.is_saving()
    }

    /// Whether the last move failed to reach the journal.
    pub fn is_at_risk(&self) -> bool {
        self.autosave.is_at_risk()
    }
}
