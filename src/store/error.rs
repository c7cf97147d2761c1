//! The one error that the library gives.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::Obstacle;
use crate::game::{Named, Status};
use crate::recording::MAX_FRAMES;
use crate::words::printable;
use crate::workbook::templates::Template;
use crate::workbook::{Fault, Problem};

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
#[derive(Debug, Clone)]
pub struct Error {
    pub(crate) path: Option<PathBuf>,
    pub(crate) cause: Box<Cause>,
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

#[derive(Debug, Clone, thiserror::Error)]
pub enum Cause {
    // Loading.
    #[error("{0}")]
    Fault(Fault),
    #[error("there is no template {0}, only {names}", names = Template::names())]
    NoTemplate(String),
    #[error("no such file or template; the templates are {}", Template::names())]
    NoFileOrTemplate,
    #[error("there is no saved game in this folder")]
    NoGame,
    #[error("there is no frame {asked}; the last is {last}")]
    NoFrame { asked: usize, last: usize },
    #[error("the game is over at frame {frame} ({})", if *frame < MAX_FRAMES { status.name() } else { "the limit" })]
    GameOver { frame: usize, status: Status },
    #[error("found no application to open it with")]
    NoApplication,

    // Saving.
    #[error("a workbook's name ends in .xlsx")]
    WrongExtension,
    #[error("the file exists; choose another name")]
    Exists,
    #[error("an unsaved game is waiting under this name; resume it")]
    UnsavedGame,
    #[error("another sheetsnake is playing this game; quit that one first")]
    Busy,
    #[error("it {0}, so it is not removed")]
    NotRemoved(Obstacle),
    #[error("no unused name like this one is left")]
    NoName,
    #[error("cannot save here: {0}")]
    Unwritable(String),
    #[error("could not save: {0}")]
    SaveFailed(String),
    #[error("{0}. The game is safe in its journal: resume this file once it can be written")]
    KeptInJournal(Box<Cause>),
    #[error("{cause}. The game went to {} instead", spare.display())]
    KeptElsewhere { cause: Box<Cause>, spare: PathBuf },
    #[error("{0}. Resume this file for the moves that reached its journal")]
    KeptInPart(Box<Cause>),
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match &*self.cause {
            Cause::Fault(fault) => match *fault.problem {
                Problem::Missing => ErrorKind::NotFound,
                Problem::Unreadable(_) | Problem::Folder | Problem::NotAFile => ErrorKind::Io,
                Problem::Empty | Problem::Foreign(_) | Problem::Password | Problem::Damaged(_) => ErrorKind::Unreadable,
                Problem::TooLarge { .. } => ErrorKind::TooLarge,
                _ if fault.is_newer() => ErrorKind::NewerVersion,
                _ => ErrorKind::Invalid,
            },
            Cause::NoTemplate(_) | Cause::NoFileOrTemplate | Cause::NoGame => ErrorKind::NotFound,
            Cause::NoFrame { .. } | Cause::GameOver { .. } | Cause::WrongExtension => ErrorKind::Invalid,
            _ => ErrorKind::Io,
        }
    }

    /// The file that it is about.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The cell or range that it is about, as a spreadsheet writes it: `Game!C3`, or `C3` in a text file.
    pub fn cell(&self) -> Option<String> {
        self.fault()?.place.as_ref().map(ToString::to_string)
    }

    pub(crate) fn new(cause: impl Into<Cause>) -> Self {
        Self { path: None, cause: Box::new(cause.into()) }
    }

    pub(crate) fn at(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new(cause) }
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> Self {
        let link = path.read_link().map(|to| format!("it is a link to {}: ", to.display())).unwrap_or_default();
        Self::at(path, Cause::Unwritable(format!("{link}{error}")))
    }

    pub(crate) fn is_about_a_book(&self) -> bool {
        self.fault().is_some_and(|fault| matches!(*fault.problem, Problem::Book(_)))
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Cause::Fault(fault) = &*self.cause { Some(fault) } else { None }
    }
}

impl<F: Into<Fault>> From<F> for Cause {
    fn from(fault: F) -> Self {
        Self::Fault(fault.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default();
        f.write_str(&printable(&format!("{file}{}", self.cause)))
    }
}

impl std::error::Error for Error {}
