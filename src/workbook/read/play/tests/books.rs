//! The sheets of a book's levels and its `Scorecard`, against the rules and the reader.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};

use super::engine::{Engine, TypedCells, job, layout_of, opened, typing, up_to_mistake, workbook};
use super::random::{moves_from, spelled};
use super::shown::{Display, Shown};
use crate::diagnostic::Error;
use crate::game::testing::{drawn, random_position, with_random_goal};
use crate::game::{Direction, Size, Status};
use crate::recording::{Book, BookLevel, Preferences, Recording};
use crate::workbook::layout::Layout;
use crate::workbook::play::{MOVES_NAME, SCORECARD, entry_cells, level_block};
use crate::workbook::read::play::{PlayFormat, level};
use crate::workbook::read::source::Source;
use crate::workbook::{Address, Area, write};

const WIDEST: u32 = 14;

/// Its levels are untried, lost, unfinished and won, and the last has a try of 1,000 moves.
fn random_book(seed: u64, levels: usize) -> Book {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let random_level = |_| {
        let start = with_random_goal(&random_position(rng.random(), WIDEST), rng.random());
        let title = ["", "=1+1", "007", "<蛇> & \"co\""].choose(rng).unwrap().to_string();
        let level =
            BookLevel::new(start, Preferences { title, par: Some(rng.random_range(1..70)), ..Preferences::default() });
        let (moves, _) = moves_from(level.fresh(), level.most_moves(), rng);
        if rng.random_ratio(1, 4) { level } else { level.tried(moves) }
    };
    let endless = BookLevel::new(drawn("a.... ..... ..... ..... ....*").build().unwrap(), Preferences::default());
    let endless = endless.tried(Direction::from_letters(&"RL".repeat(500)).unwrap());
    Book {
        has_formulas: false,
        made_from: Default::default(),
        title: "=Tests".into(),
        name: "@Ada".into(),
        levels: (1..levels).map(random_level).chain([endless]).collect(),
    }
}

fn block_of(level: &BookLevel) -> Area {
    level_block(level.game.start().size(), level.most_moves())
}

fn read(source: &mut Source, sheet: &str, of: &BookLevel) -> Result<Recording, Error> {
    level(source, (sheet, block_of(of)), PlayFormat::Four, of.fresh(), of.most_moves()).0
}

fn assert_holds(file: impl Read + Seek, book: &Book) {
    let source = &mut Source::open(file).unwrap();
    for (number, level) in (1..).zip(&book.levels) {
        assert_eq!(read(source, &format!("{number}"), level).as_ref(), Ok(&level.game));
    }
}

#[test]
fn each_try_is_written_into_its_levels_moves() {
    let (book, mut file) = (random_book(0, 6), Cursor::new(Vec::new()));
    write::book(&book, &mut file).unwrap();
    let named = (1..).zip(&book.levels).map(|(number, level)| (format!("{number}"), block_of(level)));
    assert_eq!(Source::open(file.clone()).unwrap().named(MOVES_NAME), Vec::from_iter(named));
    assert_holds(file, &book);
}

/// Steps that look at each level and then at `Scorecard`, after typing there if there is anything to type.
fn visits(book: &Book, typed: &[TypedCells]) -> Vec<Json> {
    let visit = |index: usize| {
        let mut step = typed.get(index).map_or(json!({}), typing);
        step["sheet"] = json!((index + 1).to_string());
        step
    };
    (0..book.levels.len()).map(visit).chain([json!({"sheet": SCORECARD})]).collect()
}

fn drive(engine: Engine, folder: &Path, book: &Book, steps: &[Json]) -> Vec<Display> {
    let file = folder.join("book.xlsx");
    write::book(book, File::create_new(&file).unwrap()).unwrap();
    engine.run(folder, vec![job(&file, Layout(Size::new(WIDEST, WIDEST).unwrap()), steps)]).remove(0)
}

