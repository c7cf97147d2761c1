//! Sessions for tests.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Destination, Report, Resume, Resumption, Session};
use crate::diagnostic::Error;
use crate::game::Direction;
use crate::recording::{Player, Recording};
use crate::store::{Stored, names};

/// A session that saves to `game.xlsx` in a folder of its own.
pub fn session(recording: Recording) -> (Session, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.xlsx");
    (Session::start(recording, &file(&path)).unwrap(), path, folder)
}

pub fn file(path: &Path) -> Destination {
    Destination::File { path: path.to_owned(), force: false }
}

pub fn play(session: &mut Session, letters: &str) {
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| session.play(way, Player::Human));
}

pub fn save_now(session: &mut Session) {
    session.wait().unwrap();
    session.save();
    session.wait().unwrap();
}

pub fn finish(session: Session) -> Report {
    let mut report = Report::default();
    session.finish(&mut report);
    report
}

pub fn load(path: &Path) -> Recording {
    Stored::load(path, &Default::default()).unwrap().game().unwrap().0
}

pub fn try_resume(path: &Path) -> Result<(Session, String), Error> {
    let mut notices = Vec::new();
    match Resume::new(path, Destination::Folder(names::folder(path).into())).open(|_| {}, &mut notices)? {
        Resumption::Playing(session) => Ok((*session, notices.iter().map(|notice| format!("{notice}\n")).collect())),
        Resumption::Over(_) => panic!("the game is over"),
    }
}

/// The names in the folder of `path`.
pub fn files(path: &Path) -> Vec<String> {
    let entries = names::folder(path).read_dir().unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
