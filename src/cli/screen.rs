//! What the subcommands share in a terminal: `--ascii` and the settings.

use std::path::{Path, PathBuf};

use super::args::named_file;
use super::console::Console;
use crate::diagnostic::Error;
use crate::results;
use crate::settings::Settings;
use crate::tui::{self, Options, Pen};

#[derive(clap::Args)]
pub struct ScreenFlags {
    /// Draw with ASCII characters alone
    #[arg(long)]
    ascii: bool,
}

impl ScreenFlags {
    /// With the settings, if there is a terminal. A file with a mistake in it is reported and passed over.
    pub fn options(&self, console: &mut Console) -> Options {
        let mut options = Options { pen: Pen::from_environment(self.ascii), ..Options::default() };
        match tui::is_available().then(Settings::load) {
            Some(Ok(settings)) => options.settings = settings,
            Some(Err(error)) => warn(&mut options, console, format!("the settings are not used: {error}")),
            None => {}
        }
        options
    }
}

/// Says it on the first screen, and where it stays after the game.
pub fn warn(options: &mut Options, console: &mut Console, text: String) {
    console.say(format!("warning: {text}"));
    options.warnings.push(format!("warning: {text}"));
}

/// The file that was named, or else the newest game where the settings keep them.
pub fn chosen_game(file: Option<&Path>, options: &Options, console: &mut Console) -> Result<PathBuf, Error> {
    file.map(named_file).map_or_else(|| results::newest(&options.settings.folder, &mut console.notices), Ok)
}

/// For the commands that only print. With no terminal it is the current folder.
pub fn games_folder(console: &mut Console) -> PathBuf {
    ScreenFlags { ascii: false }.options(console).settings.folder
}

pub fn newest_game(console: &mut Console) -> Result<PathBuf, Error> {
    results::newest(&games_folder(console), &mut console.notices)
}
