//! The sheets of a book: `Scorecard`, one for each level, and the hidden `Levels`.

mod cover;
mod levels;
mod scorecard;

use rust_xlsxwriter::Workbook;

use super::lesson;
use super::play::level;
use crate::recording::Book;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::fill;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::package::patch::Patch;
use crate::workbook::write::package::sheet_part;

/// Adds them and then `Helper`, and returns what is left to do to them.
pub fn write(workbook: &mut Workbook, book: &Book) -> Result<Vec<Patch>> {
    let mut helper = Helper::new()?;
    let mut patches = Vec::new();
    let written = (1..=book.levels.len()).map(|number| match book.has_formulas {
        true => lesson::write(workbook, (book, number), &mut helper, &mut patches),
        false => level::write(workbook, (book, number), &mut helper),
    });
    let (sheets, standings): (Vec<_>, Vec<_>) = written.collect::<Result<_>>()?;
    let sheets = [scorecard::write(book, &standings)?].into_iter().chain(sheets);
    for sheet in sheets.chain(levels::origin(book)?).chain([levels::write(book)?, helper.sheet]) {
        workbook.push_worksheet(sheet);
    }
    patches.extend(fill::patches(&sheet_part(workbook.worksheets().len() - 1)));
    Ok(patches)
}
