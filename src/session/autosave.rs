//! Keeps a game on disk while it is played: each move in the journal, and the workbook in the background.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use crate::recording::{Recording, Relation};
use crate::store::{self, Cause, ClaimedFile, Error, Notice, Placed, Target, names};
use crate::workbook::read::BoardLocation;

/// The default one keeps nothing.
#[derive(Default)]
pub struct Autosave {
    file: Option<ClaimedFile>,
    /// In place of `file`, once a finished game is saved and its lock given up. An edit can still revive it.
    resting: Option<Target>,
    /// The workbook that holds this game, or some of it.
    saved_to: Option<PathBuf>,
    /// Whether the game has changed since the last save began.
    dirty: bool,
    saving: Option<JoinHandle<Result<Placed, Error>>>,
    /// Whether a save was asked for while one was running.
    save_again: bool,
    has_played: bool,
    /// Whether it has had to leave a file to someone else.
    has_moved: bool,
    journal_failed: bool,
    /// About the last save's film strip. It is said once, at the end.
    film: Option<Notice>,
    notices: Vec<Notice>,
}

impl Autosave {
    /// For a game that is not in `file` yet.
    pub fn new(mut file: ClaimedFile) -> Self {
        Self { notices: std::mem::take(&mut file.notices), file: Some(file), ..Self::default() }
    }

    /// For the game that `file` holds.
    pub fn at_home(file: ClaimedFile, dirty: bool) -> Self {
        Self { saved_to: Some(file.target.path.clone()), dirty, ..Self::new(file) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.target.path.as_path()).or(self.saved_to.as_deref())
    }

    pub fn saved_to(&self) -> Option<&Path> {
        self.saved_to.as_deref()
    }

