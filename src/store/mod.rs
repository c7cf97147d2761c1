//! Games on disk: loading them with their journals, and saving them whole.

mod claimed;
mod disk;
mod error;
mod journal;
pub mod names;
mod notice;
mod seal;
mod stored;
mod target;

use std::path::Path;

pub use claimed::ClaimedFile;
pub use error::{Cause, Error, ErrorKind};
pub use journal::{Journal, read_journal};
pub use notice::Notice;
pub use seal::is_sealed;
pub use stored::{Stored, later_holder, level, open, read, verify};
pub use target::Obstacle;

/// Opens a workbook in the system's spreadsheet application, without waiting for it.
pub fn open_workbook(path: &Path) -> Result<(), Error> {
    // An absolute path cannot be taken for an option.
    let opened = std::path::absolute(path).and_then(open::that_detached);
    opened.map_err(|_| Error::at(path, Cause::NoApplication))
}
