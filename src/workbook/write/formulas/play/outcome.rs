//! Where the moves have led.

use super::attempt::Attempt;
use super::column::Column;
use super::opening::NO_PAR;
use super::rules::{Move, NECK, NOT_MADE, RuleFormulas, obstacle};
use super::text::without;
use crate::game::{Status, stars};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, FOOD, NOWHERE, View, WALL};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, any, find, first_of, item, joined, or_else, quoted, when, word,
};

/// References to cells of `Helper`.
pub struct Outcome {
    pub view: View,
    /// The index of the first food, or [`NOWHERE`].
    pub food: Computed<u32>,
    pub to_eat: Computed<u32>,
    pub status: Computed<Status>,
    /// What stopped the last move: a character of the picture, or [`NECK`]. It is empty if nothing did.
    pub hit: Computed<String>,
    /// The moves of this sheet that took effect, a fatal one too.
    pub used: Computed<u32>,
    /// Those that count against par.
    pub moves: Computed<u32>,
    pub moves_left: Computed<u32>,
    /// 0 until the game is won.
    pub stars: Computed<u8>,
}

impl Outcome {
    pub fn write(rules: &RuleFormulas, moves: Move<Column>, attempt: &Attempt, helper: &mut Helper) -> Result<Self> {
        let opening = &rules.opening;
        let start = &opening.view;
        let end = attempt.end();
        let index = |cell| picture::index(end.size(), cell);
        let lines = &mut helper.calculation("After the last move")?;
        let made = format!("COUNT({})", moves.to_eat.rows(1, opening.rows).absolute());
        let made = lines.line("Frames made", made, attempt.made() as u32)?;
        let in_row =
            |column: Column, later| item(column.rows(0, opening.rows + 1).absolute(), format!("{made}+{later}"));
        let last = |column| in_row(column, 1);
        let next = |column| in_row(column, 2);
        let plus_made = |from: &Computed<u32>| Computed::new(format!("{from}+{made}"), from.result + made.result);

        let to_eat = lines.line("Left to eat", last(moves.to_eat), rules.to_eat_in(end))?;
        let head = lines.line("Head", last(moves.head), index(end.head()))?;
        let hit = attempt.fatal_move().map(|way| obstacle(end, way)).unwrap_or_default();
        let hit = lines.line("Ran into", without(joined([&next(moves.meets), NOTHING]), [quoted(NOT_MADE)]), hit)?;
        let lives = Computed::new(any(["", NECK].map(|harmless| hit.says(harmless.into()))), hit.result.is_empty());
        let crash = when(&lives, NOWHERE, when(format!("{}={NOWHERE}", next(moves.head)), &head, next(moves.head)));
        let grown = |from: &Computed<u32>| format!("{from}+{}-{to_eat}", rules.to_eat);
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

        let used = lines.line(
            "Moves used",
            format!("{made}+{}", when(&lives, 0, 1)),
            made.result + hit.result.len() as u32,
        )?;
        let moves_left = format!("{}-{used}", opening.limit);
        let moves_left = lines.line("Moves left", moves_left, opening.limit.result - used.result)?;
        let has_won = to_eat.equals(0);
        let statuses = [
            (has_won.clone(), word(Status::Won)),
            (lives, word(Status::Playing)),
            (hit.says(WALL.into()), word(Status::HitWall)),
        ];
        let status = lines.line("Status", first_of(statuses, word(Status::HitItself)), attempt.status)?;
        let moves = lines.keep("Moves", plus_made(&opening.moves))?;
        let stars = lines.keep("Stars", has_won.picks(stars_for(&moves, &opening.par), Computed::fixed(0)))?;
        Ok(Self { view, food, to_eat, hit, status, used, moves, moves_left, stars })
    }
}

/// The twin of [`stars`].
fn stars_for(moves: &Computed<u32>, par: &Computed<u32>) -> Computed<u8> {
    let is_within = any([par.equals(NO_PAR).formula, format!("{moves}<={par}")]);
    let formula = when(is_within, 3, when(format!("4*{moves}<=5*{par}"), 2, 1));
    Computed::new(formula, stars(moves.result as usize, Some(par.result).filter(|&par| par != NO_PAR)))
}
