//! The levels of the built-in books. Those that are not generated are pictures, read by the ordinary loader.

mod daily;
mod rating;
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

const PUZZLES: &[&str] = pictures!("puzzles":
    "01-first-bite" "02-about-turn" "03-save-it-for-last" "04-goalposts" "05-two-corners" "06-side-door"
    "07-follow-your-tail" "08-merry-go-round" "09-level-crossing" "10-stiff-tail" "11-turnstile" "12-full-house"
    "13-over-the-edge" "14-padlock" "15-two-towers" "16-back-door" "17-crosswind" "18-four-corners"
    "19-second-helping" "20-keyhole" "21-candlestick" "22-not-yet" "23-crown-jewels" "24-organ-pipes"
    "25-waiting-room" "26-whirlpool" "27-heartstrings" "28-marking-time" "29-spectacles" "30-skull"
    "31-cat-and-mouse" "32-butterfly" "33-seven-bridges" "34-temple" "35-gridlock" "36-ouroboros"
);

const JOURNEY: &[&str] = pictures!("journey":
    "01-meadow" "02-lagoon" "03-atoll" "04-stepping-stones" "05-hourglass" "06-roundabout" "07-big-fish" "08-four-rooms"
    "09-castle" "10-switchback" "11-ripples" "12-minotaur"
);

const LESSONS: &[&str] = pictures!("lessons":
    "01-fill-it-down" "02-round-the-corner" "03-downstairs" "04-zigzag" "05-look-first" "06-ledges" "07-table-of-turns"
    "08-map-of-arrows" "09-over-the-edge" "10-best-of-four" "11-full-house" "12-one-way-streets"
);

/// Six chapters of six, turn by turn. No win is shorter than par, and within a chapter each `rating` is harder.
pub fn puzzles() -> Book {
    bound("Puzzles", PUZZLES)
}

/// In real time, each stage quicker than the last.
pub fn journey() -> Book {
    bound("Journey", JOURNEY)
}

/// Each is steered by a formula, and its par is the moves that its answer in `answers.md` makes.
pub fn lessons() -> Book {
    Book { has_formulas: true, ..bound("Lessons", LESSONS) }
}

fn bound(title: &str, pictures: &[&str]) -> Book {
    let level = |picture: &&str| {
        let Drawing { setup, preferences, .. } = drawing(picture);
        BookLevel::new(setup.build().expect("the loader has built it once"), preferences)
    };
    Book::new(title.into(), pictures.iter().map(level).collect())
}

fn drawing(picture: &str) -> Drawing {
    let contents = Contents::read(Cursor::new(picture.as_bytes()), &BoardLocation::default());
    contents.and_then(|contents| contents.drawing).expect("a test loads every built-in level")
}
