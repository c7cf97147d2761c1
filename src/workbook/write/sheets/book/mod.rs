//! The sheets of a book: `Scorecard`, one for each level, and the hidden `Levels`.

mod cover;
mod levels;
mod scorecard;

use rust_xlsxwriter::Workbook;

use super::play::level;
use crate::recording::Book;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;

/// Adds them and then `Helper`.
pub fn write(workbook: &mut Workbook, book: &Book) -> Result {
    let mut helper = Helper::new()?;
    let written = (1..=book.levels.len()).map(|number| level::write(workbook, (book, number), &mut helper));
    let (sheets, standings): (Vec<_>, Vec<_>) = written.collect::<Result<_>>()?;
    let sheets = [scorecard::write(book, &standings)?].into_iter().chain(sheets);
    for sheet in sheets.chain(levels::origin(book)?).chain([levels::write(book)?, helper.sheet]) {
        workbook.push_worksheet(sheet);
    }
    Ok(())
}
