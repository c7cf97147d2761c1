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

use super::opening::{ALL_FOOD, NO_GOAL, NO_PAR, Opening};
use super::words::{seed_word, with_food};
use crate::game::{Direction, Position, Status, stars};
use crate::workbook::Address;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{Column, Helper};
use crate::workbook::write::formulas::picture::{
    self, EMPTY, FOOD, HEAD, NOWHERE, View, WALL, beside_or_off, toward, toward_or_off,
};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, all, any, character, contains, count_of, find, first_of, item, joined, or_else, quoted,
    separated, when, with, without, word,
};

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
    /// `asked` is a formula for the letter of move 1, or for [`NOT_MADE`] to stop there. It is filled down.
    pub fn table(&self, asked: String, attempt: &Attempt, helper: &mut Helper) -> Result<Move<Column>> {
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
        let formulas = [step.way(asked), step.head(), step.meets(), step.to_eat(), step.tail(), step.picture()];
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
        let fed = with_food(&picture, seed_word(words, &earlier_meals), format!("{empty_cells}-({earlier_meals})"));
        when(format!("{}<{foods}", self.now.to_eat), picture, fed)
    }

    fn finds(&self, character: &str) -> String {
        format!("{}={}", self.now.meets, quoted(character))
    }
}

/// The moves that are typed as a workbook is written, made by the real rules. They give the formulas' cached results.
pub struct Attempt {
    /// Before the first move, and after each that the snake survived.
    positions: Vec<Position>,
    /// The last may be fatal. None leads into the neck.
    ways: Vec<Direction>,
    pub status: Status,
}

impl Attempt {
    pub fn new(start: &Position, moves: &[Direction]) -> Self {
        let mut position = start.clone();
        let mut positions = vec![start.clone()];
        for &way in moves {
            position.step(way);
            positions.extend(matches!(position.status(), Status::Playing | Status::Won).then(|| position.clone()));
        }
        Self { positions, ways: moves.into(), status: position.status() }
    }

    /// Each move, between the position before it and the one after, which a fatal move lacks.
    pub fn steps(&self) -> impl Iterator<Item = (&Position, Direction, Option<&Position>)> {
        (0..).zip(&self.ways).map(|(made, &way)| (&self.positions[made], way, self.positions.get(made + 1)))
    }

    /// The moves that made a frame.
    pub fn made(&self) -> usize {
        self.positions.len() - 1
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.made()]
    }

    pub fn fatal_move(&self) -> Option<Direction> {
        self.ways.get(self.made()).copied()
    }
}

/// Where the moves have led, as references to cells of `Helper`.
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
