//! Keeps a game on disk while it is played: each move in the journal, and the workbook in the background.

use std::path::Path;
use std::thread::{self, JoinHandle};

use super::{Report, Session};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Recording, Relation};
use crate::store::{self, ClaimedFile, Journal, names};

/// The default one keeps nothing.
#[derive(Default)]
pub(super) struct Autosave {
    file: Option<ClaimedFile>,
    /// Whether `file` holds this game, or some of it.
    has_workbook: bool,
    /// Whether the game has changed since the last save began.
    is_unsaved: bool,
    /// Whether a finished game is saved and its lock given up. An edit can still revive it.
    is_resting: bool,
    saving: Option<JoinHandle<Result<ClaimedFile, Error>>>,
    /// Whether a save was asked for while one was running.
    save_again: bool,
    /// Whether the game has moved on in this sitting, so that a file which lacks some of it must be saved again.
    has_played: bool,
    journal_failed: bool,
    /// About the last save's film strip. It is said once, at the end.
    film: Option<Notice>,
    notices: Vec<Notice>,
}

impl Session {
    /// The file that the game is in, or will go to.
    pub fn path(&self) -> Option<&Path> {
        self.autosave.file.as_ref().map(|file| file.target.path.as_path())
    }

    pub(super) fn saved_to(&self) -> Option<&Path> {
        self.path().filter(|_| self.autosave.has_workbook)
    }

    /// The workbook, once it holds all of the game.
    pub fn saved_path(&self) -> Option<&Path> {
        self.saved_to().filter(|_| !self.autosave.is_unsaved && !self.is_saving())
    }

    pub fn is_saving(&self) -> bool {
        self.autosave.saving.is_some()
    }

    /// Whether the last move failed to reach the journal.
    pub fn is_at_risk(&self) -> bool {
        self.autosave.journal_failed
    }

    /// Makes sure that a game with moves is saved, even if it gets no more.
    pub fn keep(&mut self) {
        self.autosave.is_unsaved |= self.recording.entries() > 0 && !self.autosave.has_workbook;
    }

    /// Starts a save in the background if one is needed. [`Session::poll`] takes note of its end.
    pub fn save(&mut self) {
        let autosave = &mut self.autosave;
        autosave.save_again = autosave.saving.is_some();
        let is_due = autosave.is_unsaved && !autosave.save_again && !autosave.is_resting;
        if let Some(file) = autosave.file.as_ref().filter(|_| is_due) {
            // The lock stays here, with the journal that the next moves go to.
            let mut file = ClaimedFile { target: file.target.clone(), journal: Journal::default(), notices: vec![] };
            let game = self.recording.clone();
            autosave.saving = Some(thread::spawn(move || file.save(&game).map(|()| file)));
            autosave.is_unsaved = false;
        }
    }

    /// Takes note of whatever has happened in the background, and returns what there is to say.
    pub fn poll(&mut self) -> Vec<Notice> {
        if self.autosave.saving.as_ref().is_some_and(JoinHandle::is_finished) {
            let failure = self.wait().err();
            self.autosave.notices.extend(failure.map(Notice::warning));
            self.autosave.save_again.then(|| self.save());
        }
        self.saved_to().into_iter().for_each(|path| _ = self.link.add(path, Default::default(), None));
        std::mem::take(&mut self.autosave.notices)
    }

    /// Saves whatever is unsaved, waits for it, and gives up the lock.
    pub fn finish(mut self, report: &mut Report) {
        // If a save in flight fails, the last one tries again and reports it.
        let _ = self.wait();
        self.autosave.is_unsaved |= self.autosave.has_played && self.has_lost_moves();
        let woken = if self.autosave.is_unsaved { self.autosave.wake() } else { Ok(()) };
        self.save();
        match (woken.and(self.wait()), &mut self.autosave.file) {
            (Err(error), file) => report.errors.push(rescue(&self.recording, error, file.as_ref())),
            (_, file) => {
                file.iter_mut().for_each(|file| file.journal.release());
                report.saved.extend(self.saved_to().map(Path::to_owned));
            }
        }
        report.notices.extend(self.autosave.notices.into_iter().chain(self.autosave.film));
    }

    /// Whether the workbook has been removed, or a spreadsheet has saved an older copy over it.
    fn has_lost_moves(&self) -> bool {
        let Some(ClaimedFile { target, .. }) = &self.autosave.file else { return false };
        let logged = || store::read(&target.path, &Default::default()).ok()?.logged;
        self.autosave.has_workbook && target.has_changed() && !logged().is_some_and(|it| it.continues(&self.recording))
    }

