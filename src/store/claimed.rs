//! Claiming a file name, and following a file that has to take another.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::target::{Draft, Stamp, Target};
use super::{Journal, disk, names};
use crate::diagnostic::{Error, Notice, Obstacle, Problem};
use crate::recording::{Film, Recording};
use crate::workbook::write;

fn about_film(thinned: write::Thinned) -> Notice {
    let notice = Notice::new(&thinned);
    if thinned.film == Film::Auto { notice.with_flag("--film all writes more") } else { notice }
}

/// A file name that this process has locked.
pub struct ClaimedFile {
    pub target: Target,
    pub journal: Journal,
    /// What has happened here that nobody has been told yet.
    pub notices: Vec<Notice>,
}

impl ClaimedFile {
    /// Claims `path`. Whatever is there now may be replaced, until [`Target::forbid_overwrite`] says otherwise.
    pub fn over(path: &Path) -> Result<Self, Error> {
        let (journal, notice) = Journal::acquire(path)?;
        let found = Stamp::of_path(path).map_err(|error| Error::unwritable(path, error))?;
        Ok(Self { target: Target::new(path, found), journal, notices: notice.into_iter().collect() })
    }

    /// Claims a file that was saved earlier, or else a name beside it.
    pub fn again(target: Target) -> Result<Self, Error> {
        match Journal::acquire(&target.path) {
            Ok((journal, None)) if !journal.has_leftover() => Ok(Self { target, journal, notices: Vec::new() }),
            _ => Self::fresh(&target.path),
        }
    }

    /// Claims a name that a person gave. A game that was left unsaved there is first given a file of its own.
    pub fn named(path: &Path, force: bool) -> Result<Self, Error> {
        let mut file = Self::over(path)?;
        if !force {
            file.target.forbid_overwrite();
        }
        let refusal = match file.target.obstacle() {
            _ if !force && file.journal.has_leftover() => Some(Problem::UnsavedGame),
            Some(Obstacle::Foreign) => Some(Problem::Exists),
            Some(Obstacle::ReadOnly) => Some(Problem::Unwritable("the file is read-only".into())),
            _ => None,
        };
        refusal.map_or(Ok(()), |cause| Err(Error::at(path, cause)))?;
        if let Some(game) = file.journal.leftover.game.clone() {
            let recovered = file.recover(&game)?;
            file.notices.extend(recovered.notices);
        }
        Ok(file)
    }

    /// Claims the first unused name in the series of `path`.
    pub fn fresh(path: &Path) -> Result<Self, Error> {
        let is_unused = |path: &Path| path.symlink_metadata().is_err();
        // A file that a spreadsheet has open is missing for a moment while that saves it.
        let is_free = |path: &PathBuf| is_unused(path) && is_unused(&names::journal(path)) && !names::is_open(path);
        for path in names::series(path).filter(is_free) {
            match Journal::acquire(&path) {
                Ok((journal, _)) if is_unused(&path) && !journal.has_leftover() => {
                    return Ok(Self { target: Target::new(&path, None), journal, notices: Vec::new() });
                }
                Err(error) if matches!(*error.problem, Problem::Unwritable(_)) => return Err(error),
                _ => {}
            }
        }
        Err(Error::at(path, Problem::NoName))
    }

    /// Saves `game`, which the journal holds, in a new file beside this one, and returns that file.
    pub fn recover(&mut self, game: &Recording) -> Result<Self, Error> {
        let mut own = Self::fresh(&self.target.path)?;
        own.save(game)?;
        own.notices.push(Notice::new(format!("recovered the journal's game to {}", own.target.path.display())));
        self.clear_journal()?;
        Ok(own)
    }

    pub fn clear_journal(&mut self) -> Result<(), Error> {
        self.journal.clear().map_err(|error| Error::unwritable(&names::journal(&self.target.path), error))
    }

    /// Saves a game now. Where there is no room for the film strip, which is most of a workbook, it goes without.
    pub fn save(&mut self, game: &Recording) -> Result<(), Error> {
        let mut film = None;
        let mut draft =
            self.target.draft(|file| write::recording(game, file).map(|thinned| film = thinned.map(about_film)));
        if draft.as_ref().is_err_and(disk::is_full) && game.preferences.film != Film::None {
            film = Some(Notice::new(
                "there was no room for the film strip, so the game is saved without it. Log and Replay hold every frame",
            ));
            draft = self.target.draft(|file| write::without_film(game, file));
        }
        self.place(draft).map(|()| self.notices.extend(film))
    }

    /// Writes any other kind of file now.
    pub fn write(&mut self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
        self.place(self.target.draft(fill))
    }

    /// Gives the draft this name, or else moves on to the next unused one. The journal has then done its job.
    fn place(&mut self, draft: io::Result<Draft>) -> Result<(), Error> {
        let from = self.target.path.clone();
        let failed = |error: io::Error| Error::at(&from, Problem::SaveFailed(error.to_string()));
        let draft = draft.map_err(failed)?;
        let target = &mut self.target;
        // Whoever held the file may have changed it, so each try looks again.
        let attempt = || target.obstacle().map_or_else(|| target.rename(&draft).map(|()| None), |it| Ok(Some(it)));
        match disk::patiently(attempt).unwrap_or_else(|error| Some(Obstacle::Refused(error.to_string()))) {
            None => self.journal.release(),
            Some(obstacle) => {
                let Self { mut target, journal, .. } = Self::fresh(&names::real(&from))?;
                disk::patiently(|| target.rename(&draft)).map_err(failed)?;
                let text =
                    format!("{} {obstacle}, so it was left alone; saved as {}", from.display(), target.path.display());
                self.notices.push(Notice::new(text));
                std::mem::replace(&mut self.journal, journal).release();
                self.target = target;
            }
        }
        Ok(())
    }
}
