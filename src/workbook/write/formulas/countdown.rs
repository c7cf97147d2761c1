//! How many moves each cell of the body takes to clear, if nothing is eaten. The tail takes 1.
//!
//! A column of `Helper` follows the body from the tail, a cell to a row. So a cell's count is its place in that column.

use std::iter::{repeat, successors};

use super::helper::{Column, Helper};
use super::picture::{self, View, toward};
use super::pieces::{Computed, character, quoted, when};
use super::play::rules::NOT_MADE;
use crate::game::{Cell, Direction, Size};
use crate::workbook::layout::Sheet;
use crate::workbook::write::cell::Result;

pub struct Countdown {
    /// A reference to the column, for a formula on any sheet.
    list: String,
    /// For each cell in reading order, as the workbook is written. It is empty off the body.
    counts: Vec<String>,
}

impl Countdown {
    pub fn write(size: Size, view: &View, helper: &mut Helper) -> Result<Self> {
        let View { picture, length, tail, .. } = view;
        let way_at = |cell| Direction::from_letters(&picture.result[size.index(cell)..][..1])?.pop();
        let next = |&cell: &Cell| size.neighbour(cell, way_at(cell)?, true);
        let from_tail = successors(Some(size.cell(tail.result as usize - 1)), next);
        let body: Vec<Cell> = from_tail.take(length.result as usize - 1).collect();

        let [walk] = Column::several(helper, ["The body, from the tail"])?;
        let before = walk.at(0);
        let onward = toward(size, before, character(picture, before));
        let formula = when(format!("{}<{length}-1", Column::own_row()), onward, quoted(NOT_MADE));
        let results = body.iter().skip(1).map(|&cell| picture::index(size, cell).to_string());
        walk.write(helper, 0, tail, tail.result)?;
        helper.fill(walk.rows(1, size.area()), formula, results.chain(repeat(NOT_MADE.into())))?;

        let mut counts = vec![String::new(); size.area()];
        for (count, &cell) in (1..).zip(&body) {
            counts[size.index(cell)] = u32::to_string(&count);
        }
        Ok(Self { list: format!("{}!{}", Sheet::Helper, walk.rows(0, size.area()).absolute()), counts })
    }

    /// The count of the cell that has this index in the picture. The formula is only for a cell of the body.
    pub fn at(&self, index: usize) -> Computed<String> {
        Computed::new(format!("MATCH({index},{},0)", self.list), self.counts[index - 1].clone())
    }
}
