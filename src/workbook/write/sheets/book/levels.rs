//! `Levels`: the start of each level, one below the other as on `Edits`. `Frame` holds the level's number.

use rust_xlsxwriter::Worksheet;

use crate::game::Tile;
use crate::recording::{Book, BookLevel};
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::Layout;
use crate::workbook::play::LEVELS;
use crate::workbook::write::cell::Result;
use crate::workbook::write::sheets::plain::PlainBoard;
use crate::workbook::write::sheets::position;

pub fn write(book: &Book) -> Result<Worksheet> {
    let (mut sheet, mut down) = (Worksheet::new(), 0);
    sheet.set_name(LEVELS)?.set_hidden(true);
    for (number, BookLevel { game }) in (1..).zip(&book.levels) {
        let (position, look) = (game.start(), &Look::of(game.preferences.theme));
        PlainBoard { position, look, crash: None, down }.draw(&mut sheet, |tile| tile != Tile::Empty)?;
        position::side_cells(&mut sheet, Snapshot::of(game, position, number), down as usize)?;
        down += Layout(position.size()).edit_pitch();
    }
    Ok(sheet)
}
