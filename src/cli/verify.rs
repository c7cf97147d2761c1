//! `sheetsnake verify`

use std::path::PathBuf;

use super::book;
use super::console::{Console, with_progress};
use super::files::without_litter;
use super::screen::newest_game;
use crate::diagnostic::Notice;
use crate::store;
use crate::words::printable;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Saved games [default: the newest in the games folder]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &VerifyArgs, console: &mut Console) -> anyhow::Result<()> {
    let newest = args.files.is_empty().then(|| newest_game(console)).transpose()?;
    for path in without_litter(&args.files).iter().chain(&newest) {
        match with_progress("Checking", |_| store::verify(path)) {
            Ok(game) => {
                if store::read_journal(path).is_ok_and(|journal| {
                    journal.game.is_some_and(|journal| {
                        !game.continues(&journal) && store::later_holder(path, &journal).is_none()
                    })
                }) {
                    console.notices.push(Notice::new(format!(
                        "the journal of {} has moves that are not in it yet",
                        path.display()
                    )));
                }
                let (frame, score, status) = (game.last_frame(), game.position().score(), game.position().status());
                console
                    .print(printable(&format!("{}: ok (frame {frame}, score {score}, {status})", path.display())))?;
            }
            Err(error) if error.is_about_a_book() => book::verify(path, console)?,
            Err(error) => console.fail(error),
        }
    }
    Ok(())
}
