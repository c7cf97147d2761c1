//! Makes a position of a board and its side cells, and says what it had to choose.

use super::board::{Board, Side};
use super::snake;
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::{
    Cell, Direction, ExpectedGoal, Goal, MAX_SCORE, Named, Position, Rules, Setup, Status, TailRule, Tile,
};
use crate::recording::{MAX_NAME, MAX_NOTE, PARS, Preferences, Recording, TICKS, fresh_seed};
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::{Address, Addresses, Place, Snapshot, Value};

/// A spreadsheet keeps this many digits of a number.
const EXACT_BELOW: u64 = 10_u64.pow(15);

/// The start of a new game, as a sheet gives it.
#[derive(Debug, Clone)]
pub struct Drawing {
    /// Where the board is.
    pub place: Place,
    pub setup: Setup,
    /// Whether the seed came from the sheet rather than by chance.
    pub seeded: bool,
    /// Whether the tick came from the sheet, and is not just the default.
    pub has_tick: bool,
    pub preferences: Preferences,
    /// What the side cell `Format` says, if there is one.
    pub format: Option<u32>,
    pub remarks: Vec<Notice>,
}

impl Drawing {
    /// `known` is the game in the log. It fills in for side cells that are gone, and for an order left open.
    pub(super) fn read(board: &Board, head: Option<Address>, known: Option<&Recording>) -> Result<Self, Error> {
        let mut board = board.clone();
        match known {
            Some(known) => supply_inputs(&mut board, known),
            None => supply_snake(&mut board, head),
        }
        let most_score = known.map_or(0, |known| known.position().score()).max(MAX_SCORE);
        let preferences = read_preferences(&board.side, known)?;
        let mut drawing = Self::as_drawn(&board, head, known.map(Recording::position), most_score, preferences)?;
        drawing.remarks.extend(missing_inputs(&board.side).filter(|_| known.is_none()));
        Ok(drawing)
    }

    /// A position out of a game, which may have started at the highest score and then eaten.
    pub(super) fn recorded(board: &Board) -> Result<Self, Error> {
        // Its preferences have no bearing on what happened, and `Game` has the ones that count.
        let preferences = read_preferences(&board.side, None).unwrap_or_default();
        Self::as_drawn(board, None, None, MAX_SCORE + board.cells(Tile::Snake).len() as u32, preferences)
    }

    fn as_drawn(
        board: &Board,
        head: Option<Address>,
        known: Option<&Position>,
        most_score: u32,
        preferences: Preferences,
    ) -> Result<Self, Error> {
        let side = &board.side;
        let mut remarks = board.doubts.clone();
        let format = side.parse(Label::Format, "a whole number", Value::whole::<u32>)?;
        let seeds = format!("empty, or a whole number from 0 to {}", u64::MAX);
        let seed = side.parse(Label::Seed, &seeds, Value::whole::<u64>)?;
        if may_be_rounded(side.value(Label::Seed)) {
            let text = "the seed was saved as a number and may have been rounded; store it as text";
            remarks.push(Notice::warning(format!("{}: {text}", side.place(Label::Seed))));
        }
        let scores = format!("a whole number from 0 to {MAX_SCORE}");
        let score = |value: &Value| value.whole().filter(|&score| score <= most_score);
        let mut setup = Setup {
            size: board.size,
            snake: Vec::new(),
            walls: board.cells(Tile::Wall),
            foods: board.cells(Tile::Food),
            direction: side
                .parse(Label::Direction, "up, down, left or right", |value| value.choice().or(value.letter()))?,
            score: side.parse(Label::SCORE, &scores, score)?.unwrap_or(0),
            rules: Rules {
                wrap: side.yes_or_no(Label::Wrap)?.unwrap_or(false),
                tail_rule: side.choice(Label::TailRule)?.unwrap_or(TailRule::Moves),
                seed: seed.unwrap_or_else(fresh_seed),
                goal: side.parse(Label::Goal, &format!("empty, {ExpectedGoal}"), goal)?,
            },
        };
        let is_won = side.value(Label::Status).choice() == Some(Status::Won);
        if setup.rules.goal == Some(Goal::All) && setup.foods.is_empty() && !is_won {
            return Err(side.fault(Label::Goal, Problem::NothingToEat));
        }
        let (snake, guesses) = snake::read(board, &setup, head, known)?;
        setup.snake = snake;
        remarks.extend(guesses);
        let head_letter = board.letters.iter().find(|&&(cell, _)| cell == setup.snake[0]).map(|&(_, way)| way);
        let asked = setup.direction;
        setup.direction = asked.or(head_letter);

        let position = setup.build().map_err(|error| Error::on_sheet(&board.sheet, board.area, error))?;
        if let Some(asked) = asked.filter(|&way| way != position.direction() && head.is_none()) {
            let tail = board.area.address(position.tail());
            let text = format!("{asked} leads into the neck, so the snake heads {}", position.direction());
            let notice = Notice::new(format!("{}: {text}", side.place(Label::Direction)));
            remarks.push(notice.with_flag(format!("--head {tail} turns it round")));
        }
        if setup.foods.is_empty() && position.food().is_some() {
            remarks.push(Notice::new("the board has no food, so the seed places one"));
        }
        // In a saved game, the cells that follow from the board are out of date after any edit, which is no news.
        let stale = board.side.stale(Snapshot::new(&position, 0, &preferences));
        if !stale.is_empty() && known.is_none() {
            let cells = Vec::from_iter(stale.iter().map(|(label, at)| format!("{label} ({at})")));
            remarks.push(Notice::new(format!("recomputed: {}", cells.join(", "))));
        }
        let place = Place::new(&board.sheet, board.area);
        let has_tick = known.is_some() || !side.value(Label::TickMs).is_empty();
        Ok(Self { place, setup, seeded: seed.is_some(), has_tick, preferences, format, remarks })
    }

