//! `sheetsnake race`

use std::path::PathBuf;

use anyhow::ensure;

use super::args::{Find, name};
use super::console::Console;
use super::launch::{Launch, ensure_playable};
use super::screen::chosen_game;
use crate::race::Ghost;
use crate::session::Session;
use crate::tui::Options;

#[derive(clap::Args)]
pub struct RaceArgs {
    /// The game to race [default: the newest in the games folder]
    file: Option<PathBuf>,
    /// Who is playing, for the workbook and for list
    #[arg(long, value_parser = name)]
    name: Option<String>,
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &RaceArgs, console: &mut Console) -> anyhow::Result<()> {
    let driver = args.launch.driver()?;
    let options = args.launch.options(args.name.as_deref(), console);
    let path = chosen_game(args.file.as_deref(), &options.settings.folder, console)?;
    let rival = console.noting(args.find.load(&path)?.game()?);
    ensure!(rival.entries() > 0, "{}: no move has been made in it, so there is nobody to race", path.display());
    ensure_playable(driver.is_some())?;
    let ghost = Ghost::new(rival);
    let mut game = ghost.challenge();
    game.preferences.fill_name(&options.settings.name);
    let session = Session::start(game, &options.destination())?;
    args.launch.play(session, driver, Options { ghost: Some(ghost), ..options }, console)
}
