//! A column of `Helper` with a formula in each row.

use std::fmt::Display;

use rust_xlsxwriter::Format;

use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{FIRST_ROW, Helper};
use crate::workbook::write::formulas::pieces::Computed;
use crate::workbook::{Address, Area};

#[derive(Clone, Copy)]
pub struct Column(u16);

impl Column {
    /// The next free columns, under these headings.
    pub fn several<const N: usize>(helper: &mut Helper, headings: [&str; N]) -> Result<[Self; N]> {
        let mut columns = [Self(0); N];
        for (column, heading) in columns.iter_mut().zip(headings) {
            *column = Self(helper.column(heading)?);
        }
        Ok(columns)
    }

    /// Rows count from 0, below the heading.
    pub fn at(self, row: usize) -> Address {
        Address::new(FIRST_ROW + row as u32, self.0)
    }

    pub fn rows(self, first: usize, last: usize) -> Area {
        Area { first: self.at(first), last: self.at(last) }
    }

    /// A formula for the number of its own row, counted in the same way.
    pub fn own_row() -> String {
        format!("(ROW()-{})", FIRST_ROW + 1)
    }

    pub fn write(self, helper: &mut Helper, row: usize, formula: impl Display, result: impl Display) -> Result {
        Computed::new(formula, result).write(&mut helper.sheet, self.at(row), &Format::new())
    }
}
