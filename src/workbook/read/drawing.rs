//! Makes a position of a board and its side cells, and says what it had to choose.

use super::board::Board;
use super::side::Side;
use crate::game::order::{self, Clues, OrderError};
use crate::game::{Cell, Direction, MAX_SCORE, Position, Setup, TailRule, Tile};
use crate::recording::{Preferences, Recording, TICKS};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::Label;
use crate::workbook::value::Value;
use crate::workbook::{Address, Fault};

/// A spreadsheet keeps this many digits of a number.
const EXACT_BELOW: u64 = 10_u64.pow(15);
/// The longest `Template` name that is kept, in characters.
const MAX_NAME: usize = 64;

/// The start of a new game, as a sheet gives it.
#[derive(Debug)]
pub struct Drawing {
    pub setup: Setup,
    /// Whether the seed came from the sheet rather than by chance.
    pub seeded: bool,
    pub preferences: Preferences,
    pub notices: Vec<String>,
}

impl Drawing {
    /// A seed short enough to survive being a number in a CSV file.
    pub fn fresh_seed() -> u64 {
        rand::random_range(0..1_000_000_000)
    }

    /// `known` is a position that the board may show. Its order is taken where the sheet leaves a choice.
    pub(super) fn read(board: &Board, head: Option<Address>, known: Option<&Position>) -> Result<Self, Fault> {
        let side = &board.side;
        let mut notices = board.notices.clone();
        side.parse(Label::Format, "a whole number", Value::whole::<u32>)?;
        let seed = read_seed(side, &mut notices)?;
        let score = format!("a whole number from 0 to {MAX_SCORE}");
        let mut setup = Setup {
            size: board.size,
            snake: Vec::new(),
            walls: board.cells(Tile::Wall),
            food: read_food(board)?,
            direction: side
                .parse(Label::Direction, "up, down, left or right", |value| value.choice().or(value.letter()))?,
            score: side
                .parse(Label::SCORE, &score, |value| value.whole().filter(|&score| score <= MAX_SCORE))?
                .unwrap_or(0),
            wrap: side.yes_or_no(Label::Wrap)?.unwrap_or(false),
            tail_rule: side.choice(Label::TailRule)?.unwrap_or(TailRule::Moves),
            seed: seed.unwrap_or_else(Self::fresh_seed),
        };
        let preferences = read_preferences(side)?;
        setup.snake = read_snake(board, &setup, head, known, &mut notices)?;
        let head_letter = board.letters.iter().find(|&&(cell, _)| cell == setup.snake[0]).map(|&(_, way)| way);
        let asked = setup.direction;
        setup.direction = asked.or(head_letter);

        let position = setup.build().map_err(|error| Fault::at(&board.sheet, board.area, error))?;
        if let Some(way) = asked.filter(|&way| way != position.direction()) {
            let notice = format!("{way} leads into the neck, so the snake heads {}", position.direction());
            notices.push(side.fault(Label::Direction, notice).0);
        }
        if setup.food.is_none() && position.food().is_some() {
            notices.push("the board has no food, so the seed places one".into());
        }
        let stale = side.stale(Snapshot { position: &position, frame: 0, preferences: &preferences });
        if !stale.is_empty() {
            let cells: Vec<String> = stale.iter().map(|(label, at)| format!("{label} ({at})")).collect();
            notices.push(format!("recomputed: {}", cells.join(", ")));
        }
        Ok(Self { setup, seeded: seed.is_some(), preferences, notices })
    }

    pub fn into_recording(self, notices: &mut Vec<String>) -> Result<Recording, Fault> {
        notices.extend(self.notices);
        Ok(Recording::new(self.setup.build().map_err(|error| Fault(error.to_string()))?, self.preferences))
    }
}

fn read_seed(side: &Side, notices: &mut Vec<String>) -> Result<Option<u64>, Fault> {
    let seed =
        side.parse(Label::Seed, &format!("empty, or a whole number from 0 to {}", u64::MAX), Value::whole::<u64>)?;
    let rounded = match side.value(Label::Seed).text() {
        Some(text) => text.contains(['e', 'E']),
        None => seed.is_some_and(|seed| seed >= EXACT_BELOW),
    };
    if rounded {
        let warning =
            side.fault(Label::Seed, "the seed was saved as a number and may have been rounded; store it as text");
        notices.push(format!("warning: {warning}"));
    }
    Ok(seed)
}

