//! `sheetsnake export`

use std::io::{self, BufWriter};
use std::path::PathBuf;

use anyhow::bail;

use super::Usage;
use super::args::{Find, choice};
use super::console::{Console, with_progress};
use crate::recording::Film;
use crate::render::gif;
use crate::store::{ClaimedFile, names};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A saved game or a board, in any format that can be read
    file: PathBuf,
    /// The .gif or .xlsx to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    /// How many frames go on a workbook's film strip
    #[arg(long, value_parser = choice::<Film>())]
    film: Option<Film>,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &ExportArgs, console: &mut Console) -> anyhow::Result<()> {
    let is = |extension| names::has_extension(&args.output, extension);
    if !is("gif") && !is(names::EXTENSION) {
        bail!(Usage("the name after -o must end in .gif or .xlsx".into()));
    }
    let stored = args.find.load(&args.file)?;
    let mut recording = console.noting(stored.game()?);
    recording.baselines.clear();
    recording.preferences.film = args.film.unwrap_or(recording.preferences.film);
    let mut claimed = ClaimedFile::named(&args.output, args.force)?;
    if is("gif") {
        if let factor @ 2.. = gif::speed_factor(&recording) {
            console.say(format!("the game runs {factor} times as fast, to fit {} pictures", gif::MAX_PICTURES));
        }
        with_progress("Drawing", |_| {
            claimed.write(|file| gif::write(&recording, BufWriter::new(file)).map_err(io::Error::other))
        })?;
    } else {
        if let own @ [_, ..] = &stored.contents.own_sheets[..] {
            console.say(format!("the new workbook leaves out your own sheets: {}", own.join(", ")));
        }
        with_progress("Saving", |_| claimed.save(&recording))?;
    }
    console.print_saved(claimed)
}
