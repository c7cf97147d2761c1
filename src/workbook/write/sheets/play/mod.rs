//! Snake in formulas, on `Play` and on each level of a book. A person types moves beside the board, and needs no
//! macro and no sheetsnake.

mod banner;
mod block;
pub mod game;
pub mod level;
mod side;

use std::fmt::Display;

use rust_xlsxwriter::{ProtectionOptions, Worksheet};

use super::board::{self, Squares};
use super::style::CELL;
use crate::game::{Direction, Size};
use crate::workbook::layout::{Layout, ORIGIN};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::play::typed::Workings;
use crate::workbook::{Address, Area};
use banner::{Signals, Wording};
pub use banner::{so_many, victory};
pub use side::{MOVES, STARS};

/// A small board is enlarged to take at most this many rows across and down, and each square at most so many.
const ROOM: (u32, u32) = (33, 27);
const MOST_ROWS: u32 = 4;

/// Where the board and the block of moves stand.
#[derive(Clone, Copy)]
struct Plan {
    squares: Squares,
    block: Area,
}

impl Plan {
    fn new(size: Size, block: Area) -> Self {
        let rows = (ROOM.0 / u32::from(size.width())).min(ROOM.1 / u32::from(size.height())).clamp(1, MOST_ROWS);
        Self { squares: Squares::merged(size, ORIGIN, rows), block }
    }

    fn layout(self) -> Layout {
        Layout(self.squares.size)
    }

    /// The first of a pair of hidden columns, right of the block. The pairs count from 0.
    fn spare_column(self, pair: u16) -> u16 {
        self.block.last.column + 2 + 2 * pair
    }

    /// A sheet with the banner and the block. `typed` has the entries that the workings were written for.
    fn begin(
        self,
        name: impl Display,
        workings: &Workings,
        typed: &[Vec<Direction>],
        wording: &Wording,
    ) -> Result<(Worksheet, Signals)> {
        let layout = self.layout();
        let mut sheet = board::prepare(name, layout)?;
        sheet.set_column_range_width_pixels(layout.label_column(), layout.value_column(), side::WIDTH / 2)?;
        let signals = Signals::write(&mut sheet, workings, wording, self.spare_column(0))?;
        banner::write(&mut sheet, self, workings, wording, &signals)?;
        block::write(&mut sheet, self.block, typed, &signals)?;
        Ok((sheet, signals))
    }

    /// Closes every cell to typing but the block and the other `inputs`. `last_row` is that of the side's notes.
    fn finish(self, sheet: &mut Worksheet, inputs: &[Area], last_row: u32) -> Result {
        let last_row = last_row.max(self.squares.area().last.row + 1).max(self.block.last.row + 1);
        // The numbers of the block's rows take a narrow column.
        let width = self.squares.width() + side::WIDTH + CELL + block::WIDTH;
        // Nothing here can be scrolled to with the keys, so it must all fit one screen.
        sheet.set_zoom(board::zoom(width, last_row + 1));
        sheet.set_print_area(0, 0, last_row, self.block.last.column)?;

        let whole = Area::up_to(Address::new(self.block.last.row + block::DECOY_ROWS, self.block.last.column + 1));
        let message = "Moves go in the yellow cells. At the foot of a column, go on at the top of the next.";
        board::refuse_typing(sheet, whole, &[&[self.block], inputs].concat(), message)?;
        // There is no password. When only the yellow cells can be selected, Enter goes from the foot of one column to
        // the top of the next.
        sheet.protect_with_options(&ProtectionOptions { select_locked_cells: false, ..ProtectionOptions::default() });
        Ok(())
    }
}
