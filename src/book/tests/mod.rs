//! A book and its files.

mod sequences;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::game::testing::drawn;
use crate::game::{Direction, Goal};
use crate::recording::{Book, BookLevel, Player, Preferences};
use crate::settings::Settings;
use crate::store::names;
use crate::workbook::write;

/// Each is won by `RR`, which is par. `wall` tells it from the others, and may be from 0 to 4.
fn level(wall: usize) -> BookLevel {
    let mut last_row = *b".....";
    last_row[wall] = b'#';
    let picture = format!("..... ba.*. ..... ..... {}", str::from_utf8(&last_row).unwrap());
    let start = drawn(&picture).goal(Some(Goal::All)).build().unwrap();
    BookLevel::new(start, Preferences { par: Some(2), ..Preferences::default() })
}

fn book(name: &str, tries: [&str; 2]) -> Book {
    let tried = |(wall, letters)| level(wall).tried(Direction::from_letters(letters).unwrap());
    Book { name: name.into(), ..Book::new("Two".into(), tries.into_iter().enumerate().map(tried).collect()) }
}

fn handout() -> Book {
    book("", ["", ""])
}

/// A save is noticed by its time, which a quick test must not leave to the clock's tick.
fn bind(book: &Book, path: &Path) -> fs::File {
    let before = path.metadata().and_then(|old| old.modified());
    let mut file = fs::File::options().read(true).write(true).create(true).truncate(true).open(path).unwrap();
    write::book(book, &mut file).unwrap();
    if before.ok() == file.metadata().unwrap().modified().ok() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        return bind(book, path);
    }
    file
}

/// A part of its own breaks the seal, as any spreadsheet's save does.
fn save_in_spreadsheet(book: &Book, path: &Path) {
    let mut zip = zip::ZipWriter::new_append(bind(book, path)).unwrap();
    zip.start_file("xl/mine.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
}

/// A folder of books, and the platform's folder beside it.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.path("")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("books").join(name)
    }

    fn data(&self) -> PathBuf {
        self.0.path().join("data")
    }

    /// With an empty `name`, no `--name` is given.
    fn settings(&self, name: &str) -> Settings {
        let mut settings = Settings::default();
        settings.data_folder = Some(self.data());
        settings.give_name(Some(name).filter(|name| !name.is_empty()));
        settings
    }

    fn open(&self, file: &str, name: &str) -> OpenBook {
        OpenBook::file(&self.path(file), &self.settings(name)).unwrap().0
    }

    fn on_disk(&self, file: &str) -> Book {
        SavedBook::read(&self.path(file)).unwrap().book
    }

    fn files(&self) -> Vec<String> {
        let mut files: Vec<_> = self.path("").read_dir().unwrap().map(|it| names::key(&it.unwrap().path())).collect();
        files.sort();
        files
    }

    /// Each row's name and stars, and all that was said.
    fn class_table(&self) -> (Vec<(String, usize)>, String) {
        let files = self.files().iter().map(|file| SavedBook::read(&self.path(file)).unwrap()).collect();
        let mut notices = Vec::new();
        let rows =
            class::rows(files, None, &mut notices).into_iter().map(|row| (row.book.name.clone(), row.book.stars()));
        (rows.collect(), notices.iter().map(|notice| format!("{notice}\n")).collect())
    }
}

fn try_as(open: &mut OpenBook, index: usize, letters: &str, player: Player) -> bool {
    let mut game = open.book.levels[index].fresh();
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| game.play(way, player));
    open.record(index, &game).unwrap()
}

fn win(open: &mut OpenBook, index: usize) {
    let moves = crate::solve(open.book.levels[index].game.start()).moves.unwrap();
    assert!(try_as(open, index, &moves.into_iter().map(Direction::letter).collect::<String>(), Player::Human));
}

fn stars(book: &Book) -> Vec<u8> {
    book.levels.iter().map(BookLevel::stars).collect()
}

