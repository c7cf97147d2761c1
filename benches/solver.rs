//! How often the solver wins, how often it has a proof, and how long it takes.

use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use sheetsnake::{Cell, GameBuilder, Position, Tile};

/// Boards that are made at random, with a snake that winds along the rows.
struct Kind {
    size: (u8, u8),
    length: usize,
    /// How many cells come before the snake's tail, along the rows.
    skipped: usize,
    /// The share of the cells that are wall.
    walls: f64,
    foods: usize,
    goal: u32,
    boards: u64,
}

impl Kind {
    const fn puzzles(size: (u8, u8), length: usize, foods: usize) -> Self {
        Self { size, length, skipped: 0, walls: 0.15, foods, goal: foods as u32, boards: 40 }
    }

    const fn open(size: (u8, u8), length: usize, foods: usize, goal: u32) -> Self {
        Self { size, length, skipped: 0, walls: 0.0, foods, goal, boards: 5 }
    }

    fn board(&self, seed: u64) -> Position {
        let ((width, height), mut rng) = (self.size, ChaCha8Rng::seed_from_u64(seed));
        let winding =
            |row: u8| (1..=width).map(move |at| Cell::new(row, if row % 2 == 1 { at } else { width + 1 - at }));
        let mut cells: Vec<Cell> = (1..=height).flat_map(winding).collect();
        cells.rotate_left(self.skipped);
        let (snake, rest) = cells.split_at(self.length);
        let walls: Vec<Cell> =
            rest[usize::from(width)..].iter().copied().filter(|_| rng.random_bool(self.walls)).collect();
        let builder = GameBuilder::new(width, height, snake.iter().rev().copied()).walls(walls).seed(seed);
        let bare = builder.clone().build().expect("the board is legal");
        let mut free: Vec<Cell> =
            rest.iter().copied().filter(|&cell| bare.position().tile(cell) != Tile::Wall).collect();
        free.shuffle(&mut rng);
        let game = builder.foods(free.into_iter().take(self.foods)).goal(self.goal).build();
        game.expect("the board is legal").position().clone()
    }
}

const KINDS: [Kind; 14] = [
    Kind::puzzles((7, 6), 5, 4),
    Kind::puzzles((11, 8), 8, 10),
    Kind::puzzles((14, 10), 10, 12),
    Kind::puzzles((30, 20), 20, 12),
    Kind::open((30, 20), 4, 40, 40),
    Kind::open((30, 20), 4, 1, 20),
    Kind::open((30, 20), 4, 1, 1_000_000_000),
    Kind::open((99, 99), 4, 1, 100),
    Kind::open((99, 99), 4, 500, 100),
    Kind::open((99, 99), 4, 500, 500),
    // From the middle of the board, the search for a short win often fails and leaves the game to the planner.
    Kind { skipped: 4_900, ..Kind::open((99, 99), 4, 500, 500) },
    Kind::open((99, 99), 4, 500, 1_000_000_000),
    Kind::open((99, 99), 4000, 12, 12),
    Kind::open((99, 99), 4000, 500, 500),
];

fn main() {
    println!("| Board | Snake | Foods | Goal | Boards | Won | Proven | Median seconds | Slowest |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for kind in &KINDS {
        let (mut won, mut proven, mut seconds) = (0, 0, Vec::new());
        for position in (0..kind.boards).map(|seed| kind.board(seed)) {
            let began = Instant::now();
            let solution = sheetsnake::solve(&position);
            seconds.push(began.elapsed().as_secs_f64());
            won += usize::from(solution.moves.is_some());
            proven += usize::from(solution.proven);
        }
        seconds.sort_by(f64::total_cmp);
        let Kind { size: (width, height), length, foods, goal, boards, .. } = kind;
        let (median, slowest) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
        println!(
            "| {width}x{height} | {length} | {foods} | {goal} | {boards} | {won} | {proven} | {median:.2} | {slowest:.2} |"
        );
    }
}
