//! `sheetsnake play`

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::args::{Find, PreferenceFlags, RuleFlags};
use super::console::{Console, with_progress};
use super::launch::{Launch, ensure_playable};
use super::screen::warn;
use crate::diagnostic::Error;
use crate::level::Level;
use crate::session::Session;
use crate::tui::Options;
use crate::workbook::read::{BoardLocation, Drawing};
use crate::workbook::templates::TEMPLATES;

#[derive(clap::Args)]
pub struct PlayArgs {
    /// The same as --template
    #[arg(value_name = "NAME|FILE", conflicts_with = "template")]
    board: Option<PathBuf>,
    /// The board to start from: see `sheetsnake template` [default: classic, or the one last chosen on the start screen]
    #[arg(long, value_name = "NAME|FILE")]
    template: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    preference_flags: PreferenceFlags,
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    find: Find,
}

impl PlayArgs {
    fn board(&self) -> Option<&Path> {
        self.board.as_deref().or(self.template.as_deref())
    }

    /// Whether no flag says what to play on, which leaves that to the start screen's last choice.
    fn is_bare(&self) -> bool {
        self.board().is_none() && self.rules == RuleFlags::default() && self.find.location() == BoardLocation::default()
    }

    fn open(&self, name: &Path) -> Result<Level, Error> {
        let rules = self.rules;
        let preference_flags = self.preference_flags.clone();
        let overrides = move |drawing: &mut Drawing| {
            rules.apply(drawing).map(|()| preference_flags.adjust(&mut drawing.preferences))
        };
        with_progress("Loading", |_| Level::read(name, self.find.location(), Rc::new(overrides)))
    }
}

/// The board that was asked for, or else the one that is remembered if it can still be read, or else the default.
fn board(args: &PlayArgs, options: &mut Options, console: &mut Console) -> Result<Level, Error> {
    match options.settings.board.as_deref().map(|name| args.open(name)) {
        Some(Ok(board)) => return Ok(board),
        Some(Err(error)) => warn(options, console, format!("the last board cannot be played: {error}")),
        None => {}
    }
    args.open(args.board().unwrap_or(TEMPLATES[0].name.as_ref()))
}

pub fn run(args: &PlayArgs, console: &mut Console) -> anyhow::Result<()> {
    let driver = args.launch.driver()?;
    let mut options = args.launch.options(args.preference_flags.name(), console);
    if !args.is_bare() {
        options.settings.board = None;
        options.settings.speed = None;
    }
    let level = board(args, &mut options, console)?;
    let (mut game, notices) = options.origin.take(level);
    options.settings.speed = args.preference_flags.level().or(options.settings.speed);
    if !args.preference_flags.has_tick() && options.origin.file.is_none() {
        options.settings.set_speed(&mut game.preferences);
    }
    game.preferences.fill_name(&options.settings.name);
    ensure_playable(driver.is_some())?;
    console.notices.extend(notices);
    let session = Session::start(game, &options.destination())?;
    args.launch.play(session, driver, options, console)
}
