//! A book and its files.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::game::testing::drawn;
use crate::game::{Direction, Goal};
use crate::recording::{Book, BookLevel, Player, Preferences};
use crate::store::{names, read_book};
use crate::workbook::write;

/// Each of its two levels is won by `RR`, which is par.
fn book() -> Book {
    let level = |picture| {
        let start = drawn(picture).goal(Some(Goal::All)).build().unwrap();
        BookLevel::new(start, Preferences { par: Some(2), ..Preferences::default() })
    };
    let levels = ["..... ba.*. ..... ..... .....", "..... ba.*. ..... ..... ....#"].map(level).into();
    Book { title: "Two".into(), name: String::new(), levels }
}

fn with_wins(wins: [&str; 2]) -> Book {
    let tried = |(level, letters): (&BookLevel, &str)| level.tried(Direction::from_letters(letters).unwrap());
    Book { levels: book().levels.iter().zip(wins).map(tried).collect(), ..book() }
}

/// A part of its own breaks the seal, as any spreadsheet's save does.
fn save(book: &Book, path: &Path, is_by_a_person: bool) {
    let mut file = fs::File::options().read(true).write(true).create(true).truncate(true).open(path).unwrap();
    write::book(book, &mut file).unwrap();
    if is_by_a_person {
        let mut zip = zip::ZipWriter::new_append(file).unwrap();
        zip.start_file("xl/mine.xml", zip::write::SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap();
    }
}

fn win(open: &mut OpenBook, index: usize, letters: &str, player: Player) -> bool {
    let mut game = open.book.levels[index].fresh();
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| game.play(way, player));
    open.record(index, &game).unwrap()
}

fn stars(book: &Book) -> Vec<u8> {
    book.levels.iter().map(BookLevel::stars).collect()
}

#[test]
fn only_a_persons_shorter_win_is_written_and_it_is_on_disk_at_once() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("two.xlsx");
    save(&book(), &path, false);
    let mut open = OpenBook::file(&path).unwrap().0;
    let tries = [
        ("R", Player::Human),
        ("RR", Player::Autopilot),
        ("URRD", Player::Human),
        ("DRRU", Player::Human),
        ("RR", Player::Human),
    ];
    let outcomes = tries
        .map(|(letters, player)| (win(&mut open, 1, letters, player), read_book(&path).unwrap().unwrap().book.stars()));
    assert_eq!(outcomes, [(false, 0), (false, 0), (true, 1), (false, 1), (true, 3)]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_persons_save_is_left_alone_and_each_levels_best_comes_from_either_file() {
    let folder = TempDir::new().unwrap();
    let [theirs, ours] = ["two.xlsx", "two-2.xlsx"].map(|name| folder.path().join(name));
    save(&book(), &theirs, false);
    let mut open = OpenBook::file(&theirs).unwrap().0;
    save(&with_wins(["URRD", ""]), &theirs, true);
    assert!(open.refresh().is_some() && open.refresh().is_none() && stars(&open.book) == [1, 0]);
    assert!(win(&mut open, 1, "URRD", Player::Human));

    save(&with_wins(["RR", ""]), &theirs, true);
    let saved = fs::read(&theirs).unwrap();
    for path in [&theirs, &ours] {
        assert_eq!(stars(&OpenBook::file(path).unwrap().0.book), [3, 1]);
    }
    let mut open = OpenBook::file(&theirs).unwrap().0;
    assert!(win(&mut open, 1, "RR", Player::Human) && open.workbook().unwrap() == ours);
    assert_eq!((stars(&read_book(&ours).unwrap().unwrap().book), fs::read(&theirs).unwrap()), (vec![3, 3], saved));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn another_players_copy_is_neither_taken_from_nor_written_over() {
    let folder = TempDir::new().unwrap();
    let [ada, bob] = ["two.xlsx", "two-2.xlsx"].map(|name| folder.path().join(name));
    save(&Book { name: "Ada".into(), ..book() }, &ada, true);
    save(&Book { name: "Bob".into(), ..with_wins(["RR", "RR"]) }, &bob, false);
    let mut open = OpenBook::file(&ada).unwrap().0;
    assert!(win(&mut open, 0, "RR", Player::Human) && stars(&open.book) == [3, 0]);
    assert_eq!(names::key(open.path().unwrap()), "two-3.xlsx");
}

#[test]
fn days_in_a_row_count_back_from_today_or_from_yesterday() {
    let folder = TempDir::new().unwrap();
    for (seed, wins) in
        [(20261229, ["RR", "RR"]), (20261230, ["RR", ""]), (20261231, ["RR", "RR"]), (20270101, ["RR", "URRD"])]
    {
        save(&with_wins(wins), &BuiltIn::Daily.path(folder.path(), Some(seed)), false);
    }
    let streaks = [1, 2, 3].map(|day| built_in::streak(folder.path(), Some(jiff::civil::date(2027, 1, day))));
    assert_eq!(streaks, [2, 2, 0]);
}
