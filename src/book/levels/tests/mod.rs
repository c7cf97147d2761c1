mod journey;
mod player;
mod puzzles;

use std::collections::BTreeSet;

use super::*;
use crate::render::theme::Look;

#[test]
fn every_picture_loads_with_no_guess_whatever_ends_its_lines() {
    for picture in PUZZLES.iter().chain(JOURNEY) {
        let unix = picture.replace('\r', "");
        let [unix, windows] = [drawing(&unix), drawing(&unix.replace('\n', "\r\n"))];
        assert_eq!((unix.begin().unwrap().1, unix.seeded), (vec![], true), "{picture}");
        assert_eq!((unix.setup, unix.preferences), (windows.setup, windows.preferences), "{picture}");
    }
}

#[test]
fn every_level_has_a_title_of_its_own_and_other_colours_than_the_last() {
    for (book, count) in [(puzzles(), 24), (journey(), 12)] {
        let preferences = Vec::from_iter(book.levels.iter().map(|level| &level.game.preferences));
        let titles = BTreeSet::from_iter(preferences.iter().map(|level| level.title.as_str()));
        assert_eq!((titles.len(), titles.contains("")), (count, false));
        assert!(preferences.iter().all(|level| Look::of(level.theme).ascii.is_none()));
        preferences.windows(2).for_each(|pair| assert_ne!(pair[0].theme, pair[1].theme, "{}", pair[1].title));
    }
}

/// A book with another id is another book, and the stars that people have won are not in it.
#[test]
fn the_books_are_those_that_were_released() {
    assert_eq!([puzzles().id(), journey().id()], ["dfjsjkkd", "shdgtqms"]);
}
