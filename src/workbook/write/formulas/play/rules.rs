//! The rules of [`Position::step`](crate::game::Position::step) as formulas: a row of `Helper` for each move, which
//! reads only the row above.
//!
//! | Way | Head | Meets | To eat | Tail | Picture |
//! |---|---|---|---|---|---|
//! | R | 2 | . | 2 | 1 | `RH.*#` |
//! | R | 3 | . | 2 | 2 | `.RH*#` |
//! | R | 4 | * | 1 | 2 | `*RRH#` |
//! | R | 5 | # | - | - | - |
//!
//! A fatal move stops short, as in the last row, and so does a move into the neck. The rows of moves that are not
//! made hold only dashes.

use std::fmt::Display;
use std::iter::repeat;

use super::attempt::Attempt;
use super::column::Column;
use super::opening::{ALL_FOOD, NO_GOAL, Opening};
use super::steps::{beside_or_off, toward, toward_or_off};
use super::text::{contains, count_of, with};
use super::words::{with_food, word};
use crate::game::{Direction, Position};
use crate::workbook::Address;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, HEAD, NOWHERE, WALL};
use crate::workbook::write::formulas::pieces::{Computed, all, character, quoted, separated, when};

/// What a cell holds when there is nothing to say.
pub const NOT_MADE: &str = "-";
/// What the head meets when it is sent back into the neck. That is a mistake, and no crash.
pub const NECK: &str = "N";

/// What is known of a move: as columns, or as the cells of one row.
#[derive(Clone, Copy)]
pub struct Move<T> {
    pub way: T,
    /// The index of the cell that the head makes for, which is [`NOWHERE`] off the board.
    pub head: T,
    /// What the head finds there: a character of the picture, or [`NECK`].
    pub meets: T,
    /// The meals that are left until the win.
    pub to_eat: T,
    pub tail: T,
    pub picture: T,
}

impl Move<Column> {
    pub fn row(self, row: usize) -> Move<Address> {
        self.map(|column| column.at(row))
    }

    pub fn map<T>(self, each: impl Fn(Column) -> T) -> Move<T> {
        let [way, head, meets, to_eat, tail, picture] = self.columns().map(each);
        Move { way, head, meets, to_eat, tail, picture }
    }

    fn columns(self) -> [Column; 6] {
        [self.way, self.head, self.meets, self.to_eat, self.tail, self.picture]
    }
}

/// An opening, and what the rules need to know of it, as references to cells of `Helper`.
pub struct RuleFormulas {
    pub opening: Opening,
    foods: Computed<u32>,
    empty_cells: Computed<u32>,
    /// The score that wins, or [`NO_GOAL`].
    pub target: Computed<i32>,
    /// The meals until the win: those that reach the goal, or else fill the board.
    pub to_eat: Computed<u32>,
}

impl RuleFormulas {
    pub fn write(opening: Opening, helper: &mut Helper) -> Result<Self> {
        let Opening { view, goal, .. } = &opening;
        let lines = &mut helper.calculation("Before the first move")?;
        let foods = lines.keep("Foods", count_of(FOOD, &view.picture))?;
        let empty_cells = lines.keep("Empty cells", count_of(EMPTY, &view.picture))?;
        let all_food = Computed::new(format!("{}+{foods}", view.score), (view.score.result + foods.result) as i32);
        let target = lines.keep("Score that wins", goal.equals(ALL_FOOD).picks(all_food, goal.clone()))?;
        let room = format!("{foods}+{empty_cells}");
        let meals = when(goal.equals(NO_GOAL), &room, format!("MAX(0,MIN({room},{target}-{}))", view.score));
        let to_eat = lines.line("Left to eat", meals, opening.position.meals_to_win() as u32)?;
        Ok(Self { opening, foods, empty_cells, target, to_eat })
    }

    /// The meals that are left in a position that play has reached.
    pub fn to_eat_in(&self, position: &Position) -> u32 {
        self.to_eat.result + self.opening.position.score() - position.score()
    }

    /// Writes the table, in which row 0 is the opening and row `n` is move `n`.
    ///
    /// `asked` gives a formula for a move's letter, or for [`NOT_MADE`] to stop there. That of move 1 is filled down.
    pub fn table(
        &self,
        asked: &dyn Fn(usize) -> String,
        attempt: &Attempt,
        helper: &mut Helper,
    ) -> Result<Move<Column>> {
        let headings = ["Move: way", "Head", "Meets", "Left to eat", "Tail", "Picture"];
        let [way, head, meets, to_eat, tail, picture] = Column::several(helper, headings)?;
        let table = Move { way, head, meets, to_eat, tail, picture };
        let view = &self.opening.view;
        picture.write(helper, 0, &view.picture, &view.picture.result)?;
        for (column, first) in [(head, &view.head), (to_eat, &self.to_eat), (tail, &view.tail)] {
            column.write(helper, 0, first, first.result)?;
        }
        let rows: Vec<[String; 6]> = attempt.steps().map(|(before, way, after)| self.row(before, way, after)).collect();
        let step = Step { rules: self, before: table.row(0), now: table.row(1) };
        let formulas = [step.way(asked(1)), step.head(), step.meets(), step.to_eat(), step.tail(), step.picture()];
        for (place, (column, formula)) in table.columns().into_iter().zip(formulas).enumerate() {
            let results = rows.iter().map(|row| &*row[place]).chain(repeat(NOT_MADE));
            helper.fill(column.rows(1, self.opening.rows), formula, results)?;
        }
        Ok(table)
    }

