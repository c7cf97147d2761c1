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
    "01-first-bite" "02-about-turn" "03-save-it-for-last" "04-follow-your-tail" "05-over-the-edge" "06-keyhole"
    "07-level-crossing" "08-not-yet" "09-stiff-tail" "10-back-door" "11-heartstrings" "12-marking-time" "13-full-house"
    "14-four-corners" "15-spectacles" "16-crown-jewels" "17-cat-and-mouse" "18-organ-pipes" "19-butterfly"
    "20-seven-bridges" "21-temple" "22-skull" "23-gridlock" "24-ouroboros"
);

const JOURNEY: &[&str] = pictures!("journey":
    "01-meadow" "02-lagoon" "03-atoll" "04-stepping-stones" "05-hourglass" "06-roundabout" "07-big-fish" "08-four-rooms"
    "09-castle" "10-switchback" "11-ripples" "12-minotaur"
);

/// Turn by turn, each with a par that cannot be beaten, and each harder than the last by its `rating`.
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
    Book::new(title.into(), pictures.iter().map(level).collect())
}

fn drawing(picture: &str) -> Drawing {
    let contents = Contents::read(Cursor::new(picture.as_bytes()), &BoardLocation::default());
    contents.and_then(|contents| contents.drawing).expect("a test loads every built-in level")
}