#[test]
fn only_a_persons_better_try_is_written_and_it_is_on_disk_at_once() {
    let desk = Desk::new();
    bind(&book("Ann", ["", ""]), &desk.path("two.xlsx"));
    let mut open = desk.open("two.xlsx", "");
    let human = ["R", "URRD", "DRRU", "U", "RR"].map(|letters| (letters, Player::Human));
    let outcomes = [("RR", Player::Autopilot)].into_iter().chain(human).map(|(letters, player)| {
        (try_as(&mut open, 1, letters, player), desk.on_disk("two.xlsx").levels[1].game.move_count())
    });
    assert_eq!(Vec::from_iter(outcomes), [(false, 0), (true, 1), (true, 4), (false, 4), (false, 4), (true, 2)]);
    assert_eq!(desk.files(), ["two.xlsx"]);
}

#[test]
fn a_handout_is_never_written_and_its_player_goes_on_with_one_copy() {
    for name in ["", "Ann"] {
        let desk = Desk::new();
        bind(&handout(), &desk.path("two.xlsx"));
        let bytes = fs::read(desk.path("two.xlsx")).unwrap();
        desk.open("two.xlsx", name).close().unwrap();
        assert_eq!(desk.files(), ["two.xlsx"]);
        win(&mut desk.open("two.xlsx", name), 0);
        win(&mut desk.open("two.xlsx", &name.to_uppercase()), 1);
        assert_eq!(desk.open("two.xlsx", name).workbook().unwrap(), desk.path("two-2.xlsx"));
        assert_eq!((desk.files().len(), stars(&desk.on_disk("two-2.xlsx"))), (2, vec![3, 3]));
        assert_eq!(fs::read(desk.path("two.xlsx")).unwrap(), bytes);
        assert_eq!(desk.open("two.xlsx", "Bob").book.stars(), 0);
    }
}

#[test]
fn a_spreadsheet_is_given_a_copy_of_a_handout_and_always_the_same_one() {
    let desk = Desk::new();
    bind(&handout(), &desk.path("two.xlsx"));
    let opened = [(); 2].map(|()| desk.open("two.xlsx", "").workbook().unwrap());
    assert_eq!(opened, [desk.path("two-2.xlsx"), desk.path("two-2.xlsx")]);
}

#[test]
fn a_book_that_is_bound_again_keeps_the_stars_of_the_levels_that_are_the_same() {
    for (name, file) in [("", "two.xlsx"), ("", "mended.xlsx"), ("Ann", "mended.xlsx")] {
        let desk = Desk::new();
        bind(&handout(), &desk.path("two.xlsx"));
        let mut open = desk.open("two.xlsx", name);
        (0..2).for_each(|index| win(&mut open, index));
        let preferences = Preferences { par: Some(9), title: "Moved".into(), ..Preferences::default() };
        let moved = BookLevel::new(level(0).game.start().reseeded(7), preferences);
        bind(&Book::new("Mended".into(), vec![level(3), moved]), &desk.path(file));
        let mut open = desk.open(file, name);
        assert_eq!(stars(&open.book), [0, 3]);
        win(&mut open, 0);
        assert_eq!(stars(&desk.on_disk("two-2.xlsx")), [3, 3], "a win on a level that has gone is kept too");
    }
}

#[test]
fn a_persons_save_is_left_alone_and_each_levels_best_comes_from_either_file() {
    let desk = Desk::new();
    bind(&handout(), &desk.path("two.xlsx"));
    let mut open = desk.open("two.xlsx", "");
    save_in_spreadsheet(&book("", ["URRD", ""]), &desk.path("two.xlsx"));
    assert!(try_as(&mut open, 1, "URRD", Player::Human) && stars(&open.book) == [1, 1]);

    save_in_spreadsheet(&book("", ["RR", ""]), &desk.path("two.xlsx"));
    let saved = fs::read(desk.path("two.xlsx")).unwrap();
    assert_eq!(["two.xlsx", "two-2.xlsx"].map(|file| stars(&desk.open(file, "").book)), [[3, 1], [3, 1]]);
    win(&mut desk.open("two.xlsx", ""), 1);
    assert_eq!((stars(&desk.on_disk("two-2.xlsx")), desk.files().len()), (vec![3, 3], 2));
    assert_eq!(fs::read(desk.path("two.xlsx")).unwrap(), saved);
}

