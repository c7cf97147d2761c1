//! The rules of [`Position::step`](crate::game::Position::step) as formulas: a row of `Helper` for each move, which
//! reads only the row above.
//!
//! | Way | Head | Meets | Free | Tail | Picture |
//! |---|---|---|---|---|---|
//! | R | 2 | . | 2 | 1 | `RH.*#` |
//! | R | 3 | . | 2 | 2 | `.RH*#` |
//! | R | 4 | * | 1 | 2 | `*RRH#` |
//! | R | 5 | # | - | - | - |
//!
//! A fatal move stops short, as in the last row, and the rows of moves that are not made hold only dashes.

use super::column::Column;
use super::fill::Fills;
use super::outset::Outset;
use super::steps::{toward, toward_or_off};
use super::text::{contains, with};
use super::words::word;
use crate::game::Direction;
use crate::workbook::Address;
use crate::workbook::play::MAX_MOVES;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{EMPTY, FOOD, HEAD, NOWHERE, WALL};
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
    /// The cells that are left to eat.
    pub free: T,
    pub tail: T,
    pub picture: T,
}

impl Move<Column> {
    fn row(self, row: usize) -> Move<Address> {
        let [way, head, meets, free, tail, picture] = self.columns().map(|column| column.at(row));
        Move { way, head, meets, free, tail, picture }
    }

    fn columns(self) -> [Column; 6] {
        [self.way, self.head, self.meets, self.free, self.tail, self.picture]
    }
}

/// Row 0 is the outset, and row `n` is move `n`.
pub fn write(outset: &Outset, helper: &mut Helper, fills: &mut Fills) -> Result<Move<Column>> {
    let headings = ["Move: way", "Head", "Meets", "Free cells", "Tail", "Picture"];
    let [way, head, meets, free, tail, picture] = Column::several(helper, headings)?;
    let table = Move { way, head, meets, free, tail, picture };
    let view = &outset.view;
    way.write(helper, 0, &outset.came, outset.came.result)?;
    picture.write(helper, 0, &view.picture, &view.picture.result)?;
    for (column, first) in [(head, &view.head), (free, &outset.free), (tail, &view.tail)] {
        column.write(helper, 0, first, first.result)?;
    }
    let formulas = |number| Rule { outset, number, before: table.row(number - 1), now: table.row(number) }.formulas();
    for ((column, first), later) in table.columns().into_iter().zip(formulas(1)).zip(formulas(2)) {
        column.write(helper, 1, first, NOT_MADE)?;
        fills.down(helper, (column, 2..=MAX_MOVES), later, NOT_MADE)?;
    }
    Ok(table)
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
        [self.way(), self.head(), self.meets(), self.free(), self.tail(), self.picture()]
    }

    /// A turn back into the neck goes straight on. Nothing follows a crash or a win.
    fn way(&self) -> String {
        let Self { outset, number, before, .. } = self;
        let asked = character(&outset.letters, Column::own_row());
        let has_neck = format!("{}<{}", before.free, outset.most_free);
        let reversals = separated(Direction::ALL.map(|way| [way.letter(), way.opposite().letter()].concat()), " ");
        let turns_back = contains(quoted(reversals), format!("{}&{asked}", before.way));
        let straight_on = if *number == 1 { outset.direction.to_string() } else { before.way.to_string() };
        let goes_on = all([format!("{}<={}", Column::own_row(), outset.good), format!("N({})>0", before.free)]);
        when(goes_on, when(all([has_neck, turns_back]), straight_on, asked), quoted(NOT_MADE))
    }

    fn head(&self) -> String {
        following(
            self.now.way,
            toward_or_off(self.outset.position.size(), self.before.head, self.now.way, &self.outset.wraps.formula),
        )
    }

    /// The edge is a wall, and a tail that moves leaves its cell empty in time.
    fn meets(&self) -> String {
        let Self { outset, before, now, .. } = self;
        let tail_leaves = all([&format!("{}={}", now.head, before.tail), &outset.tail_moves.formula]);
        let on_board = when(tail_leaves, quoted(EMPTY), character(before.picture, now.head));
        following(now.way, when(format!("{}={NOWHERE}", now.head), quoted(WALL), on_board))
    }

    /// Only an empty cell or the food lets the snake live.
    fn free(&self) -> String {
        let free = self.before.free;
        when(self.finds(EMPTY), free, when(self.finds(FOOD), format!("{free}-1"), quoted(NOT_MADE)))
    }

    /// The tail stays for a meal, and otherwise goes where it points. A snake of one cell is its own tail.
    fn tail(&self) -> String {
        let Self { outset, before, now, .. } = self;
        let next = toward(outset.position.size(), before.tail, character(before.picture, before.tail));
        let moved = when(format!("{}={}", before.tail, before.head), now.head, next);
        following(now.free, when(self.finds(FOOD), before.tail, moved))
    }

    fn picture(&self) -> String {
        let Self { before, now, .. } = self;
        let with_neck = with(before.picture, before.head, now.way);
        let with_head = |picture| with(picture, now.head, quoted(HEAD));
        let moved = with_head(with(&with_neck, before.tail, quoted(EMPTY)));
        following(now.free, when(self.finds(FOOD), self.with_new_food(with_head(with_neck)), moved))
    }

    /// The product is below 2^46, so a spreadsheet's numbers hold it exactly. A full board stays as it is.
    fn with_new_food(&self, picture: String) -> String {
        let (outset, free) = (self.outset, self.now.free);
        let word = word(&outset.words, format!("{}-{free}-1", outset.free));
        format!("SUBSTITUTE({picture},{},{},INT({word}*{free}/2^32)+1)", quoted(EMPTY), quoted(FOOD))
    }

    fn finds(&self, character: &str) -> String {
        format!("{}={}", self.now.meets, quoted(character))
    }
}
