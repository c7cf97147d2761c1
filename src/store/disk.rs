//! What disks and systems do differently: flushing, renaming, holding a file for a moment, and running out of room.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::TempPath;

/// The waits before each new try, in milliseconds. They come to a little over a second.
const WAITS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// What Windows says of a file that another program has open and does not share.
pub const SHARING_VIOLATION: i32 = 32;

/// Tries again for as long as a virus scanner or an indexer might hold a file.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for wait in WAITS {
        match attempt() {
            Err(error) if may_be_held(&error) => thread::sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Removes a file of our own, if it is there. One that stays is cleared by the next process.
pub fn discard(path: &Path) {
    let _ = patiently(|| fs::remove_file(path));
}

/// Waits until a file is on the disk, where the disk can say so. Many a network share cannot.
pub fn flush(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Renames a file, unless something has the new name.
pub fn rename_to_unused(from: &Path, to: &Path) -> io::Result<()> {
    let mut from_here = TempPath::try_from_path(from)?;
    from_here.disable_cleanup(true);
    match from_here.persist_noclobber(to) {
        Ok(()) => Ok(()),
        // exFAT cannot look and rename in one step.
        Err(_) if to.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) => fs::rename(from, to),
        Err(failure) => Err(failure.error),
    }
}

pub fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

/// Windows has three errors for it. A Unix system says that a file is busy when it is held on a Windows share.
fn may_be_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const LOCK_VIOLATION: i32 = 33;
    error.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL, Errno::NOTTY];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}
