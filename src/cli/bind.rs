//! `sheetsnake bind`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::args::{seed_or_day, tick, title, workbook_path};
use super::console::{Console, with_progress};
use super::files::without_litter;
use crate::book::{self, BuiltIn, SavedBook};
use crate::diagnostic::{Error, Notice};
use crate::game::Goal;
use crate::level;
use crate::recording::{Book, BookLevel, MAX_LEVELS, MAX_NAME};
use crate::store::ClaimedFile;
use crate::workbook::write;

#[derive(clap::Args)]
pub struct BindArgs {
    /// Levels, in order: files, templates, books, or the built-in puzzles, journey, daily and lessons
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
    /// Make lessons: each level is steered by a formula, in place of typed moves
    #[arg(long)]
    formulas: bool,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().chars().take(MAX_NAME).collect()
}

impl BindArgs {
    /// The levels in `source`, and whether they are a book's, and so have their pars already.
    fn read(&self, source: &Path, console: &mut Console) -> Result<(Book, bool), Error> {
        let found = BuiltIn::find(source).is_none().then(|| level::find(source, &Default::default()));
        let Some(stored) = found.filter(|found| !found.as_ref().is_err_and(Error::is_about_a_book)) else {
            return Ok((level::find_book(source, self.seed)?, true));
        };
        let stored = stored?;
        let mut drawing = stored.board()?;
        // A game that has been played stands for the level that it was played on.
        if let Some(game) = stored.base().filter(|_| stored.contents.edit().is_none()) {
            drawing.setup = game.without_opening_edits().as_ref().unwrap_or(game).start().to_setup();
        }
        if let Some(goal) = self.goal.filter(|_| drawing.setup.rules.goal.is_none()) {
            drawing.set_goal(goal).map_err(|problem| Error::at(source, problem))?;
        }
        if !drawing.seeded {
            // A seed by chance would make another level of it at each binding, and cost its players their stars.
            drawing.setup.rules.seed = self.seed.unwrap_or_default();
        }
        drawing.preferences.tick_ms = self.tick.unwrap_or(drawing.preferences.tick_ms);
        let (game, remarks) = drawing.begin().map_err(|fault| Error::at(source, fault))?;
        console.notices.extend(remarks.into_iter().map(|remark| remark.in_file(source)));
        Ok((Book::new(stem(&self.output), vec![BookLevel { game, formula: None }]), false))
    }
}

pub fn run(args: &BindArgs, console: &mut Console) -> anyhow::Result<()> {
    let too_many = |count| anyhow!("a book has at most {MAX_LEVELS} levels, and these are {count}");
    let sources = without_litter(&args.sources);
    ensure!(sources.len() <= MAX_LEVELS, too_many(sources.len()));
    let mut claimed = ClaimedFile::named(&args.output, args.force)?;
    let mut book = Book { has_formulas: args.formulas, ..Book::new(stem(&args.output), Vec::new()) };
    let mut unsolved = Vec::new();
    for source in &sources {
        let Ok((part, is_book)) = args.read(source, console).map_err(|error| console.fail(error)) else { continue };
        unsolved.extend((!is_book).then_some((book.levels.len(), source)));
        book.levels.extend(part.levels);
        book.has_formulas |= part.has_formulas;
        if sources.len() == 1 {
            book.title = part.title;
        }
    }
    book.title = args.title.clone().unwrap_or(book.title);
    ensure!(book.levels.len() <= MAX_LEVELS, too_many(book.levels.len()));
    // Solving takes seconds a level, so a book that is too large whatever its pars are is refused first.
    let least = Book { has_formulas: false, ..book.clone() };
    write::check_book(&least).map_err(|problem| Error::at(&args.output, problem))?;
    for (index, source) in unsolved {
        let solve = |_: &_| book::bound(&book.levels[index].game, &stem(source), &mut |_| true);
        match with_progress(&format!("Solving level {}", index + 1), solve) {
            Ok((level, is_winnable)) => {
                if !is_winnable {
                    console.say(format!("warning: {}: found no win in {} moves", source.display(), level.most_moves()));
                }
                book.levels[index] = level;
            }
            Err(unfit) => console.fail(anyhow!("{}: {unfit}", source.display())),
        }
    }
    ensure!(!console.has_failed(), "no book was written");
    console.notices.extend(keep_wins(&args.output)?);
    with_progress("Saving", |_| claimed.write(|file| write::book(&book, file)))?;
    console.print_saved(claimed)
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
