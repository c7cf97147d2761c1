//! The line that tells a person what is wrong with a board, its goal or its par while they draw it.
//!
//! It counts values, and takes those that the reader takes. Whether the snake is one line is left to the reader.

use std::ops::RangeInclusive;

use rust_xlsxwriter::Worksheet;

use super::{paint, style};
use crate::game::{Direction, Goal, MAX_SCORE, Named, Status, Tile};
use crate::recording::PARS;
use crate::workbook::layout::{Label, Layout, TILE_CODES, WALL_SIGN};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, all, any, joined, or_else, quoted, separated, when};
use crate::workbook::{Address, Area};

const HEADING: &str = "Board check: ";

#[derive(Clone, Copy)]
pub enum Diagnosis {
    Fine,
    Stray,
    NoSnake,
    BadGoal,
    BadPar,
    NothingToEat,
}

impl Diagnosis {
    fn text(self) -> &'static str {
        match self {
            Self::Fine => "the values are fine.",
            Self::Stray => "a value that is not 1, 2 or 3.",
            Self::NoSnake => "no snake. Type 1 in a cell.",
            Self::BadGoal => "Goal must be all, a score or empty.",
            Self::BadPar => "Par must be a number of moves.",
            Self::NothingToEat => "the goal needs food. Type 2 in a cell.",
        }
    }
}

/// Writes it at `at`. `verdict` is what it says of the sheet as written.
pub fn write(sheet: &mut Worksheet, at: Address, layout: Layout, verdict: Diagnosis) -> Result {
    let [said, fine] = [verdict, Diagnosis::Fine].map(|verdict| format!("{HEADING}{}", verdict.text()));
    Computed::new(joined([quoted(HEADING), judge(layout)]), said).write(sheet, at, &style::aside())?;
    paint::when(sheet, Area { first: at, last: at }, &format!("{at}<>{}", quoted(fine)), style::warning())
}

/// The condition that a cell holds a goal, or nothing.
pub fn is_goal(cell: &str) -> String {
    any([says(cell, ""), says(cell, Goal::ALL), is_whole(cell, 1..=MAX_SCORE)])
}

/// The condition that a cell holds what no board can.
pub fn is_stray(cell: Address) -> String {
    all(allowed().iter().map(|value| format!("TRIM({cell})<>{}", quoted(value.trim()))))
}

fn judge(layout: Layout) -> String {
    let board = layout.board().absolute();
    let [goal, par, status] = [Label::Goal, Label::Par, Label::Status].map(|label| layout.side(label).absolute());
    let count =
        |values: Vec<String>| separated(values.iter().map(|value| format!("COUNTIF({board},{})", quoted(value))), "+");
    let none = |tile| format!("{}=0", count(spellings(tile)));
    let not = |condition: String| format!("NOT({condition})");
    let filled = format!("ROWS({board})*COLUMNS({board})-COUNTBLANK({board})");
    let problems = [
        (format!("{filled}>{}", count(allowed())), Diagnosis::Stray),
        (none(Tile::Snake), Diagnosis::NoSnake),
        (or_else(not(is_goal(&goal)), "TRUE"), Diagnosis::BadGoal),
        (or_else(not(any([says(&par, ""), is_whole(&par, PARS)])), "TRUE"), Diagnosis::BadPar),
        (
            all([says(&goal, Goal::ALL), none(Tile::Food), not(says(&status, Status::Won.name()))]),
            Diagnosis::NothingToEat,
        ),
    ];
    let fine = quoted(Diagnosis::Fine.text());
    problems
        .into_iter()
        .rfold(fine, |otherwise, (condition, verdict)| when(condition, quoted(verdict.text()), otherwise))
}

fn says(cell: &str, word: &str) -> String {
    format!("UPPER(TRIM({cell}))={}", quoted(word.to_uppercase()))
}

/// Digits that are stored as text count too.
fn is_whole(cell: &str, range: RangeInclusive<u32>) -> String {
    let number = format!("VALUE(TRIM({cell}))");
    or_else(format!("{number}=MAX({},MIN({},INT({number})))", range.start(), range.end()), "FALSE")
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
