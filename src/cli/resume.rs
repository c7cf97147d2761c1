//! `sheetsnake resume`

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::bail;

use super::args::{Find, PreferenceFlags};
use super::book;
use super::console::{Console, with_progress};
use super::launch::{Launch, ensure_playable};
use super::screen::chosen_game;
use crate::diagnostic::{Error, Problem};
use crate::level::Level;
use crate::session::{Resume, Resumption};
use crate::tui::{self, App, Viewer};
use crate::workbook::read::Drawing;

#[derive(clap::Args)]
pub struct ResumeArgs {
    /// A saved game, a board or a book [default: the newest game]
    file: Option<PathBuf>,
    /// Keep frames 0 to N, and branch from there into a new file
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    #[command(flatten)]
    preference_flags: PreferenceFlags,
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &ResumeArgs, console: &mut Console) -> anyhow::Result<()> {
    let driver = args.launch.driver()?;
    let is_live = driver.is_none() && tui::is_available();
    let mut options = args.launch.options(args.preference_flags.name(), console);
    let path = chosen_game(args.file.as_deref(), &options.settings.folder, console)?;
    let location = args.find.location();
    let name = options.settings.name.clone();
    let resume =
        Resume { path: path.clone(), location, frame: args.frame, is_live, name, destination: options.destination() };
    let open = |_: &_| resume.open(|preferences| args.preference_flags.adjust(preferences), &mut console.notices);
    let resumption = match with_progress("Loading", open) {
        Err(error) if error.is_about_a_book() && driver.is_none() && resume.location == Default::default() => {
            return if is_live {
                book::play(&path, None, options, console)
            } else {
                book::print(&path, args.preference_flags.name(), console)
            };
        }
        opened => opened?,
    };
    let recording = match resumption {
        Resumption::Playing(session) => {
            ensure_playable(driver.is_some())?;
            if is_live && args.frame.is_none() && session.recording().entries() == 0 {
                // It is a level, which each new game reads again.
                let preference_flags = args.preference_flags.clone();
                let overrides = Rc::new(move |level: &mut Drawing| {
                    preference_flags.adjust(&mut level.preferences);
                    Ok(())
                });
                options.origin.file = Level::read(&path, resume.location, overrides).ok().filter(Level::is_in_a_file);
            }
            return args.launch.play(*session, driver, options, console);
        }
        Resumption::Over(recording) => *recording,
    };
    let (frame, status) = (recording.last_frame(), recording.position().status());
    if !is_live {
        bail!(Error::at(&path, Problem::GameOver { frame, status }));
    }
    let viewer = Viewer::new(recording, Some(path), frame, 1.0, false);
    args.launch.show(App::replaying(viewer, false, std::mem::take(&mut console.notices), options), console)
}
