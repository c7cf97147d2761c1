//! What the subcommands share in a terminal: `--ascii` and the settings.

use std::path::{Path, PathBuf};

use super::console::Console;
use crate::diagnostic::Error;
use crate::settings::Settings;
use crate::tui::{self, Options, Pen};
use crate::{level, results};

#[derive(clap::Args)]
pub struct ScreenFlags {
    /// Draw with ASCII characters alone
    #[arg(long)]
    ascii: bool,
}

impl ScreenFlags {
    /// With the settings, if there is a terminal. A file with a mistake in it is reported and passed over.
    pub fn options(&self, console: &mut Console) -> Options {
        let (settings, mistake) = if tui::is_available() { Settings::load() } else { Default::default() };
        let mut options = Options { pen: Pen::from_environment(self.ascii), settings, ..Options::default() };
        mistake
            .into_iter()
            .for_each(|error| warn(&mut options, console, format!("the settings are not used: {error}")));
        options
    }
}

/// Says it on the first screen, and where it stays after the game.
pub fn warn(options: &mut Options, console: &mut Console, text: String) {
    console.say(format!("warning: {text}"));
    options.warnings.push(format!("warning: {text}"));
}

/// What was named, or else the newest game in `folder`.
pub fn chosen_game(name: Option<&Path>, folder: &Path, console: &mut Console) -> Result<PathBuf, Error> {
    name.map(level::path_of).map_or_else(|| results::newest(folder, &mut console.notices), Ok)
}

/// For the commands that only print. With no terminal it is the current folder.
pub fn games_folder(console: &mut Console) -> PathBuf {
    ScreenFlags { ascii: false }.options(console).settings.folder
}
