//! Claiming a file name, and following a file that has to take another.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::overwrite::{Obstacle, Occupant};
use super::target::{Placed, Target};
use super::{Cause, Error, Journal, Notice, disk, names};
use crate::recording::Recording;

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
        let found = Occupant::of(path).map_err(|error| Error::unwritable(path, error))?;
        let target = Target::new(path, found.map(|found| found.stamp));
        Ok(Self { target, journal, notices: notice.into_iter().collect() })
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
            _ if !force && file.journal.has_leftover() => Some(Cause::UnsavedGame),
            Some(Obstacle::Foreign) => Some(Cause::Exists),
            Some(Obstacle::ReadOnly) => Some(Cause::Unwritable("the file is read-only".into())),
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
        let (target, journal) = Target::fresh(path)?;
        Ok(Self { target, journal, notices: Vec::new() })
    }

    /// Saves `game`, which the journal holds, in a new file beside this one, and returns that file.
    pub fn recover(&mut self, game: &Recording) -> Result<Self, Error> {
        let mut own = Self::fresh(&self.target.path)?;
        own.save(game)?;
        own.notices.push(Notice::Recovered(own.target.path.clone()));
        self.clear_journal()?;
        Ok(own)
    }

    /// Removes the file and its journal, if the file could be written over.
    pub fn remove(&mut self) -> Result<(), Error> {
        let path = &self.target.path;
        let kept = |obstacle| Error::at(path, Cause::NotRemoved(obstacle));
        self.target.obstacle().map_or(Ok(()), |obstacle| Err(kept(obstacle)))?;
        match disk::patiently(|| fs::remove_file(path)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(kept(Obstacle::Refused(error.to_string()))),
            _ => {
                self.journal.release();
                Ok(())
            }
        }
    }

    pub fn clear_journal(&mut self) -> Result<(), Error> {
        self.journal.clear().map_err(|error| Error::unwritable(&names::journal(&self.target.path), error))
    }

    /// Saves a game now.
    pub fn save(&mut self, recording: &Recording) -> Result<(), Error> {
        let placed = self.target.save(recording)?;
        self.journal.release();
        let film = self.adopt(placed);
        self.notices.extend(film);
        Ok(())
    }

    /// Writes any other kind of file now.
    pub fn write(&mut self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
        self.adopt(self.target.write(fill)?);
        Ok(())
    }

    /// Takes note of a save, following it to a new name if it moved. Returns its notice about the film strip.
    ///
    /// The old journal stays on the disk, unless it has been released.
    pub fn adopt(&mut self, placed: Placed) -> Option<Notice> {
        let from = std::mem::replace(&mut self.target, placed.target).path;
        if let Some((journal, obstacle)) = placed.moved {
            self.journal = journal;
            self.notices.push(Notice::Moved { from, obstacle, to: self.target.path.clone() });
        }
        placed.film
    }
}