#[test]
fn wins_that_are_saved_over_or_deleted_are_saved_again() {
    for (is_deleted, file) in [(false, "two-2.xlsx"), (true, "two.xlsx")] {
        let desk = Desk::new();
        let older = book("Ann", ["RR", ""]);
        bind(&older, &desk.path("two.xlsx"));
        let mut open = desk.open("two.xlsx", "");
        win(&mut open, 1);
        match is_deleted {
            true => fs::remove_file(desk.path("two.xlsx")).unwrap(),
            false => save_in_spreadsheet(&older, &desk.path("two.xlsx")),
        }
        let (wake, woken) = std::sync::mpsc::channel();
        open.watch(move || _ = wake.send(()));
        woken.recv().unwrap();
        assert_eq!(open.refresh(), Some(Vec::new()));
        assert_eq!((stars(&desk.on_disk(file)), open.path()), (vec![3, 3], Some(&*desk.path(file))));
    }
}

#[test]
fn a_copy_stays_with_its_file_when_a_name_is_typed_there_even_in_another_folder() {
    let desk = Desk::new();
    save_in_spreadsheet(&book("", ["RR", ""]), &desk.path("two.xlsx"));
    win(&mut desk.open("two.xlsx", ""), 1);
    save_in_spreadsheet(&book("Ann", ["RR", ""]), &desk.path("two.xlsx"));
    let teachers = Desk::new();
    desk.files().iter().for_each(|file| _ = fs::copy(desk.path(file), teachers.path(file)).unwrap());
    for desk in [desk, teachers] {
        for file in ["two.xlsx", "two-2.xlsx"] {
            let alone =
                class::with_copies(SavedBook::read(&desk.path(file)).unwrap(), &desk.settings(""), &mut Vec::new())
                    .unwrap()
                    .book;
            assert_eq!([&alone, &desk.open(file, "").book].map(|it| (&*it.name, it.stars())), [("Ann", 6); 2]);
        }
        let (rows, said) = desk.class_table();
        assert!(rows == [("Ann".into(), 6)] && said.contains("two.xlsx: "), "{rows:?} {said}");
    }
}

#[test]
fn another_player_gets_a_copy_of_their_own_with_no_wins() {
    let desk = Desk::new();
    bind(&book("Ada", ["RR", ""]), &desk.path("two.xlsx"));
    let (mut open, notices) = OpenBook::file(&desk.path("two.xlsx"), &desk.settings("Bob")).unwrap();
    assert!(open.book.stars() == 0 && notices[0].to_string().contains("has the name Ada"));
    win(&mut open, 1);
    let books = ["two.xlsx", "two-2.xlsx"].map(|file| desk.open(file, "").book);
    assert_eq!(books.map(|book| (stars(&book), book.name)), [(vec![3, 0], "Ada".into()), (vec![0, 3], "Bob".into())]);
}

#[test]
fn pupils_who_share_a_name_or_have_none_each_get_a_row() {
    for name in ["Sam", ""] {
        let teachers = Desk::new();
        for (file, wins) in [("two.xlsx", 1), ("two-2.xlsx", 2), ("two-3.xlsx", 1)] {
            let pupils = Desk::new();
            bind(&handout(), &pupils.path("two.xlsx"));
            (0..wins).for_each(|index| win(&mut pupils.open("two.xlsx", name), index));
            fs::copy(pupils.path("two-2.xlsx"), teachers.path(file)).unwrap();
        }
        let (rows, said) = teachers.class_table();
        assert_eq!(rows, [6, 3, 3].map(|stars| (name.to_owned(), stars)));
        assert_eq!(said.contains("the name Sam has more than one row"), !name.is_empty());
        assert_eq!(teachers.open("two.xlsx", "").book.stars(), if name.is_empty() { 3 } else { 6 });
    }
}