    /// Puts another state of the game in place of this one, as after an undo or a save in a spreadsheet.
    pub(super) fn replace(&mut self, game: Recording) {
        let old = std::mem::replace(&mut self.recording, game);
        if old.entries() > 0 && !self.recording.continues(&old) {
            // The workbook may still have the moves that are being taken back. The journal must show that it had them
            // too, or after a kill the workbook would look like the later of the two.
            let _ = self.autosave.journal(&old);
        }
        self.autosave.file.iter_mut().for_each(|file| file.journal.go_back(&old, &self.recording));
        self.note(old.entries() + self.recording.entries() > 0 && old.relation_to(&self.recording) != Relation::Same);
    }

    /// Journals a change. `is_progress` is false if no move or edit changed, as when only the theme did: that updates
    /// a workbook which exists, but is no reason to make one.
    pub(super) fn note(&mut self, is_progress: bool) {
        let autosave = &mut self.autosave;
        autosave.has_played |= is_progress;
        autosave.is_unsaved |= is_progress || autosave.has_workbook || autosave.saving.is_some();
        if autosave.is_unsaved {
            let failure = autosave.journal(&self.recording).err();
            let has_been_told = std::mem::replace(&mut autosave.journal_failed, failure.is_some());
            autosave.notices.extend(failure.filter(|_| !has_been_told));
        }
    }

    /// Waits for the save in flight, and follows it to a new name if it moved.
    pub(super) fn wait(&mut self) -> Result<(), Error> {
        let (autosave, game) = (&mut self.autosave, &self.recording);
        let (Some(saving), Some(file)) = (autosave.saving.take(), &mut autosave.file) else { return Ok(()) };
        let crashed = |_| Err(Error::at(&file.target.path, Problem::SaveFailed("the writer failed".into())));
        let mut saved = saving.join().unwrap_or_else(crashed).inspect_err(|_| autosave.is_unsaved = true)?;
        let moved = (saved.target.path != file.target.path).then(|| saved.notices.remove(0));
        autosave.film = saved.notices.pop();
        if let Some(moved) = moved {
            // To leave a file to the person who is drawing in it is no mishap, and is not told as one.
            let (from, to) = (file.target.path.clone(), saved.target.path.clone());
            let is_theirs = self.link.theirs.as_ref() == Some(&from);
            let left = format!("{} stays as you saved it; the game goes on in {}", from.display(), to.display());
            autosave.notices.push(if is_theirs { Notice::new(left) } else { moved });
            // Moves made during the save must reach the new journal before the old one goes.
            autosave.journal_failed = saved.journal.record(game).is_err();
            if !autosave.journal_failed || !autosave.is_unsaved {
                file.journal.release();
            }
            file.journal = saved.journal;
        }
        (file.target, autosave.has_workbook) = (saved.target, true);
        autosave.is_resting = game.is_over() && !autosave.is_unsaved;
        autosave.is_resting.then(|| std::mem::take(&mut file.journal).release());
        Ok(())
    }
}

impl Autosave {
    /// For a game that is not in `file` yet.
    pub fn new(mut file: ClaimedFile) -> Self {
        Self { notices: std::mem::take(&mut file.notices), file: Some(file), ..Self::default() }
    }

    /// For the game that `file` holds.
    pub fn at_home(file: ClaimedFile, is_unsaved: bool) -> Self {
        Self { has_workbook: true, is_unsaved, ..Self::new(file) }
    }

    /// Locks a finished game's file again, or else takes a name beside it.
    fn wake(&mut self) -> Result<(), Error> {
        if let Some(file) = self.file.as_mut().filter(|_| self.is_resting) {
            (*file, self.is_resting) = (ClaimedFile::again(file.target.clone())?, false);
        }
        Ok(())
    }

    fn journal(&mut self, game: &Recording) -> Result<(), Notice> {
        self.wake().map_err(Notice::warning)?;
        let Some(ClaimedFile { target, journal, .. }) = &mut self.file else { return Ok(()) };
        let failed = |why| format!("moves are not reaching {}: {why}", names::journal(&target.path).display());
        journal.record(game).map_err(failed).map_err(Notice::warning)
    }
}

/// Says where the game is after its last save failed, first putting it somewhere if it is nowhere.
fn rescue(game: &Recording, error: Error, file: Option<&ClaimedFile>) -> Error {
    if file.is_some_and(|file| file.journal.holds(game)) {
        return error.kept("The game is safe in its journal: resume this file once it can be written");
    }
    let spare = ClaimedFile::fresh(&std::env::temp_dir().join(names::dated()));
    match spare.and_then(|mut spare| spare.save(game).map(|()| spare.target.path)) {
        Ok(spare) => error.kept(format!("The game went to {} instead", spare.display())),
        Err(_) => error.kept("Resume this file for the moves that reached its journal"),
    }
}
