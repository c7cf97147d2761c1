//! A lesson's table: a row for each step, with what the snake sees, the player's move, and room for workings.

use std::iter::{once, repeat};

use rust_xlsxwriter::utility::column_number_to_name;
use rust_xlsxwriter::{Color, Format, FormatAlign, IgnoreError, Worksheet};

use super::Marks;
use crate::workbook::layout::Label;
use crate::workbook::lesson::FIRST_MOVE;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::fill::Fills;
use crate::workbook::write::formulas::pieces::all;
use crate::workbook::write::formulas::play::rules::NOT_MADE;
use crate::workbook::write::formulas::play::steered::{Steered, Stop};
use crate::workbook::write::sheets::{paint, style};
use crate::workbook::{Address, Area};

pub const STEP_COLUMN: u16 = 1;
/// The last of the spare columns, which follow `Move`.
pub const LAST_COLUMN: u16 = FIRST_MOVE.column + 4;
/// In pixels, from column A to the empty one on the table's right.
pub const WIDTHS: [u32; 18] = [8, 40, 42, 54, 42, 54, 58, 50, 48, 48, 48, 48, 64, 44, 44, 44, 44, 12];
const STRIPE: Color = Color::RGB(0xF6F8FB);
const UNREACHED: Color = Color::RGB(0xEEF0F3);
const FAINT: Color = Color::RGB(0xA7B0BA);
const HUNGRY: Color = Color::RGB(0xFDE3C4);

/// The cells that a player types in, from `Move` to the last spare column.
pub fn open_cells(moves: Area) -> Area {
    Area { last: Address { column: LAST_COLUMN, ..moves.last }, ..moves }
}

pub fn write(sheet: &mut Worksheet, moves: Area, steered: &Steered) -> Result {
    let mut fills = Fills::default();
    let Area { first, last } = moves;
    write_heading(sheet, STEP_COLUMN, "Step", &style::heading())?;
    sheet.write_column_with_format(first.row, STEP_COLUMN, 1..=moves.height(), &style::centred().set_bold())?;
    for (column, (heading, reading)) in (STEP_COLUMN + 1..).zip(steered.readings()) {
        write_heading(sheet, column, &heading, &style::heading())?;
        // Left to itself, LibreOffice shows a truth as 1 or 0 when it works out a whole column at once.
        let shown = if heading.starts_with("Safe") { r#""TRUE";"TRUE";"FALSE""# } else { "General" };
        sheet.set_column_format(column, &style::centred().set_num_format(shown))?;
        let cells = Area { first: Address { column, ..first }, last: Address { column, ..last } };
        fills.over(sheet, cells, &reading, once(&*reading.result).chain(repeat(NOT_MADE)))?;
    }

    write_heading(sheet, first.column, Label::Move.name(), &style::heading().set_background_color(style::ACCENT))?;
    (first.column + 1..=LAST_COLUMN).try_for_each(|column| write_heading(sheet, column, "Spare", &style::heading()))?;
    // The whole columns are unlocked, so that a fill which runs past the table's end is not refused.
    sheet.set_column_range_format(first.column, LAST_COLUMN, &style::centred().set_unlocked())?;
    let yellow = style::input().set_indent(0).set_align(FormatAlign::Center).set_unlocked();
    sheet.set_range_format(first.row, first.column, last.row, first.column, &yellow)?;
    sheet.set_range_format(first.row, first.column + 1, last.row, LAST_COLUMN, &super::spare_cell())?;
    sheet.ignore_error_range(first.row, first.column, last.row, LAST_COLUMN, IgnoreError::UnlockedCellsWithFormula)?;
    Ok(())
}

/// The note stands between the spreadsheet's own letters and the table, so each heading has its letter above it.
fn write_heading(sheet: &mut Worksheet, column: u16, heading: &str, format: &Format) -> Result {
    let letter = style::centred().set_bold().set_font_color(style::ACCENT).set_background_color(style::PALE);
    sheet.write_string_with_format(FIRST_MOVE.row - 2, column, column_number_to_name(column), &letter)?;
    let format = format.clone().set_font_size(9).set_text_wrap();
    sheet.write_string_with_format(FIRST_MOVE.row - 1, column, heading, &format)?;
    Ok(())
}

/// Marks the row that the board shows, the row where play stopped, and the rows of a circle. Those that play does not
/// reach are grey, but for the cells that are still to be filled.
pub fn colour(sheet: &mut Worksheet, moves: Area, marks: &Marks) -> Result {
    let first = Address { column: STEP_COLUMN, ..moves.first };
    let whole = Area { first, last: open_cells(moves).last };
    let step = format!("${first}");
    paint::when(sheet, whole, &format!("{step}={}", marks.shown), style::filled(style::ACCENT))?;
    for (has_stopped, colour) in marks.alarms() {
        paint::when(sheet, whole, &all([has_stopped, format!("{step}={}", marks.step)]), style::filled(colour))?;
    }
    let is_hungry = all([marks.stop.says(Stop::Spent).formula, format!("{step}>{}", marks.last_meal)]);
    paint::when(sheet, whole, &is_hungry, Format::new().set_background_color(HUNGRY))?;

    let is_unreached = format!("{step}>{}", marks.step);
    let grey = |ink| Format::new().set_background_color(UNREACHED).set_font_color(ink);
    let is_reading = format!("COLUMN()<={}", moves.first.column);
    paint::when(sheet, whole, &all([&is_unreached, &is_reading]), grey(FAINT))?;
    // What a formula makes of a row of dashes means nothing, and is often an error.
    paint::when(sheet, whole, &all([is_unreached, format!("NOT(ISBLANK({first}))")]), grey(UNREACHED))?;
    paint::when(
        sheet,
        whole,
        &all([format!("MOD({step},2)=0"), is_reading]),
        Format::new().set_background_color(STRIPE),
    )
}
