//! A game that is steered by typed moves: which of them are made, and why play stops where it does.

use super::attempt::Attempt;
use super::column::Column;
use super::entries::{self, BAD, Block, Entries};
use super::opening::Opening;
use super::outcome::Outcome;
use super::rules::{NECK, NOT_MADE, RuleFormulas};
use crate::game::{Direction, Status};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, any, character, find, first_of, joined, phrase, quoted, when, word,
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
    TurnedBack,
    BadFrame,
}

/// All the formulas behind one sheet, as references to cells of `Helper`.
pub struct Workings {
    pub rules: RuleFormulas,
    pub outcome: Outcome,
    pub state: Computed<PlayState>,
    /// The number and the address of the entry that play has got to: 0 and nothing before the first.
    pub entry: Computed<u32>,
    pub entry_address: Computed<String>,
    /// Whether the block's last cell is empty.
    pub has_room: Computed<bool>,
}

impl Workings {
    /// `typed` has the entries that stand in the block as the workbook is written. Every move of theirs is made.
    pub fn write(opening: Opening, block: &Block, typed: &[Vec<Direction>], helper: &mut Helper) -> Result<Self> {
        let attempt = Attempt::new(&opening.position, &typed.concat());
        let entries = Entries::write(block, typed, helper)?;
        let is_bad_frame = opening.is_bad_frame.clone();

        let lines = &mut helper.calculation("The moves to make")?;
        let letters =
            Computed::new(format!("LEFT({},{})", entries.letters, opening.limit), entries.letters.result.clone());
        let letters = lines.keep("Moves", is_bad_frame.picks(phrase(""), letters))?;
        let first_bad = find(quoted(BAD), joined([&letters.formula, &quoted(BAD)]));
        let good = lines.line("Good moves", format!("{first_bad}-1"), letters.result.len())?;
        let number = Column::own_row();
        let asked = |_| when(format!("{number}<={good}"), entries::asked(&letters, &number), quoted(NOT_MADE));

        let rules = RuleFormulas::write(opening, helper)?;
        let table = rules.table(&asked, &attempt, helper)?;
        let outcome = Outcome::write(&rules, table, &attempt, helper)?;

        let lines = &mut helper.calculation("Where play stopped")?;
        let next = format!("{}+1", outcome.used);
        let is_playing = outcome.status.says(Status::Playing);
        let states = [
            (is_bad_frame, PlayState::BadFrame),
            (outcome.status.says(Status::Won), PlayState::Won),
            (Computed::new(format!("NOT({is_playing})"), !is_playing.result), PlayState::Lost),
            (outcome.hit.says(NECK.into()), PlayState::TurnedBack),
            (outcome.moves_left.equals(0), PlayState::Spent),
            (Computed::new(format!("{}={}", character(&letters, &next), quoted(BAD)), false), PlayState::BadEntry),
        ];
        let state = first_of(states.map(|(holds, state)| (holds, word(state))), word(PlayState::Waiting));
        let state = lines.keep("State", state)?;

        // A mistake is no move, so it comes after those that were used.
        let is_mistake = any([PlayState::BadEntry, PlayState::TurnedBack].map(|mistake| state.says(mistake)));
        let letter = lines.line("Move reached", when(is_mistake, next, &outcome.used), outcome.used.result)?;
        let (number, at) = entries.last.map(|(number, at)| (number, at.to_string())).unwrap_or_default();
        let entry = lines.line("Entry reached", when(letter.equals(0), 0, entries.holding(&letter)), number)?;
        let entry_address =
            lines.line("Its address", when(entry.equals(0), NOTHING, entries.address_of(&entry)), at)?;
        Ok(Self { rules, outcome, state, entry, entry_address, has_room: entries.has_room })
    }
}
