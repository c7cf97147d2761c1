//! One formula for many rows of a column, stored once, as Excel stores a formula that was filled down.
//!
//! The library cannot write such a shared formula. So the cells get marks, which patches turn into the right tags.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rust_xlsxwriter::Formula;

use super::column::Column;
use crate::workbook::Area;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::package::patch::Patch;

/// The areas of `Helper` that were filled.
#[derive(Default)]
pub struct Fills(Vec<Area>);

impl Fills {
    /// `formula` is written for the first of the rows, and all have the same `result`.
    ///
    /// It must never give the empty text. LibreOffice takes that for a missing result when it opens a shared
    /// formula, and then passes no change on to the cells that read it.
    pub fn down(
        &mut self,
        helper: &mut Helper,
        (column, rows): (Column, RangeInclusive<usize>),
        formula: impl Display,
        result: &str,
    ) -> Result {
        let (area, number) = (Area { first: column.at(*rows.start()), last: column.at(*rows.end()) }, self.0.len());
        column.write(helper, *rows.start(), format!("{}{formula}", first_mark(number)), result)?;
        let later = Formula::new(later_mark(number)).set_result(result);
        for row in area.first.row + 1..=area.last.row {
            helper.sheet.write_formula(row, area.first.column, &later)?;
        }
        self.0.push(area);
        Ok(())
    }

    /// `part` is the name of `Helper` in the package.
    pub fn patches(&self, part: &str) -> impl Iterator<Item = Patch> {
        let tags = self.0.iter().enumerate().flat_map(|(number, area)| {
            [
                (format!("<f>{}", first_mark(number)), format!("<f t=\"shared\" ref=\"{area}\" si=\"{number}\">")),
                (format!("<f>{}</f>", later_mark(number)), format!("<f t=\"shared\" si=\"{number}\"/>")),
            ]
        });
        tags.map(|(from, to)| Patch { part: part.into(), from, to })
    }
}

fn first_mark(number: usize) -> String {
    format!("fill_{number}+")
}

fn later_mark(number: usize) -> String {
    format!("filled_{number}")
}
