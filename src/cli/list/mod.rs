//! `sheetsnake list`

mod columns;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Usage;
use super::console::{Console, with_progress};
use super::screen::games_folder;
use crate::results::table::{self, Row};
use crate::results::{self, Candidate, Game, Level};
use crate::store::{self, ClaimedFile, Error, Notice, names};
use crate::words::json;
use crate::workbook::read::BoardLocation;
use crate::workbook::{Problem, write};

#[derive(clap::Args)]
pub struct ListArgs {
    /// Saved games, and folders to look in [default: the games folder]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
    /// Say how each game differs from this level, and rank first those that people played fairly on it
    #[arg(long, value_name = "NAME|FILE")]
    against: Option<PathBuf>,
    /// Print a JSON array, with a file that another continues as well
    #[arg(long)]
    json: bool,
    /// Write the table to this .xlsx or .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let -o replace an existing file
    #[arg(long)]
    force: bool,
}

pub fn run(args: &ListArgs, console: &mut Console) -> anyhow::Result<()> {
    if args.output.as_ref().is_some_and(|path| !is_csv(path) && !names::has_extension(path, names::EXTENSION)) {
        bail!(Usage("the name after -o must end in .xlsx or .csv".into()));
    }
    let levels = args.against.as_deref().map(levels).transpose()?.unwrap_or_default();
    // A games folder is made with its first game, and until then is as good as empty.
    let folder = args.paths.is_empty().then(|| games_folder(console));
    let paths: Vec<PathBuf> = args.paths.iter().cloned().chain(folder.clone().filter(|it| is_folder(it))).collect();
    let games = with_progress("Reading games", |_| read_all(&paths, &mut console.notices))?;
    let conflicts =
        |games: &[Game]| Vec::from_iter(games.iter().filter_map(|game| game.conflict.clone()).map(Notice::Warning));
    if args.json {
        console.notices.extend(conflicts(&games));
        console.print(json(&table::ranked(&games, &levels)))?;
        if args.output.is_none() {
            return Ok(());
        }
    }
    let games = results::fold(games);
    if !args.json {
        console.notices.extend(conflicts(&games));
    }
    let rows = table::ranked(&games, &levels);
    match &args.output {
        Some(path) => {
            let written = console.noting(save(&rows, path, args.force)?);
            if args.json { Ok(()) } else { console.print_path(&written) }
        }
        None if rows.is_empty() => {
            console.say(if folder.is_some_and(|folder| folder.as_os_str().is_empty()) {
                "there is no saved game in this folder"
            } else {
                "found no saved game"
            });
            Ok(())
        }
        None => console.print(columns::as_text(&rows)),
    }
}

/// An empty path is the current folder.
fn is_folder(path: &Path) -> bool {
    path.as_os_str().is_empty() || path.is_dir()
}

fn is_csv(path: &Path) -> bool {
    names::has_extension(path, "csv")
}

/// A saved game can be handed out in two ways: to be played from its start, or from where it stands.
fn levels(name: &Path) -> Result<Vec<Level>, Error> {
    let (drawing, file) = store::level(name, &BoardLocation::default())?;
    let logged = file.and_then(|file| file.base().cloned().filter(|logged| logged.entries() > 0));
    Ok([Level::drawn(&drawing)].into_iter().chain(logged.as_ref().map(Level::of)).collect())
}

/// Each game once. What cannot be read is named, and is an error only if `paths` has no folder and no game.
fn read_all(paths: &[PathBuf], notices: &mut Vec<Notice>) -> Result<Vec<Game>, Error> {
    let mut skipped = Vec::new();
    let (mut games, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let is_folder = is_folder(path);
        let found = if is_folder { results::candidates(path) } else { Ok(vec![Candidate::at(path)]) };
        for file in found.inspect_err(|error| skipped.push(error.clone())).unwrap_or_default() {
            if !seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone())) {
                continue;
            }
            match results::read(&file) {
                Ok(Some(game)) => games.push(game),
                Ok(None) if is_folder => {}
                Ok(None) if path.exists() => skipped.push(Error::at(path, Problem::NotAGame)),
                Ok(None) => skipped.push(Error::at(path, Problem::Missing)),
                Err(error) => skipped.push(error),
            }
        }
    }
    let is_fruitless = games.is_empty() && !paths.iter().any(|path| is_folder(path));
    let failure = is_fruitless.then(|| skipped.pop()).flatten();
    notices.extend(skipped.into_iter().map(Notice::Skipped));
    failure.map_or(Ok(games), Err)
}

fn save(rows: &[Row], path: &Path, force: bool) -> Result<(PathBuf, Vec<Notice>), Error> {
    let (headings, cells) = columns::as_cells(rows);
    let mut claimed = ClaimedFile::named(path, force)?;
    claimed.write(|file| match is_csv(path) {
        true => file.write_all(&columns::as_csv(&headings, &cells)?),
        false => write::table::write(&headings, &cells, file),
    })?;
    Ok((claimed.target.path, claimed.notices))
}
