//! What stands below the gauges: `Status`, `Moves left`, `From frame`, and how to play.

use rust_xlsxwriter::{DataValidation, DataValidationRule, FormatAlign, Worksheet};

use super::banner::{self, Signals};
use crate::recording::Recording;
use crate::workbook::Area;
use crate::workbook::layout::{Label, Layout};
use crate::workbook::play::{FROM_FRAME_LINE, MOVES_LEFT_LINE, STATUS_LINE, usual_frame};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, joined, quoted, when};
use crate::workbook::write::formulas::play::outcome::{Outcome, PlayState};
use crate::workbook::write::sheets::{board, paint, style};

const HOW_TO_PLAY: [&str; 3] = [
    "1. Type U, D, L or R in the yellow cells, and press Enter after each. R5 or RRUL makes several moves.",
    "2. Clear a cell to take it back. To start earlier in the game, change From frame.",
    "3. Save, and \"sheetsnake resume FILE\" plays on from here in the terminal.",
];
/// Each of those wraps over this many rows.
const NOTE_ROWS: u32 = 3;

pub fn write(sheet: &mut Worksheet, layout: Layout, game: &Recording, outcome: &Outcome, signals: &Signals) -> Result {
    let status = board::side_label(sheet, layout, STATUS_LINE, Label::Status.name())?;
    Computed::new(status_or_mistake(layout, outcome), outcome.status.result).write(sheet, status, &style::value())?;
    let moves_left = board::side_label(sheet, layout, MOVES_LEFT_LINE, Label::MovesLeft.name())?;
    outcome.moves_left.write(sheet, moves_left, &style::value())?;
    write_from_frame(sheet, layout, game, signals)?;

    let format = style::text().set_text_wrap().set_align(FormatAlign::Top).set_align(FormatAlign::Left).set_indent(1);
    for (top, note) in (layout.side_line(FROM_FRAME_LINE + 2).row..).step_by(NOTE_ROWS as usize).zip(HOW_TO_PLAY) {
        sheet.merge_range(top, layout.label_column(), top + NOTE_ROWS - 1, layout.value_column(), note, &format)?;
    }
    Ok(())
}

fn status_or_mistake(layout: Layout, Outcome { status, state, entry_address, .. }: &Outcome) -> String {
    let stopped_at = |address: &str| joined([&quoted("stopped at "), address]);
    let at_frame =
        when(PlayState::BadFrame.is_in(state), stopped_at(&quoted(layout.side_line(FROM_FRAME_LINE))), status);
    when(PlayState::BadEntry.is_in(state), stopped_at(entry_address), at_frame)
}

fn write_from_frame(sheet: &mut Worksheet, layout: Layout, game: &Recording, signals: &Signals) -> Result {
    let at = board::side_label(sheet, layout, FROM_FRAME_LINE, Label::FromFrame.name())?;
    sheet.write_with_format(at.row, at.column, usual_frame(game) as u32, &style::input().set_unlocked())?;
    let frames = DataValidation::new().allow_whole_number(DataValidationRule::Between(0, game.last_frame() as i32));
    let frames = frames.set_error_title("The game has no such frame")?.set_error_message(banner::frames_of(game))?;
    sheet.add_data_validation(at.row, at.column, at.row, at.column, &frames)?;
    paint::when(sheet, Area { first: at, last: at }, &PlayState::BadFrame.is_in(&signals.state), style::warning())
}
