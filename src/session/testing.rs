//! Sessions for tests.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Session;
use super::opening::Output;
use crate::recording::Recording;

/// A session that saves to `game.xlsx` in a folder of its own.
pub fn session(recording: Recording) -> (Session, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.xlsx");
    (Session::start(recording, Some(&output(&path)), &mut Vec::new()).unwrap(), path, folder)
}

pub fn output(path: &Path) -> Output {
    Output { path: path.to_owned(), force: false }
}