fn read_preferences(side: &Side) -> Result<Preferences, Fault> {
    let default = Preferences::default();
    let ticks = format!("a whole number from {} to {}", TICKS.start(), TICKS.end());
    let name = |value: &Value| {
        Some(value.text().map_or_else(|| value.to_string(), |text| text.chars().take(MAX_NAME).collect()))
    };
    Ok(Preferences {
        tick_ms: side
            .parse(Label::TickMs, &ticks, |value| value.whole().filter(|tick| TICKS.contains(tick)))?
            .unwrap_or(default.tick_ms),
        speed_up: side.yes_or_no(Label::SpeedUp)?.unwrap_or(default.speed_up),
        theme: side.choice(Label::Theme)?.unwrap_or(default.theme),
        film: side.choice(Label::Film)?.unwrap_or(default.film),
        template: side.parse(Label::Template, "a name", name)?.unwrap_or(default.template),
    })
}

fn read_food(board: &Board) -> Result<Option<Cell>, Fault> {
    match board.cells(Tile::Food).as_slice() {
        [] => Ok(None),
        &[food] => Ok(Some(food)),
        foods => Err(board.fault(foods[0], format!("there is food in {}; keep one 2", list(board, foods)))),
    }
}

fn read_snake(
    board: &Board,
    setup: &Setup,
    head: Option<Address>,
    known: Option<&Position>,
    notices: &mut Vec<String>,
) -> Result<Vec<Cell>, Fault> {
    let side = &board.side;
    let off_board = |at| Fault::at(&board.sheet, at, format!("--head is outside the board {}", board.area));
    let trail = side.value(Label::Trail).text().filter(|text| text.len() < board.size.area());
    let clues = Clues {
        chosen_head: head.map(|at| board.area.cell(at).ok_or_else(|| off_board(at))).transpose()?,
        head: side.cell(Label::HEAD_ROW, Label::HEAD_COLUMN),
        tail: side.cell(Label::TAIL_ROW, Label::TAIL_COLUMN),
        trail: trail.and_then(Direction::from_letters).unwrap_or_default(),
        letters: board.letters.clone(),
        direction: setup.direction,
    };
    let cells = board.cells(Tile::Snake);
    let order = order::find(board.size, setup.wrap, &cells, &clues).map_err(|error| explain(board, error))?;
    let (first, last) = (order.snake[0], order.snake[order.snake.len() - 1]);
    let same_snake = |known: &&Position| {
        let fits = (known.size(), known.wraps(), known.length()) == (board.size, setup.wrap, cells.len());
        fits && cells.iter().all(|&cell| known.tile(cell) == Tile::Snake)
            && (order.guessed_head || known.head() == first)
    };
    if order.guessed_head || order.guessed_path {
        if let Some(known) = known.filter(same_snake) {
            return Ok(known.snake().collect());
        }
        let [first, last] = [first, last].map(|cell| board.area.address(cell));
        notices.push(format!(
            "took {first} as the head and {last} as the tail; for the other way round, use --head {last}"
        ));
        if order.guessed_path {
            notices.push("the snake touches itself, so its order is a guess; U, D, L or R in place of a 1 points the way to the head".into());
        }
    }
    Ok(order.snake)
}

fn explain(board: &Board, error: OrderError) -> Fault {
    match error {
        OrderError::NoSnake => {
            Fault::at(&board.sheet, board.area, "the board has no snake; type 1 in at least one cell")
        }
        OrderError::Pieces { stray, main, wrap_would_join } => {
            let remedy =
                if wrap_would_join { "set Wrap to yes, join them or erase one" } else { "join them or erase one" };
            let main = board.area.address(main);
            board.fault(stray, format!("the snake is in pieces: this one does not touch the one at {main}; {remedy}"))
        }
        OrderError::TooManyEnds(ends) => board
            .fault(ends[0], format!("the snake branches, with ends at {}; it must be one line", list(board, &ends))),
        OrderError::Head(cell) => board.fault(cell, "--head must name a cell at one end of the snake"),
        OrderError::NotFound(cell) => board.fault(
            cell,
            "found no single line through all of this snake's cells; redraw it, or show its order with U, D, L and R",
        ),
    }
}

fn list(board: &Board, cells: &[Cell]) -> String {
    const SHOWN: usize = 6;
    let names: Vec<String> = cells.iter().take(SHOWN).map(|&cell| board.area.address(cell).to_string()).collect();
    let more = if cells.len() > SHOWN { format!(" and {} more", cells.len() - SHOWN) } else { String::new() };
    names.join(", ") + &more
}
