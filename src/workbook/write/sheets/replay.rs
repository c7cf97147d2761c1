//! `Replay`: any frame, drawn by formulas. It opens well into the game, where there is a snake to see.
//!
//! One scroll bar sets `Go to frame`. A game with more frames than a bar can count is cut into equal parts, with one bar
//! for the part and one for the frame in it. `Go to frame` then starts empty, and a number there outranks both.

use rust_xlsxwriter::{ProtectionOptions, Worksheet};

use super::board::{self, Squares};
use super::scroll_bar::{self, MOST, ScrollBar};
use super::{guide, live, style};
use crate::game::Named;
use crate::recording::{Gauge, Recording};
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::play::{MOVES_NAME, UNTYPED};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, clamped, item, last_up_to, or_else, quoted, when};
use crate::workbook::write::formulas::scene::Scenes;
use crate::workbook::write::package::Additions;
use crate::workbook::{Address, Area};

/// Stands for a meal where there is none before or after.
const NO_MEAL: &str = "none";
const BEHIND: &str = "The moves typed on Play are not in this replay yet. \"sheetsnake export\" adds them.";

/// The side line of `Go to frame`, a gap below the gauges.
pub const GO_TO_LINE: usize = Gauge::ALL.len() + 1;
/// The side lines of the cells that a long game's bars set, below what `Replay` says of the frame.
const PART_LINE: usize = GO_TO_LINE + 6;
const IN_PART_LINE: usize = PART_LINE + 1;

pub fn write(
    recording: &Recording,
    scenes: &Scenes,
    helper: &mut Helper,
    additions: &mut Additions,
) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let last = recording.last_frame() as u32;
    let mut sheet = board::prepare(Sheet::Replay, layout)?;
    let (frame, bars) = controls(layout, last);
    let inputs = write_controls(&mut sheet, layout, &bars)?;
    additions.patches.extend(scroll_bar::patches(1, &bars));

    let scene = scenes.scene(helper, Sheet::Replay.name(), frame)?;
    let look = Look::of(recording.preferences.theme);
    live::coded(&mut sheet, Squares::plain(layout.0), &look, &scene.view, layout.guide_column() + 2)?;
    board::gauges(&mut sheet, layout, &scene.view)?;
    let [previous, next] = meals_around(&scene.view.frame, &recording.meals(), helper)?;
    let labels = ["Last frame", "Previous meal", "Next meal", Label::Event.name()];
    let facts = [Computed::fixed(last).shown(), previous, next, scene.event];
    for ((line, label), fact) in (GO_TO_LINE + 1..).zip(labels).zip(facts) {
        let at = board::side_label(&mut sheet, layout, line, label)?;
        fact.write(&mut sheet, at, &style::value())?;
    }

    // A yellow cell that has not been typed in holds a space.
    let has_moves = format!("COUNTA({MOVES_NAME})>COUNTIF({MOVES_NAME},{})", quoted(UNTYPED));
    let behind = Computed::new(when(has_moves, quoted(BEHIND), NOTHING), "");
    behind.write(&mut sheet, Address::new(0, layout.label_column()), &style::value().set_font_color(style::ACCENT))?;

    let typing = format!("Or type a frame from 0 to {last} beside Go to frame.");
    let mut notes = vec!["Hold an arrow of the bar to play. Let go to pause.", "Drag the bar to seek.", &typing];
    if bars.len() > 1 {
        notes.extend(["Empty that cell again to use the bars.", "The lower bar chooses a part of the game."]);
    }
    notes.extend(["No bar? \"sheetsnake export\" makes a fresh copy.", "In Protected View, choose Enable Editing."]);
    guide::write(&mut sheet, layout, 0, "Watch the game", &notes)?;
    let whole = Area::up_to(Address::new(layout.edit_pitch(), layout.guide_column()));
    board::refuse_typing(&mut sheet, whole, &inputs, "Type a frame in the yellow cell.")?;
    // There is no password. It keeps a second frame, typed after Enter, from landing on the formulas below.
    sheet.protect_with_options(&ProtectionOptions { edit_objects: true, ..ProtectionOptions::default() });
    Ok(sheet)
}

