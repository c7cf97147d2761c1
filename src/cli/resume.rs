//! `sheetsnake resume`

use std::path::PathBuf;

use anyhow::bail;

use super::args::{Find, Taste, file_or_newest};
use super::console::{Console, with_progress};
use super::launch::Launch;
use crate::session::headless::Stop;
use crate::session::opening::Resumed;
use crate::store::Error;
use crate::tui::{self, App, Options, Viewer};

#[derive(clap::Args)]
pub struct Args {
    /// A saved game or a board [default: the newest game in this folder]
    file: Option<PathBuf>,
    /// Keep frames 0 to N, and branch from there into a new file
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    #[command(flatten)]
    taste: Taste,
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let (driver, output) = (args.launch.driver()?, args.launch.output());
    let path = file_or_newest(args.file.as_deref(), &mut console.notices)?;
    let resumed =
        with_progress("Loading", |_| Resumed::load(&path, &args.find.finder(), args.frame, &mut console.notices))?;
    let preferences = args.taste.over(resumed.recording.preferences.clone());
    if !resumed.recording.is_over() {
        return args.launch.play(driver, args.launch.options(), console, |notices| {
            Ok(resumed.into_session(preferences, output.as_ref(), notices)?)
        });
    }
    let mut recording = resumed.into_recording();
    let last = recording.last_frame();
    if driver.is_some() || !tui::is_available() {
        let problem = format!(
            "the game is over at frame {last} ({}); --frame N plays on from an earlier one",
            Stop::of(&recording)
        );
        bail!(Error::at(&path, problem));
    }
    recording.preferences = preferences;
    let viewer = Viewer::new(recording, Some(path), last, 1.0, false);
    let app = App::replaying(
        viewer,
        false,
        std::mem::take(&mut console.notices),
        Options { output, ..args.launch.options() },
    );
    args.launch.show(app, console)
}
