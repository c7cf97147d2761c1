//! `sheetsnake verify`

use std::path::PathBuf;

use super::console::{Console, with_progress};
use crate::render::text::printable;
use crate::store::{self, Error};
use crate::workbook::read::Finder;

#[derive(clap::Args)]
pub struct Args {
    /// Saved games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    for path in &args.files {
        let loaded = with_progress("Checking", |_| store::read(path, &Finder::default()));
        match loaded.and_then(|loaded| loaded.into_verified().map_err(|fault| Error::at(path, fault))) {
            Ok(game) => {
                let (frame, score, status) = (game.last_frame(), game.position().score(), game.position().status());
                console
                    .print(printable(&format!("{}: ok (frame {frame}, score {score}, {status})", path.display())))?;
            }
            Err(error) => console.fail(error),
        }
    }
    Ok(())
}