/// The frames of the last meal before `frame` and the first one after it. Typing either moves on from a meal.
fn meals_around(frame: &Computed<u32>, meals: &[usize], helper: &mut Helper) -> Result<[Computed<String>; 2]> {
    let list = helper.frames("Meal: frame", meals.iter().map(|&meal| meal as u32))?;
    let eaten_by = |frame: String| or_else(last_up_to(frame, &list), 0);
    let (before, so_far) = (eaten_by(format!("{frame}-1")), eaten_by(frame.to_string()));
    let previous = when(format!("{before}=0"), quoted(NO_MEAL), item(&list, &before));
    let next = when(format!("{so_far}={}", meals.len()), quoted(NO_MEAL), item(&list, format!("{so_far}+1")));

    let shown = frame.result as usize;
    let result = |meal: Option<&usize>| meal.map_or(NO_MEAL.into(), usize::to_string);
    Ok([
        Computed::new(previous, result(meals.iter().rfind(|&&meal| meal < shown))),
        Computed::new(next, result(meals.iter().find(|&&meal| meal > shown))),
    ])
}

/// A formula for the chosen frame, and the bars that choose it.
fn controls(layout: Layout, last: u32) -> (Computed<u32>, Vec<ScrollBar>) {
    // At the start the snake is tiny, and at the end it may be dead or fill the board.
    let shown = last * 2 / 3;
    let parts = (last + 1).div_ceil(MOST + 1);
    let length = (last + 1).div_ceil(parts);
    let bar = |description, line, least, most, value| {
        let link = layout.side_line(line);
        ScrollBar { description, sheet: Sheet::Replay.to_string(), link, least, most, value }
    };
    let reference = |line| format!("{}!{}", Sheet::Replay, layout.side_line(line).absolute());
    let [typed, part, in_part] = [GO_TO_LINE, PART_LINE, IN_PART_LINE].map(reference);
    let (chosen, bars) = if parts == 1 {
        // A game that was lost on its first move has one frame, and a bar needs two ends.
        (typed, vec![bar(Label::GoToFrame.name(), GO_TO_LINE, 0, last.max(1), shown)])
    } else {
        let by_bars = when(format!("{typed}={NOTHING}"), format!("({part}-1)*{length}+{in_part}"), &typed);
        let upper = bar("Frame in part", IN_PART_LINE, 0, length - 1, shown % length);
        (by_bars, vec![upper, bar("Part", PART_LINE, 1, parts, shown / length + 1)])
    };
    (Computed::new(clamped(chosen, last), shown), bars)
}

/// Returns the cells that a person or a bar may set.
fn write_controls(sheet: &mut Worksheet, layout: Layout, bars: &[ScrollBar]) -> Result<Vec<Area>> {
    // Excel lets a bar set only a cell that is unlocked.
    let input = style::input().set_unlocked();
    let go_to = board::side_label(sheet, layout, GO_TO_LINE, Label::GoToFrame.name())?;
    sheet.write_blank(go_to.row, go_to.column, &input)?;
    sheet.set_selection(go_to.row, go_to.column, go_to.row, go_to.column)?;
    // The bars stand under the board, or under the side cells if that is off the screen.
    let (first, width) = if board::fits_screen(layout) {
        (Address::new(layout.board().last.row + 1, 0), Squares::plain(layout.0).width())
    } else {
        (Address::new(layout.side_line(IN_PART_LINE).row + 2, layout.label_column()), style::PANEL_WIDTH)
    };
    for (row, bar @ ScrollBar { link, .. }) in (first.row..).zip(bars) {
        bar.insert(sheet, Address { row, ..first }, 0, width)?;
        sheet.write_string_with_format(link.row, link.column - 1, bar.description, &style::label())?;
        sheet.write_with_format(link.row, link.column, bar.value, &input)?;
    }
    Ok(bars.iter().map(|bar| bar.link).chain([go_to]).map(Area::from).collect())
}
