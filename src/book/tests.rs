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
    Book::new("Two".into(), levels)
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
    let mut open = OpenBook::file(&path, "").unwrap().0;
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
    let mut open = OpenBook::file(&theirs, "").unwrap().0;
    save(&with_wins(["URRD", ""]), &theirs, true);
    assert!(open.refresh().is_some() && open.refresh().is_none() && stars(&open.book) == [1, 0]);
    assert!(win(&mut open, 1, "URRD", Player::Human));

    save(&with_wins(["RR", ""]), &theirs, true);
    let saved = fs::read(&theirs).unwrap();
    for path in [&theirs, &ours] {
        assert_eq!(stars(&OpenBook::file(path, "").unwrap().0.book), [3, 1]);
    }
    let mut open = OpenBook::file(&theirs, "").unwrap().0;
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
    let mut open = OpenBook::file(&ada, "").unwrap().0;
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

#[test]
fn a_win_never_goes_into_the_blank_book_that_was_handed_out() {
    let folder = TempDir::new().unwrap();
    let [blank, anns] = ["two.xlsx", "two-7.xlsx"].map(|name| folder.path().join(name));
    save(&Book { name: "Ann".into(), ..with_wins(["RR", ""]) }, &anns, true);
    save(&book(), &blank, false);
    assert!(win(&mut OpenBook::file(&anns, "").unwrap().0, 1, "RR", Player::Human));
    let (open, notices) = OpenBook::file(&blank, "").unwrap();
    assert!(open.book.stars() == 0 && notices[0].to_string().ends_with("which has the name Ann"));
}

#[test]
fn progress_is_found_past_a_gap_in_another_format_and_under_a_name_typed_since() {
    let folder = TempDir::new().unwrap();
    let [theirs, ours] = ["two.xlsm", "two-3.xlsx"].map(|name| folder.path().join(name));
    save(&with_wins(["U", ""]), &theirs, true);
    save(&Book { name: "ann".into(), ..with_wins(["", "RR"]) }, &ours, false);
    let mut open = OpenBook::file(&theirs, "Ann").unwrap().0;
    save(&Book { name: "Ann Lee".into(), ..with_wins(["DR", ""]) }, &theirs, true);
    open.refresh();
    assert_eq!(
        (stars(&open.book), open.book.name.as_str(), open.book.levels[0].game.move_count()),
        (vec![0, 3], "Ann Lee", 2)
    );
}

#[test]
fn a_win_that_could_not_be_saved_is_saved_once_it_can_be() {
    let folder = TempDir::new().unwrap();
    let blocked = folder.path().join("books");
    fs::write(&blocked, "").unwrap();
    let mut open = OpenBook::built_in(BuiltIn::Puzzles, &blocked, None).0;
    let mut game = open.book.levels[0].fresh();
    crate::solve(game.position()).moves.unwrap().into_iter().for_each(|way| game.play(way, Player::Human));
    assert!(open.record(0, &game).is_err());
    fs::remove_file(&blocked).unwrap();
    open.close().unwrap();
    assert_eq!(BuiltIn::Puzzles.peek(&blocked).unwrap().stars(), 3);
}
