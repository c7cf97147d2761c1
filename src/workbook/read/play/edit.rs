//! The edit of `Game` that the formulas of `Play` follow. It is the reader's twin of their workings.

use std::collections::BTreeSet;

use crate::game::{Position, Rules, Setup};
use crate::recording::Recording;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::Label;
use crate::workbook::play::{FIXED, as_text};
use crate::workbook::read::board::Board;
use crate::workbook::read::drawing::Drawing;

/// The position that `Play` shows at the last frame, if that is not the logged one.
///
/// A walled-off area stays as it was drawn. Filling it would move the food.
pub fn followed(board: &Board, drawing: &Drawing, logged: &Recording) -> Option<Position> {
    let (end, drawn) = (logged.position().to_setup(), &drawing.setup);
    let rules = Rules { goal: drawn.rules.goal, ..end.rules };
    let setup = Setup { walls: drawn.walls.clone(), foods: drawn.foods.clone(), rules, ..end.clone() };
    let cells = |setup: &Setup| BTreeSet::from_iter(setup.snake.clone());
    let has_same_snake = drawn.size == end.size && board.letters.is_empty() && cells(drawn) == cells(&end);
    let position =
        setup.build().ok().filter(|position| has_same_snake && setup != end && logged.takes_edit(position))?;

    // Formulas know these cells only as they are written, whatever else would mean the same.
    let written = Snapshot::of(logged, &position, logged.last_frame());
    let is_as_written = |label| {
        board.side.has(label) && as_text(board.side.value(label)).eq_ignore_ascii_case(&as_text(&written.value(label)))
    };
    FIXED.into_iter().chain([Label::Goal]).all(is_as_written).then_some(position)
}
