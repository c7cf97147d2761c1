//! `sheetsnake verify`

use std::path::{Path, PathBuf};

use super::console::{Console, with_progress};
use super::files::without_litter;
use super::screen::{chosen_game, games_folder};
use crate::book::SavedBook;
use crate::diagnostic::{Error, Notice};
use crate::words::{counted, printable};
use crate::{level, store};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Saved games and books [default: the newest game]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &VerifyArgs, console: &mut Console) -> anyhow::Result<()> {
    let newest = args.files.is_empty().then(|| chosen_game(None, &games_folder(console), console)).transpose()?;
    for path in without_litter(&args.files).iter().map(|name| level::path_of(name)).chain(newest) {
        match with_progress("Checking", |_| check(&path, &mut console.notices)) {
            Ok(summary) => console.print(printable(&format!("{}: ok ({summary})", path.display())))?,
            Err(errors) => errors.into_iter().for_each(|error| console.fail(error)),
        }
    }
    Ok(())
}

/// A few words on a sound file, or else all that is wrong with it.
fn check(path: &Path, notices: &mut Vec<Notice>) -> Result<String, Vec<Error>> {
    let game = match store::verify(path) {
        Ok(game) => game,
        // A book has nothing to prove but its moves, which reading it puts through the rules.
        Err(error) if error.is_about_a_book() => {
            let SavedBook { book, faults, .. } = SavedBook::read(path).map_err(|error| vec![error])?;
            let summary = faults.is_empty().then(|| format!("book {}, {}", book.id(), counted(book.stars(), "star")));
            return summary.ok_or(faults.into_iter().map(|(_, fault)| Error::at(path, fault)).collect());
        }
        Err(error) => return Err(vec![error]),
    };
    let in_journal = store::read_journal(path).ok().and_then(|journal| journal.game);
    if in_journal.is_some_and(|theirs| !game.continues(&theirs) && store::later_holder(path, &theirs).is_none()) {
        notices.push(Notice::new(format!("the journal of {} has moves that are not in it yet", path.display())));
    }
    Ok(format!("frame {}, score {}, {}", game.last_frame(), game.position().score(), game.position().status()))
}