#[test]
fn a_mailed_book_and_the_built_in_one_agree_for_one_player_and_for_nobody_else() {
    for (name, other) in [("", "Bob"), ("Ann", "")] {
        let desk = Desk::new();
        let mut mailed = Book { name: name.into(), ..Book::new("Mailed".into(), levels::puzzles().levels[..2].into()) };
        mailed.levels[0] = mailed.levels[0].tried(crate::solve(mailed.levels[0].game.start()).moves.unwrap());
        save_in_spreadsheet(&mailed, &desk.path("mailed.xlsx"));
        desk.open("mailed.xlsx", "");
        let mut built_in = OpenBook::built_in(BuiltIn::Puzzles, None, &desk.settings(name)).0;
        assert_eq!(built_in.book.stars(), 3);
        win(&mut built_in, 1);
        assert_eq!((desk.open("mailed.xlsx", "").book.stars(), desk.files().len()), (6, 1));
        assert_eq!(BuiltIn::Puzzles.peek(&desk.settings(other)).unwrap().stars(), 0);
    }
}

#[test]
fn naming_a_folder_or_a_player_in_the_settings_loses_no_star_and_damage_is_named() {
    let desk = Desk::new();
    let mut settings = desk.settings("");
    win(&mut OpenBook::built_in(BuiltIn::Journey, None, &settings).0, 0);
    settings.folder = desk.path("");
    let mut open = OpenBook::built_in(BuiltIn::Journey, None, &settings).0;
    win(&mut open, 1);
    open.close().unwrap();
    assert_eq!(desk.files(), ["journey.xlsx"]);
    settings.folder = desk.path("elsewhere");
    settings.name = "Ann".into();
    assert_eq!(BuiltIn::Journey.peek(&settings).unwrap().stars(), 6);

    fs::write(desk.data().join("journey.xlsx"), "PK").unwrap();
    let (_, notices) = OpenBook::built_in(BuiltIn::Journey, None, &settings);
    assert!(notices[0].to_string().contains("journey.xlsx: the file is damaged"), "{notices:?}");
}

#[test]
fn a_copy_that_remembers_nothing_as_in_format_3_is_known_by_its_seal_and_its_series() {
    let desk = Desk::new();
    save_in_spreadsheet(&book("", ["RR", ""]), &desk.path("Two.xlsm"));
    bind(&book("", ["", "RR"]), &desk.path("two-3.xlsx"));
    assert_eq!(["Two.xlsm", "two-3.xlsx"].map(|file| desk.open(file, "").book.stars()), [6, 6]);
}

#[test]
fn days_in_a_row_count_back_from_today_or_from_yesterday() {
    let desk = Desk::new();
    fs::create_dir(desk.data()).unwrap();
    let days = [(20261229, ["RR", "RR"]), (20261230, ["RR", ""]), (20261231, ["RR", "RR"]), (20270101, ["RR", "URRD"])];
    for (seed, wins) in days {
        bind(&book("", wins), &desk.data().join(BuiltIn::Daily.file_name(Some(seed))));
    }
    let streaks = [1, 2, 3].map(|day| built_in::streak(&desk.settings(""), Some(jiff::civil::date(2027, 1, day))));
    assert_eq!(streaks, [2, 2, 0]);
}

#[test]
fn a_win_that_could_not_be_saved_is_saved_once_it_can_be() {
    let desk = Desk::new();
    fs::write(desk.data(), "").unwrap();
    let mut open = OpenBook::built_in(BuiltIn::Journey, None, &desk.settings("")).0;
    let mut game = open.book.levels[0].fresh();
    crate::solve(game.position()).moves.unwrap().into_iter().for_each(|way| game.play(way, Player::Human));
    assert!(open.record(0, &game).is_err());
    fs::remove_file(desk.data()).unwrap();
    open.close().unwrap();
    assert_eq!(BuiltIn::Journey.peek(&desk.settings("")).unwrap().stars(), 3);
}

