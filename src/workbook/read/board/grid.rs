//! A small sheet in memory. It is sparse, so a far-off cell costs no more than a near one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use crate::diagnostic::{Error, Problem};
use crate::game::Tile;
use crate::render::theme::Rgb;
use crate::workbook::read::source::{Cutoff, Extra, Scanned, Source};
use crate::workbook::{Address, Area, Value};

/// A board is looked for among this many of a sheet's cells, from the top.
const MAX_CELLS: usize = 200_000;
const LIMIT: &str = "200,000 cells on a sheet";
/// A merged range is read this many cells each way, which is already too many for a board.
const MAX_MERGED: i32 = 128;

#[derive(Default)]
pub struct Grid {
    pub sheet: String,
    values: BTreeMap<Address, Value>,
    /// Empty unless they were asked for, with [`Extra::Formulas`].
    pub formulas: BTreeMap<Address, String>,
    pub fills: BTreeMap<Address, Rgb>,
    /// For the top row of a merged range of words, each end and the other.
    merged_ends: BTreeMap<Address, Address>,
    /// For text, the last column of each line that could be a board's, empty or not.
    pub line_ends: BTreeMap<u32, u16>,
    /// The cells that were read, as the limit counts them.
    pub weight: usize,
    pub cutoff: Option<Cutoff>,
}

impl Grid {
    /// A sheet as it looks, with its fills and with its merged ranges filled in.
    pub fn read(source: &mut Source, sheet: &str) -> Result<Self, Error> {
        Self::scan(source, sheet, Extra::Formats)
    }

    pub fn scan(source: &mut Source, sheet: &str, extra: Extra) -> Result<Self, Error> {
        let mut grid = Self::of(sheet, BTreeMap::new());
        let Scanned { mut merged, fills, cutoff } = (source.scan)(sheet, extra, &mut |at, value, formula| {
            if sheet.is_empty() && value.tile().is_some() {
                grid.line_ends.insert(at.row, at.column);
            }
            if let Some(formula) = formula {
                grid.count(Value::weight_of(&formula), at)?;
                grid.formulas.insert(at, formula);
            }
            if !value.is_empty() {
                grid.count(value.weight(), at)?;
                grid.values.insert(at, value);
            }
            ControlFlow::Continue(())
        })?;
        grid.cutoff = grid.cutoff.or(cutoff);
        grid.fills = fills.into_iter().take(MAX_CELLS).collect();
        merged.sort_by_key(|area| area.first);
        // Merged ranges have an allowance of their own: those at the top count, however much lies below.
        let cells = std::mem::take(&mut grid.weight);
        let _ = merged.into_iter().filter(|_| extra == Extra::Formats).try_for_each(|area| grid.merge(area));
        Ok(Self { weight: grid.weight + cells, ..grid })
    }

    /// Some of a sheet's cells.
    pub fn of(sheet: &str, values: BTreeMap<Address, Value>) -> Self {
        Self { sheet: sheet.to_owned(), values, ..Self::default() }
    }

    /// Refuses an area that may go on where nothing was read.
    pub fn check_whole(&self, area: Area) -> Result<(), Error> {
        let cutoff = self.cutoff.filter(|cutoff| area.last.row + 1 >= cutoff.row);
        cutoff.map_or(Ok(()), |cutoff| Err(Error::on_sheet(&self.sheet, area, Problem::SearchCutShort(cutoff.limit))))
    }

    fn count(&mut self, cells: usize, at: Address) -> ControlFlow<()> {
        self.weight += cells;
        if self.weight <= MAX_CELLS {
            return ControlFlow::Continue(());
        }
        let row = self.cutoff.map_or(at.row, |earlier| earlier.row.min(at.row));
        self.cutoff = Some(Cutoff { row, limit: LIMIT });
        ControlFlow::Break(())
    }

    /// Makes a merged range hold what it shows. A piece of a board fills it; anything else stays in its first cell.
    fn merge(&mut self, Area { first, last }: Area) -> ControlFlow<()> {
        let is_word = self.is_word(Some(first));
        if is_word {
            let end = Address { row: first.row, ..last };
            self.merged_ends.extend([(first, end), (end, first)]);
        }
        let is_labelled = self.is_word(self.left_of(first)) || self.is_word(last.shifted(0, 1));
        let shown = self.values.get(&first).filter(|value| value.tile().is_some() && !is_labelled).cloned();
        let fill = self.fills.get(&first).copied();
        let [rows, columns] =
            [last.row - first.row, (last.column - first.column).into()].map(|more| MAX_MERGED.min(more as i32));
        self.count(((rows + 1) * (columns + 1)) as usize, first)?;
        let covered = (0..=rows).flat_map(|row| (0..=columns).filter_map(move |column| first.shifted(row, column)));
        for at in covered.skip(1) {
            self.values.remove(&at);
            self.values.extend(shown.clone().map(|value| (at, value)));
            self.fills.extend(fill.map(|fill| (at, fill)));
        }
        ControlFlow::Continue(())
    }

    /// The next cell to the right, as a person sees it: merged words are one cell.
    pub fn right_of(&self, at: Address) -> Option<Address> {
        self.merged_ends.get(&at).map_or(at, |&end| end.max(at)).shifted(0, 1)
    }

    fn left_of(&self, at: Address) -> Option<Address> {
        at.shifted(0, -1).map(|left| self.merged_ends.get(&left).map_or(left, |&end| end.min(left)))
    }

    pub fn is_word(&self, at: Option<Address>) -> bool {
        let value = self.get(at);
        value.text().is_some() && value.tile().is_none() && value.number().is_none()
    }

    pub fn is_text(&self) -> bool {
        self.sheet.is_empty()
    }

    /// Off the edge of the sheet, as in a blank cell, there is nothing.
    pub fn get(&self, at: impl Into<Option<Address>>) -> &Value {
        at.into().and_then(|at| self.values.get(&at)).unwrap_or(&Value::Empty)
    }

    /// The snake, food and wall cells, less any digit with text beside it: that is a side cell, a legend or a score.
    pub fn drawn(&self) -> impl Iterator<Item = (Address, Tile)> {
        let tiles =
            self.cells().filter_map(|(at, value)| Some((at, value.tile().filter(|&tile| tile != Tile::Empty)?)));
        tiles.filter(move |&(at, _)| !self.is_word(self.left_of(at)) && !self.is_word(at.shifted(0, 1)))
    }

    /// The cells that hold something, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Address, &Value)> {
        self.values.iter().map(|(&at, value)| (at, value))
    }

    pub fn cells_in(&self, area: Area) -> impl Iterator<Item = (Address, &Value)> {
        self.values
            .range(area.first..=area.last)
            .filter(move |&(&at, _)| area.contains(at))
            .map(|(&at, value)| (at, value))
    }
}

/// The largest group of `cells` that touch side to side.
pub fn largest_block(mut cells: BTreeSet<Address>) -> Vec<Address> {
    let mut largest = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut block = vec![first];
        let mut next = 0;
        while let Some(&at) = block.get(next) {
            block.extend(at.neighbours().filter(|neighbour| cells.remove(neighbour)));
            next += 1;
        }
        if block.len() > largest.len() {
            largest = block;
        }
    }
    largest
}
