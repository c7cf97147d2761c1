//! Putting a whole file in place without destroying anything.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::overwrite::{self, Obstacle, Occupant};
use super::seal::{Stamp, is_sealed};
use super::{Cause, Error, Journal, Notice, disk, names};
use crate::recording::{Film, Recording};
use crate::workbook::write;

/// A file name, and what may be replaced there. Saving needs no more, so it can run on another thread.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    /// The file as it was claimed or last saved. Anything else there is someone's work.
    replaceable: Option<Stamp>,
    /// The first name in its series, so that `game-2.xlsx` is followed by `game-3.xlsx`.
    first: PathBuf,
}

/// A file that has been put in place.
pub struct Placed {
    pub target: Target,
    /// If it had to go under another name: the lock on that name, and why.
    pub moved: Option<(Journal, Obstacle)>,
    /// A notice, if the film strip lacks frames.
    pub film: Option<Notice>,
}

impl Target {
    pub fn new(path: &Path, replaceable: Option<Stamp>) -> Self {
        Self { path: path.to_owned(), replaceable, first: names::real(path) }
    }

    /// For a file that is just as sheetsnake left it.
    pub fn if_sealed(path: &Path) -> Option<Self> {
        let stamp = Stamp::of_path(path).ok()?;
        is_sealed(path).then(|| Self::new(path, stamp))
    }

    /// The first unused name in the series of `path`, with its lock.
    pub fn fresh(path: &Path) -> Result<(Self, Journal), Error> {
        let is_unused = |path: &Path| path.symlink_metadata().is_err();
        for path in names::series(path).filter(|path| is_unused(path) && is_unused(&names::journal(path))) {
            match Journal::acquire(&path) {
                Ok((journal, _)) if is_unused(&path) && !journal.has_leftover() => {
                    return Ok((Self::new(&path, None), journal));
                }
                Err(error) if matches!(*error.cause, Cause::Unwritable(_)) => return Err(error),
                _ => {}
            }
        }
        Err(Error::at(path, Cause::NoName))
    }

    /// Gives up the right to replace the file that is there.
    pub fn forbid_overwrite(&mut self) {
        self.replaceable = None;
    }

    /// Why the file that is there now must not be replaced.
    pub fn obstacle(&self) -> Option<Obstacle> {
        Occupant::of(&self.path)
            .map_or(Some(Obstacle::Unreadable), |found| overwrite::obstacle(self.replaceable, found))
    }

    /// Whether the file has been changed or removed since it was claimed or last saved.
    pub fn has_changed(&self) -> bool {
        Stamp::of_path(&self.path).is_ok_and(|found| found != self.replaceable)
    }

    /// Where there is no room for the film strip, which is most of a workbook, the game is saved without it.
    pub fn save(&self, recording: &Recording) -> Result<Placed, Error> {
        let mut film = None;
        let whole =
            self.draft(|file| write::recording(recording, file).map(|thinned| film = thinned.map(Notice::from)));
        let draft = match whole {
            Err(error) if disk::is_full(&error) && recording.preferences.film != Film::None => {
                film = Some(Notice::NoRoomForFilm);
                self.draft(|file| write::without_film(recording, file))
            }
            draft => draft,
        };
        Ok(Placed { film, ..self.place(&draft.map_err(|error| self.failed(&error))?)? })
    }

    /// Writes beside the target, flushes, and only then renames, so the file on disk is always whole.
    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Placed, Error> {
        self.place(&self.draft(fill).map_err(|error| self.failed(&error))?)
    }

    fn failed(&self, error: &io::Error) -> Error {
        Error::at(&self.path, Cause::SaveFailed(error.to_string()))
    }

    fn draft(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Draft> {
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

    /// Gives the draft this name, or else the next unused one.
    fn place(&self, draft: &Draft) -> Result<Placed, Error> {
        let target = |path: &Path| Self { first: self.first.clone(), ..Self::new(path, draft.stamp) };
        let placed = |path: &Path, moved| Placed { target: target(path), moved, film: None };
        // Whoever held the file may have changed it, so each try looks again.
        let attempt = || self.obstacle().map_or_else(|| self.rename(draft).map(|()| None), |found| Ok(Some(found)));
        let Some(obstacle) =
            disk::patiently(attempt).unwrap_or_else(|error| Some(Obstacle::Refused(error.to_string())))
        else {
            return Ok(placed(&self.path, None));
        };
        let (other, journal) = Self::fresh(&self.first)?;
        disk::patiently(|| other.rename(draft)).map_err(|error| self.failed(&error))?;
        Ok(placed(&other.path, Some((journal, obstacle))))
    }

    fn rename(&self, draft: &Draft) -> io::Result<()> {
        let (from, to) = (&draft.path, names::real(&self.path));
        if self.replaceable.is_some() { fs::rename(from, &to) } else { disk::rename_to_unused(from, &to) }?;
        // The rename must reach the disk before the journal goes. Windows cannot open a folder, and need not.
        let _ = File::open(names::folder(&to)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// A file beside the target. It is removed unless it has been renamed.
struct Draft {
    path: PathBuf,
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
        let mut target = Target::new(&path, None);
        for (held, text) in [(names::draft(&path), "first"), (path.clone(), "second"), (names::draft(&path), "third")] {
            target = target.write(|file| file.write_all(text.as_bytes()).and_then(|()| hold(&held))).unwrap().target;
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert!(target.write(|_| hold(&names::draft(&path)).and(Err(io::ErrorKind::Other.into()))).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
