//! Putting a whole file in place without destroying anything that another program has saved there.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{disk, names};
use crate::diagnostic::Obstacle;
use crate::workbook::limits::FILE;
use crate::workbook::seal::{Sealed, checksum_of_sheets};

/// The checksum of a workbook's sheets, or of all of any other file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of_path(path: &Path) -> io::Result<Option<Self>> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(kind) if !kind.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => disk::patiently(|| Self::of(&mut File::open(path)?)).map(Some),
        }
    }

    pub fn of(file: &mut File) -> io::Result<Self> {
        checksum_of_sheets(&*file).map_or_else(|| Self::of_bytes(file, u64::MAX), |checksum| Ok(Self(checksum)))
    }

    /// Of the first `bytes` bytes, or of as many as a file that can be loaded has.
    fn of_bytes(file: &mut File, bytes: u64) -> io::Result<Self> {
        file.rewind()?;
        let (mut file, mut buffer) = (file.take(bytes.min(FILE.most)), vec![0; 1 << 16]);
        let mut checksum = crc32fast::Hasher::new();
        while let count @ 1.. = file.read(&mut buffer)? {
            checksum.update(&buffer[..count]);
        }
        Ok(Self(checksum.finalize()))
    }
}

pub fn is_sealed(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| Sealed::open(&file).is_some() || has_format_1_seal(file).unwrap_or(false))
}

/// A book is sealed too, but has no transcript.
pub fn is_sealed_game(path: &Path) -> bool {
    File::open(path).ok().and_then(Sealed::open).is_some_and(|sealed| sealed.has_transcript())
}

/// Format 1's seal ends the file: the length of the zip's comment, and in that a checksum of all that comes before.
fn has_format_1_seal(mut file: File) -> io::Result<bool> {
    const PREFIX: &str = "\x13\0sheetsnake ";
    const HEX_DIGITS: usize = 8;
    let body = file.seek(SeekFrom::End(-((PREFIX.len() + HEX_DIGITS) as i64)))?;
    let found = io::read_to_string(&file)?;
    Ok(found.starts_with(PREFIX) && found == format!("{PREFIX}{:08x}", Stamp::of_bytes(&mut file, body)?.0))
}

/// A file name, and what may be replaced there.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    /// The file as it was claimed or last saved. Anything else there is someone's work.
    replaceable: Option<Stamp>,
}

impl Target {
    pub fn new(path: &Path, replaceable: Option<Stamp>) -> Self {
        Self { path: path.to_owned(), replaceable }
    }

    /// For a file that is just as sheetsnake left it.
    pub fn if_sealed(path: &Path) -> Option<Self> {
        let stamp = Stamp::of_path(path).ok()?;
        is_sealed(path).then(|| Self::new(path, stamp))
    }

    /// Gives up the right to replace the file that is there.
    pub fn forbid_overwrite(&mut self) {
        self.replaceable = None;
    }

    /// Why the file that is there now must not be replaced.
    pub fn obstacle(&self) -> Option<Obstacle> {
        match Stamp::of_path(&self.path) {
            Err(_) => Some(Obstacle::Unreadable),
            Ok(None) => None,
            Ok(found) if found != self.replaceable => Some(Obstacle::Foreign),
            _ if self.path.metadata().is_ok_and(|file| file.permissions().readonly()) => Some(Obstacle::ReadOnly),
            _ => names::is_open(&self.path).then_some(Obstacle::Open),
        }
    }

    /// Whether the file has been changed or removed since it was claimed or last saved.
    pub fn has_changed(&self) -> bool {
        Stamp::of_path(&self.path).is_ok_and(|found| found != self.replaceable)
    }

    /// A file is written beside the target, flushed, and only then renamed, so the one on disk is always whole.
    pub(super) fn draft(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Draft> {
        let mut draft = Draft { path: names::draft(&self.path), stamp: None };
        disk::discard(&draft.path);
        let mut file =
            disk::patiently(|| OpenOptions::new().read(true).write(true).create_new(true).open(&draft.path))?;
        if let Some(old) = self.path.metadata().ok().filter(|old| old.is_file() && !old.permissions().readonly()) {
            // A file system with no permissions refuses this, and has none to lose.
            let _ = file.set_permissions(old.permissions());
        }
        fill(&mut file)?;
        disk::flush(&file)?;
        draft.stamp = Some(Stamp::of(&mut file)?);
        Ok(draft)
    }

    pub(super) fn rename(&mut self, draft: &Draft) -> io::Result<()> {
        let (from, to) = (&draft.path, names::real(&self.path));
        if self.replaceable.is_some() { fs::rename(from, &to) } else { disk::rename_to_unused(from, &to) }?;
        // The rename must reach the disk before the journal goes. Windows cannot open a folder, and need not.
        let _ = File::open(names::folder(&to)).and_then(|folder| folder.sync_all());
        self.replaceable = draft.stamp;
        Ok(())
    }
}

/// A file beside the target. It is removed unless it has been renamed.
pub(super) struct Draft {
    pub path: PathBuf,
    /// Known once the file is whole.
    stamp: Option<Stamp>,
}

impl Drop for Draft {
    fn drop(&mut self) {
        disk::discard(&self.path);
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::io::Write;
    use std::os::windows::fs::OpenOptionsExt;
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::store::ClaimedFile;

    const SHARE_ALL_BUT_DELETING: u32 = 3;

    /// Opens a file as a virus scanner does, so that it can be neither renamed nor removed, and lets go soon.
    fn hold(path: &Path) -> io::Result<()> {
        let file = OpenOptions::new().read(true).share_mode(SHARE_ALL_BUT_DELETING).open(path)?;
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            drop(file);
        });
        Ok(())
    }

    #[test]
    fn a_brief_hold_on_the_file_or_its_draft_is_waited_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.xlsx");
        let mut claimed = ClaimedFile::fresh(&path).unwrap();
        for (held, text) in [(names::draft(&path), "first"), (path.clone(), "second"), (names::draft(&path), "third")] {
            claimed.write(|file| file.write_all(text.as_bytes()).and_then(|()| hold(&held))).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert!(claimed.write(|_| hold(&names::draft(&path)).and(Err(io::ErrorKind::Other.into()))).is_err());
        drop(claimed);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
