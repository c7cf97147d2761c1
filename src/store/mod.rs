//! Games on disk: loading them with their journals, and saving them whole.

mod claimed;
mod disk;
mod journal;
pub mod names;
mod stored;
mod target;
mod watcher;

use std::path::Path;

use crate::diagnostic::{Error, Obstacle, Problem};
pub use claimed::ClaimedFile;
pub use journal::{Journal, read_journal};
pub use stored::{Stored, later_holder, open, read, read_book, verify};
pub use target::{Target, is_sealed, is_sealed_game};
pub use watcher::{Fingerprint, Watcher};

/// Opens a workbook in the system's spreadsheet application, without waiting for it.
pub fn open_workbook(path: &Path) -> Result<(), Error> {
    // An absolute path cannot be taken for an option.
    let opened = std::path::absolute(path).and_then(open::that_detached);
    opened.map_err(|_| Error::at(path, Problem::NoApplication))
}

/// Removes a saved game with its journal, unless any other program has saved it or has it open.
pub fn remove(path: &Path) -> Result<(), Error> {
    let mut file = ClaimedFile::over(path)?;
    if !is_sealed(path) {
        file.target.forbid_overwrite();
    }
    let kept = |obstacle| Error::at(path, Problem::NotRemoved(obstacle));
    file.target.obstacle().map_or(Ok(()), |obstacle| Err(kept(obstacle)))?;
    // A game that was killed before its first save has a journal alone.
    if path.symlink_metadata().is_ok() {
        disk::patiently(|| std::fs::remove_file(path)).map_err(|error| kept(Obstacle::Refused(error.to_string())))?;
    }
    file.journal.release();
    Ok(())
}
