//! Compares `Game` with the last frame of the log.

use super::board::Board;
use super::drawing::Drawing;
use super::log::Log;
use crate::diagnostic::{Error, Problem};
use crate::game::Change;
use crate::workbook::{Label, Place, Snapshot};

/// How `Game` stands to `Start` and `Log`.
#[derive(Debug)]
pub enum Finding {
    /// They agree. The faults are cells that play no part in that, yet are wrong or missing.
    Agree(Vec<Error>),
    /// What was changed, at the first cell that shows it; or why `Game` is no longer a legal board.
    Edited(Error),
    Damaged(Error),
    NoRecording,
}

pub fn game_with_log(board: &Board, drawing: &Result<Drawing, Error>, log: &Log) -> Finding {
    let end = Snapshot::latest(&log.recording);
    let Some(edit) = drawing.as_ref().map_or_else(|fault| Some(fault.clone()), |drawing| edit(board, drawing, end))
    else {
        let stale = board.side.stale(end).into_iter().map(|(label, _)| board.side.mismatch(label, end));
        return Finding::Agree(stale.chain(log.blemishes.iter().cloned()).collect());
    };
    // A log that lost rows ends at another snake, which the side cells describe. A person's own drawing leaves them stale.
    let is_later = |drawing: &Drawing| {
        let trail =
            drawing.setup.build().ok().map(|shown| Snapshot::new(&shown, 0, end.preferences).value(Label::Trail));
        !end.position.snake().eq(drawing.setup.snake.iter().copied())
            && trail.is_some_and(|trail| board.side.value(Label::Trail).agrees_with(&trail))
            && board.side.cell(Label::HEAD_ROW, Label::HEAD_COLUMN) == Some(drawing.setup.snake[0])
    };
    match board.side.value(Label::FRAME).whole::<usize>() {
        Some(shown) if shown > end.frame && !log.recording.is_over() && drawing.as_ref().is_ok_and(is_later) => {
            Finding::Damaged(log.fault_at_end(Problem::LogCutShort { logged: end.frame, shown }))
        }
        _ => Finding::Edited(edit),
    }
}

fn edit(board: &Board, drawing: &Drawing, end: Snapshot) -> Option<Error> {
    let (found, logged) = (board.size, end.position.size());
    if found != logged {
        return Some(Error::on_sheet(&board.sheet, board.area, Problem::Resized { found, logged }));
    }
    let change = Change::between(&end.position.to_setup(), &drawing.setup);
    (!change.is_empty())
        .then(|| Error { place: Some(first_sign(board, drawing, end)), ..Problem::Edited(change.into()).into() })
}

/// The first cell of the board that differs, or else the first input, or else the hint that turned the snake.
fn first_sign(board: &Board, drawing: &Drawing, end: Snapshot) -> Place {
    let (drawn, logged) = (&drawing.setup, end.position);
    let tile = board.size.cells().zip(&board.tiles).find(|&(cell, &found)| found != logged.tile(cell));
    let built = drawn.build().unwrap_or_else(|_| logged.clone());
    let shown = Snapshot::new(&built, end.frame, end.preferences);
    let input = Label::INPUTS.into_iter().find(|&label| shown.value(label) != end.value(label));
    let label = input.or(board.side.stale(end).first().map(|&(label, _)| label));
    let place = tile.map(|(cell, _)| board.place(cell)).or(label.map(|label| board.side.place(label)));
    place.unwrap_or(board.place(drawn.snake[0]))
}