/// `mistakes` has the cell that stopped each level.
fn assert_shows(screens: &[Display], book: &Book, mistakes: &[Option<Address>]) {
    let scorecard = &screens[book.levels.len()];
    let top = scorecard.0.iter().position(|row| row.contains(&"Level".into())).unwrap();
    let left = scorecard.0[top].iter().position(|heading| heading == "Level").unwrap();
    assert_eq!(scorecard.0[top][left..][..6], ["Level", "Title", "Par", "Moves", "Stars", "Status"]);
    for (index, level @ BookLevel { game, .. }) in book.levels.iter().enumerate() {
        let due = Shown::in_book(game, mistakes[index], level.most_moves() - game.entries());
        assert_eq!(screens[index].shown(layout_of(game)), due, "level {}", index + 1);
        let row = &scorecard.0[top + 1 + index][left..];
        let title = Some(&game.preferences.title).filter(|title| !title.is_empty());
        assert_eq!(row[1], title.cloned().unwrap_or(format!("Level {}", index + 1)));
        assert_eq!(
            [&row[0], &row[3], &row[4]].map(|cell| cell.parse()),
            [index + 1, game.move_count(), level.stars().into()].map(Ok)
        );
        let is_untried = game.entries() == 0 && mistakes[index].is_none();
        assert_eq!(row[5], if is_untried { String::new() } else { screens[index].beside("Status") });
    }
    let next = book.next_level().map_or("You have won them all".into(), |index| format!("Play {}: ", index + 1));
    assert!(scorecard.says(&next), "{next}");
    assert_eq!([scorecard.beside("Total"), scorecard.beside("Name")], [book.stars().to_string(), book.name.clone()]);
}

/// Types over every level's try, with a bad entry now and then, and returns the book that this makes.
fn check_typing(engine: Engine, seed: u64, levels: usize) -> Book {
    let (book, rng) = (random_book(seed, levels), &mut ChaCha8Rng::seed_from_u64(seed));
    let retyped = |level: &BookLevel| -> TypedCells {
        let cells: Vec<Address> = entry_cells(block_of(level)).collect();
        let mut entries = spelled(&moves_from(level.fresh(), level.most_moves(), rng).0, cells.len(), rng);
        entries.resize(cells.len(), Json::Null);
        if rng.random_ratio(1, 6) {
            entries[rng.random_range(0..3)] = json!("R0");
        }
        cells.into_iter().zip(entries).collect()
    };
    let typed: Vec<TypedCells> = book.levels.iter().map(retyped).collect();
    let played = book.levels.iter().zip(&typed).map(|(level, typed)| {
        let (game, mistake) = up_to_mistake(typed, |typed| read(&mut opened(workbook("1", typed)), "1", level));
        (BookLevel { game, formula: None }, mistake)
    });
    let (levels, mistakes): (Vec<_>, Vec<_>) = played.unzip();
    let screens = drive(engine, tempfile::tempdir().unwrap().path(), &book, &visits(&book, &typed));
    let played = Book { levels, ..book };
    assert_shows(&screens, &played, &mistakes);
    played
}

#[test]
fn levels_and_the_scorecard_follow_the_rules() {
    let played = check_typing(Engine::IronCalc, 2, 8);
    assert!(played.stars() > 0 && played.levels.iter().any(|level| level.stars() == 0));
}

#[test]
#[ignore = "needs LibreOffice"]
fn levels_and_the_scorecard_follow_the_rules_in_libreoffice() {
    let played = check_typing(Engine::LibreOffice, 1, 20);
    assert!((0..=3).step_by(3).all(|stars| played.levels.iter().any(|level| level.stars() == stars)));
}

#[test]
fn the_cached_results_of_a_book_are_true() {
    let steps = [json!({"sheet": SCORECARD, "recalculate": true})];
    drive(Engine::IronCalc, tempfile::tempdir().unwrap().path(), &random_book(4, 20), &steps);
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_cached_results_of_a_book_are_true_and_libreoffice_keeps_its_tries() {
    let (book, folder) = (random_book(4, 20), tempfile::tempdir().unwrap());
    for status in [Status::Playing, Status::Won, Status::HitWall, Status::HitItself] {
        assert!(book.levels.iter().any(|level| level.game.position().status() == status), "no level is {status}");
    }
    let files = ["saved.xlsx", "saved.ods"];
    let mut steps = visits(&book, &[]);
    steps[0]["recalculate"] = json!(true);
    steps.extend(files.map(|file| json!({"sheet": SCORECARD, "save": file})));
    assert_shows(&drive(Engine::LibreOffice, folder.path(), &book, &steps), &book, &[None; 20]);
    files.iter().for_each(|file| assert_holds(File::open(folder.path().join(file)).unwrap(), &book));
}
