//! The levels of the built-in books.

use crate::recording::Book;

fn empty(title: &str) -> Book {
    Book { title: title.into(), name: String::new(), levels: Vec::new() }
}

pub fn puzzles() -> Book {
    empty("Puzzles")
}

pub fn journey() -> Book {
    empty("Journey")
}

pub fn daily(seed: u64) -> Book {
    empty(&format!("Daily {seed}"))
}
