//! The line that tells a person what is wrong with a board while they draw it.
//!
//! It counts values, and takes those that the reader takes. Whether the snake is one line is left to the reader.

use rust_xlsxwriter::Worksheet;

use super::{paint, style};
use crate::game::{Direction, Tile};
use crate::workbook::layout::{TILE_CODES, WALL_SIGN};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, all, joined, quoted, separated, when};
use crate::workbook::{Address, Area};

const HEADING: &str = "Board check: ";
const FINE: &str = "the values are fine.";

/// Writes it at `at`. A board that the program wrote is always fine.
pub fn write(sheet: &mut Worksheet, at: Address, board: Area) -> Result {
    let fine = format!("{HEADING}{FINE}");
    Computed::new(joined([quoted(HEADING), verdict(&board.absolute())]), &fine).write(sheet, at, &style::aside())?;
    paint::when(sheet, Area { first: at, last: at }, &format!("{at}<>{}", quoted(&fine)), style::warning())
}

/// The condition that a cell holds what no board can.
pub fn is_stray(cell: Address) -> String {
    all(allowed().iter().map(|value| format!("TRIM({cell})<>{}", quoted(value.trim()))))
}

fn verdict(board: &str) -> String {
    let count =
        |values: Vec<String>| separated(values.iter().map(|value| format!("COUNTIF({board},{})", quoted(value))), "+");
    let (snake, foods) = (count(spellings(Tile::Snake)), count(spellings(Tile::Food)));
    let filled = format!("ROWS({board})*COLUMNS({board})-COUNTBLANK({board})");
    let problems = [
        (format!("{filled}>{}", count(allowed())), quoted("a value that is not 1, 2 or 3.")),
        (format!("{snake}=0"), quoted("no snake. Type 1 in a cell.")),
        (
            format!("{foods}>1"),
            joined([when(format!("{foods}=2"), quoted("two"), &foods), quoted(" foods. Keep one 2.")]),
        ),
    ];
    problems.into_iter().rfold(quoted(FINE), |otherwise, (condition, message)| when(condition, message, otherwise))
}

/// What a person may type for a tile.
fn spellings(tile: Tile) -> Vec<String> {
    let others = match tile {
        Tile::Empty => vec!["0", " "],
        Tile::Snake => Direction::ALL.map(Direction::letter).into(),
        Tile::Wall => vec![WALL_SIGN],
        _ => Vec::new(),
    };
    let code = TILE_CODES.iter().filter(|&&(known, _)| known == tile).map(|(_, code)| code.to_string());
    code.chain(others.into_iter().map(String::from)).collect()
}

fn allowed() -> Vec<String> {
    [Tile::Empty, Tile::Snake, Tile::Food, Tile::Wall].map(spellings).concat()
}
