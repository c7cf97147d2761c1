//! `sheetsnake replay`

use std::path::PathBuf;

use anyhow::ensure;

use super::args::Find;
use super::console::Console;
use super::launch::in_terminal;
use super::screen::{ScreenFlags, chosen_game};
use crate::tui::{self, App, SPEEDS, Viewer};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A saved game [default: the newest in the games folder]
    file: Option<PathBuf>,
    /// Start at this frame, paused
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// How many times faster than it was played
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    speed: f64,
    /// Start again after the last frame
    #[arg(long = "loop")]
    looping: bool,
    #[command(flatten)]
    screen: ScreenFlags,
    #[command(flatten)]
    find: Find,
}

fn speed(text: &str) -> Result<f64, String> {
    let (slowest, fastest) = SPEEDS;
    let speed = text.trim_end_matches('x').parse().ok().filter(|speed| (slowest..=fastest).contains(speed));
    speed.ok_or_else(|| format!("expected a number from {slowest} to {fastest}"))
}

pub fn run(args: &ReplayArgs, console: &mut Console) -> anyhow::Result<()> {
    let options = args.screen.options(console);
    let path = chosen_game(args.file.as_deref(), &options.settings.folder, console)?;
    let recording = console.noting(args.find.load(&path)?.game_with(args.frame)?);
    ensure!(tui::is_available(), "there is no terminal to replay in; use show --frame N, or export a GIF");
    let viewer = Viewer::new(recording, Some(path), args.frame.unwrap_or(0), args.speed, args.looping);
    let app = App::replaying(viewer, args.frame.is_none(), std::mem::take(&mut console.notices), options);
    in_terminal(app, false, console)
}
