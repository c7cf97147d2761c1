//! From a saved game to one that is being played.

use std::path::{Path, PathBuf};

use super::autosave::Autosave;
use super::link::{Fingerprint, News};
use super::{Destination, Session};
use crate::recording::{Preferences, Recording};
use crate::store::{Cause, ClaimedFile, Error, Notice, Obstacle, Stored, Unsaved};
use crate::workbook::Remark;
use crate::workbook::read::{BoardLocation, History};

/// A request to play on from a file.
pub struct Resume {
    pub path: PathBuf,
    pub location: BoardLocation,
    /// Keep frames 0 to this one, and branch from there.
    pub frame: Option<usize>,
    pub history: History,
    /// The player, for a game that has none. That alone is no reason to save it.
    pub name: String,
    /// Where the game goes. A folder is used only if the game cannot stay in its own file.
    pub destination: Destination,
}

pub enum Resumption {
    Playing(Box<Session>),
    /// The game takes no more moves.
    Over(Box<Recording>),
}

/// A file that was loaded under its lock, with the moves that only its journal had made safe.
struct Claimed {
    stored: Stored,
    /// The file that holds exactly the game to play on from, if it may be written over.
    home: Option<ClaimedFile>,
    /// The journal's game, where that is the file's own but had gone further when the file was edited.
    ahead: Option<Recording>,
}

impl Resume {
    /// As the terminal resumes: from the end, with the history kept.
    pub fn new(path: &Path, destination: Destination) -> Self {
        let (location, name) = (BoardLocation::default(), String::new());
        Self { path: path.to_owned(), location, frame: None, history: History::Keep, name, destination }
    }

    /// Plays on in the same file where that loses nothing. `adjust` may change the preferences first.
    pub fn open(&self, adjust: impl FnOnce(&mut Preferences), notices: &mut Vec<Notice>) -> Result<Resumption, Error> {
        let fingerprint = Fingerprint::of(&self.path);
        let Claimed { stored, home, ahead } = self.claim(notices)?;
        let is_ahead = ahead.is_some();
        let (mut recording, told) = match (ahead, self.frame) {
            (Some(game), _) => (game, Vec::new()),
            (None, None) => stored.resumed(self.history)?,
            (None, Some(frame)) => {
                stored.watched(self.frame, self.history).map(|(game, told)| (game.branch(frame), told))?
            }
        };
        notices.extend(told);
        let saved_with = recording.preferences.clone();
        adjust(&mut recording.preferences);
        if recording.is_over() && !is_ahead {
            return Ok(Resumption::Over(Box::new(recording)));
        }
        let is_changed = recording.preferences != saved_with;
        recording.preferences.fill_name(&self.name);
        let mut session = self.session(recording, home, is_changed, notices)?;
        if is_ahead {
            notices.extend(session.take_in(&stored).map(|news| match news {
                News::Taken(taken) if taken.moves > 0 => Remark::MovesTaken(taken.moves).into(),
                News::Taken(taken) => Remark::EditTaken(taken.change).into(),
                News::Refused(error, _) => Notice::Warning(error),
            }));
        }
        session.link_to(&self.path, &self.location, fingerprint, &stored.contents);
        Ok(Resumption::Playing(Box::new(session)))
    }

    fn session(
        &self,
        game: Recording,
        home: Option<ClaimedFile>,
        is_changed: bool,
        notices: &mut Vec<Notice>,
    ) -> Result<Session, Error> {
        let is_free = matches!(self.destination, Destination::Folder(_));
        if let Some(home) = home.filter(|_| is_free && self.frame.is_none()) {
            return Ok(Session::new(game, Autosave::at_home(home, is_changed)));
        }
        let session = Session::start(game, &self.destination)?;
        notices.extend(session.path().filter(|_| is_free).map(|path| Notice::NewHome(path.into())));
        Ok(session)
    }

    fn claim(&self, notices: &mut Vec<Notice>) -> Result<Claimed, Error> {
        let unlocked = || Ok(Claimed { stored: Stored::load(&self.path, &self.location)?, home: None, ahead: None });
        if self.destination == Destination::Nowhere {
            return unlocked();
        }
        let mut file = match ClaimedFile::over(&self.path) {
            Ok(file) => file,
            Err(error) if self.frame.is_none() && !matches!(*error.cause, Cause::Unwritable(_)) => return Err(error),
            // The file can still be read, and the game goes on under a new name.
            Err(_) => return unlocked(),
        };
        notices.append(&mut file.notices);
        let mut stored = Stored::with_journal(&self.path, &self.location, file.journal.leftover().cloned())?;
        if !stored.is_own {
            file.target.forbid_overwrite();
        }
        let unsaved = stored.unsaved.take().map(|unsaved| match unsaved {
            Unsaved::Orphaned(game) if self.follows_edit(&stored, &game) => {
                (Some(game.clone()), Unsaved::Applied(game))
            }
            unsaved => (None, unsaved),
        });
        let (ahead, unsaved) = unsaved.unzip();
        let home = match secure(file, unsaved, notices) {
            // This disk may be full. The journal stays as it is, and the game has somewhere else to go.
            Err(error) if matches!(self.destination, Destination::File { .. }) => {
                notices.push(Notice::Warning(error));
                None
            }
            home => home?,
        };
        Ok(Claimed { stored, home, ahead: ahead.flatten() })
    }

    /// Whether the file's edit is to be made to `journal`, as it would have been had the game still been open.
    fn follows_edit(&self, stored: &Stored, journal: &Recording) -> bool {
        let is_same_game =
            stored.contents.logged.as_ref().is_some_and(|logged| journal.continues(logged) && journal.id == logged.id);
        is_same_game && self.history == History::Keep && self.frame.is_none() && !stored.contents.is_damaged()
    }
}

/// Saves what only the journal has. Returns the file that then holds the game to play on from, if it is ours.
fn secure(
    mut file: ClaimedFile,
    unsaved: Option<Unsaved>,
    notices: &mut Vec<Notice>,
) -> Result<Option<ClaimedFile>, Error> {
    let mut is_home = file.target.obstacle() != Some(Obstacle::Foreign);
    match unsaved {
        Some(Unsaved::Applied(game)) if is_home => file.save(&game)?,
        Some(Unsaved::Applied(game)) => (file, is_home) = (file.recover(&game)?, true),
        Some(Unsaved::Orphaned(game)) => notices.extend(file.recover(&game)?.notices),
        None => {}
    }
    notices.append(&mut file.notices);
    file.clear_journal()?;
    Ok(is_home.then_some(file))
}
