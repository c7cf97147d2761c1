//! Where the typed moves have led.

use std::fmt::Display;

use super::attempt::Attempt;
use super::column::Column;
use super::entries::{BAD, Entries};
use super::opening::NO_PAR;
use super::outset::Outset;
use super::rules::{Move, NOT_MADE, obstacle};
use super::text::without;
use crate::game::{Status, stars};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, FOOD, NOWHERE, View, WALL};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, any, character, find, first_of, item, joined, or_else, quoted, when,
};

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

/// References to cells of `Helper`.
pub struct Outcome {
    pub view: View,
    /// The index of the first food, or [`NOWHERE`].
    pub food: Computed<u32>,
    pub to_eat: Computed<u32>,
    pub status: Computed<Status>,
    pub state: Computed<PlayState>,
    /// Those that count against par.
    pub moves: Computed<u32>,
    pub moves_left: Computed<u32>,
    /// 0 until the game is won.
    pub stars: Computed<u8>,
    /// The number and the address of the entry that play has got to: 0 and nothing before the first.
    pub entry: Computed<u32>,
    pub entry_address: Computed<String>,
}

impl Outcome {
    pub fn write(
        entries: &Entries,
        outset: &Outset,
        (moves, attempt): (Move<Column>, &Attempt),
        helper: &mut Helper,
    ) -> Result<Self> {
        let (opening, start, end) = (&outset.opening, &outset.opening.view, attempt.end());
        let index = |cell| picture::index(end.size(), cell);
        let lines = &mut helper.calculation("After the last move")?;
        let made = format!("COUNT({})", moves.to_eat.rows(1, opening.rows).absolute());
        let made = lines.line("Frames made", made, attempt.made() as u32)?;
        let in_row =
            |column: Column, later| item(column.rows(0, opening.rows + 1).absolute(), format!("{made}+{later}"));
        let (last, next) = (|column| in_row(column, 1), |column| in_row(column, 2));
        let plus_made = |from: &Computed<u32>| Computed::new(format!("{from}+{made}"), from.result + made.result);

        let to_eat = lines.line("Left to eat", last(moves.to_eat), outset.to_eat_in(end))?;
        let head = lines.line("Head", last(moves.head), index(end.head()))?;
        let hit = attempt.fatal_move().map(|way| obstacle(end, way)).unwrap_or_default();
        let hit = lines.line("Ran into", without(joined([&next(moves.meets), NOTHING]), [quoted(NOT_MADE)]), hit)?;
        let lives = hit.says(String::new());
        let crash = when(&lives, NOWHERE, when(format!("{}={NOWHERE}", next(moves.head)), &head, next(moves.head)));
        let grown = |from: &Computed<u32>| format!("{from}+{}-{to_eat}", outset.to_eat);
        let view = View {
            frame: lines.keep("Frame", plus_made(&start.frame))?,
            score: lines.line("Score", grown(&start.score), end.score())?,
            length: lines.line("Length", grown(&start.length), end.length() as u32)?,
            picture: lines.line("Picture", last(moves.picture), picture::of(end))?,
            tail: lines.line("Tail", last(moves.tail), index(end.tail()))?,
            crash: lines.line("Crash", crash, attempt.fatal_move().map_or(NOWHERE, |way| index(end.aim(way))))?,
            head,
        };
        let food = or_else(find(quoted(FOOD), &view.picture), NOWHERE);
        let food = lines.line("First food", food, end.food().map_or(NOWHERE, index))?;

        let used = lines.line("Moves used", format!("{made}+LEN({hit})"), made.result + hit.result.len() as u32)?;
        let moves_left = format!("{}-{used}", opening.limit);
        let moves_left = lines.line("Moves left", moves_left, opening.limit.result - used.result)?;
        let has_won = to_eat.equals(0);
        let statuses = [
            (has_won.clone(), word(Status::Won)),
            (lives.clone(), word(Status::Playing)),
            (hit.says(WALL.into()), word(Status::HitWall)),
        ];
        let status = lines.line("Status", first_of(statuses, word(Status::HitItself)), attempt.status)?;
        let is_bad = format!("{}={}", character(&outset.letters, format!("{used}+1")), quoted(BAD));
        let states = [
            (has_won.clone(), word(PlayState::Won)),
            (Computed::new(format!("NOT({lives})"), !lives.result), word(PlayState::Lost)),
            (moves_left.equals(0), word(PlayState::Spent)),
            (Computed::new(is_bad, false), word(PlayState::BadEntry)),
        ];
        let astray = opening.is_astray.clone().map(|is_astray| (is_astray, word(PlayState::BadFrame)));
        let state = lines.keep("State", first_of(astray.into_iter().chain(states), word(PlayState::Waiting)))?;
        let moves = lines.keep("Moves", plus_made(&opening.moves))?;
        let stars = lines.keep("Stars", has_won.picks(stars_for(&moves, &opening.par), Computed::fixed(0)))?;

        let letter = when(state.says(PlayState::BadEntry), format!("{used}+1"), &used);
        let (number, at) = entries.last.map(|(number, at)| (number, at.to_string())).unwrap_or_default();
        let entry = lines.line("Entry reached", when(format!("{letter}=0"), 0, entries.holding(&letter)), number)?;
        let entry_address =
            lines.line("Its address", when(entry.equals(0), NOTHING, entries.address_of(&entry)), at)?;
        Ok(Self { view, food, to_eat, status, state, moves, moves_left, stars, entry, entry_address })
    }
}

fn word<T: Display>(word: T) -> Computed<T> {
    Computed::new(quoted(&word), word)
}

/// The twin of [`stars`].
fn stars_for(moves: &Computed<u32>, par: &Computed<u32>) -> Computed<u8> {
    let is_within = any([par.equals(NO_PAR).formula, format!("{moves}<={par}")]);
    let formula = when(is_within, 3, when(format!("4*{moves}<=5*{par}"), 2, 1));
    Computed::new(formula, stars(moves.result as usize, Some(par.result).filter(|&par| par != NO_PAR)))
}