#[test]
fn a_pupils_file_that_is_saved_over_the_handout_gets_none_of_the_teachers_stars() {
    let desk = Desk::new();
    bind(&handout(), &desk.path("two.xlsx"));
    (0..2).for_each(|index| win(&mut desk.open("two.xlsx", ""), index));
    save_in_spreadsheet(&book("Kim", ["RR", ""]), &desk.path("two.xlsx"));
    assert_eq!(desk.class_table().0, [(String::new(), 6), ("Kim".into(), 3)]);
}

#[test]
fn a_copy_is_not_joined_to_a_file_with_the_same_answers_in_another_pupils_folder() {
    let [amy, bob] = [(); 2].map(|()| Desk::new());
    save_in_spreadsheet(&book("", ["RR", ""]), &amy.path("two.xlsx"));
    save_in_spreadsheet(&book("Bob", ["RR", ""]), &bob.path("two.xlsx"));
    win(&mut amy.open("two.xlsx", ""), 1);
    let files = [amy.path("two-2.xlsx"), bob.path("two.xlsx")].map(|path| SavedBook::read(&path).unwrap());
    let rows = class::rows(files.into(), None, &mut Vec::new());
    assert_eq!(Vec::from_iter(rows.iter().map(|row| (&*row.book.name, row.book.stars()))), [("", 6), ("Bob", 3)]);
}

#[test]
fn once_a_level_is_won_the_file_that_is_named_has_the_wins_of_the_players_other_books() {
    let desk = Desk::new();
    bind(&book("Ada", ["RR", ""]), &desk.path("old.xlsx"));
    bind(&book("Ada", ["", "RR"]), &desk.path("two.xlsx"));
    let mut open = desk.open("two.xlsx", "");
    assert!(!try_as(&mut open, 1, "RR", Player::Human));
    assert_eq!(SavedBook::read(open.path().unwrap()).unwrap().book.stars(), 6);
}

#[test]
fn the_player_in_the_settings_has_the_nameless_books_and_scores_no_pupils_under_that_name() {
    let desk = Desk::new();
    let mut settings = desk.settings("");
    settings.name = "Ada".into();
    let scored = || {
        class::with_copies(SavedBook::read(&desk.path("old.xlsx")).unwrap(), &settings, &mut Vec::new()).unwrap().book
    };
    save_in_spreadsheet(&book("", ["RR", ""]), &desk.path("old.xlsx"));
    bind(&handout(), &desk.path("two.xlsx"));
    assert_eq!(OpenBook::file(&desk.path("two.xlsx"), &settings).unwrap().0.book.stars(), 3);
    assert_eq!(scored().name, "");
    win(&mut OpenBook::file(&desk.path("old.xlsx"), &settings).unwrap().0, 1);
    assert_eq!((scored().stars(), scored().name), (6, "Ada".into()));
}

#[test]
fn a_built_in_book_with_a_name_learns_nothing_from_a_book_with_none() {
    let desk = Desk::new();
    fs::create_dir(desk.data()).unwrap();
    let mut puzzles = Book::new("Mailed".into(), levels::puzzles().levels[..1].into());
    save_in_spreadsheet(&Book { name: "Ada".into(), ..puzzles.clone() }, &desk.data().join("puzzles.xlsx"));
    puzzles.levels[0] = puzzles.levels[0].tried(crate::solve(puzzles.levels[0].game.start()).moves.unwrap());
    save_in_spreadsheet(&puzzles, &desk.path("mailed.xlsx"));
    desk.open("mailed.xlsx", "").close().unwrap();
    assert_eq!(BuiltIn::Puzzles.peek(&desk.settings("")).unwrap().stars(), 0);
}

#[test]
fn answers_never_take_the_name_of_a_handout_that_was_moved_away() {
    let desk = Desk::new();
    bind(&handout(), &desk.path("two.xlsx"));
    let mut open = desk.open("two.xlsx", "");
    fs::remove_file(desk.path("two.xlsx")).unwrap();
    win(&mut open, 0);
    assert_eq!(desk.files(), ["two-2.xlsx"]);
}
