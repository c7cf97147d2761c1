mod journey;
mod player;
mod puzzles;

use std::collections::BTreeSet;

use super::*;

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
fn every_level_has_a_title_of_its_own() {
    for (book, count) in [(puzzles(), 36), (journey(), 12)] {
        let titles = BTreeSet::from_iter(book.levels.iter().map(|level| level.game.preferences.title.as_str()));
        assert_eq!((titles.len(), titles.contains("")), (count, false));
    }
}

#[test]
fn each_stage_of_the_journey_has_other_colours_than_the_last() {
    let themes = Vec::from_iter(journey().levels.iter().map(|level| level.game.preferences.theme));
    assert!(themes.windows(2).all(|pair| pair[0] != pair[1]), "{themes:?}");
}

/// A win belongs to a start and its rules, so people keep their stars only while these stay as they were.
#[test]
fn the_books_are_those_that_were_released() {
    assert_eq!([puzzles().id(), journey().id()], ["fwrmwjks", "shdgtqms"]);
}
