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
//! A fatal move stops short, as in the last row, and the rows of moves that are not made hold only dashes.

use super::attempt::Attempt;
use super::column::Column;
use super::entries::asked;
use super::fill::Fills;
use super::outset::Outset;
use super::steps::{toward, toward_or_off};
use super::text::{contains, with};
use super::words::{with_food, word};
use crate::game::{Direction, Position};
use crate::workbook::Address;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, HEAD, NOWHERE, WALL};
use crate::workbook::write::formulas::pieces::{all, character, quoted, separated, when};

/// What a cell holds when there is nothing to say.
pub const NOT_MADE: &str = "-";

/// What is known of a move: as columns, or as the cells of one row.
#[derive(Clone, Copy)]
pub struct Move<T> {
    /// The letter that takes effect.
    way: T,
    /// The index of the cell that the head makes for, which is [`NOWHERE`] off the board.
    pub head: T,
    /// What the head finds there.
    pub meets: T,
    /// The meals that are left until the win.
    pub to_eat: T,
    pub tail: T,
    pub picture: T,
}

impl Move<Column> {
    fn row(self, row: usize) -> Move<Address> {
        let [way, head, meets, to_eat, tail, picture] = self.columns().map(|column| column.at(row));
        Move { way, head, meets, to_eat, tail, picture }
    }

    fn columns(self) -> [Column; 6] {
        [self.way, self.head, self.meets, self.to_eat, self.tail, self.picture]
    }
}

/// Row 0 is the outset, and row `n` is move `n`.
pub fn write(outset: &Outset, attempt: &Attempt, helper: &mut Helper, fills: &mut Fills) -> Result<Move<Column>> {
    let headings = ["Move: way", "Head", "Meets", "Left to eat", "Tail", "Picture"];
    let [way, head, meets, to_eat, tail, picture] = Column::several(helper, headings)?;
    let table = Move { way, head, meets, to_eat, tail, picture };
    let (opening, view) = (&outset.opening, &outset.opening.view);
    way.write(helper, 0, &opening.came, opening.came.result)?;
    picture.write(helper, 0, &view.picture, &view.picture.result)?;
    for (column, first) in [(head, &view.head), (to_eat, &outset.to_eat), (tail, &view.tail)] {
        column.write(helper, 0, first, first.result)?;
    }
    let rows: Vec<[String; 6]> = attempt.steps().map(|(before, way, after)| row(outset, before, way, after)).collect();
    let formulas = |number| Rule { outset, number, before: table.row(number - 1), now: table.row(number) }.formulas();
    for (place, ((column, first), later)) in table.columns().into_iter().zip(formulas(1)).zip(formulas(2)).enumerate() {
        let mut results = rows.iter().map(|row| &*row[place]).chain(std::iter::repeat(NOT_MADE));
        column.write(helper, 1, first, results.next().unwrap_or(NOT_MADE))?;
        fills.over(helper, column.rows(2, opening.rows), later, results)?;
    }
    Ok(table)
}

/// What the row of a move holds. A fatal move leads to no position.
fn row(outset: &Outset, before: &Position, way: Direction, after: Option<&Position>) -> [String; 6] {
    let index = |cell| picture::index(before.size(), cell).to_string();
    let head = before.neighbour(before.head(), way).map_or(NOWHERE.to_string(), index);
    let Some(after) = after else {
        return [way.letter(), &head, &obstacle(before, way), NOT_MADE, NOT_MADE, NOT_MADE].map(String::from);
    };
    let meets = if after.score() > before.score() { FOOD } else { EMPTY };
    let to_eat = outset.to_eat_in(after).to_string();
    [way.letter().into(), head, meets.into(), to_eat, index(after.tail()), picture::of(after)]
}

/// The character that a fatal move runs into.
pub fn obstacle(position: &Position, way: Direction) -> String {
    let on_board = |cell| picture::of(position)[position.size().index(cell)..][..1].into();
    position.neighbour(position.head(), way).map_or(WALL.into(), on_board)
}

/// The formulas of one move. Only the first move's differ from the others'.
struct Rule<'a> {
    outset: &'a Outset,
    number: usize,
    before: Move<Address>,
    now: Move<Address>,
}

/// `formula`, unless the cell that it follows from has nothing to say.
fn following(cell: Address, formula: String) -> String {
    when(format!("{cell}={}", quoted(NOT_MADE)), quoted(NOT_MADE), formula)
}

impl Rule<'_> {
    fn formulas(&self) -> [String; 6] {
        [self.way(), self.head(), self.meets(), self.to_eat(), self.tail(), self.picture()]
    }

    /// A turn back into the neck goes straight on. Nothing follows a crash or a win.
    fn way(&self) -> String {
        let Self { outset, number, before, .. } = self;
        let asked = asked(&outset.letters, Column::own_row());
        let has_neck = format!("{}<{}", before.to_eat, outset.neckless);
        let reversals = separated(Direction::ALL.map(|way| [way.letter(), way.opposite().letter()].concat()), " ");
        let turns_back = contains(quoted(reversals), format!("{}&{asked}", before.way));
        let straight_on = if *number == 1 { outset.opening.direction.to_string() } else { before.way.to_string() };
        let goes_on = all([format!("{}<={}", Column::own_row(), outset.good), format!("N({})>0", before.to_eat)]);
        when(goes_on, when(all([has_neck, turns_back]), straight_on, asked), quoted(NOT_MADE))
    }

    fn head(&self) -> String {
        following(
            self.now.way,
            toward_or_off(
                self.outset.opening.position.size(),
                self.before.head,
                self.now.way,
                &self.outset.opening.wraps.formula,
            ),
        )
    }

    /// The edge is a wall, and a tail that moves leaves its cell empty in time.
    fn meets(&self) -> String {
        let Self { outset, before, now, .. } = self;
        let tail_leaves = all([&format!("{}={}", now.head, before.tail), &outset.opening.tail_moves.formula]);
        let on_board = when(tail_leaves, quoted(EMPTY), character(before.picture, now.head));
        following(now.way, when(format!("{}={NOWHERE}", now.head), quoted(WALL), on_board))
    }

    /// Only an empty cell or the food lets the snake live.
    fn to_eat(&self) -> String {
        let left = self.before.to_eat;
        when(self.finds(EMPTY), left, when(self.finds(FOOD), format!("{left}-1"), quoted(NOT_MADE)))
    }

    /// The tail stays for a meal, and otherwise goes where it points. A snake of one cell is its own tail.
    fn tail(&self) -> String {
        let Self { outset, before, now, .. } = self;
        let next = toward(outset.opening.position.size(), before.tail, character(before.picture, before.tail));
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

    /// A meal is followed by a new food for as long as those that play began with would not be enough.
    fn with_new_food(&self, picture: String) -> String {
        let (outset, left) = (self.outset, self.now.to_eat);
        let Some(words) = &outset.opening.words else { return picture };
        let word = word(words, format!("{}-{left}-1", outset.to_eat));
        let fed = with_food(&picture, word, format!("{left}+{}", outset.spare));
        when(format!("{left}<{}", outset.foods), picture, fed)
    }

    fn finds(&self, character: &str) -> String {
        format!("{}={}", self.now.meets, quoted(character))
    }
}
