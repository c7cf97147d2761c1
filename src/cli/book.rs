//! `sheetsnake book`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::{books_folder, name, named_file, seed_or_day};
use super::console::{Console, with_progress};
use super::files::{Folders, is_folder, without_litter};
use super::launch::in_terminal;
use super::screen::ScreenFlags;
use super::table::{ResultTable, TableFile, number, text};
use crate::book::{self, BuiltIn, OpenBook};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Named;
use crate::results::Candidate;
use crate::store;
use crate::tui::{self, App, Options};
use crate::words::{counted, json, printable};
use crate::workbook::Value;
use crate::workbook::read::BookFile;

#[derive(clap::Args)]
pub struct BookArgs {
    /// The built-in puzzles, journey or daily, or a book's file. Several files or a folder give a table [default: puzzles]
    #[arg(value_name = "BOOK|FOLDER")]
    books: Vec<PathBuf>,
    /// The day of the daily, such as 20270115 [default: today]
    #[arg(long, value_name = "N", value_parser = seed_or_day)]
    seed: Option<u64>,
    /// Who is playing, for a book that has no name yet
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

/// One player's book.
struct Returned {
    path: PathBuf,
    read: BookFile,
    /// The same player's other files, whose wins it has been given.
    later: Vec<PathBuf>,
}

pub fn run(args: &BookArgs, console: &mut Console) -> anyhow::Result<()> {
    args.file.check()?;
    let books = if args.books.is_empty() { vec![BuiltIn::Puzzles.name().into()] } else { without_litter(&args.books) };
    if let Some(unknown) =
        books.iter().find(|it| it.extension().is_none() && BuiltIn::find(it).is_none() && !named_file(it).exists())
    {
        anyhow::bail!(
            "{}: no such file or book; the built-in books are {}",
            unknown.display(),
            BuiltIn::names().join(", ")
        );
    }
    match &books[..] {
        [one]
            if tui::is_available()
                && !args.json
                && args.file.output.is_none()
                && (BuiltIn::find(one).is_some() || !is_folder(one)) =>
        {
            let mut options = args.screen.options(console);
            args.name.iter().for_each(|name| options.settings.name.clone_from(name));
            play(one, args.seed, options, console)
        }
        _ => report(args, &books, console),
    }
}

/// Opens a book's map in the terminal.
pub fn play(name: &Path, seed: Option<u64>, options: Options, console: &mut Console) -> anyhow::Result<()> {
    let (open, notices) = with_progress("Loading", |_| match BuiltIn::find(name) {
        Some(built_in) => Ok(OpenBook::built_in(built_in, &book::folder(&options.settings.folder), seed)),
        None => OpenBook::file(&named_file(name), &options.settings.name),
    })?;
    in_terminal(App::with_book(open, notices, options), false, console)
}

/// Prints the table of one book, as `book` does with no terminal.
pub fn print(path: &Path, console: &mut Console) -> anyhow::Result<()> {
    let returned = read(&Candidate::at(path))?.ok_or_else(|| Error::at(path, Problem::NotABook))?;
    console.notices.extend(returned.warnings());
    console.print(as_text(&folded(vec![returned])))
}

/// A book has nothing to prove but its moves, which reading it puts through the rules.
pub fn verify(path: &Path, console: &mut Console) -> anyhow::Result<()> {
    let BookFile { book, faults, .. } = store::read_book(path)?.ok_or_else(|| Error::at(path, Problem::NotABook))?;
    if faults.is_empty() {
        console.print(printable(&format!(
            "{}: ok (book {}, {})",
            path.display(),
            book.id(),
            counted(book.stars(), "star")
        )))?;
    }
    faults.into_iter().for_each(|(_, fault)| console.fail(Error::at(path, fault)));
    Ok(())
}

fn read(file: &Candidate) -> Result<Option<Returned>, Error> {
    // A game may be in its journal alone.
    let read = file.path.exists().then(|| store::read_book(&file.path)).transpose()?.flatten();
    Ok(read.map(|read| Returned { path: file.path.clone(), read, later: Vec::new() }))
}

/// One row for each player, with each level's best. A file that is named alone brings those beside it.
fn folded(mut all: Vec<Returned>) -> Vec<Returned> {
    let is_alone = all.len() == 1;
    all.sort_by_cached_key(|it| (it.path.file_stem().map(|stem| stem.len()), it.path.clone()));
    let beside = all.first().filter(|_| is_alone).map(|one| book::family(&one.path)).unwrap_or_default();
    let beside = Vec::from_iter(
        beside
            .iter()
            .filter(|path| path.file_name() != all[0].path.file_name())
            .filter_map(|path| read(&Candidate::at(path)).ok()?),
    );
    let mut rows: Vec<Returned> = Vec::new();
    for next in all.into_iter().chain(beside) {
        let is_theirs =
            |row: &&mut Returned| book::is_one_players((&row.path, &row.read.book), (&next.path, &next.read.book));
        if let Some(row) = rows.iter_mut().find(is_theirs) {
            row.read.book.take_best(&next.read.book);
            row.later.push(next.path);
        } else if !is_alone || rows.is_empty() {
            rows.push(next);
        }
    }
    rows
}

fn report(args: &BookArgs, books: &[PathBuf], console: &mut Console) -> anyhow::Result<()> {
    let files: Vec<PathBuf> = books.iter().filter(|it| BuiltIn::find(it).is_none()).map(|it| named_file(it)).collect();
    let all = with_progress("Reading books", |_| {
        args.folders.read_all(&files, Problem::NotABook, read, &mut console.notices)
    })?;
    console.notices.extend(all.iter().flat_map(Returned::warnings));
    let mut all = folded(all);
    for built_in in books.iter().filter_map(|name| BuiltIn::find(name)) {
        let folder = books_folder();
        let open = console.noting(OpenBook::built_in(built_in, &folder, args.seed));
        let path = open.path().map_or_else(|| built_in.path(&folder, args.seed), Path::to_owned);
        all.push(Returned { path, read: BookFile::of(open.book), later: Vec::new() });
    }
    all.sort_by_cached_key(|it| (it.read.book.id(), std::cmp::Reverse(it.read.book.stars()), it.path.clone()));
    match (args.json, &args.file.output) {
        (true, _) => console.print(json(&Vec::from_iter(all.iter().map(Returned::as_object))))?,
        (false, None) if all.is_empty() => console.say("found no book"),
        (false, None) => console.print(as_text(&all))?,
        (false, Some(_)) => {}
    }
    args.file.save(&table(&all, true), args.json, console)
}

fn as_text(all: &[Returned]) -> String {
    let of_book = |copies: &[Returned]| {
        let book = &copies[0].read.book;
        let title = copies.iter().map(|it| &it.read.book.title).find(|title| !title.is_empty());
        let most = book.most_stars();
        format!(
            "{} (book {}, {most} stars)\n{}",
            printable(title.unwrap_or(&book.title)),
            book.id(),
            table(copies, false).as_text()
        )
    };
    Vec::from_iter(all.chunk_by(|a, b| a.read.book.id() == b.read.book.id()).map(of_book)).join("\n\n")
}

/// A row a player, and a column a level with its stars. `!` is a level that could not be read.
fn table(all: &[Returned], names_the_book: bool) -> ResultTable {
    let levels = all.iter().map(|it| it.read.book.levels.len()).max().unwrap_or(0);
    let skipped = if names_the_book { 0 } else { 2 };
    let row = |it: &Returned| {
        let level = |index| match it.read.book.levels.get(index) {
            None => Value::Empty,
            Some(_) if it.fault(index).is_some() => text("!"),
            Some(level) => number(level.stars().into()),
        };
        let first = [
            text(&it.read.book.title),
            text(&it.read.book.id()),
            text(&it.read.book.name),
            number(it.read.book.stars()),
        ];
        first
            .into_iter()
            .skip(skipped)
            .chain((0..levels).map(level))
            .chain([text(
                &Vec::from_iter([&it.path].into_iter().chain(&it.later).map(|path| path.to_string_lossy())).join(" "),
            )])
            .collect()
    };
    let first = ["Title", "Book", "Name", "Stars"].map(String::from).into_iter().skip(skipped);
    let headings = first.chain((1..=levels).map(|level| level.to_string())).chain(["File".into()]).collect();
    ResultTable { headings, rows: all.iter().map(row).collect() }
}

/// The names of the fields are the keys of `book --json`.
#[derive(Serialize)]
struct BookObject {
    file: String,
    name: String,
    book: String,
    stars: usize,
    levels: Vec<LevelObject>,
}

#[derive(Serialize)]
struct LevelObject {
    level: usize,
    title: String,
    par: Option<u32>,
    status: &'static str,
    count: usize,
    stars: u8,
}

impl Returned {
    /// What keeps a level from having a win, if the file is to blame.
    fn fault(&self, index: usize) -> Option<&Error> {
        let fault = self.read.faults.iter().find(|(level, _)| *level == Some(index));
        fault.filter(|_| self.read.book.levels[index].win().is_none()).map(|(_, fault)| fault)
    }

    fn warnings(&self) -> Vec<Notice> {
        book::warnings(&self.path, &self.read)
    }

    fn as_object(&self) -> BookObject {
        let levels = self.read.book.levels.iter().enumerate().map(|(index, level)| LevelObject {
            level: index + 1,
            title: level.game.preferences.title.clone(),
            par: level.game.preferences.par,
            status: self.fault(index).map_or(level.game.position().status().name(), |_| "error"),
            count: level.game.move_count(),
            stars: level.stars(),
        });
        let (file, name) = (self.path.to_string_lossy().into(), self.read.book.name.clone());
        BookObject { file, name, book: self.read.book.id(), stars: self.read.book.stars(), levels: levels.collect() }
    }
}
