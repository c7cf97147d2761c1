//! Decides where a game will be saved, before it starts.

use std::path::{Path, PathBuf};

use super::Session;
use crate::recording::{Preferences, Recording};
use crate::store::{Error, LockError, Slot, Stored, Unsaved, names};
use crate::workbook::read::Finder;

/// The file that a person asked for.
#[derive(Debug, Clone)]
pub struct Output {
    pub path: PathBuf,
    pub force: bool,
}

impl Session {
    /// A new game or a branch, which goes to `output` or to a new name.
    pub fn start(recording: Recording, output: Option<&Output>, notices: &mut Vec<String>) -> Result<Self, Error> {
        let slot = match output {
            Some(output) => Slot::named(&output.path, output.force, notices)?,
            None => Slot::fresh(&names::dated())?,
        };
        let mut session = Self::new(recording, slot);
        if output.is_some() {
            session.keep();
        }
        Ok(session)
    }

    /// Makes sure that a game with moves is saved, even if it gets no more.
    pub fn keep(&mut self) {
        self.dirty |= self.recording.moves() > 0 && self.saved_to.is_none();
    }
}

/// A saved game that is about to be played on.
pub struct Resumed {
    pub recording: Recording,
    /// The file that holds exactly this game, if it may be written over.
    home: Option<Slot>,
}

impl Resumed {
    /// Loads `path`, cut back to `frame` if one is given. Moves that only its journal has are saved first.
    pub fn load(path: &Path, finder: &Finder, frame: Option<usize>, notices: &mut Vec<String>) -> Result<Self, Error> {
        let mut slot = match Slot::over(path, notices) {
            Ok(slot) => Some(slot),
            Err(LockError::Taken(error)) if frame.is_none() => return Err(error),
            // The file can still be read, and the game goes on under a new name.
            Err(_) => None,
        };
        let mut stored = match &slot {
            Some(slot) => Stored::with_journal(path, finder, slot.lock.leftover().cloned(), notices),
            None => Stored::load(path, finder, notices),
        }?;
        let mut is_home = stored.is_replaceable();
        if let Some(slot) = &mut slot {
            match stored.unsaved.take() {
                Some(Unsaved::Applied(game)) if is_home => slot.save(&game, notices)?,
                Some(Unsaved::Applied(game)) => (*slot, is_home) = (slot.recover(&game, notices)?, true),
                Some(Unsaved::Orphaned(game)) => drop(slot.recover(&game, notices)?),
                None => {}
            }
            slot.clear_journal()?;
        }
        Ok(match frame {
            Some(frame) => Self { recording: stored.into_watched(Some(frame), notices)?.up_to(frame), home: None },
            None => Self { recording: stored.into_resumed(notices)?, home: slot.filter(|_| is_home) },
        })
    }

    /// Gives up the file's lock.
    pub fn into_recording(self) -> Recording {
        self.recording
    }

    /// Plays on in the same file where that loses nothing, and otherwise in `output` or under a new name.
    pub fn into_session(
        self,
        preferences: Preferences,
        output: Option<&Output>,
        notices: &mut Vec<String>,
    ) -> Result<Session, Error> {
        let Self { mut recording, home } = self;
        let dirty = std::mem::replace(&mut recording.preferences, preferences) != recording.preferences;
        if let Some(home) = home.filter(|_| output.is_none()) {
            return Ok(Session { saved_to: Some(home.target.path.clone()), dirty, ..Session::new(recording, home) });
        }
        let session = Session::start(recording, output, notices)?;
        if let Some(slot) = session.slot.as_ref().filter(|_| output.is_none()) {
            notices.push(format!("the original stays as it is; any new moves go to {}", slot.target.path.display()));
        }
        Ok(session)
    }
}
