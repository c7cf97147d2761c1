//! The files in a folder that may hold games, known without opening any.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::diagnostic::Error;
use crate::store::names;

const EXTENSIONS: [&str; 5] = [names::EXTENSION, "xlsm", "xls", "xlsb", "ods"];
/// These can hold a board, but never a game.
const DELIMITED: [&str; 2] = ["csv", "tsv"];

#[derive(Debug, Clone)]
pub struct Candidate {
    pub path: PathBuf,
    /// The later of the file's time and its journal's.
    pub modified: SystemTime,
    /// Opening it would download it, which only a person's own command may do.
    pub is_cloud_only: bool,
}

impl Candidate {
    pub fn at(path: &Path) -> Self {
        let [file, journal] = [path, &names::journal(path)].map(|path| path.metadata().ok());
        let times = [&file, &journal].into_iter().flatten().filter_map(|metadata| metadata.modified().ok());
        let modified = times.max().unwrap_or(SystemTime::UNIX_EPOCH);
        Self { path: path.into(), modified, is_cloud_only: file.is_some_and(|file| is_placeholder(&file)) }
    }

    /// The [candidates] in a folder, and with them the files that could only be boards.
    pub fn with_boards(folder: &Path) -> Result<Vec<Self>, Error> {
        candidates_where(folder, |path| has_any(path, &EXTENSIONS) || has_any(path, &DELIMITED))
    }

    pub fn may_be_game(&self) -> bool {
        has_any(&self.path, &EXTENSIONS)
    }
}

/// Spreadsheets, and those that exist only as a journal, newest first. An empty `folder` is the current one.
pub fn candidates(folder: &Path) -> Result<Vec<Candidate>, Error> {
    candidates_where(folder, |path| has_any(path, &EXTENSIONS))
}

fn has_any(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| names::has_extension(path, extension))
}

/// The folders inside `folder`, but for hidden ones.
pub fn subfolders(folder: &Path) -> BTreeSet<PathBuf> {
    let names = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let visible = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    visible.map(|name| folder.join(name)).filter(|path| path.is_dir()).collect()
}

/// The wanted files of any kind, but for the system's own.
pub fn candidates_where(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<Candidate>, Error> {
    let entries =
        Path::new(".").join(folder).read_dir().map_err(|error| Error::at(folder, Error::unreadable(error)))?;
    let mut paths = BTreeSet::new();
    for name in entries.flatten().map(|entry| entry.file_name()) {
        let text = name.to_string_lossy();
        let workbook = text.strip_suffix(names::JOURNAL_SUFFIX);
        let path = workbook.map_or_else(|| folder.join(&name), |workbook| folder.join(workbook));
        if is_wanted(&path) && !names::is_litter(&path) && !path.is_dir() {
            paths.insert(path);
        }
    }
    let mut found: Vec<Candidate> = paths.iter().rev().map(|path| Candidate::at(path)).collect();
    found.sort_by_key(|candidate| Reverse(candidate.modified));
    Ok(found)
}

/// A file that has a length and yet takes no room. Smaller ones than this can fit in a file system's own records.
#[cfg(unix)]
fn is_placeholder(file: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.blocks() == 0 && file.len() > 4096
}

#[cfg(windows)]
fn is_placeholder(file: &Metadata) -> bool {
    use std::os::windows::fs::MetadataExt;
    const OFFLINE: u32 = 0x1000;
    const RECALL_ON_OPEN: u32 = 0x4_0000;
    const RECALL_ON_DATA_ACCESS: u32 = 0x40_0000;
    file.file_attributes() & (OFFLINE | RECALL_ON_OPEN | RECALL_ON_DATA_ACCESS) != 0
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_nothing_on_the_disk_is_cloud_only() {
        let folder = tempfile::tempdir().unwrap();
        let [away, here] = ["away.xlsx", "here.xlsx"].map(|name| folder.path().join(name));
        std::fs::File::create(&away).unwrap().set_len(50_000).unwrap();
        std::fs::write(&here, [1; 50_000]).unwrap();
        std::fs::File::open(&here).unwrap().sync_all().unwrap();
        assert_eq!([away, here].map(|path| Candidate::at(&path).is_cloud_only), [true, false]);
    }
}
