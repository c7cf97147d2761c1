//! `sheetsnake bind`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::args::{seed_or_day, tick, title, workbook_path};
use super::console::{Console, with_progress};
use super::files::without_litter;
use crate::book::{self, BuiltIn, SavedBook};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Goal;
use crate::level;
use crate::recording::{Book, MAX_LEVELS, MAX_NAME, Recording};
use crate::store::ClaimedFile;
use crate::workbook::write;

#[derive(clap::Args)]
pub struct BindArgs {
    /// Levels, in order: files, templates, books, or the built-in puzzles, journey and daily
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// The book to write
    #[arg(short, long, value_name = "FILE", value_parser = workbook_path())]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    /// The goal of each level that has none
    #[arg(long, value_name = "N|all")]
    goal: Option<Goal>,
    /// The seed of each level that has none, or the day of the daily, such as 20270115 [default: 0, or today]
    #[arg(long, value_name = "N", value_parser = seed_or_day)]
    seed: Option<u64>,
    /// The tick of each level that is not from a book, in milliseconds, or 0 for turn by turn
    #[arg(long, value_name = "MS", value_parser = tick())]
    tick: Option<u16>,
    /// The book's title [default: the file's name]
    #[arg(long, value_parser = title)]
    title: Option<String>,
}

enum Ingredient {
    Book(Book),
    Board(Box<Recording>),
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().chars().take(MAX_NAME).collect()
}

impl BindArgs {
    fn read(&self, source: &Path, console: &mut Console) -> Result<Ingredient, Error> {
        if let Some(built_in) = BuiltIn::find(source) {
            return Ok(Ingredient::Book(built_in.book(self.seed)));
        }
        let stored = match level::find(source, &Default::default()) {
            Err(error) if error.is_about_a_book() => {
                return Ok(Ingredient::Book(SavedBook::read(&level::path_of(source))?.book));
            }
            stored => stored?,
        };
        let mut drawing = stored.board()?;
        // A game that has been played stands for the level that it was played on.
        if let Some(game) = stored.base().filter(|_| stored.contents.edit().is_none()) {
            drawing.setup = game.without_opening_edits().as_ref().unwrap_or(game).start().to_setup();
        }
        drawing.preferences.tick_ms = self.tick.unwrap_or(drawing.preferences.tick_ms);
        let rules = &mut drawing.setup.rules;
        rules.goal = rules.goal.or(self.goal);
        if !drawing.seeded {
            // A seed by chance would make another level of it at each binding, and cost its players their stars.
            rules.seed = self.seed.unwrap_or_default();
        }
        if rules.goal == Some(Goal::All) && drawing.setup.foods.is_empty() {
            return Err(Error::at(source, Problem::NothingToEat));
        }
        let (game, remarks) = drawing.begin().map_err(|fault| Error::at(source, fault))?;
        console.notices.extend(remarks.into_iter().map(|remark| remark.in_file(source)));
        Ok(Ingredient::Board(Box::new(game)))
    }
}

pub fn run(args: &BindArgs, console: &mut Console) -> anyhow::Result<()> {
    let too_many = |count| anyhow!("a book has at most {MAX_LEVELS} levels, and these are {count}");
    let sources = without_litter(&args.sources);
    ensure!(sources.len() <= MAX_LEVELS, too_many(sources.len()));
    let mut claimed = ClaimedFile::named(&args.output, args.force)?;
    let mut ingredients = Vec::new();
    for source in &sources {
        args.read(source, console).map_or_else(|error| console.fail(error), |read| ingredients.push((source, read)));
    }
    let count =
        ingredients.iter().map(|(_, it)| if let Ingredient::Book(book) = it { book.levels.len() } else { 1 }).sum();
    ensure!(count <= MAX_LEVELS, too_many(count));
    let own_title = if let [(_, Ingredient::Book(book))] = &ingredients[..] { Some(book.title.clone()) } else { None };
    let mut levels = Vec::new();
    for (source, ingredient) in ingredients {
        let game = match ingredient {
            Ingredient::Board(game) => game,
            Ingredient::Book(book) => {
                levels.extend(book.blank().levels);
                continue;
            }
        };
        match with_progress(&format!("Solving level {}", levels.len() + 1), |_| {
            book::bound(&game, &stem(source), &mut |_| true)
        }) {
            Ok((level, is_winnable)) => {
                if !is_winnable {
                    console.say(format!("warning: {}: found no win in {} moves", source.display(), level.most_moves()));
                }
                levels.push(level);
            }
            Err(unfit) => console.fail(anyhow!("{}: {unfit}", source.display())),
        }
    }
    ensure!(!console.has_failed(), "no book was written");
    let title = args.title.clone().or(own_title).unwrap_or_else(|| stem(&args.output));
    let book = Book::new(title, levels);
    console.notices.extend(keep_wins(&args.output)?);
    with_progress("Saving", |_| claimed.write(|file| write::book(&book, file)))?;
    console.notices.append(&mut claimed.notices);
    console.print_path(&claimed.target.path)
}

/// A book that is about to be replaced may hold somebody's wins, which then get a file of their own.
fn keep_wins(path: &Path) -> Result<Option<Notice>, Error> {
    if !SavedBook::read(path).is_ok_and(|old| old.book.has_moves()) {
        return Ok(None);
    }
    let mut copy = ClaimedFile::fresh(path)?;
    copy.write(|file| io::copy(&mut File::open(path)?, file).map(drop))?;
    Ok(Some(Notice::new(format!("the old book had been played, and is kept as {}", copy.target.path.display()))))
}
