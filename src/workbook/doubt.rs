//! What the reader had to guess or pass over in finding a board. It may explain a fault.

use super::value::Value;
use super::{Address, Area, Place};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("took {0} as the board")]
    GuessedArea(Area),
    #[error("took {0}, inside the rulers, as the board")]
    RuledArea(Area),
    #[error("took {named}, which is named Board, though the rulers mark {ruled}")]
    NamedArea { named: Area, ruled: Area },
    #[error("took the sheet {taken}, though {other} has a board too")]
    RivalSheet { taken: String, other: String },
    #[error("took the hidden sheet {0}, since no other has a board")]
    HiddenSheet(String),
    #[error("the search for a board stopped at the limit of {0}, so whatever lies beyond was left out")]
    SearchCutShort(&'static str),
    #[error("the sheet {sheet} was not searched for a board: {why}")]
    Unsearched { sheet: String, why: String },
    #[error("this is the sheet Replay of a saved game, which lacks the seed and the rules; its sheet Game has them")]
    ExportedReplay,
    #[error("{place}: {found} is outside the board {board} and was left out{}", with_more(*more))]
    LeftOut { place: Place, found: Value, board: Area, more: usize },
    #[error(
        "{place}: {found} was left out{}; a side cell is a known label, given once, with its value in the cell to its right",
        with_more(*more)
    )]
    UnusedSetting { place: Place, found: Value, more: usize },
    #[error("{0}: the rows are uneven here, so a cell may be missing or extra; a missing one was taken as empty")]
    Uneven(Address),
    #[error("the board has no snake, so one was put at {0}")]
    PlacedSnake(Place),
}

fn with_more(more: usize) -> String {
    if more > 0 { format!(", with {more} more") } else { String::new() }
}
