//! Three puzzles from a seed.

use crate::game::{Cell, Goal, Rules, Setup, Size, free_cell_number};
use crate::recording::{Book, BookLevel, Preferences, TURN_BY_TURN};
use crate::solver::solve;

/// Three puzzles, easy to hard.
pub fn daily(seed: u64) -> Book {
    let level = |(title, foods): (&str, u32)| {
        let size = Size::new(7, 7).expect("a legal size");
        let snake: Vec<Cell> = (1..=4).rev().map(|column| Cell::new(1, column)).collect();
        let walls = vec![Cell::new(3, 3), Cell::new(3, 5), Cell::new(5, 3), Cell::new(5, 5)];
        let mut free: Vec<Cell> = size.cells().filter(|cell| !snake.contains(cell) && !walls.contains(cell)).collect();
        let foods = (0..foods).map(|food| free.remove(free_cell_number(seed, 10 * foods + food, free.len()))).collect();
        let rules = Rules { goal: Some(Goal::All), ..Rules::default() };
        let start = Setup { size, snake, walls, foods, direction: None, score: 0, rules }.build().expect("no overlap");
        let par = solve(&start).moves.map(|moves| moves.len() as u32);
        BookLevel::new(start, Preferences { tick_ms: TURN_BY_TURN, title: title.into(), par, ..Preferences::default() })
    };
    let levels = [("Morning", 3), ("Noon", 5), ("Night", 7)].map(level).into();
    Book { title: format!("Daily {seed}"), name: String::new(), levels }
}
