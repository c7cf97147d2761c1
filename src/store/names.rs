//! What files are called.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub const EXTENSION: &str = "xlsx";
pub const JOURNAL_SUFFIX: &str = ".journal";
/// The numbers that follow the first name in a series. A larger one in a name is more likely a year or a date.
const NUMBERS: Range<usize> = 2..1_900;

/// Links that lead further than this go round in a circle.
const MAX_LINKS: usize = 64;

/// `snake-YYYYMMDD-HHMMSS.xlsx`.
pub fn dated() -> PathBuf {
    format!("snake-{}.{EXTENSION}", jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S")).into()
}

/// The names to try for the next file: `game.xlsx`, then `game-2.xlsx`, `game-3.xlsx` and so on.
///
/// `game-2.xlsx` is followed by `game-3.xlsx` too, while there is a `game.xlsx`.
pub fn series(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let (first, number) = unnumbered(path).filter(|(first, _)| first.exists()).unwrap_or((path.to_owned(), 1));
    [path.to_owned()].into_iter().chain((number + 1..NUMBERS.end).map(move |number| numbered(&first, number)))
}

/// The files that a game may have moved to from this one.
pub fn later(path: &Path) -> Vec<PathBuf> {
    series(&real(path)).skip(1).take_while(|later| later.exists()).collect()
}

pub fn numbered(first: &Path, number: usize) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(first.extension().unwrap_or(EXTENSION.as_ref()));
    first.with_file_name(name)
}

/// `game.xlsx` and 2 for `game-2.xlsx`.
pub fn unnumbered(path: &Path) -> Option<(PathBuf, usize)> {
    let (first, number) = path.file_stem()?.to_str()?.rsplit_once('-')?;
    let number = number.parse().ok().filter(|number| NUMBERS.contains(number))?;
    Some((path.with_file_name(format!("{first}.{}", path.extension()?.to_str()?)), number))
}

/// Whether `path` is called as `first` is, or as a later file of its series, in any folder and format.
pub fn is_in_series(path: &Path, first: &Path) -> bool {
    stem(path) == stem(first) || unnumbered(path).is_some_and(|(own, _)| stem(&own) == stem(first))
}

/// A file's name without its extension, and in lower case, since Windows and macOS ignore letter case.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Spreadsheets and systems leave small files of their own in a folder, under names that a wildcard finds.
pub fn is_litter(path: &Path) -> bool {
    let name = key(path).to_lowercase();
    ["~$", "._", ".~", ".ds_store", "thumbs.db", "desktop.ini"].iter().any(|start| name.starts_with(start))
}

/// What a game knows a file by. The folder may be moved.
pub fn key(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a link leads to, whether or not it exists yet, so that saving writes the file and keeps the link.
pub fn real(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

pub fn journal(workbook: &Path) -> PathBuf {
    beside(workbook, "", JOURNAL_SUFFIX)
}

/// Where a file is written before it is renamed. The lock makes a fixed name safe, and a fixed name means that
/// what a killed process left is cleared by the next.
pub fn draft(workbook: &Path) -> PathBuf {
    beside(workbook, ".", ".tmp")
}

/// Whether Excel or LibreOffice says, by a file beside it, that it has a workbook open.
pub fn is_open(workbook: &Path) -> bool {
    [beside(workbook, "~$", ""), beside(workbook, ".~lock.", "#")].iter().any(|owner| owner.exists())
}

fn beside(path: &Path, prefix: &str, suffix: &str) -> PathBuf {
    let path = real(path);
    let mut name = OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    path.with_file_name(name)
}
