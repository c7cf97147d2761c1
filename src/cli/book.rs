//! `sheetsnake book`: it plays one book in a terminal, and otherwise scores what it is given.

use std::path::{Path, PathBuf};

use super::args::{name, seed_or_day};
use super::console::{Console, with_progress};
use super::files::{Folders, is_folder, without_litter};
use super::launch::in_terminal;
use super::screen::ScreenFlags;
use super::stars;
use super::table::TableFile;
use crate::book::{BuiltIn, OpenBook, SavedBook, class};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Named;
use crate::level;
use crate::settings::Settings;
use crate::tui::{self, App, Options};
use crate::workbook::read::BookFile;

#[derive(clap::Args)]
pub struct BookArgs {
    /// A built-in book, or a book's file. Several files or a folder give a table of stars [default: puzzles]
    #[arg(value_name = "BOOK|FOLDER")]
    books: Vec<PathBuf>,
    /// Score every file on the levels of this book, in one table
    #[arg(long, value_name = "BOOK")]
    against: Option<PathBuf>,
    /// The day of the daily, such as 20270115 [default: today]
    #[arg(long, value_name = "N", value_parser = seed_or_day)]
    seed: Option<u64>,
    /// Who is playing [default: the name in the book, or else in the settings]
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    file: TableFile,
    #[command(flatten)]
    screen: ScreenFlags,
}

pub fn run(args: &BookArgs, console: &mut Console) -> anyhow::Result<()> {
    args.file.check()?;
    let mut books: Vec<PathBuf> = without_litter(&args.books).iter().map(|name| level::path_of(name)).collect();
    books.extend(books.is_empty().then(|| BuiltIn::Puzzles.name().into()));
    if let Some(unknown) = books.iter().find(|it| it.extension().is_none() && !level::is_built_in(it) && !it.exists()) {
        return Err(Error::at(unknown, Problem::NoFileOrTemplate).into());
    }
    let only = books.first().filter(|one| books.len() == 1 && (BuiltIn::find(one).is_some() || !is_folder(one)));
    let wants_table = args.json || args.file.output.is_some() || args.against.is_some();
    if let Some(one) = only.filter(|_| tui::is_available() && !wants_table) {
        let mut options = args.screen.options(console);
        options.settings.give_name(args.name.as_deref());
        return play(one, args.seed, options, console);
    }
    let against = args.against.as_deref().map(|name| level::find_book(name, args.seed)).transpose()?;
    let read = |_: &_| {
        let (alone, files): (Vec<_>, Vec<_>) =
            books.iter().cloned().partition(|name| only.is_some() || BuiltIn::find(name).is_some());
        let mut all = args.folders.read_all(&files, true, |file| SavedBook::read(&file.path), &mut console.notices)?;
        for name in alone {
            all.push(read_alone(&name, args.seed, args.name.as_deref(), &mut console.notices)?);
        }
        Ok::<_, Error>(class::rows(all, against.as_ref(), &mut console.notices))
    };
    let rows = with_progress("Reading books", read)?;
    match (args.json, &args.file.output) {
        (true, _) => console.print(stars::as_json(&rows))?,
        (false, None) if rows.is_empty() => console.say("found no book"),
        (false, None) => console.print(stars::as_text(&rows))?,
        (false, Some(_)) => {}
    }
    args.file.save(&stars::in_file(&rows), args.json, console)?;
    if args.file.output.is_some() && only.is_some() {
        console.say("that is a table of stars; to write the book itself, use sheetsnake bind");
    }
    Ok(())
}

/// Opens a book's map in the terminal.
pub fn play(name: &Path, seed: Option<u64>, options: Options, console: &mut Console) -> anyhow::Result<()> {
    let (open, notices) = with_progress("Loading", |_| match BuiltIn::find(name) {
        Some(built_in) => Ok(OpenBook::built_in(built_in, seed, &options.settings)),
        None => OpenBook::file(name, &options.settings),
    })?;
    in_terminal(App::with_book(open, notices, options), false, console)
}

/// Prints the stars of one book, as `book` does with no terminal.
pub fn print(name: &Path, player: Option<&str>, console: &mut Console) -> anyhow::Result<()> {
    let book = read_alone(name, None, player, &mut console.notices)?;
    console.notices.extend(book.warnings());
    console.print(stars::as_text(&[book]))
}

/// A file that has been played is scored as it stands, with its own copies, since it may be a pupil's. A handout or a
/// built-in book has nothing of its own to score, and gives what its map would show.
fn read_alone(
    name: &Path,
    seed: Option<u64>,
    player: Option<&str>,
    notices: &mut Vec<Notice>,
) -> Result<SavedBook, Error> {
    let mut settings = Settings::load().0;
    settings.give_name(player);
    let (open, told) = match BuiltIn::find(name) {
        Some(which) => OpenBook::read_built_in(which, seed, &settings),
        None if player.is_some() => OpenBook::read_file(name, &settings)?,
        None => match SavedBook::read(name)? {
            file if file.is_sound_handout() => OpenBook::read_file(name, &settings)?,
            file => return class::with_copies(file, &settings, notices),
        },
    };
    notices.extend(told);
    let path = open.path().filter(|_| open.built_in.is_some()).unwrap_or(name).to_owned();
    Ok(SavedBook::new(&path, BookFile::of(open.book), None))
}