    /// A position as `Game` shows it.
    pub fn of(position: &Position, preferences: &Preferences) -> Self {
        let place = Place::new(Sheet::Game.name(), Layout(position.size()).board());
        let preferences = preferences.clone();
        Self {
            place,
            setup: position.to_setup(),
            seeded: true,
            has_tick: true,
            preferences,
            format: None,
            remarks: Vec::new(),
        }
    }

    /// Does what typing `goal` beside `Goal` would.
    pub fn set_goal(&mut self, goal: Goal) -> Result<(), Problem> {
        self.setup.rules.goal = Some(goal);
        if goal == Goal::All && !self.has_tick {
            self.preferences.tick_ms = 0;
        }
        if goal == Goal::All && self.setup.foods.is_empty() { Err(Problem::NothingToEat) } else { Ok(()) }
    }

    /// A new game from this board, and all that there is to say about it.
    pub fn begin(&self) -> Result<(Recording, Vec<Notice>), Error> {
        let mut setup = self.setup.clone();
        let sealed = self.unreachable_remark(&self.fill_unreachable(&mut setup)?);
        let start = setup.build().map_err(|error| Error::on_sheet(&self.place.sheet, self.place.area, error))?;
        Ok((Recording::new(start, self.preferences.clone()), self.remarks.iter().cloned().chain(sealed).collect()))
    }

    /// Walls up the rooms of `setup` that its snake cannot enter, and gives their cells.
    ///
    /// With `Goal all` it is an error if they hold all the food, since the level would be won with none eaten.
    pub fn fill_unreachable(&self, setup: &mut Setup) -> Result<Vec<Cell>, Error> {
        let food = setup.foods.first().copied().filter(|_| setup.rules.goal == Some(Goal::All));
        let filled = setup.fill_unreachable();
        food.filter(|_| setup.foods.is_empty()).map_or(Ok(filled), |food| Err(self.fault(food, Problem::NothingToEat)))
    }

    pub fn unreachable_remark(&self, cells: &[Cell]) -> Option<Notice> {
        let room = Addresses::of(self.place.area, cells);
        (!cells.is_empty())
            .then(|| Notice::new(format!("walls seal off {room} from the snake, so that room counts as wall")))
    }

    pub fn fault(&self, cell: Cell, problem: impl Into<Problem>) -> Error {
        Error::on_sheet(&self.place.sheet, self.place.area.address(cell), problem)
    }
}

