//! The live link: a game that is open takes in what a person saves in its workbooks.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Destination, Session};
use crate::diagnostic::Error;
use crate::diagnostic::Problem::{Damaged, Empty, Foreign, Missing, NoBoard};
use crate::level::Level;
use crate::recording::Recording;
use crate::results;
use crate::store::{self, Fingerprint, Watcher, names};
use crate::words::printable;
use crate::workbook::read::{BoardLocation, Contents};
use crate::workbook::reconcile::{Verdict, reconcile};

/// What came of a person's save.
pub enum News {
    /// The game has changed in this way. [`Session::undo`] takes it back, until the next move.
    Taken(String),
    /// The game is as it was. There may be another game on offer, for [`Session::accept`].
    Refused(Error, Option<Box<Offer>>),
}

/// The game just as a sheet has it, where its change does not fit the game that is being played.
pub struct Offer {
    pub game: Recording,
}

#[derive(Default)]
pub(super) struct Link {
    pub watcher: Watcher<Contents>,
    /// The files that are watched only because they lie beside the game's.
    neighbours: Vec<PathBuf>,
    /// When the file that the game came from had last been saved.
    saved_before: Option<SystemTime>,
    /// The file that the latest change was taken from.
    pub theirs: Option<PathBuf>,
    /// The game before each change that was taken since the last move.
    pub before: Vec<Recording>,
}

impl Link {
    /// Watches the file that the game came from, which was read after `fingerprint` was taken.
    pub fn watch_source(&mut self, path: &Path, location: &BoardLocation, fingerprint: Option<Fingerprint>) {
        self.saved_before = self.saved_before.or(fingerprint.map(Fingerprint::time));
        self.add(path, location.clone(), fingerprint);
    }

    pub fn add(&self, path: &Path, location: BoardLocation, fingerprint: Option<Fingerprint>) -> bool {
        self.watcher.add(path, fingerprint, move |path| store::read(path, &location))
    }
}

/// Has `game` compare the next save of `path` with `contents`.
pub(super) fn see(game: &mut Recording, path: &Path, contents: &Contents) {
    game.baselines.extend(contents.baseline().map(|baseline| (names::key(path), baseline)));
}

impl Session {
    /// Takes in, from now on, whatever is saved in the file of the level that the game began from.
    pub fn link_to(&mut self, Level { stored, location, fingerprint, .. }: &Level) {
        see(&mut self.recording, &stored.path, &stored.contents);
        self.link.watch_source(&stored.path, location, *fingerprint);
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
        let Some((path, saved)) = self.saved_to().map(Path::to_owned).zip(self.link.saved_before) else { return };
        for other in results::neighbours(&path) {
            let may_be_news = other.modified > saved || self.recording.baselines.contains_key(&names::key(&other.path));
            let fingerprint = Fingerprint::of(&other.path).filter(|_| !may_be_news);
            if (may_be_news || names::is_open(&other.path))
                && self.link.add(&other.path, Default::default(), fingerprint)
            {
                self.link.neighbours.push(other.path);
            }
        }
    }

    /// The workbook for a person to open. While they have a copy open to draw in, another would only be one file more.
    /// Moves on `Play` need a fresh one.
    pub fn workbook_to_open(&self) -> Option<&Path> {
        let seen = |theirs: &Path| self.recording.baselines.get(&names::key(theirs));
        let is_drawn_in = |theirs: &&Path| seen(theirs).is_some_and(|seen| seen.log.is_some() && seen.typed.is_none());
        let theirs = self.link.theirs.as_deref().filter(is_drawn_in).filter(|theirs| names::is_open(theirs));
        theirs.filter(|_| !self.recording.is_over()).or(self.saved_path())
    }

    /// Takes in the next save that means anything, if there has been one.
    pub fn look(&mut self) -> Option<News> {
        std::iter::from_fn(|| self.link.watcher.next().map(|(path, read)| self.take_in(path, read))).flatten().next()
    }

    fn take_in(&mut self, path: PathBuf, read: Result<Contents, Error>) -> Option<News> {
        let seen = self.recording.baselines.get(&names::key(&path));
        let is_neighbour = self.link.neighbours.contains(&path);
        let contents = match read {
            Ok(contents) => contents,
            // A file looks like this while it is half written, and is read again once it is whole.
            Err(error) if matches!(*error.problem, Missing | Empty | Damaged(_) | Foreign(_) | NoBoard(_)) => {
                return None;
            }
            // A spreadsheet that merely lies beside the game's may be anything.
            Err(error) => return (!is_neighbour).then_some(News::Refused(error, None)),
        };
        // Any other neighbour is a variant, a rival's, a level, or no game at all.
        if is_neighbour && !contents.is_left_behind_by(&self.recording, seen) {
            return None;
        }
        let mut update = match reconcile(seen, &contents, &self.recording) {
            Verdict::Nothing => return None,
            Verdict::Change(update) => *update,
            Verdict::Refusal(fault) => return Some(News::Refused(Error::at(&path, fault), None)),
            Verdict::Branch(fault, mut game) | Verdict::NewGame(fault, mut game) => {
                see(&mut game, &path, &contents);
                return Some(News::Refused(Error::at(&path, fault), Some(Box::new(Offer { game: *game }))));
            }
        };
        see(&mut update.game, &path, &contents);
        let is_news = update.game != self.recording;
        self.link.before.extend(is_news.then(|| self.recording.clone()));
        self.replace(update.game);
        self.save();
        let from = if is_neighbour { format!(" in {}", printable(&path.to_string_lossy())) } else { String::new() };
        self.link.theirs = Some(path);
        is_news.then(|| News::Taken(format!("{}{from}", update.taken)))
    }

    /// The game before the last change that was taken, until the next move.
    pub fn before_change(&self) -> Option<&Recording> {
        self.link.before.last()
    }

    pub fn can_undo(&self) -> bool {
        !self.link.before.is_empty()
    }

    /// Takes back the last change that was taken, if no move has been made since. The file stays seen as it is.
    pub fn undo(&mut self) {
        if let Some(mut game) = self.link.before.pop() {
            game.baselines = self.recording.baselines.clone();
            self.replace(game);
            self.save();
        }
    }

    /// Starts the game that was offered, which watches the same files from now on. This one is left to be finished.
    pub fn accept(&mut self, offer: Offer, destination: &Destination) -> Result<Self, Error> {
        let mut branch = Self::start(offer.game, destination)?;
        branch.link = Link { before: Vec::new(), ..std::mem::take(&mut self.link) };
        branch.keep();
        Ok(branch)
    }

    /// Goes on from another state of this game, as a turn-by-turn game's undo and redo do. That marks no rewind.
    pub fn go_to(&mut self, mut game: Recording) {
        game.baselines = self.recording.baselines.clone();
        self.link.before.clear();
        self.replace(game);
    }
}
