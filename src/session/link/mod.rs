//! The live link: a game that is open takes in what a person saves in its workbooks.

mod seen;
#[cfg(test)]
mod tests;
mod watcher;

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Destination, Session};
use crate::game::{Cell, Change};
use crate::recording::Recording;
use crate::results;
use crate::store::{Error, Notice, Stored, names};
use crate::words::{counted, printable};
use crate::workbook::Remark;
use crate::workbook::read::{BoardLocation, Contents};
use seen::{Baseline, Verdict};
pub use watcher::Fingerprint;
use watcher::{Sighting, Watcher};

/// What came of a person's save.
pub enum News {
    /// The game has changed. [`Session::undo`] takes it back, until the next move.
    Taken(Box<Taken>),
    /// The game is as it was. There may be another game on offer, for [`Session::accept`].
    Refused(Error, Option<Box<Offer>>),
}

#[derive(Debug, Default, PartialEq)]
pub struct Taken {
    pub change: Change,
    /// About cells that the change sealed off.
    pub sealed: Option<Remark>,
    /// How many moves were typed on `Play`.
    pub moves: usize,
    /// The side cells that changed without changing what happens, such as `Theme`.
    pub preferences: Vec<&'static str>,
    /// The file, if it is not the one that the game came from or was saved to.
    pub from: Option<PathBuf>,
}

/// The game just as a sheet has it, where its change does not fit the game that is being played.
pub struct Offer {
    pub game: Recording,
    path: PathBuf,
    seen: Baseline,
}

#[derive(Default)]
pub(super) struct Link {
    watcher: Watcher,
    /// Each workbook as it was when the game last took from it.
    seen: HashMap<PathBuf, Baseline>,
    /// The files that are watched only because they lie beside the game's.
    neighbours: Vec<PathBuf>,
    /// When the file that the game came from had last been saved.
    saved_before: Option<SystemTime>,
    /// The file that the latest change was taken from.
    theirs: Option<PathBuf>,
    /// The walls that nobody drew, but that were sealed off. They open again with their room.
    sealed: Vec<Cell>,
    /// The game, and its sealed cells, before each change that was taken since the last move.
    before: Vec<(Recording, Vec<Cell>)>,
}

impl Link {
    pub fn note_move(&mut self) {
        self.before.clear();
    }

    /// Watches a file that the game is saved to.
    pub fn follow(&mut self, path: &Path) {
        self.watcher.add(path, BoardLocation::default(), None);
    }

    /// To leave a file to the person who is drawing in it is no mishap, and is not told as one.
    pub fn reworded(&self, notice: Notice) -> Notice {
        match notice {
            Notice::Moved { from, to, .. } if self.theirs.as_ref() == Some(&from) => Notice::MovedOn { from, to },
            notice => notice,
        }
    }
}

impl Session {
    /// Watches the file that the game came from, which was read as `contents` after `fingerprint` was taken.
    pub fn link_to(
        &mut self,
        path: &Path,
        location: &BoardLocation,
        fingerprint: Option<Fingerprint>,
        contents: &Contents,
    ) {
        let seen = Baseline::of(contents);
        self.link.sealed = seen.sealed_in(self.recording.position());
        self.link.seen.insert(path.into(), seen);
        self.link.saved_before = fingerprint.map(Fingerprint::time);
        self.link.watcher.add(path, location.clone(), fingerprint);
    }

