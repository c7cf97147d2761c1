//! The levels of the built-in books. Those that were drawn by hand are pictures, read by the ordinary loader.

mod daily;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use crate::recording::{Book, BookLevel};
use crate::workbook::read::{BoardLocation, Contents, Drawing};
pub use daily::daily;

macro_rules! pictures {
    ($folder:literal: $($name:literal)*) => {
        &[$(include_str!(concat!("../../../templates/", $folder, "/", $name, ".txt"))),*]
    };
}

const PUZZLES: &[&str] = pictures!("puzzles": "01-bite" "02-bend" "03-edge");
const JOURNEY: &[&str] = pictures!("journey": "01-meadow" "02-island");

/// Turn by turn, each with a par that cannot be beaten.
pub fn puzzles() -> Book {
    bound("Puzzles", PUZZLES)
}

/// In real time, each stage quicker than the last.
pub fn journey() -> Book {
    bound("Journey", JOURNEY)
}

fn bound(title: &str, pictures: &[&str]) -> Book {
    let level = |picture: &&str| {
        let Drawing { setup, preferences, .. } = drawing(picture);
        BookLevel::new(setup.build().expect("the loader has built it once"), preferences)
    };
    Book { title: title.into(), name: String::new(), levels: pictures.iter().map(level).collect() }
}

fn drawing(picture: &str) -> Drawing {
    let contents = Contents::read(Cursor::new(picture.as_bytes()), &BoardLocation::default());
    contents.and_then(|contents| contents.drawing).expect("a test loads every built-in level")
}
