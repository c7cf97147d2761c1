//! The positions that chapters open with: the one on `Start`, those on `Edits`, and the levels of a book.

use std::collections::BTreeMap;

use super::board::{Board, Grid, Side};
use super::drawing::{Drawing, read_preferences};
use super::snake;
use super::source::Source;
use crate::diagnostic::{Error, Problem};
use crate::game::{Position, Size};
use crate::recording::{MAX_LEVELS, Preferences, most_edits};
use crate::workbook::layout::{LABEL_OFFSET, Label};
use crate::workbook::{Address, Area, Snapshot};

/// One position on `Edits` may have twice its board's cells, and this many more, which leaves room for notes.
const SPARE_CELLS: usize = 2_000;

pub struct ChapterStart {
    pub position: Position,
    pub preferences: Preferences,
    /// The `Format` beside the board.
    pub format: Option<u32>,
    /// Cells that are wrong without changing the position.
    pub blemishes: Vec<Error>,
}

impl ChapterStart {
    pub fn read(board: Board, frame: usize) -> Result<Self, Error> {
        let Drawing { setup, seeded, preferences, .. } = Drawing::recorded(&board)?;
        if !seeded {
            return Err(board.side.fault(Label::Seed, Problem::Lacks("the seed".into())));
        }
        let position = setup.build().map_err(Problem::from)?;
        let snapshot = Snapshot::new(&position, frame, &preferences);
        let stale = board.side.stale(snapshot).into_iter().map(|(label, _)| board.side.mismatch(label, snapshot));
        let erased = position.food().filter(|_| setup.foods.is_empty());
        let blemishes =
            erased.map(|food| board.fault(food, Problem::Lacks("the food".into()))).into_iter().chain(stale).collect();
        Ok(Self { position, preferences, format: board.side.format(), blemishes })
    }
}

/// The positions on `Edits`, by frame. A fault counts only once the log has got that far.
#[derive(Default)]
pub struct Edits {
    openings: BTreeMap<usize, (Address, Result<ChapterStart, Error>)>,
    sheet: String,
    /// Why the rest of the sheet could not be read.
    fault: Option<Error>,
}

impl Edits {
    pub fn read(source: &mut Source, sheet: &str, size: Size) -> Self {
        let mut openings = BTreeMap::new();
        let scanned = for_each_block(source, sheet, most_edits(size), size.area(), |label, grid| {
            if let Some(frame) = grid.get(label.shifted(0, 1)).whole() {
                let opening =
                    board_at(grid, Side::read(grid), label, size).and_then(|board| ChapterStart::read(board, frame));
                openings.entry(frame).or_insert((label, opening));
            }
        });
        Self { openings, sheet: sheet.into(), fault: scanned.err() }
    }

    /// The position that the edit at `frame` made. `None` if the sheet has none.
    pub fn take(&mut self, frame: usize) -> Option<Result<ChapterStart, Error>> {
        self.openings.remove(&frame).map(|(_, opening)| opening).or_else(|| self.fault.take().map(Err))
    }

    /// A fault for each position that was not taken.
    pub fn unused(&self) -> impl Iterator<Item = Error> {
        let unlogged = |frame| Problem::Lacks(format!("the row of Log for the edit at frame {frame}"));
        self.openings.iter().map(move |(&frame, &(at, _))| Error::on_sheet(&self.sheet, at, unlogged(frame)))
    }
}

/// The start of each level of a book, in order. The outer fault is about the whole sheet.
pub fn levels(source: &mut Source, sheet: &str) -> Result<Vec<Result<ChapterStart, Error>>, Error> {
    let mut levels = Vec::new();
    let visit = |label, grid: &Grid| levels.push(level(grid, label, levels.len() + 1));
    for_each_block(source, sheet, MAX_LEVELS, Size::SIDES.end().pow(2) as usize, visit)?;
    Ok(levels)
}

fn level(grid: &Grid, label: Address, number: usize) -> Result<ChapterStart, Error> {
    let side = Side::read(grid);
    side.check_format()?;
    if side.value(Label::FRAME).whole() != Some(number) {
        return Err(side.bad_value(Label::FRAME, &format!("{number}, the number of this level")));
    }
    let cells = |label| side.value(label).whole().ok_or_else(|| side.bad_value(label, "a number of cells"));
    let size = Size::new(cells(Label::Width)?, cells(Label::Height)?);
    read_preferences(&side, None)?;
    let size = size.map_err(|error| side.fault(Label::Width, error.into()))?;
    ChapterStart::read(board_at(grid, side, label, size)?, number)
}

/// The board that ends one empty column before its first label.
fn board_at(grid: &Grid, side: Side, label: Address, size: Size) -> Result<Board, Error> {
    let first = label.shifted(0, 1 - i32::from(size.width()) - i32::from(LABEL_OFFSET));
    let last = label.shifted(i32::from(size.height()) - 1, -i32::from(LABEL_OFFSET));
    let area = first.zip(last).map(|(first, last)| Area { first, last });
    let area = area.ok_or_else(|| Error::on_sheet(&grid.sheet, label, Problem::NoBoard(None)))?;
    Board::read(grid, side, area).and_then(snake::spelled_out)
}

/// A block runs from a row that has the label `Frame` down to the next. `visit` is given that label, and the cells.
fn for_each_block(
    source: &mut Source,
    sheet: &str,
    most_blocks: usize,
    board_cells: usize,
    mut visit: impl FnMut(Address, &Grid),
) -> Result<(), Error> {
    let most_cells = 2 * board_cells + SPARE_CELLS;
    let mut values = BTreeMap::new();
    let mut label = None::<Address>;
    let (mut blocks, mut cells) = (0, 0);
    let scanned = source.for_each_cell(sheet, |at, value| {
        let is_label = value.text().is_some_and(|text| Label::recognise(text, &[Label::FRAME]).is_some());
        // Boards of other widths have their labels in other columns. Beside a block's own labels it is a value or a note.
        let is_in_place =
            |above: Address| above.column == at.column || at.row >= above.row + Label::POSITION.len() as u32;
        if is_label && label.is_none_or(is_in_place) {
            let this_row = values.split_off(&Address::new(at.row, 0));
            let block = Grid::of(sheet, std::mem::replace(&mut values, this_row));
            label.replace(at).inspect(|&above| visit(above, &block));
            (blocks, cells) = (blocks + 1, 0);
        }
        cells += value.weight();
        if cells > most_cells || blocks > most_blocks {
            let limit = format!("{most_blocks} positions of {most_cells} cells each");
            return Err(Error::on_sheet(sheet, at, Problem::TooLarge { what: "the sheet".into(), limit }));
        }
        if !value.is_empty() {
            values.insert(at, value);
        }
        Ok(())
    });
    label.inspect(|&last| visit(last, &Grid::of(sheet, values)));
    scanned
}
