//! A small sheet in memory. It is sparse, so a far-off cell costs no more than a near one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::source::Source;
use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Fault};

/// A board is looked for among this many of a sheet's cells, from the top.
const MAX_CELLS: usize = 200_000;

pub struct Grid {
    pub sheet: String,
    values: BTreeMap<Address, Value>,
    pub fills: BTreeMap<Address, Rgb>,
    /// For delimited text, the rows and columns that the file spells out.
    pub extent: Option<Area>,
}

impl Grid {
    pub fn read(source: &mut dyn Source, sheet: &str) -> Result<Self, Fault> {
        let (mut values, mut fills) = (BTreeMap::new(), BTreeMap::new());
        source.scan(sheet, &mut |at, value, fill| {
            if !value.is_empty() {
                values.insert(at, value);
            }
            fills.extend(fill.map(|fill| (at, fill)));
            if values.len().max(fills.len()) < MAX_CELLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(Self { sheet: sheet.to_owned(), values, fills, extent: source.extent() })
    }

    /// Off the edge of the sheet, as in a blank cell, there is nothing.
    pub fn get(&self, at: impl Into<Option<Address>>) -> &Value {
        at.into().and_then(|at| self.values.get(&at)).unwrap_or(&Value::Empty)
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
            let around =
                [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(|(rows, columns)| at.shifted(rows, columns));
            block.extend(around.filter(|neighbour| cells.remove(neighbour)));
            next += 1;
        }
        if block.len() > largest.len() {
            largest = block;
        }
    }
    largest
}
