//! One formula for many cells, stored once, as Excel stores a formula that was filled down or across.
//!
//! The library cannot write such a shared formula. So the cells get marks, which patches turn into the right tags.

use std::fmt::Display;

use rust_xlsxwriter::{Formula, Worksheet};

use crate::workbook::Area;
use crate::workbook::write::cell::Result;
use crate::workbook::write::package::Patch;

/// Each mark, and the XML that takes its place.
const TAGS: [(&str, &str); 5] = [
    ("<f>fill_area_", "<f t=\"shared\" ref=\""),
    ("_fill_number_", "\" si=\""),
    ("_fill_with_", "\">"),
    ("<f>filled_", "<f t=\"shared\" si=\""),
    ("_filled</f>", "\"/>"),
];

/// Counts the areas of one sheet that were filled.
#[derive(Default)]
pub struct Fills(usize);

impl Fills {
    /// `formula` is written for the area's first cell, and `results` are in reading order.
    ///
    /// It must never give the empty text. LibreOffice takes that for a missing result when it opens a shared
    /// formula, and then passes no change on to the cells that read it.
    pub fn over(
        &mut self,
        sheet: &mut Worksheet,
        area @ Area { first, last }: Area,
        formula: impl Display,
        results: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result {
        let number = self.0;
        let mut opener = Some(format!("fill_area_{area}_fill_number_{number}_fill_with_{formula}"));
        let cells =
            (first.row..=last.row).flat_map(|row| (first.column..=last.column).map(move |column| (row, column)));
        for ((row, column), result) in cells.zip(results) {
            let marked = opener.take().unwrap_or_else(|| format!("filled_{number}_filled"));
            sheet.write_formula(row, column, Formula::new(marked).set_result(result))?;
        }
        self.0 += 1;
        Ok(())
    }
}

/// Completes the fills of the sheet that is this `part` of the package. It must have some.
pub fn patches(part: &str) -> [Patch; TAGS.len()] {
    TAGS.map(|(from, to)| Patch { part: part.into(), from: from.into(), to: to.into() })
}
