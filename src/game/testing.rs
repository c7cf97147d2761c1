//! Inputs for tests: drawn as text, or made at random.

use proptest::test_runner::{Config, RngSeed};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Cell, Direction, Goal, Named, Position, Rules, Setup, Size, Status, TailRule};

/// Rows apart by white space: `a` is the head and `b`, `c`, ... the body, `*` food, `#` wall, `.` empty.
pub fn drawn(picture: &str) -> Setup {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let marks = rows.concat();
    let all = |mark: char| marks.match_indices(mark).map(|(index, _)| size.cell(index));
    Setup {
        size,
        snake: ('a'..='z').flat_map(all).collect(),
        walls: all('#').collect(),
        foods: all('*').collect(),
        direction: None,
        score: 0,
        rules: Rules { seed: 42, ..Rules::default() },
    }
}

impl Setup {
    pub fn wrap(self, wrap: bool) -> Self {
        Self { rules: Rules { wrap, ..self.rules }, ..self }
    }

    pub fn tail_rule(self, tail_rule: TailRule) -> Self {
        Self { rules: Rules { tail_rule, ..self.rules }, ..self }
    }

    pub fn goal(self, goal: Option<Goal>) -> Self {
        Self { rules: Rules { goal, ..self.rules }, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { rules: Rules { seed, ..self.rules }, ..self }
    }
}

pub fn play(mut position: Position, letters: &str) -> Position {
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| position.step(way));
    position
}

/// One of the cases in `cases.txt`.
pub struct RuleCase {
    pub name: &'static str,
    pub start: Position,
    pub moves: Vec<Direction>,
    /// The snake after the moves, head first.
    pub snake: Vec<Cell>,
    pub foods: Vec<Cell>,
    pub status: Status,
    /// Whether the last move is into the neck. The snake, foods and status are then those before it.
    pub turns_back: bool,
}

impl RuleCase {
    /// The moves that the snake makes, and then the one that it cannot make, if the case has one.
    pub fn made_and_refused(&self) -> (&[Direction], Option<Direction>) {
        let is_refused = self.turns_back || matches!(self.status, Status::HitWall | Status::HitItself);
        let (made, refused) = self.moves.split_at(self.moves.len() - usize::from(is_refused));
        (made, refused.first().copied())
    }

    fn parse(lines: &[&'static str]) -> Self {
        let picture = |side| Vec::from_iter(lines[2..].iter().map(|line| line.split_whitespace().nth(side).unwrap()));
        let [mut start, end] = [0, 1].map(|side| drawn(&picture(side).join(" ")));
        let mut moves = Vec::new();
        let mut status = None;
        for term in lines[1].split(", ") {
            match term.split_once(' ').unwrap_or((term, "")) {
                ("moves", letters) => moves = Direction::from_letters(letters).unwrap(),
                ("goal", goal) => start.rules.goal = Some(goal.parse().unwrap()),
                ("wrap", "") => start.rules.wrap = true,
                ("solid", "") => start.rules.tail_rule = TailRule::Solid,
                ("ends", "neck") => {}
                ("ends", name) => status = Some(Status::from_name(name).unwrap()),
                _ => panic!("{}: {term} is no term", lines[0]),
            }
        }
        Self {
            name: lines[0],
            start: start.build().unwrap(),
            moves,
            snake: end.snake,
            foods: end.foods,
            status: status.unwrap_or(Status::Playing),
            turns_back: status.is_none(),
        }
    }
}

/// The table that every copy of the rules must pass.
pub fn rule_cases() -> Vec<RuleCase> {
    let lines = Vec::from_iter(include_str!("cases.txt").lines().skip_while(|&line| line != "---").skip(2));
    lines.split(|line| line.is_empty()).map(RuleCase::parse).collect()
}

/// The same cases on every run. `PROPTEST_CASES` asks for more, which turns the tests into a fuzzer.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// `bytes` with a few pieces changed, dropped or repeated.
pub fn mangle(bytes: &[u8], seed: u64) -> Vec<u8> {
    const PIECES: [&str; 16] =
        ["0", "1", "2", "3", "9", "255", "99999999999", "-", ",", ";", "\"", "\n", " ", "R", "U", "é"];
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..6) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + *[0, 1, 1, 1, 5, 80].choose(&mut rng).unwrap());
        let new = match rng.random_range(0..8) {
            0 => Vec::new(),
            1 => vec![rng.random()],
            2 => bytes[start..end].repeat(rng.random_range(2..40)),
            _ => PIECES.choose(&mut rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

/// A legal position with sides of at most `max_side`, whose snake may coil over most of the board.
pub fn random_position(seed: u64, max_side: u32) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let size = Size::new(rng.random_range(5..=max_side), rng.random_range(5..=max_side)).unwrap();
    scatter(size, rng)
}

pub fn random_position_of(size: Size, seed: u64) -> Position {
    scatter(size, ChaCha8Rng::seed_from_u64(seed))
}

/// `position`, perhaps with more food and perhaps with a goal that a short game can reach.
pub fn with_random_goal(position: &Position, seed: u64) -> Position {
    let (mut rng, mut setup) = (ChaCha8Rng::seed_from_u64(seed), position.to_setup());
    let free: Vec<Cell> = setup.size.cells().filter(|&cell| position.tile(cell) == super::Tile::Empty).collect();
    let more = *[0, 0, 1, 3, 12].choose(&mut rng).unwrap();
    setup.foods.extend(free.sample(&mut rng, more));
    let goals = [None, Some(Goal::All), Some(Goal::Score(setup.score + rng.random_range(1..8)))];
    setup.goal(*goals.choose(&mut rng).unwrap()).build().unwrap()
}

fn scatter(size: Size, mut rng: ChaCha8Rng) -> Position {
    let wrap = rng.random();
    let mut snake = vec![size.cell(rng.random_range(0..size.area()))];
    let longest = *[1, 4, size.area() / 4, size.area() * 9 / 10].choose(&mut rng).unwrap();
    let length = rng.random_range(1..=longest);
    for _ in 0..length * 20 {
        let way = *Direction::ALL.choose(&mut rng).unwrap();
        let Some(next) = size.neighbour(snake[snake.len() - 1], way, wrap) else { continue };
        match snake.iter().position(|&cell| cell == next) {
            // Re-threading the end keeps the walk from boxing itself in.
            Some(at) => snake[at + 1..].reverse(),
            None if snake.len() < length => snake.push(next),
            None => break,
        }
    }
    let density = *[0.0, 0.1].choose(&mut rng).unwrap();
    let mut free: Vec<Cell> = size.cells().filter(|cell| !snake.contains(cell)).collect();
    let foods = vec![free.swap_remove(rng.random_range(0..free.len()))];
    free.retain(|_| rng.random_bool(density));
    let setup = Setup {
        size,
        snake,
        walls: free,
        foods,
        direction: Direction::ALL.choose(&mut rng).copied(),
        score: rng.random_range(0..100),
        rules: Rules {
            wrap,
            tail_rule: *[TailRule::Moves, TailRule::Solid].choose(&mut rng).unwrap(),
            seed: rng.random::<u64>() >> rng.random_range(0..64),
            goal: None,
        },
    };
    setup.build().unwrap()
}
