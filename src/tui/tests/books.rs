//! A book's map, and the tries at its levels.

use super::*;
use crate::book::{BuiltIn, OpenBook};
use crate::recording::{Book, BookLevel};
use crate::tui::term::pen::Palette;
use Command::{Enter, Escape, Keep, Replay, Switch, Undo};

/// Two puzzles, and then a stage in real time that is won by going right.
fn book() -> Book {
    let mut stage = puzzle(BOARD, 2);
    (stage.preferences.tick_ms, stage.preferences.title) = (100, "The dash".into());
    let levels = [puzzle(PUZZLE, 4), puzzle(&PUZZLE.replacen('.', "#", 1), 5), stage]
        .map(|game| BookLevel { game, formula: None });
    Book::new("Mine".into(), levels.into())
}

fn write(book: &Book, path: &std::path::Path) {
    let mut bytes = std::io::Cursor::new(Vec::new());
    crate::workbook::write::book(book, &mut bytes).unwrap();
    std::fs::write(path, bytes.get_ref()).unwrap();
}

fn reading(book: &Book) -> Rig {
    let (folder, options) = Rig::home();
    let path = folder.path().join("mine.xlsx");
    write(book, &path);
    let (open, notices) = OpenBook::file(&path, &Default::default()).unwrap();
    Rig::new(App::with_book(open, notices, options), folder)
}

/// The moves of each win that is on disk.
fn wins(rig: &Rig) -> Vec<Option<usize>> {
    OpenBook::file(&rig.path("mine.xlsx"), &Default::default())
        .unwrap()
        .0
        .book
        .levels
        .iter()
        .map(BookLevel::win)
        .collect()
}

#[test]
fn the_map_begins_at_the_earliest_level_that_is_not_won() {
    let mut book = book();
    book.levels[0] = book.levels[0].tried([Down, Right, Right, Up, Up, Up]);
    let mut rig = reading(&book);
    rig.shows("Mine")
        .shows("★ 1 of 9")
        .shows("  1    [2]    3")
        .shows(" ★☆☆   ☆☆☆   ☆☆☆")
        .shows("2. The moat  par 5, 2 to eat");
    rig.steer("L").shows("1. The moat  par 4, won in 6").press(&[Enter]).shows("Best 6 moves");
    rig.app.options.pen.ascii = true;
    assert!(rig.press(&[Escape]).shows(" *..   ...   ...").screen().is_ascii());
    assert!(rig.press(&[Escape]).app.done);
}

#[test]
fn a_win_is_on_disk_at_once_and_one_key_goes_on() {
    let mut rig = reading(&book());
    rig.press(&[Enter]).steer("DRRUUU").shows("Saved in the book").shows("1 of 9 stars").lacks("New best");
    assert_eq!(wins(&rig), [Some(6), None, None]);
    rig.press(&[Replay]).steer("RRUU").shows("New best!").press(&[Replay]).steer("DRRUUU");
    rig.shows("Your best is still 4 moves").shows("Enter go on").press(&[Enter]).shows("2. The moat");
    rig.steer("RRUU").press(&[Enter]).shows("3. The dash").press(&[Command::Level(Some(1))]).shows("Tick 100 ms");
    rig.steer("U").ticks(3).shows("Game over").shows("Enter try again").press(&[Enter]).steer("R").ticks(1);
    rig.shows("Every level is won!").shows("9 of 9 stars").press(&[Enter]).shows("★ 9 of 9");
    assert_eq!((wins(&rig), rig.workbooks()), (vec![Some(4), Some(4), Some(2)], 2));
}

#[test]
fn a_try_that_had_a_hint_is_not_written_even_if_the_hint_was_taken_back() {
    let mut rig = reading(&book());
    rig.press(&[Enter, Switch]).settle().press(&[Undo]).steer("RRUU").shows("You had help").shows("☆  ☆  ☆").lacks("★");
    assert_eq!(wins(&rig), [None; 3]);
    rig.press(&[Replay, Switch]).settle().press(&[Replay]).steer("RRUU").shows("Saved in the book");
}

#[test]
fn a_try_ends_at_the_limit_and_its_last_move_may_still_win() {
    let mut rig = reading(&book());
    rig.press(&[Enter]).steer(&"ULDR".repeat(26)).shows("Out of moves  u undo").shows("Limit 100");
    assert_eq!(rig.moves().len(), 100);
    rig.press(&[Undo; 4]).steer("RRUU").shows("100 moves, 96 over par").press(&[Escape]).steer("R");
    rig.press(&[Enter]).steer("U");
    [Left, Down, Right, Up].iter().cycle().take(120).for_each(|&way| _ = rig.press(&[Steer(way)]).ticks(1));
    assert_eq!(rig.shows("Game over: out of moves").moves().len(), 100);
}

#[test]
fn a_look_at_the_map_keeps_the_try_and_one_key_makes_it_a_game() {
    let mut rig = reading(&book());
    assert_eq!(rig.press(&[Enter, Keep]).shows("no move to keep").steer("RR").press(&[PUZZLES, Enter]).moves(), "RR");
    assert_eq!(rig.workbooks(), 1);
    rig.press(&[Keep]).shows("Kept as").press(&[Command::Games]).settle().shows("1 of 1").shows("2 frames");
}

