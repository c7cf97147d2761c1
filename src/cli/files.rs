//! The files that a command is given, when it takes several.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Notice, Problem};
use crate::results::{self, Candidate};
use crate::store::names;
use crate::words::counted;

#[derive(clap::Args)]
pub struct Folders {
    /// Look in the folders inside a folder too
    #[arg(short, long)]
    recursive: bool,
}

/// Without the files that a spreadsheet keeps beside a workbook that is open, unless there is nothing else.
pub fn without_litter(paths: &[PathBuf]) -> Vec<PathBuf> {
    let kept: Vec<PathBuf> = paths.iter().filter(|path| !names::is_litter(path)).cloned().collect();
    if kept.is_empty() { paths.to_vec() } else { kept }
}

/// An empty path is the current folder.
pub fn is_folder(path: &Path) -> bool {
    path.as_os_str().is_empty() || path.is_dir()
}

impl Folders {
    /// Reads each file once. In a folder that is each spreadsheet, or where they `are_hand_ins`, each file of any kind.
    ///
    /// What cannot be read is named, and is an error only if `paths` has no folder and nothing that can.
    pub fn read_all<T>(
        &self,
        paths: &[PathBuf],
        are_hand_ins: bool,
        read: impl Fn(&Candidate) -> Result<T, Error>,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<T>, Error> {
        let mut found = Vec::new();
        let mut skipped = Vec::new();
        let mut passed_over = Vec::new();
        let mut seen = HashSet::new();
        let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into());
        let mut waiting: Vec<PathBuf> = without_litter(paths).into_iter().rev().collect();
        while let Some(path) = waiting.pop() {
            let is_folder = is_folder(&path);
            // A link may lead back to a folder that has been read.
            if is_folder && !seen.insert(real(&path)) {
                continue;
            }
            if self.recursive { &mut waiting } else { &mut passed_over }
                .extend(results::subfolders(&path).into_iter().rev());
            let files = match (is_folder, are_hand_ins) {
                (true, true) => results::candidates_where(&path, |_| true),
                (true, false) => results::candidates(&path),
                (false, _) => Ok(vec![Candidate::at(&path)]),
            };
            let is_news = |error: &Error| are_hand_ins || !is_folder || *error.problem != Problem::NotAGame;
            for file in files.inspect_err(|error| skipped.push(error.clone())).unwrap_or_default() {
                match seen.insert(real(&file.path)).then(|| read(&file)) {
                    Some(Ok(item)) => found.push(item),
                    Some(Err(error)) if is_news(&error) => skipped.push(error),
                    _ => {}
                }
            }
        }
        let is_fruitless = found.is_empty() && !paths.iter().any(|path| is_folder(path));
        let failure = is_fruitless.then(|| skipped.pop()).flatten();
        notices.extend(skipped.into_iter().map(|error| Notice::new(format!("skipped {error}"))));
        passed_over.retain(|folder| !seen.contains(&real(folder)));
        notices.extend((!passed_over.is_empty()).then(|| {
            Notice::new(format!("passed over {}", counted(passed_over.len(), "folder")))
                .with_flag("--recursive looks in folders too")
        }));
        failure.map_or(Ok(found), Err)
    }
}
