//! `Replay`: any frame, drawn by formulas. It opens well into the game, where there is a snake to see.

use rust_xlsxwriter::{ProtectionOptions, Worksheet};

use super::board::{self, Squares};
use super::controls::{Controls, GO_TO_LINE};
use super::{guide, live, style};
use crate::game::Named;
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::play::{MOVES_NAME, UNTYPED};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, item, last_up_to, or_else, quoted, when};
use crate::workbook::write::formulas::scene::Scenes;
use crate::workbook::write::package::Additions;
use crate::workbook::{Address, Area};

/// Stands for a meal where there is none before or after.
const NO_MEAL: &str = "none";
const BEHIND: &str = "The moves typed on Play are not in this replay yet. \"sheetsnake export\" adds them.";

pub fn write(
    recording: &Recording,
    scenes: &Scenes,
    helper: &mut Helper,
    additions: &mut Additions,
) -> Result<Worksheet> {
    let (layout, controls) = (Layout(recording.start().size()), Controls::of(recording));
    let mut sheet = board::prepare(Sheet::Replay, layout)?;
    let inputs = controls.write(&mut sheet)?;
    additions.patches.extend(controls.patches());

    let scene = scenes.scene(helper, Sheet::Replay.name(), controls.frame())?;
    let look = Look::of(recording.preferences.theme);
    live::coded(&mut sheet, Squares::plain(layout.0), &look, &scene.view, layout.guide_column() + 2)?;
    board::gauges(&mut sheet, layout, &scene.view)?;
    let last = board::side_label(&mut sheet, layout, GO_TO_LINE + 1, "Last frame")?;
    put(&mut sheet, last, &Value::Number(recording.last_frame() as f64), &style::value())?;
    let [previous, next] = meals_around(&scene.view.frame, &recording.meals(), helper)?;
    let facts = [("Previous meal", previous), ("Next meal", next), (Label::Event.name(), scene.event)];
    for (line, (label, fact)) in (GO_TO_LINE + 2..).zip(facts) {
        let at = board::side_label(&mut sheet, layout, line, label)?;
        fact.write(&mut sheet, at, &style::value())?;
    }

    // A yellow cell that has not been typed in holds a space.
    let has_moves = format!("COUNTA({MOVES_NAME})>COUNTIF({MOVES_NAME},{})", quoted(UNTYPED));
    let behind = Computed::new(when(has_moves, quoted(BEHIND), NOTHING), "");
    behind.write(&mut sheet, Address::new(0, layout.label_column()), &style::value().set_font_color(style::ACCENT))?;

    let notes = controls.notes();
    let notes: Vec<&str> =
        notes.iter().map(String::as_str).chain(["In Protected View, choose Enable Editing first."]).collect();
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
