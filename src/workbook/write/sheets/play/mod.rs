//! `Play`: Snake in formulas. A person types moves beside the board, and needs no macro and no sheetsnake.

mod banner;
mod block;
mod decoys;
mod side;

use rust_xlsxwriter::{ProtectionOptions, Workbook, Worksheet};

use super::style::{CELL, LABEL_WIDTH, VALUE_WIDTH};
use super::{board, coils};
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::workbook::Area;
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::play::{self, MOVES_NAME};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::play::entries::Entries;
use crate::workbook::write::formulas::play::fill::Fills;
use crate::workbook::write::formulas::play::outcome::Outcome;
use crate::workbook::write::formulas::play::outset::Outset;
use crate::workbook::write::formulas::play::rules;
use crate::workbook::write::formulas::scene::Scenes;
use banner::Signals;

/// What a spreadsheet's window shows of a sheet on a screen of 1366 by 768 pixels.
const SCREEN: (u32, u32) = (1250, 475);

/// Returns the sheet, and what is left to do to `Helper`.
pub fn write(
    book: &mut Workbook,
    recording: &Recording,
    scenes: &Scenes,
    helper: &mut Helper,
) -> Result<(Worksheet, Fills)> {
    let layout = Layout(recording.start().size());
    let block = play::block(layout);
    book.define_name(MOVES_NAME, &format!("={}!{}", Sheet::Play, block.absolute()))?;
    let mut fills = Fills::default();
    let entries = Entries::write(recording, helper, &mut fills)?;
    let outset = Outset::write(recording, scenes, &entries, helper)?;
    let moves = rules::write(&outset, helper, &mut fills)?;
    let outcome = Outcome::write(&entries, &outset, moves, helper)?;

    let mut sheet = Worksheet::new();
    board::prepare(&mut sheet, Sheet::Play, layout)?;
    let signals = Signals::write(&mut sheet, &outcome, block.last.column + 1)?;
    coils::draw(&mut sheet, layout, &Look::of(recording.preferences.theme), &outcome.view, block.last.column + 3)?;
    side::write(&mut sheet, layout, recording, &outcome, &signals)?;
    banner::write(&mut sheet, layout, recording, (&entries, &outset), &outcome, &signals)?;
    block::write(&mut sheet, block, &outset.position, &signals)?;
    decoys::write(&mut sheet, block)?;
    fit(&mut sheet, layout, block)?;

    // There is no password. When only the yellow cells can be selected, Enter goes from the foot of one column to
    // the top of the next, and a slip cannot overwrite the board.
    sheet.protect_with_options(&ProtectionOptions { select_locked_cells: false, ..ProtectionOptions::default() });
    Ok((sheet, fills))
}

/// Nothing here can be scrolled to with the keys, so the board and the block must fit one screen, and one page.
fn fit(sheet: &mut Worksheet, layout: Layout, block: Area) -> Result {
    let last_row = block.last.row.max(layout.board().last.row + 1);
    let narrow_columns = u32::from(layout.label_column()) + 1;
    let width = narrow_columns * CELL + LABEL_WIDTH + VALUE_WIDTH + block.width() * block::COLUMN_WIDTH;
    let zoom = (100 * SCREEN.0 / width).min(100 * SCREEN.1 / ((last_row + 1) * CELL)).min(100);
    board::print_whole(sheet.set_zoom(zoom as u16).set_print_area(0, 0, last_row, block.last.column)?);
    Ok(())
}
