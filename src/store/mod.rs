//! Games on disk: loading them with their journals, and saving them whole.

mod claimed;
mod disk;
mod journal;
pub mod names;
mod stored;
mod target;
mod watcher;

use std::path::Path;

use crate::diagnostic::{Error, Problem};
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
    file.remove()
}
