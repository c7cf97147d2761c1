//! All that holds before the first typed move: how far off the win is, and the moves to make.

use super::entries::{BAD, Entries};
use super::opening::{ALL_FOOD, Beginning, NO_GOAL};
use super::text::count_of;
use crate::game::Position;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{EMPTY, FOOD};
use crate::workbook::write::formulas::pieces::{Computed, find, joined, phrase, quoted, when};

/// References to cells of `Helper`.
pub struct Outset {
    pub opening: Beginning,
    pub foods: Computed<u32>,
    /// The score that wins, or [`NO_GOAL`].
    pub target: Computed<i32>,
    /// The meals until the win: those that reach the goal, or else fill the board.
    pub to_eat: Computed<u32>,
    /// As many as there would be if the snake had yet to grow from one cell.
    pub neckless: Computed<u32>,
    /// Add the meals that are left to this for the empty cells at a meal.
    pub spare: Computed<i64>,
    /// The letters within the limit, and how many come before the first bad entry.
    pub letters: Computed<String>,
    pub good: Computed<u32>,
}

impl Outset {
    pub fn write(opening: Beginning, entries: &Entries, helper: &mut Helper) -> Result<Self> {
        let Beginning { view, goal, limit, .. } = &opening;
        let lines = &mut helper.calculation("Before the first move")?;
        let foods = lines.keep("Foods", count_of(FOOD, &view.picture))?;
        let empty = lines.keep("Empty cells", count_of(EMPTY, &view.picture))?;
        let all_food = Computed::new(format!("{}+{foods}", view.score), (view.score.result + foods.result) as i32);
        let target = lines.keep("Score that wins", goal.equals(ALL_FOOD).picks(all_food, goal.clone()))?;
        let room = format!("{foods}+{empty}");
        let meals = when(goal.equals(NO_GOAL), &room, format!("MAX(0,MIN({room},{target}-{}))", view.score));
        let to_eat = lines.line("Left to eat", meals, opening.position.meals_to_win() as u32)?;
        let neckless = to_eat.result + view.length.result - 1;
        let spare = i64::from(empty.result) - i64::from(to_eat.result) + 1;

        let letters = Computed::new(format!("LEFT({},{limit})", entries.letters), entries.letters.result.clone());
        let letters = opening.is_astray.iter().fold(letters, |letters, is_astray| is_astray.picks(phrase(""), letters));
        let letters = lines.keep("Moves", letters)?;
        let first_bad = find(quoted(BAD), joined([&letters.formula, &quoted(BAD)]));
        Ok(Self {
            neckless: lines.line("Left to a snake of one cell", format!("{to_eat}+{}-1", view.length), neckless)?,
            spare: lines.line("Empty cells to spare", format!("{empty}-{to_eat}+1"), spare)?,
            good: lines.line("Good moves", format!("{first_bad}-1"), letters.result.len() as u32)?,
            opening,
            foods,
            target,
            to_eat,
            letters,
        })
    }

    /// The meals that are left in a position that play has reached.
    pub fn to_eat_in(&self, position: &Position) -> u32 {
        self.to_eat.result + self.opening.position.score() - position.score()
    }
}
