//! From a saved game to one that is being played.

use std::path::{Path, PathBuf};

use super::autosave::Autosave;
use super::link;
use super::{Destination, Session};
use crate::diagnostic::{Error, Notice, Obstacle, Problem};
use crate::recording::{Preferences, Recording};
use crate::store::{ClaimedFile, Fingerprint, Journal, Stored, later_holder, names};
use crate::workbook::read::BoardLocation;
use crate::{level, results};

/// A request to play on from a file.
pub struct Resume {
    pub path: PathBuf,
    pub location: BoardLocation,
    /// Keep frames 0 to this one, and branch from there.
    pub frame: Option<usize>,
    /// Whether a person plays, in a terminal. A script gets the very file that it names.
    pub is_live: bool,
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

impl Resume {
    /// As the terminal resumes: from the end.
    pub fn new(path: &Path, destination: Destination) -> Self {
        let location = BoardLocation::default();
        Self { path: path.to_owned(), location, frame: None, is_live: true, name: String::new(), destination }
    }

    /// Plays on in the same file where that loses nothing. `adjust` may change the preferences first.
    pub fn open(&self, adjust: impl FnOnce(&mut Preferences), notices: &mut Vec<Notice>) -> Result<Resumption, Error> {
        let theirs = self.claim(&self.path, notices)?;
        let Some(later) = self.later_file(&theirs.stored) else { return self.play_on(theirs, adjust, notices) };
        let text = format!("the game in {} has gone on in {}", self.path.display(), later.display());
        notices.push(Notice::new(text).with_flag("--frame N goes back"));
        let mut resumption = self.play_on(self.claim(&later, notices)?, adjust, notices)?;
        if let Resumption::Playing(session) = &mut resumption {
            session.link.watch_source(&self.path, &self.location, theirs.fingerprint);
            session.link.watcher.report(theirs.stored.path, theirs.stored.contents);
        }
        Ok(resumption)
    }

    /// The file in which a person's game has gone on from this one.
    fn later_file(&self, stored: &Stored) -> Option<PathBuf> {
        let is_plain = self.is_live && self.frame.is_none() && self.location == BoardLocation::default();
        match &self.destination {
            _ if !is_plain || stored.unsaved.is_some() => None,
            Destination::Folder(folder) if stored.contents.is_unplayed() => {
                results::unfinished_copy(stored, folder, &self.name)
            }
            _ if stored.is_own => None,
            _ => results::successor(stored),
        }
    }

    fn play_on(
        &self,
        Claimed { stored, fingerprint, home }: Claimed,
        adjust: impl FnOnce(&mut Preferences),
        notices: &mut Vec<Notice>,
    ) -> Result<Resumption, Error> {
        // A workbook with no moves is a handout, and a game in it would spoil it for the next player.
        let is_handout = stored.contents.is_unplayed() && stored.unsaved.is_none();
        let (game, told) = stored.game_with(self.frame)?;
        let branch_at = self.frame.or(is_handout.then_some(0));
        let mut game = branch_at.map(|frame| game.branch(frame)).unwrap_or(game);
        notices.extend(told);
        let mut before = stored.base().filter(|&it| it.id == game.id && game.entries() > 0 && *it != game).cloned();
        let saved_with = game.preferences.clone();
        adjust(&mut game.preferences);
        if game.is_over() {
            return Ok(Resumption::Over(Box::new(game)));
        }
        let is_changed = game.preferences != saved_with;
        game.preferences.fill_name(&self.name);
        before.iter_mut().for_each(|before| _ = before.preferences.merge(&saved_with, &game.preferences));
        let is_free = matches!(self.destination, Destination::Folder(_));
        let mut session = match home.filter(|_| is_free && branch_at.is_none()) {
            Some(home) => Session::new(game, Autosave::at_home(home, is_changed)),
            None => {
                link::see(&mut game, &stored.path, &stored.contents);
                let session = Session::start(game, &self.destination)?;
                notices.extend(session.path().filter(|_| is_free).map(|path| {
                    Notice::new(format!("the original stays as it is; any new moves go to {}", path.display()))
                }));
                session
            }
        };
        session.link.before.extend(before);
        session.link.watch_source(&stored.path, &self.location, fingerprint);
        // A save that did not fit the journal's game is still on offer.
        session.link.watcher.report(stored.path, stored.contents);
        Ok(Resumption::Playing(Box::new(session)))
    }

    fn claim(&self, path: &Path, notices: &mut Vec<Notice>) -> Result<Claimed, Error> {
        let fingerprint = Fingerprint::of(path);
        let unlocked = || Ok(Claimed { stored: level::find(path, &self.location)?, fingerprint, home: None });
        if self.destination == Destination::Nowhere || level::is_built_in(path) {
            return unlocked();
        }
        let mut file = match ClaimedFile::over(path) {
            Ok(file) => file,
            Err(error) if self.frame.is_none() && !matches!(*error.problem, Problem::Unwritable(_)) => {
                return Err(error);
            }
            // The file can still be read, and the game goes on under a new name.
            Err(_) => return unlocked(),
        };
        notices.append(&mut file.notices);
        let stored = Stored::with_journal(path, &self.location, file.journal.leftover.clone())?;
        if !stored.is_own {
            file.target.forbid_overwrite();
        }
        sweep(path);
        let home = match self.secure(file, &stored, notices) {
            // This disk may be full. The journal stays as it is, and the game has somewhere else to go.
            Err(error) if matches!(self.destination, Destination::File { .. }) => {
                notices.push(Notice::warning(error));
                None
            }
            home => home?,
        };
        Ok(Claimed { stored, fingerprint, home })
    }

    /// Saves what only the journal has. Returns the file that then holds the game to play on from, if it is ours.
    fn secure(
        &self,
        mut file: ClaimedFile,
        stored: &Stored,
        notices: &mut Vec<Notice>,
    ) -> Result<Option<ClaimedFile>, Error> {
        let mut is_home = file.target.obstacle() != Some(Obstacle::Foreign);
        match (stored.ahead(), &stored.unsaved) {
            (Some((game, _)), _) if is_home => file.save(&game)?,
            (Some((game, _)), _) => (file, is_home) = (file.recover(&game)?, true),
            (None, Some(orphan)) => notices.extend(file.recover(orphan)?.notices),
            (None, None) => {}
        }
        notices.append(&mut file.notices);
        file.clear_journal()?;
        Ok(is_home.then_some(file))
    }
}

/// A file that was loaded under its lock, with the moves that only its journal had made safe.
struct Claimed {
    stored: Stored,
    fingerprint: Option<Fingerprint>,
    /// The file that holds exactly the game to play on from, if it may be written over.
    home: Option<ClaimedFile>,
}

/// Removes a journal that a kill left under the name that the game in `path` had just moved from.
fn sweep(path: &Path) {
    let has_led_here = |other: &Path| names::later(other).iter().any(|later| later.file_name() == path.file_name());
    for other in
        results::neighbours(path).filter(|other| names::journal(&other.path).exists() && has_led_here(&other.path))
    {
        if let Ok((mut journal, _)) = Journal::acquire(&other.path)
            && journal.leftover.game.as_ref().is_some_and(|game| later_holder(&other.path, game).is_some())
        {
            journal.release();
        }
    }
}