    /// Begins to watch, unless it has. `wake` is called from another thread whenever [`Session::look`] has something to look at.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) {
        if !self.link.watcher.has_started {
            self.watch_neighbours();
            self.link.watcher.start(wake);
        }
    }

    /// A person's copy of this game from an earlier sitting may still be open, or have been saved since.
    fn watch_neighbours(&mut self) {
        let Some((path, saved)) = self.autosave.saved_to().zip(self.link.saved_before) else { return };
        for other in results::neighbours(path) {
            if other.modified > saved {
                self.link.watcher.add(&other.path, BoardLocation::default(), None);
            } else if names::is_open(&other.path) {
                self.link.watcher.add_as_it_is(&other.path);
            }
            self.link.neighbours.push(other.path);
        }
    }

    /// A neighbour is ours only if the game has left it behind. Any other is a variant, a rival's, or no game at all.
    fn is_stranger(&self, Stored { path, contents, .. }: &Stored) -> bool {
        let game = &self.recording;
        let is_behind = |logged: &Recording| game.carries_on(logged) && game.entries() > logged.entries();
        self.link.neighbours.contains(path)
            && !self.link.seen.contains_key(path)
            && !contents.logged.as_ref().is_some_and(is_behind)
    }

    /// The workbook for a person to open. While they have a copy open to draw in, another would only be one file more.
    pub fn workbook_to_open(&self) -> Option<&Path> {
        let is_drawn_in = |theirs: &&Path| self.link.seen.get(*theirs).is_some_and(Baseline::serves_to_draw_in);
        let theirs = self.link.theirs.as_deref().filter(is_drawn_in).filter(|theirs| names::is_open(theirs));
        theirs.filter(|_| !self.recording.is_over()).or(self.autosave.saved_path())
    }

    /// Takes in the next save that means anything, if there has been one.
    pub fn look(&mut self) -> Option<News> {
        while let Some(sighting) = self.link.watcher.next() {
            let news = match sighting {
                Sighting::Baseline(stored) | Sighting::Saved(stored) if self.is_stranger(&stored) => None,
                Sighting::Baseline(stored) => {
                    self.link.seen.insert(stored.path.clone(), Baseline::of(&stored.contents));
                    None
                }
                Sighting::Saved(stored) => self.take_in(&stored),
                // A spreadsheet that the game has never taken from may be anything.
                Sighting::Refused(error) => {
                    let is_ours = error.path.as_ref().is_some_and(|path| self.link.seen.contains_key(path));
                    is_ours.then_some(News::Refused(error, None))
                }
            };
            if news.is_some() {
                return news;
            }
        }
        None
    }

    pub(super) fn take_in(&mut self, Stored { path, contents, .. }: &Stored) -> Option<News> {
        match seen::judge(self.link.seen.get(path), contents, &self.recording, &self.link.sealed) {
            Verdict::Unrelated => None,
            Verdict::Refuse(fault, game) => {
                let offer =
                    game.map(|game| Box::new(Offer { game: *game, path: path.clone(), seen: Baseline::of(contents) }));
                Some(News::Refused(Error::at(path, fault), offer))
            }
            Verdict::Take(update) => {
                self.link.seen.insert(path.clone(), Baseline::of(contents));
                let mut update = Some(*update).filter(|update| update.game != self.recording)?;
                update.taken.from = self.link.neighbours.contains(path).then(|| path.clone());
                self.link.theirs = Some(path.clone());
                let sealed = std::mem::replace(&mut self.link.sealed, update.sealed);
                self.link.before.push((self.recording.clone(), sealed));
                self.replace(update.game);
                Some(News::Taken(Box::new(update.taken)))
            }
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.link.before.is_empty()
    }

    /// Takes back the last change that was taken, if no move has been made since.
    pub fn undo(&mut self) {
        if let Some((game, sealed)) = self.link.before.pop() {
            self.link.sealed = sealed;
            self.replace(game);
        }
    }

    /// Starts the game that was offered, which watches the same files from now on. This one is left to be finished.
    pub fn accept(&mut self, Offer { game, path, seen }: Offer, destination: &Destination) -> Result<Self, Error> {
        let mut branch = Self::start(game, destination)?;
        branch.link = std::mem::take(&mut self.link);
        (branch.link.sealed, branch.link.before) = (seen.sealed_in(branch.recording.position()), Vec::new());
        branch.link.seen.insert(path, seen);
        branch.keep();
        Ok(branch)
    }

    /// Goes on from another state of this game, as a turn-by-turn game's undo and redo do. That marks no rewind.
    pub fn go_to(&mut self, game: Recording) {
        self.recording = game;
        self.autosave.note_progress(&self.recording);
        self.link.note_move();
    }

    fn replace(&mut self, game: Recording) {
        let has_progressed = game.entries() != self.recording.entries();
        self.recording = game;
        match has_progressed {
            true => self.autosave.note_progress(&self.recording),
            false => self.autosave.note_preferences(&self.recording),
        }
        self.save();
    }
}

impl fmt::Display for Taken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (!self.change.is_empty()).then(|| self.change.to_string()),
            (self.moves > 0).then(|| format!("{} played on the sheet", counted(self.moves, "move"))),
            (!self.preferences.is_empty()).then(|| format!("{} changed", self.preferences.join(" and "))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))?;
        self.from.iter().try_for_each(|from| write!(f, " in {}", printable(&from.to_string_lossy())))?;
        self.sealed.iter().try_for_each(|sealed| write!(f, "; {sealed}"))
    }
}
