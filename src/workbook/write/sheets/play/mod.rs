//! Snake in formulas, on `Play` and on each level of a book. A person types moves beside the board, and needs no
//! macro and no sheetsnake.

mod banner;
mod block;
mod decoys;
pub mod game;
pub mod level;
mod side;

use std::fmt::Display;

use rust_xlsxwriter::{ProtectionOptions, Worksheet};

use super::board;
use super::coils::{self, Squares};
use super::style::{CELL, LABEL_WIDTH, VALUE_WIDTH};
use crate::game::Direction;
use crate::render::theme::Look;
use crate::workbook::Area;
use crate::workbook::layout::Layout;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::play::typed::Workings;
use banner::{Signals, Wording};
pub use side::{MOVES, STARS};

/// What a spreadsheet's window shows of a sheet on a screen of 1366 by 768 pixels.
const SCREEN: (u32, u32) = (1250, 475);
/// A small board is enlarged to take at most this many rows across and down.
const ROOM: (u32, u32) = (33, 24);
/// The last row of the notes below the side cells.
const LAST_NOTE_ROW: u32 = 24;

/// Where the board and the block of moves stand.
#[derive(Clone, Copy)]
pub struct Floor {
    pub squares: Squares,
    pub block: Area,
}

impl Floor {
    pub fn new(layout: Layout, block: Area) -> Self {
        let rows = (ROOM.0 / u32::from(layout.0.width())).min(ROOM.1 / u32::from(layout.0.height())).max(1);
        Self { squares: Squares { layout, rows }, block }
    }

    /// All that `Play` and a level have in common. `typed` has the entries that the workings were written for.
    fn write(
        self,
        name: impl Display,
        look: &Look,
        (workings, typed): (&Workings, &[Vec<Direction>]),
        wording: &Wording,
    ) -> Result<(Worksheet, Signals)> {
        let (Self { squares, block }, mut sheet) = (self, Worksheet::new());
        board::prepare(&mut sheet, name, squares.layout)?;
        let signals = Signals::write(&mut sheet, workings, wording, block.last.column + 2)?;
        coils::draw_squares(&mut sheet, squares, look, &workings.outcome.view, block.last.column + 4)?;
        side::write(&mut sheet, squares.layout, workings)?;
        banner::write(&mut sheet, self, workings, wording, &signals)?;
        block::write(&mut sheet, block, typed, &signals)?;
        self.fit(&mut sheet)?;

        // There is no password. When only the yellow cells can be selected, Enter goes from the foot of one column to
        // the top of the next, and a slip cannot overwrite the board.
        sheet.protect_with_options(&ProtectionOptions { select_locked_cells: false, ..ProtectionOptions::default() });
        Ok((sheet, signals))
    }

    /// Nothing here can be scrolled to with the keys, so the board and the block must fit one screen, and one page.
    fn fit(self, sheet: &mut Worksheet) -> Result {
        let board = self.squares.area();
        let last_row = LAST_NOTE_ROW.max(board.last.row + 1);
        // The band on each side of the board, and the numbers of the block's rows.
        let narrow_columns = 3;
        let width =
            (board.width() * self.squares.rows + narrow_columns) * CELL + LABEL_WIDTH + VALUE_WIDTH + block::WIDTH;
        let zoom = (100 * SCREEN.0 / width).min(100 * SCREEN.1 / ((last_row + 1) * CELL)).min(100);
        board::print_whole(sheet.set_zoom(zoom as u16).set_print_area(0, 0, last_row, self.block.last.column)?);
        Ok(())
    }
}
