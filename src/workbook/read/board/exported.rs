//! Knows the other sheets of a saved game when one comes alone. Exporting as text saves whichever sheet is in front.

use super::{Grid, Side};
use crate::workbook::{Label, Sheet, Value};

/// Two of the totals on `Stats`.
const TOTALS: [&str; 2] = ["Final score", "Food eaten"];

pub fn sheet(grid: &Grid, side: &Side) -> Option<Sheet> {
    let places = |text: &'static str| {
        let is_text = move |value: &Value| value.text().is_some_and(|found| found.eq_ignore_ascii_case(text));
        grid.cells().filter(move |(_, value)| is_text(value)).map(|(at, _)| at)
    };
    let has = |text| places(text).next().is_some();
    let in_panel = places(Label::FRAME.name()).filter(|at| side.panel.is_some_and(|panel| panel.column == at.column));
    let frames: Vec<u32> = in_panel.filter_map(|at| grid.get(at.shifted(0, 1)).whole()).collect();
    let is_series = frames.len() > 1 && frames.is_sorted_by(|a, b| a < b);
    let signs = [
        (Sheet::Log, side.panel.is_none() && has(Label::Move.name()) && has(Label::HEAD_ROW.name())),
        (Sheet::Stats, TOTALS.into_iter().all(has)),
        (Sheet::Play, has(Label::FromFrame.name()) && has(Label::MovesLeft.name())),
        (Sheet::Replay, has(Label::GoToFrame.name())),
        (Sheet::Edits, is_series && has(Label::Seed.name())),
        (Sheet::Frames, is_series),
    ];
    signs.into_iter().find(|&(_, is_seen)| is_seen).map(|(sheet, _)| sheet)
}
