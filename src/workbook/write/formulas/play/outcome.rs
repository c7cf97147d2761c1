//! Where the typed moves have led.

use std::fmt::Display;

use super::column::Column;
use super::entries::{self, BAD, Entries};
use super::outset::Outset;
use super::rules::{Move, NOT_MADE};
use super::text::without;
use crate::game::Status;
use crate::workbook::play::MAX_MOVES;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{NOWHERE, View, WALL};
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, character, item, joined, quoted, when};

/// Whether the sheet waits for a move, and if not, why.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum PlayState {
    Waiting,
    Won,
    Lost,
    /// The sheet holds no more moves.
    Spent,
    BadEntry,
    BadFrame,
}

impl PlayState {
    /// Whether the cell `state` holds this.
    pub fn is_in(self, state: impl Display) -> String {
        format!("{state}={}", quoted(self))
    }
}

/// References to cells of `Helper`.
pub struct Outcome {
    pub view: View,
    pub status: Computed<Status>,
    pub state: Computed<PlayState>,
    pub moves_left: Computed<u32>,
    /// The number and the address of the entry that play has got to: 0 and nothing before the first.
    pub entry: Computed<u32>,
    pub entry_address: String,
}

impl Outcome {
    /// As the workbook is written no move is typed, so every result is that of the outset.
    pub fn write(entries: &Entries, outset: &Outset, moves: Move<Column>, helper: &mut Helper) -> Result<Self> {
        let (start, is_won) = (&outset.view, outset.free.result == 0);
        let lines = &mut helper.calculation("Play: after the last move")?;
        let made = lines.line("Frames made", format!("COUNT({})", moves.free.span(1, MAX_MOVES)), 0)?;
        let in_row = |column: Column, later| item(column.span(0, MAX_MOVES + 1), format!("{made}+{later}"));
        let (last, next) = (|column| in_row(column, 1), |column| in_row(column, 2));

        let free = lines.line("Free cells", last(moves.free), outset.free.result)?;
        let head = lines.line("Head", last(moves.head), start.head.result)?;
        let hit = lines.line("Ran into", without(joined([&next(moves.meets), NOTHING]), [quoted(NOT_MADE)]), "")?;
        let lives = format!("{hit}={NOTHING}");
        let crash = when(&lives, NOWHERE, when(format!("{}={NOWHERE}", next(moves.head)), &head, next(moves.head)));
        let grown = |from: &Computed<u32>| format!("{from}+{}-{free}", outset.free);
        let view = View {
            frame: lines.line("Frame", format!("{}+{made}", start.frame), start.frame.result)?,
            score: lines.line("Score", grown(&start.score), start.score.result)?,
            length: lines.line("Length", grown(&start.length), start.length.result)?,
            picture: lines.line("Picture", last(moves.picture), start.picture.result.clone())?,
            tail: lines.line("Tail", last(moves.tail), start.tail.result)?,
            crash: lines.line("Crash", crash, NOWHERE)?,
            head,
        };

        let used = lines.line("Moves used", format!("{made}+LEN({hit})"), 0)?;
        let moves_left = lines.line("Moves left", format!("{}-{used}", outset.limit), outset.limit.result)?;
        let statuses = [
            (format!("{free}=0"), Status::Won),
            (lives.clone(), Status::Playing),
            (format!("{hit}={}", quoted(WALL)), Status::HitWall),
        ];
        let states = [
            (format!("ISTEXT({})", entries.frame), PlayState::BadFrame),
            (format!("{free}=0"), PlayState::Won),
            (format!("NOT({lives})"), PlayState::Lost),
            (format!("{moves_left}=0"), PlayState::Spent),
            (format!("{}={}", character(&outset.letters, format!("{used}+1")), quoted(BAD)), PlayState::BadEntry),
        ];
        let (status, state) =
            if is_won { (Status::Won, PlayState::Won) } else { (Status::Playing, PlayState::Waiting) };
        let status = lines.line("Status", first_of(statuses, Status::HitItself), status)?;
        let state = lines.line("State", first_of(states, PlayState::Waiting), state)?;
        let letter = when(PlayState::BadEntry.is_in(&state), format!("{used}+1"), &used);
        let entry = lines.line("Entry reached", when(format!("{letter}=0"), 0, entries.holding(&letter)), 0)?;
        let address = when(format!("{entry}=0"), NOTHING, entries::address_of(&entry));
        let entry_address = lines.line("Its address", address, "")?.formula;
        Ok(Self { view, status, state, moves_left, entry, entry_address })
    }
}

/// The word whose condition is the first to hold.
fn first_of<T: Display, const N: usize>(cases: [(String, T); N], otherwise: T) -> String {
    cases.into_iter().rfold(quoted(otherwise), |later, (condition, word)| when(condition, quoted(word), later))
}
