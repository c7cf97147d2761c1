//! What stands below the gauges on `Play` and on a level: how the game stands, what the level asks, and how to play.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use crate::recording::Gauge;
use crate::workbook::Address;
use crate::workbook::layout::{Label, Layout};
use crate::workbook::play::{FROM_FRAME_LINE, MOVES_LEFT_LINE, NAME_LINE, STATUS_LINE};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::picture::{NOWHERE, View};
use crate::workbook::write::formulas::pieces::{Computed, first_of, phrase};
use crate::workbook::write::formulas::play::opening::{NO_GOAL, NO_PAR};
use crate::workbook::write::formulas::play::typed::{PlayState, Workings};
use crate::workbook::write::sheets::{board, paint, style};

pub const MOVES: &str = "Moves";
pub const STARS: &str = "Stars";
const NONE: &str = "none";
const GOAL_LINE: usize = NAME_LINE + 1;
/// The first line below the side cells.
pub const FREE_LINE: usize = GOAL_LINE + 6;

/// The two lines from [`FROM_FRAME_LINE`] on are left to the sheet.
pub fn write(sheet: &mut Worksheet, layout: Layout, workings @ Workings { rules, outcome, .. }: &Workings) -> Result {
    let par = &rules.opening.par;
    // The food is placed as a head there would be.
    let at_food =
        View { head: Computed { result: outcome.food.result.max(1), ..outcome.food.clone() }, ..outcome.view.clone() };
    let food = |gauge| outcome.food.equals(NOWHERE).picks(phrase(NONE), at_food.gauge(layout.0, gauge).shown());
    let standing = [
        (STATUS_LINE, Label::Status, status(layout, workings)),
        (MOVES_LEFT_LINE, Label::MovesLeft, outcome.moves_left.shown()),
    ];
    let level = [
        (Label::Goal.name(), rules.target.equals(NO_GOAL).picks(phrase("a full board"), rules.target.shown())),
        (MOVES, outcome.moves.shown()),
        (Label::Par.name(), par.equals(NO_PAR).picks(phrase(NONE), par.shown())),
        (STARS, outcome.stars.shown()),
        (Label::FoodRow.name(), food(Gauge::HeadRow)),
        (Label::FoodColumn.name(), food(Gauge::HeadColumn)),
    ];
    let level = (GOAL_LINE..).zip(level).map(|(line, (label, value))| (line, label, value));
    for (line, label, value) in
        standing.map(|(line, label, value)| (line, label.name(), value)).into_iter().chain(level)
    {
        let at = board::side_label(sheet, layout, line, label)?;
        if label == STARS {
            value.write(sheet, at, &style::stars(style::value()))?;
            paint::stars(sheet, at.into())?;
        } else {
            value.write(sheet, at, &style::value())?;
        }
    }
    Ok(())
}

/// The game's status, or the cell that stopped it.
pub fn status(layout: Layout, Workings { outcome, state, entry_address, .. }: &Workings) -> Computed<String> {
    let stops = [
        (PlayState::BadEntry, entry_address.clone()),
        (PlayState::TurnedBack, entry_address.clone()),
        (PlayState::BadFrame, phrase(layout.side_line(FROM_FRAME_LINE))),
    ];
    first_of(stops.map(|(stop, at)| (state.says(stop), phrase("stopped at ") + &at)), outcome.status.shown())
}

/// Joins the cells of the labels and the values in some rows, and returns the first.
pub fn across(
    sheet: &mut Worksheet,
    layout: Layout,
    (top, rows): (u32, u32),
    text: &str,
    format: &Format,
) -> Result<Address> {
    sheet.merge_range(top, layout.label_column(), top + rows - 1, layout.value_column(), text, format)?;
    Ok(Address::new(top, layout.label_column()))
}

/// For the row above the side cells.
pub fn heading() -> Format {
    style::title().set_font_color(style::ACCENT).set_align(FormatAlign::Left).set_shrink()
}

/// A note that wraps over so many rows from a side line.
pub fn note(sheet: &mut Worksheet, layout: Layout, line: usize, rows: u32, note: &str) -> Result {
    let format = style::text().set_font_size(9).set_text_wrap().set_align(FormatAlign::Left).set_indent(1);
    across(sheet, layout, (layout.side_line(line).row, rows), note, &format).map(drop)
}
