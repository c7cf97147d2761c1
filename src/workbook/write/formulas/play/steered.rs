//! A game that is steered by a player's formula: what that formula sees, what it gave, and why play stops.
//!
//! ```text
//! rules, row n-1 -> what row n of the lesson's table shows -> the player's formula -> rules, row n
//! ```
//!
//! So no cell depends on a row below its own, and nothing is circular. A lesson is always written with no moves.

use std::iter::repeat;

use super::opening::Opening;
use super::rules::{Attempt, Move, NECK, NOT_MADE, Outcome, RuleFormulas};
use crate::game::{Direction, Named, Status};
use crate::recording::{BookLevel, Gauge};
use crate::workbook::layout::{Label, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{Column, Helper};
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, NOWHERE, View};
use crate::workbook::write::formulas::pieces::{
    Computed, character, choose, clamped, find, first_of, item, letters, or_else, quoted, trimmed, when, with, word,
};
use crate::workbook::{Address, Area, lesson};

/// The errors in the order that `ERROR.TYPE` numbers them.
const ERRORS: [&str; 7] = ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"];
/// Stands for any other error. LibreOffice has many of its own, for formulas that it cannot read.
const OTHER_ERROR: &str = "an error";

/// Why the game goes no further.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Stop {
    /// The first `Move` is empty.
    Unstarted,
    /// A later one is.
    Unfilled,
    Won,
    Lost,
    TurnedBack,
    /// The table has no more rows.
    Spent,
    NoMove,
}

impl Stop {
    /// Those that are the formula's fault, though the snake is alive.
    pub const MISTAKES: [Self; 3] = [Self::TurnedBack, Self::NoMove, Self::Spent];
}

/// All the formulas behind one lesson, as references to cells of `Helper`.
pub struct Steered {
    pub rules: RuleFormulas,
    table: Move<Column>,
    pub outcome: Outcome,
    pub stop: Computed<Stop>,
    /// The step on which play stopped, and what its `Move` cell shows.
    pub step: Computed<u32>,
    pub gave: Computed<String>,
    /// Whether that cell holds text, and whether it holds an error.
    pub gave_text: Computed<bool>,
    pub gave_error: Computed<bool>,
    /// The step of the last meal, or 0.
    pub last_meal: Computed<u32>,
}

/// What the board shows.
pub struct Showing {
    /// The step that was asked for, or 0 for the end.
    pub step: Computed<u32>,
    pub view: View,
    /// A character for each cell of the picture: the letter of the way that the head last left it, if it has.
    pub path: Computed<String>,
}

impl Steered {
    /// `last_column` is the empty one on the right of the lesson's table.
    pub fn write(number: usize, level: &BookLevel, last_column: u16, helper: &mut Helper) -> Result<Self> {
        let moves = lesson::moves(level.most_moves());
        let attempt = Attempt::new(level.game.start(), &[]);
        let opening = Opening::of_level(number, &level.game, level.most_moves(), helper)?;
        let rules = RuleFormulas::write(opening, helper)?;

        // A reference to the cell itself would follow it when it is cut and pasted, so this goes by its place in its
        // row. A place in the column would make every row depend on every other.
        let row =
            Area { first: Address { column: 0, ..moves.first }, last: Address { column: last_column, ..moves.first } };
        let first_move = item(format!("'{number}'!{row}"), format!("1,{}", moves.first.column + 1));
        let table = rules.table(letter_in(&first_move), &attempt, helper)?;
        let heading = word(level.game.start().direction().letter());
        table.way.write(helper, 0, &heading, heading.result)?;
        let outcome = Outcome::write(&rules, table, &attempt, helper)?;

        let lines = &mut helper.calculation("Where play stopped")?;
        let made = &outcome.view.frame;
        let has_won = outcome.status.says(Status::Won);
        let step = when(&has_won, made, format!("MIN({made}+1,{})", rules.opening.limit));
        let step = lines.line("Step", step, 1)?;
        let value = item(format!("'{number}'!{}", moves.absolute()), &step);
        let gave = lines.line("It gave", as_shown(&value), String::new())?;
        let is_playing = outcome.status.says(Status::Playing);
        let is_empty = Computed::new(format!("LEN({gave})=0"), true);
        let stops = [
            (has_won, word(Stop::Won)),
            (Computed::new(format!("NOT({is_playing})"), false), word(Stop::Lost)),
            (outcome.hit.says(NECK.into()), word(Stop::TurnedBack)),
            (outcome.moves_left.equals(0), word(Stop::Spent)),
            (is_empty, step.equals(1).picks(word(Stop::Unstarted), word(Stop::Unfilled))),
        ];
        let stop = lines.keep("Why", first_of(stops, word(Stop::NoMove)))?;
        let meals_left = table.to_eat.rows(0, rules.opening.rows).absolute();
        let last_meal = lines.line("Last meal", format!("MATCH({},{meals_left},0)-1", outcome.to_eat), 0)?;
        let gave_text = Computed::new(format!("ISTEXT({value})"), false);
        let gave_error = Computed::new(format!("ISERROR({value})"), false);
        Ok(Self { rules, table, outcome, stop, step, gave, gave_text, gave_error, last_meal })
    }

