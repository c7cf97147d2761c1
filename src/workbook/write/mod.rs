//! Writes recordings, books and templates, in three layers. `sheets` lays out what a person sees, `formulas` has the workings
//! behind that, and `package` makes the file.

mod cell;
mod formulas;
mod package;
mod sheets;

use std::io::{self, Read, Seek, Write};

use rust_xlsxwriter::{DocProperties, Workbook};

use super::content::Snapshot;
use super::layout::{BOARD_NAME, Layout, Sheet};
use super::seal;
use crate::diagnostic::Problem;
use crate::game::{Named, Position, Setup};
use crate::recording::{Book, BookLevel, Preferences, Recording};
use cell::Result;
use formulas::helper::Helper;
use formulas::scene::Scenes;
use package::Additions;
pub use sheets::frames::Thinned;
use sheets::frames::{self, Strip};
pub use sheets::table;
use sheets::{guide, log, play, position, replay, stats};

/// The most cells of formulas on the sheets of a book's levels, which is 31 of the largest board. A book is laid out
/// whole in memory at every save, so a much larger one could be neither saved nor opened again.
const MAX_BOOK_CELLS: usize = 310_000;
/// A lesson has about this many beside its board for each move.
const LESSON_COLUMNS: usize = 12;

/// Writes a whole game, and seals it. Says so if the film strip had to be thinned.
pub fn recording(recording: &Recording, out: impl Read + Write + Seek) -> io::Result<Option<Thinned>> {
    let strip = Strip::plan(recording);
    game(recording, strip, out)?;
    Ok(strip.and_then(|strip| strip.thinned()))
}

/// As [`recording`], but with no film strip, whatever the game's preference.
pub fn without_film(recording: &Recording, out: impl Read + Write + Seek) -> io::Result<()> {
    game(recording, None, out)
}

/// Refuses a book that would be too large to read back. It lays out nothing, so it answers at once.
pub fn check_book(book: &Book) -> std::result::Result<(), Problem> {
    let table = |level: &BookLevel| if book.has_formulas { LESSON_COLUMNS * level.most_moves() } else { 0 };
    let cells: usize = book.levels.iter().map(|level| level.game.start().size().area() + table(level)).sum();
    if cells > MAX_BOOK_CELLS {
        let limit = format!("{MAX_BOOK_CELLS} cells in all its levels; bind them as several books");
        return Err(Problem::TooLarge { what: format!("a book of {cells} cells"), limit });
    }
    Ok(())
}

/// Writes a book of at least one level, with the best try at each, and seals it. It fails as [`check_book`] does.
pub fn book(book: &Book, out: impl Read + Write + Seek) -> io::Result<()> {
    check_book(book).map_err(io::Error::other)?;
    let mut workbook = new_workbook("A book of Snake levels, to play in a spreadsheet.");
    let patches = sheets::book::write(&mut workbook, book).map_err(io::Error::other)?;
    package::write(workbook, Additions { patches, streams: Vec::new() }, None, out)
}

/// Writes a board to edit. Its food stays out unless `setup` places it, and its seed unless `seeded`.
pub fn template(setup: &Setup, seeded: bool, preferences: &Preferences, mut out: impl Write) -> io::Result<()> {
    let position = setup.build().map_err(io::Error::other)?;
    let snapshot = Snapshot::new(&position, 0, preferences);
    let mut book = game_workbook(&position, "A Snake board to edit and play.")?;
    book.push_worksheet(position::template(snapshot, setup, seeded).map_err(io::Error::other)?);
    out.write_all(&book.save_to_buffer().map_err(io::Error::other)?)
}

fn new_workbook(about: &str) -> Workbook {
    let mut book = Workbook::new();
    let properties = DocProperties::new().set_title("Snake").set_subject(about).set_author("sheetsnake");
    book.set_properties(&properties.set_keywords("snake, game").set_comment("Holds no macros."));
    book.set_zip_compression_level(package::archive::ZIP_LEVEL);
    book
}

fn game_workbook(start: &Position, about: &str) -> io::Result<Workbook> {
    let mut book = new_workbook(about);
    let board = format!("={}!{}", Sheet::Game, Layout(start.size()).board().absolute());
    book.define_name(BOARD_NAME, &board).map_err(io::Error::other)?;
    Ok(book)
}

fn game(recording: &Recording, strip: Option<Strip>, out: impl Read + Write + Seek) -> io::Result<()> {
    let mut book = game_workbook(recording.start(), &format!("A game of Snake: {}", guide::outcome(recording)))?;
    let additions = add_recording(&mut book, recording, strip).map_err(io::Error::other)?;
    package::write(book, additions, seal::transcript_of(recording), out)
}

/// Adds all of a recording's sheets but for the rows of the long ones.
fn add_recording<'a>(book: &mut Workbook, recording: &'a Recording, strip: Option<Strip<'a>>) -> Result<Additions<'a>> {
    let mut additions = Additions::default();
    let is_played = guide::is_played(recording);
    let mut helper = Helper::new()?;
    let scenes = Scenes::write(recording, &mut helper)?;
    let mut play = play::game::write(book, recording, &scenes, &mut helper)?;
    // A game with no moves is a level that was handed to someone.
    play.set_active(!is_played);
    let others = [
        Some(play),
        is_played.then(|| replay::write(recording, &scenes, &mut helper, &mut additions)).transpose()?,
        strip.map(|strip| frames::write(strip, &mut additions)).transpose()?,
        Some(log::write(recording, &mut additions)?),
        is_played.then(|| stats::write(recording, &mut helper)).transpose()?,
        Some(position::start(recording)?),
        (recording.edits() > 0).then(|| position::edits(recording)).transpose()?,
    ];
    let links: Vec<Sheet> = others.iter().flatten().filter_map(|sheet| Sheet::from_name(&sheet.name())).collect();
    book.push_worksheet(position::game(recording, &links)?);
    for sheet in others.into_iter().flatten().chain([helper.sheet]) {
        book.push_worksheet(sheet);
    }
    additions.patches.extend(formulas::fill::patches(&package::sheet_part(links.len() + 1)));
    Ok(additions)
}