/// Takes any input that is gone from the log. Deleting a board's row deletes the side cell beside it.
fn supply_inputs(board: &mut Board, known: &Recording) {
    for label in [Label::SCORE, Label::Wrap, Label::TailRule, Label::Seed, Label::Goal] {
        board.side.supply(label, board.area.first, Snapshot::latest(known).value(label));
    }
}

/// Puts a snake on a board that has none. If a piece of one lies outside the board, its absence is a slip, and stays.
fn supply_snake(board: &mut Board, head: Option<Address>) {
    if board.tiles.contains(&Tile::Snake) || board.has_snake_outside {
        return;
    }
    let way = board.side.value(Label::Direction).choice().unwrap_or(Direction::Right);
    let chosen = head.and_then(|at| board.area.cell(at)).filter(|&cell| board.tile(cell) == Tile::Empty);
    if let Some(cell) = chosen.or_else(|| snake::place(board, way)) {
        board.tiles[board.size.index(cell)] = Tile::Snake;
        board.doubts.push(Notice::doubt(format!("the board has no snake, so one was put at {}", board.place(cell))));
    }
}

/// Names the inputs that are gone from a sheet that sheetsnake wrote. Nobody expects them on any other.
fn missing_inputs(side: &Side) -> Option<Notice> {
    let inputs = [Label::SCORE, Label::Wrap, Label::TailRule, Label::Seed, Label::TickMs];
    let gone = Vec::from_iter(inputs.into_iter().filter(|&label| !side.has(label)).map(Label::name)).join(", ");
    let text = format!("the side cells lack {gone}, so the default is used; type the label and a value beside it");
    (!gone.is_empty() && (side.has(Label::Format) || side.has(Label::Template))).then(|| Notice::new(text))
}

fn goal(value: &Value) -> Option<Goal> {
    value.whole().map_or_else(|| value.text()?.parse().ok(), |score| Goal::score(score).ok())
}

fn text(side: &Side, label: Label, most: usize) -> Result<String, Error> {
    let read = |value: &Value| value.as_typed().filter(|text| text.chars().count() <= most);
    Ok(side.parse(label, &format!("at most {most} characters"), read)?.unwrap_or_default())
}

fn may_be_rounded(seed: &Value) -> bool {
    match seed.text() {
        Some(text) => text.contains(['e', 'E']),
        None => seed.whole::<u64>().is_some_and(|seed| seed >= EXACT_BELOW),
    }
}

/// An empty cell leaves a preference as it is in the `known` game, or else at its default.
pub fn read_preferences(side: &Side, known: Option<&Recording>) -> Result<Preferences, Error> {
    let mut default = known.map(|known| known.preferences.clone()).unwrap_or_default();
    // With `Goal all` nothing is left to luck, so a level is a puzzle, and waits for each move.
    if goal(side.value(Label::Goal)) == Some(Goal::All) && known.is_none_or(|known| known.entries() == 0) {
        default.tick_ms = 0;
    }
    let ticks = format!("a whole number from {} to {}", TICKS.start(), TICKS.end());
    let tick = |value: &Value| value.whole().filter(|tick| TICKS.contains(tick));
    let pars = format!("empty, or a number of moves from {} to {}", PARS.start(), PARS.end());
    Ok(Preferences {
        tick_ms: side.parse(Label::TickMs, &ticks, tick)?.unwrap_or(default.tick_ms),
        speed_up: side.yes_or_no(Label::SpeedUp)?.unwrap_or(default.speed_up),
        theme: side.choice(Label::Theme)?.unwrap_or(default.theme),
        film: side.choice(Label::Film)?.unwrap_or(default.film),
        template: side.text(Label::Template).unwrap_or(default.template),
        name: side.text(Label::Name).unwrap_or_default(),
        title: text(side, Label::Title, MAX_NAME)?,
        chapter: text(side, Label::Chapter, MAX_NAME)?,
        note: text(side, Label::Note, MAX_NOTE)?,
        par: side.parse(Label::Par, &pars, |value| value.whole().filter(|par| PARS.contains(par)))?,
    })
}