    /// What the head finds at the index `head`, when it goes that `way` from the position in the row `before`.
    ///
    /// The edge is a wall, the neck is the cell that points back at the head, and a tail that moves leaves its cell
    /// empty in time.
    fn meets(&self, before: &Move<impl Display>, way: impl Display, head: impl Display) -> String {
        let there = character(&before.picture, &head);
        let reversals = separated(Direction::ALL.map(|way| [way.letter(), way.opposite().letter()].concat()), " ");
        let is_neck = contains(quoted(reversals), format!("{way}&{there}"));
        let tail_leaves = all([&format!("{head}={}", before.tail), &self.opening.tail_moves.formula]);
        let on_board = when(is_neck, quoted(NECK), when(tail_leaves, quoted(EMPTY), there));
        when(format!("{head}={NOWHERE}"), quoted(WALL), on_board)
    }

    /// Whether the snake would move that way from the position in a row, and live.
    pub fn is_safe(&self, row: &Move<impl Display>, way: Direction) -> String {
        let head = beside_or_off(self.opening.position.size(), &row.head, way, &self.opening.wraps.formula);
        contains(quoted([EMPTY, FOOD].concat()), self.meets(row, quoted(way.letter()), head))
    }

    /// What the row of a move holds. A fatal move leads to no position.
    fn row(&self, before: &Position, way: Direction, after: Option<&Position>) -> [String; 6] {
        let index = |cell| picture::index(before.size(), cell).to_string();
        let head = before.neighbour(before.head(), way).map_or(NOWHERE.to_string(), index);
        let Some(after) = after else {
            return [way.letter(), &head, &obstacle(before, way), NOT_MADE, NOT_MADE, NOT_MADE].map(String::from);
        };
        let meets = if after.score() > before.score() { FOOD } else { EMPTY };
        let to_eat = self.to_eat_in(after).to_string();
        [way.letter().into(), head, meets.into(), to_eat, index(after.tail()), picture::of(after)]
    }
}

/// The character that a fatal move runs into.
pub fn obstacle(position: &Position, way: Direction) -> String {
    let on_board = |cell| picture::of(position)[position.size().index(cell)..][..1].into();
    position.neighbour(position.head(), way).map_or(WALL.into(), on_board)
}

/// The formulas of one move.
struct Step<'a> {
    rules: &'a RuleFormulas,
    before: Move<Address>,
    now: Move<Address>,
}

/// `formula`, unless the cell that it follows from has nothing to say.
fn following(cell: Address, formula: String) -> String {
    when(format!("{cell}={}", quoted(NOT_MADE)), quoted(NOT_MADE), formula)
}

impl Step<'_> {
    /// Nothing follows a win, or a move that was not made.
    fn way(&self, asked: String) -> String {
        when(format!("N({})>0", self.before.to_eat), asked, quoted(NOT_MADE))
    }

    fn head(&self) -> String {
        let Opening { position, wraps, .. } = &self.rules.opening;
        following(self.now.way, toward_or_off(position.size(), self.before.head, self.now.way, &wraps.formula))
    }

    fn meets(&self) -> String {
        following(self.now.way, self.rules.meets(&self.before, self.now.way, self.now.head))
    }

    /// Only an empty cell or the food lets the snake go on.
    fn to_eat(&self) -> String {
        let left = self.before.to_eat;
        when(self.finds(EMPTY), left, when(self.finds(FOOD), format!("{left}-1"), quoted(NOT_MADE)))
    }

    /// The tail stays for a meal, and otherwise goes where it points. A snake of one cell is its own tail.
    fn tail(&self) -> String {
        let Self { rules, before, now } = self;
        let next = toward(rules.opening.position.size(), before.tail, character(before.picture, before.tail));
        let moved = when(format!("{}={}", before.tail, before.head), now.head, next);
        following(now.to_eat, when(self.finds(FOOD), before.tail, moved))
    }

    fn picture(&self) -> String {
        let Self { before, now, .. } = self;
        let with_neck = with(before.picture, before.head, now.way);
        let with_head = |picture| with(picture, now.head, quoted(HEAD));
        let moved = with_head(with(&with_neck, before.tail, quoted(EMPTY)));
        following(now.to_eat, when(self.finds(FOOD), self.with_new_food(with_head(with_neck)), moved))
    }

    /// A meal is followed by a new food for as long as those that play began with would not be enough. Each such
    /// meal has used up one word of the seed and one empty cell.
    fn with_new_food(&self, picture: String) -> String {
        let RuleFormulas { opening, foods, empty_cells, to_eat, .. } = self.rules;
        let Some(words) = &opening.words else { return picture };
        let earlier_meals = format!("{to_eat}-{}", self.before.to_eat);
        let fed = with_food(&picture, word(words, &earlier_meals), format!("{empty_cells}-({earlier_meals})"));
        when(format!("{}<{foods}", self.now.to_eat), picture, fed)
    }

    fn finds(&self, character: &str) -> String {
        format!("{}={}", self.now.meets, quoted(character))
    }
}
