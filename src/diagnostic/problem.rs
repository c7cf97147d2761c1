//! Everything that can go wrong, each in its own words.

use crate::book::BuiltIn;
use crate::game::{Change, Conflict, Direction, Named, SetupError, Size, SizeError, Status};
use crate::recording::MAX_FRAMES;
use crate::workbook::templates::Template;
use crate::workbook::{Address, Addresses, Area, FORMAT, Label, Sheet, Value};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Problem {
    // The file as a whole.
    #[error("no such file")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("this is {0}")]
    NotAFile(&'static str),
    #[error("the file is empty")]
    Empty,
    #[error("{0}: sheetsnake reads xlsx, xlsm, xls, xlsb, ods, and text that is saved as UTF-8")]
    Foreign(&'static str),
    #[error("the file is password-protected; save a copy without the password")]
    Password,
    #[error("the file is damaged or cut short ({0})")]
    Damaged(String),
    #[error("{what} is too large: the limit is {limit}")]
    TooLarge { what: String, limit: String },
    #[error("format {0} was made by a newer version of sheetsnake; this one reads format {FORMAT}")]
    NewerFormat(f64),
    #[error("this journal was made by a newer version of sheetsnake")]
    NewerJournal,
    #[error("this is not a sheetsnake journal; move it away")]
    NotAJournal,
    #[error("the game that is sealed in the file is not the one on its sheets")]
    FalseTranscript,

    // Finding the board.
    #[error("there is no sheet {asked}, only {}", if sheets == &[""] { "text".into() } else { sheets.join(", ") })]
    NoSuchSheet { asked: String, sheets: Vec<String> },
    #[error(
        "no board found{}: draw one in B2:AE21 with 1 for snake and 2 for food",
        .0.as_ref().map(|sheet| format!(" on the sheet {sheet}")).unwrap_or_default()
    )]
    NoBoard(Option<String>),

    #[error("the search for a board stopped at the limit of {0}; a board must come before that")]
    SearchCutShort(&'static str),
    #[error("this is the sheet {0} of a saved game; open the workbook itself, or export its sheet {game}", game = Sheet::Game)]
    Exported(Sheet),
    #[error("this looks like a line of a picture; type one character to a cell, or save the rows as a text file")]
    PictureInCell,
    #[error("the file holds more than one level; give each a file of its own")]
    SeveralLevels,

    // The board and its side cells.
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("found {found} on the board {board}, where a cell holds 1 (snake), 2 (food), 3 (wall) or nothing")]
    Stray { found: Value, board: Area },
    #[error("Goal is all, but the board has no food that the snake can get to; type 2 in an open cell")]
    NothingToEat,
    #[error("the board has no snake; type 1 in at least one cell")]
    NoSnake,
    #[error(
        "the snake is in pieces: this one does not touch the one at {main}; {}join them or erase one",
        if *wrap_would_join { "set Wrap to yes, " } else { "" }
    )]
    Pieces { main: Address, wrap_would_join: bool },
    #[error("the snake branches, with ends at {0}; it must be one line")]
    Branches(Addresses),
    #[error("found no single line through all of this snake's cells; redraw it, or show its order with U, D, L and R")]
    NoLine,
    #[error("on the board {0}, the chosen head is not at one end of the snake")]
    HeadNotAnEnd(Area),
    #[error("{label} holds {found}; it must be {expected}")]
    BadValue { label: Label, found: Value, expected: String },
    #[error("{label} holds {found}, which may mean {} or {}; type it without the point", readings[0], readings[1])]
    Ambiguous { label: Label, found: Value, readings: [f64; 2] },
    #[error("{label} is {found} here but {other} in {at}; keep one")]
    Twice { label: Label, found: Value, other: Value, at: Address },

    // The recording.
    #[error("no recording: there is a board, but no {} and {} sheets", Sheet::Start, Sheet::Log)]
    NoRecording,
    #[error("this is not a saved game")]
    NotAGame,
    #[error("{0} is missing")]
    Lacks(String),
    #[error("frame {0} is there twice")]
    RepeatedFrame(usize),
    #[error("this move cannot be made: the game has ended ({0})")]
    MoveAfterEnd(Status),
    #[error("the move {} is not fatal", .0.letter())]
    NotFatal(Direction),
    #[error("{label} holds {found} where the rules give {wanted}")]
    Mismatch { label: Label, found: Value, wanted: Value },
    #[error("the log stops at frame {logged}, but the board is at frame {shown}")]
    LogCutShort { logged: usize, shown: usize },

    // Books.
    #[error("this is a book, with levels from 1 to {0}")]
    Book(usize),
    #[error("this is not a book")]
    NotABook,
    #[error("the sheet {0} was deleted or renamed")]
    MissingFromBook(String),

    // Moves typed in the workbook.
    #[error("found {0} in place of moves: type U, D, L and R, as in RRU, or with a count, as in R5")]
    NotAMove(Value),
    #[error("the snake cannot turn back: {0} would take it into its own neck")]
    TurnsBack(&'static str),
    #[error("found {0} in place of a move: a lesson's formula gives U, D, L or R")]
    NotALetter(Value),

    // What a person changed.
    #[error("the board was resized from {logged} to {found}")]
    Resized { found: Size, logged: Size },
    #[error("{}", .0.in_sentences())]
    Edited(Box<Change>),
    #[error(transparent)]
    Conflict(#[from] Conflict),
    #[error("{0}, and moves were typed on Play as well; only one of the two can be played")]
    EditedAndPlayed(Box<Problem>),
    #[error("the moves on Play do not follow from where the game is now")]
    PlayedElsewhere,
    #[error("this game is at its limit of {0} edits or {MAX_FRAMES} frames")]
    NoMoreEdits(usize),

    // The settings.
    #[error("the text is not UTF-8, so some of it cannot be read; save it as UTF-8")]
    NotUtf8,
    #[error("line {line}: {what}")]
    BadSetting { line: usize, what: String },

    // What was asked for.
    /// A mistake on the command line that its parser cannot see.
    #[error("{0}")]
    Usage(String),
    #[error("there is no template {0}, only {names}", names = Template::names())]
    NoTemplate(String),
    #[error(
        "no such file, template or book; the templates are {}, and the books {}",
        Template::names(),
        BuiltIn::names().join(", ")
    )]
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
    /// Why a save failed, and a sentence that says where the game is now.
    #[error("{0}. {1}")]
    Kept(Box<Problem>, String),
}

/// Why a file must be left alone.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Obstacle {
    /// It is not the file that may be replaced, so it holds someone's work.
    #[error("was changed by another program")]
    Foreign,
    #[error("is read-only")]
    ReadOnly,
    #[error("is open in a spreadsheet")]
    Open,
    #[error("is locked or unreadable")]
    Unreadable,
    /// The system refused, as it does when Excel has the file open on Windows.
    #[error("could not be replaced ({0})")]
    Refused(String),
}

impl Problem {
    /// Words that follow the message and name the flag that would help, or nothing.
    pub(super) fn advice(&self) -> &'static str {
        match self {
            Self::NoGame => "; name a file, or run sheetsnake to play one",
            Self::GameOver { .. } => "; --frame N plays on from an earlier one",
            Self::Exists | Self::UnsavedGame => ", or use --force",
            Self::Book(_) => "; choose one with --sheet N, or use sheetsnake book",
            Self::Edited(_) => "; export writes a copy whose log has the edit",
            Self::NoBoard(_) => ", or give --sheet and --range",
            Self::EditedAndPlayed(_) => ": choose with --sheet Game or --sheet Play",
            Self::HeadNotAnEnd(_) => "; --head must name a cell at one end",
            _ => "",
        }
    }
}