#[test]
fn quitting_in_the_middle_of_a_puzzle_keeps_the_try_up_to_a_crash_or_a_hint() {
    for ending in [&[][..], &[Steer(Right)], &[Switch]] {
        let mut rig = reading(&book());
        rig.press(&[Enter]).steer("RR").press(ending).settle();
        std::mem::replace(
            &mut rig.app,
            App::replaying(Viewer::new(classic(), None, 0, 1.0, false), false, vec![], Options::default()),
        )
        .finish();
        let (open, notices) = OpenBook::file(&rig.path("mine.xlsx"), &Default::default()).unwrap();
        rig.app = App::with_book(open, notices, Options::default());
        rig.resize(80, 24);
        assert_eq!(rig.shows("begun").press(&[Enter]).moves(), "RR");
        rig.press(&[Undo]).steer("RUU").shows("right on par").shows("Saved in the book");
    }
}

#[test]
fn each_chapter_begins_a_row_of_the_map() {
    let mut book = book();
    for (level, chapter) in book.levels.iter_mut().zip(["Moats", "Moats", "Dashes"]) {
        level.game.preferences.chapter = chapter.into();
    }
    book.levels[2].game.preferences.note = "Do not stop.".into();
    let mut rig = reading(&book);
    rig.shows("\nMoats").shows("\nDashes").steer("RD").shows("\n [3]").shows("Do not stop.");
    rig.steer("U").shows("[1]").press(&[Enter]).shows("Moats\n").lacks("Do not stop.");
}

#[test]
fn a_lesson_is_replayed_and_never_played() {
    let mut rig = reading(&book());
    let before = std::fs::read(rig.path("mine.xlsx")).unwrap();
    let lessons = &mut rig.app.books.maps[0].open.book;
    lessons.has_formulas = true;
    lessons.levels[1] = lessons.levels[1].tried([Right, Right, Right]);
    rig.shows("Enter replay").press(&[Enter]).shows("No formula has moved").steer("R").press(&[Enter]).ticks(9);
    rig.shows("hit wall").steer("L").press(&[Enter, Command::Race, Command::NewGame, Keep]).shows("Frame 1\n");
    assert!(rig.app.play().is_none());
    rig.press(&[Escape]).shows("[2]");
    assert!(rig.workbooks() == 1 && std::fs::read(rig.path("mine.xlsx")).unwrap() == before);
}

#[test]
fn what_a_person_saves_in_the_book_reaches_the_map() {
    let (mut book, mut rig) = (book(), reading(&book()));
    book.levels[1] = book.levels[1].tried([Right, Right, Up, Up]);
    write(&book, &rig.path("mine.xlsx"));
    rig.comes_to_show(" ☆☆☆   ★★★   ☆☆☆");
}

#[test]
fn the_start_screen_offers_the_books_and_is_come_back_to() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.shows("m Puzzles\n").resize(76, 23);
    rig.shows("m Puzzles  e Journey").resize(80, 24);
    rig.press(&[PUZZLES]).comes_to_show("Enter play").shows("[Puzzles]").press(&[Enter]);
    let moves = crate::solve(BuiltIn::Puzzles.book(None).levels[0].game.start()).moves.unwrap();
    rig.press(&Vec::from_iter(moves.into_iter().map(Steer))).shows("right on par").press(&[Escape, Switch]);
    rig.shows("[Journey]").press(&[Escape]).shows("Ready").shows("m Puzzles ★ 3").shows("Tick 100 ms");
    assert_eq!(rig.steer("U").moves(), "U");
    assert!(rig.path("puzzles.xlsx").exists());
}

#[test]
fn every_puzzle_has_room_for_its_note_and_its_keys_in_a_small_terminal() {
    let mut rig = Rig::playing(classic(), &[]);
    rig.app.options.pen.palette = Palette::True;
    rig.app.options.no_save = true;
    rig.press(&[PUZZLES]).comes_to_show("Enter play");
    for level in BuiltIn::Puzzles.book(None).levels {
        let safe = [Up, Down, Left, Right].into_iter().find(|&way| level.game.start().is_safe(way)).unwrap();
        rig.press(&[Enter, Steer(safe)]).shows("u undo").shows("r restart").shows("Tab hint").shows("Esc map");
        rig.shows(level.game.preferences.note.split(' ').next_back().unwrap()).shows("Length");
        rig.press(&[Escape, Steer(Right)]);
    }
}

#[test]
fn a_book_among_the_boards_opens_as_a_book() {
    let mut rig = Rig::playing(classic(), &[]);
    write(&book(), &rig.path("mine.xlsx"));
    rig.press(&[Command::Boards]).settle().press(&[Command::Edge(Toward::End)]).comes_to_show("A book of levels");
    rig.press(&[Enter])
        .shows("★ 0 of 9")
        .press(&[Switch; 4])
        .shows("[Lessons]")
        .press(&[Switch])
        .shows("Mine")
        .press(&[Escape, Escape])
        .shows("Ready");
}
