//! A game in progress, shared by terminal and headless play.

pub mod headless;
mod keeper;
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
use crate::store::{Error, Notice, Slot, names};
use keeper::Keeper;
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
    keeper: Keeper,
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
        let keeper = match destination {
            Destination::Folder(folder) => Keeper::new(Slot::fresh(&folder.join(names::dated()))?),
            Destination::File { path, force } => Keeper::new(Slot::named(path, *force)?),
            Destination::Nowhere => Keeper::default(),
        };
        let mut session = Self::new(recording, keeper);
        if matches!(destination, Destination::File { .. }) {
            session.keep();
        }
        Ok(session)
    }

    fn new(mut recording: Recording, keeper: Keeper) -> Self {
        recording.draw_id();
        Self { recording, keeper, link: Link::default() }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Makes a move and journals it.
    pub fn play(&mut self, way: Direction, player: Player) {
        if !self.recording.is_over() {
            self.recording.play(way, player);
            self.keeper.note_progress(&self.recording);
            self.link.note_move();
        }
    }

    pub fn set_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.recording.preferences.clone();
        change(&mut self.recording.preferences);
        if self.recording.preferences != before {
            self.keeper.note_preferences(&self.recording);
        }
    }

    /// Makes sure that a game with moves is saved, even if it gets no more.
    pub fn keep(&mut self) {
        if self.recording.entries() > 0 {
            self.keeper.keep();
        }
    }

    /// Starts a save in the background if one is needed. [`Session::poll`] takes note of its end.
    pub fn save(&mut self) {
        self.keeper.save(&self.recording);
    }

    /// Takes note of whatever has happened in the background, and returns what there is to say.
    pub fn poll(&mut self) -> Vec<Notice> {
        let notices = self.keeper.poll(&self.recording);
        self.keeper.saved_to().into_iter().for_each(|path| self.link.follow(path));
        notices.into_iter().map(|notice| self.link.reworded(notice)).collect()
    }

    /// Saves whatever is unsaved, waits for it, and gives up the lock.
    pub fn finish(self, report: &mut Report) {
        let (saved, notices) = self.keeper.finish(&self.recording);
        report.notices.extend(notices.into_iter().map(|notice| self.link.reworded(notice)));
        match saved {
            Ok(path) => report.saved.extend(path),
            Err(error) => report.errors.push(error),
        }
    }

    /// The workbook, once it holds all of the game.
    pub fn saved_path(&self) -> Option<&Path> {
        self.keeper.saved_path()
    }

    /// The file that the game is in, or will go to.
    pub fn path(&self) -> Option<&Path> {
        self.keeper.path()
    }

    pub fn is_saving(&self) -> bool {
        self.keeper.is_saving()
    }

    /// Whether the last move failed to reach the journal.
    pub fn is_at_risk(&self) -> bool {
        self.keeper.is_at_risk()
    }
}