    /// The columns between `Step` and `Move`: each heading, with the formula for the first row, to be filled down. A row
    /// that play does not reach shows [`NOT_MADE`].
    pub fn readings(&self) -> Vec<(String, Computed<String>)> {
        let Opening { position: start, view, .. } = &self.rules.opening;
        let size = start.size();
        let before = self.table.map(|column| format!("{}!{}", Sheet::Helper, column.at(0)));
        let head = Computed::new(&before.head, view.head.result);
        let food = start.food().map_or(view.head.result, |food| picture::index(size, food));
        let food = Computed::new(find(quoted(FOOD), &before.picture), food);
        let length = format!("{}+{}-{}", view.length, self.rules.to_eat, before.to_eat);
        let places = [
            (Gauge::HeadRow.name(), picture::row_of(size, &head).shown()),
            (Gauge::HeadColumn.name(), picture::column_of(size, &head).shown()),
            (Label::FoodRow.name(), picture::row_of(size, &food).shown()),
            (Label::FoodColumn.name(), picture::column_of(size, &food).shown()),
            ("Heading", Computed::new(&before.way, start.direction().letter().into())),
            (Gauge::Length.name(), Computed::new(length, start.length().to_string())),
        ];
        let safety = Direction::ALL.map(|way| {
            let is_safe = start.is_safe(way).to_string().to_uppercase();
            (format!("Safe {way}"), Computed::new(self.rules.is_safe(&before, way), is_safe))
        });
        let is_reached = Computed::new(format!("N({})>0", before.to_eat), true);
        let readings = places.map(|(heading, reading)| (heading.to_owned(), reading)).into_iter().chain(safety);
        readings.map(|(heading, reading)| (heading, is_reached.picks(reading, word(NOT_MADE.into())))).collect()
    }

    /// The position that the row of the `asked` step describes, or the end if play has no such step.
    pub fn showing(&self, asked: &str, helper: &mut Helper) -> Result<Showing> {
        let Self { rules, table, outcome, .. } = self;
        let Opening { view: start, rows, .. } = &rules.opening;
        let no_path = EMPTY.repeat(start.picture.result.len());
        let [paths] = Column::several(helper, ["Path"])?;
        paths.write(helper, 0, format!("REPT({},{})", quoted(EMPTY), no_path.len()), &no_path)?;
        let longer = with(paths.at(0), table.head.at(0), table.way.at(1));
        let longer = when(format!("ISNUMBER({})", table.to_eat.at(1)), longer, quoted(NOT_MADE));
        helper.fill(paths.rows(1, *rows), longer, repeat(NOT_MADE))?;

        let lines = &mut helper.calculation("What the board shows")?;
        let asked = lines.line("Asked for", clamped(asked, rows + 1), 0)?;
        let step = lines.line("Step", when(format!("{asked}>{}", self.step), 0, &asked), 0)?;
        let made = &outcome.view.frame;
        let frame = lines.line("Frame", when(step.equals(0), made, format!("{step}-1")), 0)?;
        let in_row = |column: Column| item(column.rows(0, *rows).absolute(), format!("{frame}+1"));
        let grown = |from: &Computed<u32>| format!("{from}+{}-{}", rules.to_eat, in_row(table.to_eat));
        let view = View {
            score: lines.line("Score", grown(&start.score), start.score.result)?,
            length: lines.line("Length", grown(&start.length), start.length.result)?,
            picture: lines.line("Picture", in_row(table.picture), start.picture.result.clone())?,
            head: lines.line("Head", in_row(table.head), start.head.result)?,
            tail: lines.line("Tail", in_row(table.tail), start.tail.result)?,
            crash: lines.line("Crash", when(format!("{frame}={made}"), &outcome.view.crash, NOWHERE), NOWHERE)?,
            frame: frame.clone(),
        };
        Ok(Showing { step, view, path: lines.line("Path", in_row(paths), no_path)? })
    }
}

/// The capital letter of the move that a cell gives, or [`NOT_MADE`] if it gives none.
fn letter_in(cell: &str) -> String {
    let text = trimmed(cell);
    let capitals = Direction::ALL.map(Direction::letter).concat();
    let place = find(&text, quoted(format!("{capitals}{}", capitals.to_lowercase())));
    let letter = character(format!("{0}&{0}", letters()), place);
    or_else(when(format!("LEN({text})=1"), letter, quoted(NOT_MADE)), quoted(NOT_MADE))
}

/// Whatever a cell holds, as a short text.
fn as_shown(cell: &str) -> String {
    let error = or_else(choose(format!("ERROR.TYPE({cell})"), ERRORS.map(quoted)), quoted(OTHER_ERROR));
    let truth = when(cell, quoted("TRUE"), quoted("FALSE"));
    or_else(when(format!("ISLOGICAL({cell})"), truth, format!("LEFT({},24)", trimmed(cell))), error)
}
