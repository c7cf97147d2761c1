//! The sheets of a book: `Scorecard`, one for each level, and the hidden `Levels`.

mod scorecard;

use rust_xlsxwriter::{Workbook, Worksheet};

use super::play::level;
use super::{lesson, position};
use crate::recording::{Book, BookLevel};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Layout, tile_code};
use crate::workbook::lesson::MARK;
use crate::workbook::play::{LEVELS, ORIGIN_SHEET};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::fill;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::package::{Patch, sheet_part};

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
    for sheet in sheets.chain(origin(book)?).chain([levels(book)?, helper.sheet]) {
        workbook.push_worksheet(sheet);
    }
    patches.extend(fill::patches(&sheet_part(workbook.worksheets().len() - 1)));
    Ok(patches)
}

/// `Levels`: the start of each level, one below the other as on `Edits`. `Frame` holds the level's number.
///
/// Nobody looks at it, so it has no colours, which would only make the book slower to open.
fn levels(book: &Book) -> Result<Worksheet> {
    let (mut sheet, mut down) = (Worksheet::new(), 0);
    sheet.set_name(LEVELS)?.set_hidden(true);
    sheet.write(0, 0, book.has_formulas.then_some(MARK))?;
    for (number, BookLevel { game, .. }) in (1..).zip(&book.levels) {
        let (start, layout) = (game.start(), Layout(game.start().size()));
        for cell in layout.0.cells() {
            let at = layout.board().address(cell);
            sheet.write(at.row + down, at.column, tile_code(start.tile(cell)))?;
        }
        position::side_cells(&mut sheet, Snapshot::of(game, start, number), down as usize)?;
        down += layout.edit_pitch();
    }
    Ok(sheet)
}

/// `Origin`, which only a copy has. It is a sheet so that it outlasts any spreadsheet's save.
fn origin(book: &Book) -> Result<Option<Worksheet>> {
    let mut sheet = Worksheet::new();
    sheet.set_name(ORIGIN_SHEET)?.set_hidden(true).write_column(0, 0, &book.made_from)?;
    Ok((!book.made_from.is_empty()).then_some(sheet))
}