    pub fn saved_path(&self) -> Option<&Path> {
        self.saved_to.as_deref().filter(|_| !self.dirty && !self.is_saving())
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn is_at_risk(&self) -> bool {
        self.journal_failed
    }

    pub fn keep(&mut self) {
        self.dirty |= self.saved_to.is_none();
    }

    pub fn note_progress(&mut self, game: &Recording) {
        (self.has_played, self.dirty) = (true, true);
        self.journal(game);
    }

    /// Preferences alone are no reason to make a file.
    pub fn note_preferences(&mut self, game: &Recording) {
        if self.saved_to.is_some() || self.dirty || self.is_saving() {
            self.dirty = true;
            self.journal(game);
        }
    }

    /// For any change but one more move.
    pub fn note_change(&mut self, old: &Recording, game: &Recording) {
        if let Some(file) = &mut self.file {
            file.journal.go_back(old, game);
        }
        if old.entries() + game.entries() > 0 && old.relation_to(game) != Relation::Same {
            self.note_progress(game);
        } else {
            self.note_preferences(game);
        }
    }

    pub fn save(&mut self, game: &Recording) {
        self.save_again = self.is_saving();
        if let Some(file) = self.file.as_ref().filter(|_| self.dirty && !self.is_saving()) {
            let (target, game) = (file.target.clone(), game.clone());
            self.saving = Some(thread::spawn(move || target.save(&game)));
            self.dirty = false;
        }
    }

    pub fn poll(&mut self, game: &Recording) -> Vec<Notice> {
        if self.saving.as_ref().is_some_and(JoinHandle::is_finished) {
            if let Err(error) = self.wait(game) {
                self.notices.push(Notice::Warning(error));
            }
            if self.save_again {
                self.save(game);
            }
        }
        std::mem::take(&mut self.notices)
    }

    /// The workbook, if the game has one, and what is left to say.
    pub fn finish(mut self, game: &Recording) -> (Result<Option<PathBuf>, Error>, Vec<Notice>) {
        // If a save in flight fails, the last one tries again and reports it.
        let _ = self.wait(game);
        self.dirty |= self.has_played && self.is_overwritten() && !self.is_in_the_log(game);
        let woken = if self.dirty { self.wake() } else { Ok(()) };
        self.save(game);
        let saved = match (woken.and(self.wait(game)), self.file.take()) {
            (Err(error), file) => Err(rescue(game, error, file.as_ref())),
            (_, file) => {
                file.into_iter().for_each(|mut file| file.journal.release());
                Ok(self.saved_to)
            }
        };
        (saved, self.notices.into_iter().chain(self.film).collect())
    }

    /// Removes the workbook and the journal, unless a person has had a hand in the file. Says whether it did.
    pub fn discard(&mut self, game: &Recording) -> bool {
        let _ = self.wait(game);
        let is_ours = !self.has_moved && self.wake().is_ok();
        is_ours && self.file.as_mut().is_none_or(|file| file.remove().is_ok())
    }

    fn is_overwritten(&self) -> bool {
        let target = self.file.as_ref().map(|file| &file.target).or(self.resting.as_ref());
        self.saved_to.is_some() && !self.is_saving() && target.is_some_and(Target::has_changed)
    }

    /// Whether the workbook, whoever saved it last, still has every move. A spreadsheet may have saved an older copy.
    fn is_in_the_log(&self, game: &Recording) -> bool {
        let contents = self.saved_to.as_deref().and_then(|path| store::read(path, &BoardLocation::default()).ok());
        contents.is_some_and(|contents| contents.logged.is_some_and(|logged| logged.continues(game)))
    }

    /// Locks a finished game's file again, or else takes a name beside it.
    fn wake(&mut self) -> Result<(), Error> {
        if let Some(target) = &self.resting {
            self.file = Some(ClaimedFile::again(target.clone())?);
        }
        self.resting = None;
        Ok(())
    }

    fn journal(&mut self, game: &Recording) {
        if let Err(error) = self.wake() {
            self.notices.extend((!std::mem::replace(&mut self.journal_failed, true)).then_some(Notice::Warning(error)));
        }
        let Some(file) = &mut self.file else { return };
        let result = file.journal.record(game);
        if let Some(error) = result.as_ref().err().filter(|_| !self.journal_failed) {
            let journal = names::journal(&file.target.path);
            self.notices.push(Notice::JournalFailed { journal, why: error.to_string() });
        }
        self.journal_failed = result.is_err();
    }

    pub fn wait(&mut self, game: &Recording) -> Result<(), Error> {
        let (Some(saving), Some(file)) = (self.saving.take(), &mut self.file) else { return Ok(()) };
        let crashed = |_| Err(Error::at(&file.target.path, Cause::SaveFailed("the writer failed".into())));
        let mut placed = saving.join().unwrap_or_else(crashed).inspect_err(|_| self.dirty = true)?;
        if let Some((journal, _)) = &mut placed.moved {
            // Moves made during the save must reach the new journal before the old one goes.
            self.has_moved = true;
            self.journal_failed = journal.record(game).is_err();
            if !self.journal_failed || !self.dirty {
                file.journal.release();
            }
        }
        self.film = file.adopt(placed);
        self.notices.append(&mut file.notices);
        self.saved_to = Some(file.target.path.clone());
        if let Some(mut file) = self.file.take_if(|_| game.is_over() && !self.dirty) {
            file.journal.release();
            self.resting = Some(file.target);
        }
        Ok(())
    }
}

/// Says where the game is after its last save failed, first putting it somewhere if it is nowhere.
fn rescue(game: &Recording, error: Error, file: Option<&ClaimedFile>) -> Error {
    let spare = || {
        let mut spare = ClaimedFile::fresh(&std::env::temp_dir().join(names::dated())).ok()?;
        spare.save(game).ok().map(|()| spare.target.path)
    };
    let cause = if file.is_some_and(|file| file.journal.holds(game)) {
        Cause::KeptInJournal(error.cause)
    } else if let Some(spare) = spare() {
        Cause::KeptElsewhere { cause: error.cause, spare }
    } else {
        Cause::KeptInPart(error.cause)
    };
    Error { cause: Box::new(cause), ..error }
}
