//! The positions that chapters open with: the one on `Start`, and those on `Edits`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::board::Board;
use super::drawing::{Drawing, read_preferences};
use super::grid::Grid;
use super::side::Side;
use super::snake;
use super::source::Source;
use crate::game::{Position, Size};
use crate::recording::{Preferences, most_edits};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{LABEL_OFFSET, Label};
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Fault, Problem};

/// One position on `Edits` may have twice its board's cells, and this many more, which leaves room for notes.
const SPARE_CELLS: usize = 2_000;

pub struct ChapterStart {
    pub position: Position,
    pub preferences: Preferences,
    /// Cells that are wrong without changing the position.
    pub blemishes: Vec<Fault>,
}

impl ChapterStart {
    pub fn read(mut board: Board, frame: usize) -> Result<Self, Fault> {
        // They have no bearing on what happened, and `Game` has the ones that count.
        if read_preferences(&board.side, Preferences::default()).is_err() {
            board.side.forget(&[Label::TickMs, Label::SpeedUp, Label::Theme, Label::Film, Label::Template, Label::Par]);
        }
        let Drawing { setup, seeded, preferences, .. } = Drawing::read(&board, None, None)?;
        if !seeded {
            return Err(board.side.fault(Label::Seed, Problem::MissingSeed));
        }
        let position = setup.build().map_err(Problem::from)?;
        let snapshot = Snapshot::new(&position, frame, &preferences);
        let stale = board.side.stale(snapshot).into_iter().map(|(label, _)| board.side.mismatch(label, snapshot));
        let erased = position.food().filter(|_| setup.foods.is_empty());
        let blemishes = erased.map(|food| board.fault(food, Problem::MissingFood)).into_iter().chain(stale).collect();
        Ok(Self { position, preferences, blemishes })
    }
}

/// The positions on `Edits`, by frame. A fault counts only once the log has got that far.
#[derive(Default)]
pub struct Edits {
    openings: BTreeMap<usize, (Address, Result<ChapterStart, Fault>)>,
    sheet: String,
    /// Why the rest of the sheet could not be read.
    fault: Option<Fault>,
}

impl Edits {
    /// Each position runs from a row that has the label `Frame` down to the next.
    pub fn read(source: &mut dyn Source, sheet: &str, size: Size) -> Self {
        let mut edits = Self { sheet: sheet.into(), ..Self::default() };
        let (mut values, mut label) = (BTreeMap::new(), None::<Address>);
        let (mut positions, mut cells) = (0, 0);
        let (most_positions, most_cells) = (most_edits(size), 2 * size.area() + SPARE_CELLS);
        let scanned = source.scan(sheet, &mut |at, value, _| {
            let is_label = value.text().is_some_and(|text| Label::recognise(text, &[Label::FRAME]).is_some());
            if is_label && label.is_none_or(|above| above.column == at.column) {
                let this_row = values.split_off(&Address::new(at.row, 0));
                edits.add(label.replace(at), std::mem::replace(&mut values, this_row), size);
                (positions, cells) = (positions + 1, 0);
            }
            cells += value.weight();
            if cells > most_cells || positions > most_positions {
                let limit = format!("{most_positions} positions of {most_cells} cells each");
                edits.fault = Some(Fault::at(sheet, at, Problem::TooLarge { what: "the sheet".into(), limit }));
                return ControlFlow::Break(());
            }
            if !value.is_empty() {
                values.insert(at, value);
            }
            ControlFlow::Continue(())
        });
        match scanned {
            Ok(()) => edits.add(label, values, size),
            Err(fault) => edits.fault = Some(fault),
        }
        edits
    }

    fn add(&mut self, label: Option<Address>, values: BTreeMap<Address, Value>, size: Size) {
        let grid = Grid::of(&self.sheet, values);
        let found = label.and_then(|label| {
            let right = label.shifted(0, -i32::from(LABEL_OFFSET))?;
            let area =
                Area::around([right, right.shifted(i32::from(size.height()) - 1, 1 - i32::from(size.width()))?])?;
            Some((grid.get(label.shifted(0, 1)).whole()?, label, area))
        });
        if let Some((frame, label, area)) = found {
            let opening = Board::read(&grid, Side::read(&grid), area)
                .and_then(snake::spelled_out)
                .and_then(|board| ChapterStart::read(board, frame));
            self.openings.entry(frame).or_insert((label, opening));
        }
    }

    /// The position that the edit at `frame` made. `None` if the sheet has none.
    pub fn take(&mut self, frame: usize) -> Option<Result<ChapterStart, Fault>> {
        self.openings.remove(&frame).map(|(_, opening)| opening).or_else(|| self.fault.take().map(Err))
    }

    /// A fault for each position that was not taken.
    pub fn unused(&self) -> impl Iterator<Item = Fault> {
        self.openings.iter().map(|(&frame, &(label, _))| Fault::at(&self.sheet, label, Problem::UnloggedEdit(frame)))
    }
}
