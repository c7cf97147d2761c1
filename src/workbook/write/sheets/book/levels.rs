//! `Levels`: the start of each level, one below the other as on `Edits`. `Frame` holds the level's number.
//!
//! Nobody looks at it, so it has no colours, which would only make the book slower to open.

use rust_xlsxwriter::Worksheet;

use crate::recording::{Book, BookLevel};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Layout, tile_code};
use crate::workbook::lesson;
use crate::workbook::play::{LEVELS, ORIGIN_SHEET};
use crate::workbook::write::cell::Result;
use crate::workbook::write::sheets::position;

pub fn write(book: &Book) -> Result<Worksheet> {
    let (mut sheet, mut down) = (Worksheet::new(), 0);
    sheet.set_name(LEVELS)?.set_hidden(true);
    sheet.write(0, 0, book.has_formulas.then_some(lesson::MARK))?;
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
pub fn origin(book: &Book) -> Result<Option<Worksheet>> {
    let mut sheet = Worksheet::new();
    sheet.set_name(ORIGIN_SHEET)?.set_hidden(true).write_column(0, 0, &book.made_from)?;
    Ok((!book.made_from.is_empty()).then_some(sheet))
}
