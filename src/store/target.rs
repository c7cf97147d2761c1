//! Putting a whole file in place without destroying anything.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::seal::{Stamp, is_sealed};
use super::{disk, names};
use crate::diagnostic::Obstacle;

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

    /// Opens a file as a virus scanner does, so that it can be neither renamed nor removed, and lets go soon.
    fn hold(path: &Path) -> io::Result<()> {
        let file = OpenOptions::new().read(true).share_mode(disk::SHARE_ALL_BUT_DELETING).open(path)?;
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
