//! The one error, which is a problem with its file, sheet and cell, and the one notice.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::Problem;
use crate::words::printable;
use crate::workbook::{Area, Place};

/// Why a game could not be started, loaded or saved.
///
/// It displays as one line for a person, naming the file, and the sheet and cell where there is one.
///
/// ```
/// use sheetsnake::ErrorKind;
///
/// assert_eq!(sheetsnake::load("nowhere.xlsx").unwrap_err().kind(), ErrorKind::NotFound);
///
/// let path = std::path::Path::new("tests/boards/stray-value.xlsx");
/// let error = sheetsnake::load(path).unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Invalid, Some(path)));
/// assert_eq!(error.cell().as_deref(), Some("Game!T9"));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    pub(crate) path: Option<PathBuf>,
    pub(crate) place: Option<Place>,
    pub(crate) problem: Box<Problem>,
    /// Guesses that were made on the way, which may explain it.
    pub(crate) notes: Vec<Notice>,
}

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file or template.
    NotFound,
    /// The system could not read or write the file.
    Io,
    /// The file is empty, cut short, locked with a password, or no spreadsheet at all.
    Unreadable,
    /// The file is past one of the limits.
    TooLarge,
    /// The file is from a later version of sheetsnake.
    NewerVersion,
    /// A board, a cell or a file name is not as it must be.
    Invalid,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        use Problem::*;
        match *self.problem {
            Missing | NoTemplate(_) | NoFileOrTemplate | NoGame => ErrorKind::NotFound,
            Unreadable(_) | NotAFile(_) | NoApplication | Kept(..) => ErrorKind::Io,
            Exists | UnsavedGame | Busy | NotRemoved(_) | NoName | Unwritable(_) | SaveFailed(_) => ErrorKind::Io,
            Empty | Foreign(_) | Password | Damaged(_) => ErrorKind::Unreadable,
            TooLarge { .. } => ErrorKind::TooLarge,
            NewerFormat(_) | NewerJournal => ErrorKind::NewerVersion,
            _ => ErrorKind::Invalid,
        }
    }

    /// The file that it is about.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The cell or range that it is about, as a spreadsheet writes it: `Game!C3`, or `C3` in a text file.
    pub fn cell(&self) -> Option<String> {
        self.place.as_ref().map(ToString::to_string)
    }

    pub(crate) fn at(path: &Path, error: impl Into<Self>) -> Self {
        Self { path: Some(path.to_owned()), ..error.into() }
    }

    pub(crate) fn on_sheet(sheet: &str, cells: impl Into<Area>, problem: impl Into<Problem>) -> Self {
        Self { place: Some(Place::new(sheet, cells)), ..problem.into().into() }
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Problem::Damaged(cause.to_string()).into()
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Problem::Missing.into(),
            _ => Problem::Unreadable(error.to_string()).into(),
        }
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> Self {
        let link = path.read_link().map(|to| format!("it is a link to {}: ", to.display())).unwrap_or_default();
        Self::at(path, Problem::Unwritable(format!("{link}{error}")))
    }

    /// Adds things that may explain it.
    pub(crate) fn given(self, doubts: &[Notice]) -> Self {
        Self { notes: [&self.notes, doubts].concat(), ..self }
    }

    /// Whether the file is from a later version, so that nothing may be made of any part of it.
    pub(crate) fn is_newer(&self) -> bool {
        self.kind() == ErrorKind::NewerVersion
    }

    pub(crate) fn is_about_a_book(&self) -> bool {
        matches!(*self.problem, Problem::Book(_))
    }

    /// Adds to the error of a failed save a sentence that says where the game is now.
    pub(crate) fn kept(self, whereabouts: impl Display) -> Self {
        Self { problem: Box::new(Problem::Kept(self.problem, whereabouts.to_string())), ..self }
    }

    /// The message, with the flags that would help.
    pub(crate) fn advised(&self) -> String {
        self.message(self.problem.advice(), Notice::advised)
    }

    fn message(&self, advice: &str, note: fn(&Notice) -> String) -> String {
        let file = self.path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default();
        let place = self.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let notes: String = self.notes.iter().map(|it| format!(". Note: {}", note(it))).collect();
        printable(&format!("{file}{place}{}{advice}{notes}", self.problem))
    }
}

#[doc(hidden)]
impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { path: None, place: None, problem: Box::new(problem), notes: Vec::new() }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message("", Notice::to_string))
    }
}

impl std::error::Error for Error {}

/// What a person should know about a load or a save that did not fail.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    text: String,
    /// Words that follow the text and name a flag, or nothing.
    advice: String,
    /// Whether the reader guessed or passed over something in finding the board, which may explain an error there.
    pub is_doubt: bool,
}

impl Notice {
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), advice: String::new(), is_doubt: false }
    }

    pub fn doubt(text: impl Display) -> Self {
        Self { is_doubt: true, ..Self::new(text) }
    }

    pub fn warning(text: impl Display) -> Self {
        Self::new(format!("warning: {text}"))
    }

    pub fn with_flag(self, advice: impl Display) -> Self {
        Self { advice: format!("; {advice}"), ..self }
    }

    /// Names the file, for a command that reads several.
    pub fn in_file(self, path: &Path) -> Self {
        Self { text: format!("{}: {}", path.display(), self.text), ..self }
    }

    /// The text, with the flag that would help.
    pub fn advised(&self) -> String {
        format!("{self}{}", self.advice)
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}
