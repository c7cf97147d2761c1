//! The journal as a file: where moves go as they are played, and the lock against a second process.
//!
//! The operating system holds the lock, so it goes with a process that is killed.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{disk, names};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::Recording;
use crate::recording::transcript::{self, Held, Salvage, Unreadable};
use crate::workbook::limits::JOURNAL;

/// The default one has no file, and so locks nothing.
#[derive(Default)]
pub struct Journal {
    file: Option<File>,
    path: PathBuf,
    /// The length of the lines that were written whole.
    length: u64,
    held: Option<Held>,
    /// A game that an earlier process left. It stays on disk until [`Journal::clear`].
    pub leftover: Salvage,
}

impl Journal {
    /// Locks `workbook`, which need not exist. This also proves that its folder can be written to.
    pub fn acquire(workbook: &Path) -> Result<(Self, Option<Notice>), Error> {
        let path = names::journal(workbook);
        let unwritable = |error| Error::unwritable(workbook, error);
        let file = open_locked(&path).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => Error::at(workbook, Problem::Busy),
            _ if is_special(&path) => Error::at(&path, Problem::NotAJournal),
            _ => unwritable(error),
        })?;
        let (contents, bytes) = read(&file, &path)?;
        let mut notice = None;
        if contents.has_more {
            let copy =
                names::series(&path.with_extension("damaged-journal")).find(|copy| !copy.exists()).unwrap_or_default();
            fs::write(&copy, bytes).map_err(unwritable)?;
            let text =
                format!("{} is damaged part of the way in; all of it is kept as {}", path.display(), copy.display());
            notice = Some(Notice::warning(text));
        }
        disk::discard(&names::draft(workbook));
        let mut journal = Self { file: Some(file), path, length: 0, held: None, leftover: contents };
        if !journal.has_leftover() {
            journal.clear().map_err(unwritable)?;
        }
        Ok((journal, notice))
    }

    pub fn has_leftover(&self) -> bool {
        self.leftover.game.is_some()
    }

    /// Empties the journal, once all that it holds is safe elsewhere.
    pub fn clear(&mut self) -> io::Result<()> {
        (self.length, self.held, self.leftover) = (0, None, Salvage::default());
        self.file()?.set_len(0)?;
        self.append("")
    }

    /// Takes note that `game` has taken the place of `old`, and may lack some of its entries, or have another start.
    pub fn go_back(&mut self, old: &Recording, game: &Recording) {
        self.held = self.held.take().map(|held| held.cut_to(game.entries_shared_with(old)));
        if game.start() != old.start() {
            let _ = self.clear();
        }
    }

    /// Adds whatever the journal lacks of `recording`, in one write.
    pub fn record(&mut self, recording: &Recording) -> io::Result<()> {
        self.record_within(JOURNAL.most, recording)
    }

    fn record_within(&mut self, max_bytes: u64, recording: &Recording) -> io::Result<()> {
        if !self.is_in_place() {
            self.reopen(recording)?;
        }
        let mut lines = transcript::lines_after(self.held.as_ref(), recording);
        // Only moves that were taken back can have filled it. Written anew, any game fits.
        if self.length + lines.len() as u64 > max_bytes {
            self.clear()?;
            lines = transcript::lines_after(None, recording);
        }
        self.append(&lines)?;
        self.held = Some(Held::all_of(recording));
        Ok(())
    }

    /// Whether all of `recording` could be recovered from the disk.
    pub fn holds(&self, recording: &Recording) -> bool {
        self.held == Some(Held::all_of(recording)) && self.is_in_place()
    }

    /// Has the journal removed when it is dropped, now that all that it holds is safe elsewhere.
    pub fn release(&mut self) {
        (self.held, self.leftover) = (None, Salvage::default());
    }

    fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or(io::ErrorKind::NotFound.into())
    }

    fn is_in_place(&self) -> bool {
        self.file().is_ok_and(|file| is_at(file, &self.path))
    }

    /// Takes up the journal's name again after the file was deleted, or put back as a copy.
    fn reopen(&mut self, recording: &Recording) -> io::Result<()> {
        let file = open_locked(&self.path)?;
        if !read(&file, &self.path).is_ok_and(|(found, _)| found.game.is_none_or(|game| recording.continues(&game))) {
            return Err(io::Error::other("another file has taken its place"));
        }
        self.file = Some(file);
        self.clear()
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        let text = if self.length == 0 { &(transcript::first_line() + text) } else { text };
        // Writing from the last whole line covers whatever a failed write left behind.
        self.file()?.seek(SeekFrom::Start(self.length))?;
        self.file()?.write_all(text.as_bytes())?;
        self.length += text.len() as u64;
        Ok(())
    }
}

impl Drop for Journal {
    /// A journal with a game in it stays, to be recovered.
    fn drop(&mut self) {
        if self.held.is_none() && !self.has_leftover() && self.is_in_place() {
            // Windows cannot remove it while it is open. Elsewhere it stays locked until it is gone.
            self.file.take_if(|_| cfg!(windows));
            disk::discard(&self.path);
        }
    }
}

/// Opens or makes a journal, and locks it. The error is `WouldBlock` if another process has it.
fn open_locked(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would shut out readers too. There the file is shared for reading alone, in place of a lock.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1 /* FILE_SHARE_READ */);
    let busy = || io::Error::new(io::ErrorKind::WouldBlock, "another sheetsnake has it");
    loop {
        if is_special(path) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = match disk::patiently(|| options.open(path)) {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(disk::SHARING_VIOLATION) => return Err(busy()),
            opened => opened?,
        };
        match if cfg!(windows) { Ok(()) } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => return Err(busy()),
            // Its last holder may have removed it between our opening and our locking.
            Ok(()) if !is_at(&file, path) => {}
            // Some network drives have no locks, and a game there is still worth saving.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
}

/// Opening or reading a pipe or a device might never end.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// The game in the journal beside `workbook`, read without taking the lock.
pub fn read_journal(workbook: &Path) -> Result<Salvage, Error> {
    let path = names::journal(workbook);
    if !path.is_file() {
        return Ok(Salvage::default());
    }
    Ok(read(&File::open(&path).map_err(|error| Error::at(&path, Error::unreadable(error)))?, &path)?.0)
}

/// The game in a journal, and the bytes that gave it. A game in which nothing has happened is not worth recovering.
fn read(file: &File, path: &Path) -> Result<(Salvage, Vec<u8>), Error> {
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    JOURNAL.check("this journal", length).map_err(|error| Error::at(path, error))?;
    let mut bytes = Vec::new();
    file.take(JOURNAL.most).read_to_end(&mut bytes).map_err(|error| Error::at(path, Error::unreadable(error)))?;
    let mut salvage = transcript::parse(&bytes).map_err(|unreadable| match unreadable {
        Unreadable::Newer => Error::at(path, Problem::NewerJournal),
        Unreadable::Foreign => Error::at(path, Problem::NotAJournal),
    })?;
    salvage.game.take_if(|game| game.entries() + salvage.went_back_from == 0);
    Ok((salvage, bytes))
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| (metadata.dev(), metadata.ino()));
    identity(file.metadata()) == identity(path.metadata())
}

/// A journal that is open can be neither deleted nor replaced.
#[cfg(not(unix))]
fn is_at(_: &File, _: &Path) -> bool {
    true
}

#[cfg(test)]
mod tests;
