//! `sheetsnake play`

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Usage;
use super::args::{Find, PreferenceFlags, choice};
use super::console::{Console, with_progress};
use super::launch::{Launch, ensure_playable};
use super::screen::warn;
use crate::game::{Goal, Size, TailRule};
use crate::session::Session;
use crate::session::level::Opening;
use crate::tui::Options;
use crate::workbook::read::{BoardLocation, Drawing};
use crate::workbook::templates::TEMPLATES;

#[derive(clap::Args)]
pub struct PlayArgs {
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

/// What the flags put in place of the board's own.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
struct RuleFlags {
    /// The board's width and height, each from 5 to 99
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Decides where the food appears
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Leave by one edge and enter by the opposite one
    #[arg(long, overrides_with = "no_wrap")]
    wrap: bool,
    /// The edges kill
    #[arg(long)]
    no_wrap: bool,
    /// Whether the head may enter the cell that the tail is leaving
    #[arg(long, value_name = "RULE", value_parser = choice::<TailRule>())]
    tail_rule: Option<TailRule>,
    /// The score that wins, or all for the food that is on the board
    #[arg(long, value_name = "N|all")]
    goal: Option<Goal>,
}

fn size(text: &str) -> Result<Size, String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    let (width, height) = sides.ok_or("expected a width and a height, such as 30x20")?;
    Size::new(width, height).map_err(|error| error.to_string())
}

impl RuleFlags {
    fn apply(self, drawing: &mut Drawing) -> anyhow::Result<()> {
        let mut setup = drawing.setup.clone();
        let rules = &mut setup.rules;
        rules.wrap = self.wrap || (rules.wrap && !self.no_wrap);
        rules.tail_rule = self.tail_rule.unwrap_or(rules.tail_rule);
        rules.seed = self.seed.unwrap_or(rules.seed);
        rules.goal = self.goal.or(rules.goal);
        drawing.setup = match self.size {
            Some(size) => setup.resized(size).map_err(|error| Usage(format!("--size: {error}")))?,
            None => setup,
        };
        if self.goal == Some(Goal::All) && drawing.setup.foods.is_empty() {
            anyhow::bail!(Usage("--goal all: the board has no food; draw some, or give a score".into()));
        }
        drawing.seeded |= self.seed.is_some();
        // The sheet's own board was sound, so only turning wrap off can have broken it.
        drawing.setup.build().map_err(|error| Usage(format!("--no-wrap: {error}")))?;
        Ok(())
    }
}

impl PlayArgs {
    /// Whether no flag says what to play on, which leaves that to the start screen's last choice.
    fn is_bare(&self) -> bool {
        self.template.is_none()
            && self.rules == RuleFlags::default()
            && self.find.location() == BoardLocation::default()
    }

    fn open(&self, name: &Path) -> anyhow::Result<Opening> {
        let (rules, preference_flags, location) =
            (self.rules, self.preference_flags.clone(), self.find.location_in(name)?);
        let overrides = move |drawing: &mut Drawing| {
            preference_flags.adjust(&mut drawing.preferences);
            rules.apply(drawing)
        };
        with_progress("Loading", |_| Opening::read(name, location, Rc::new(overrides)))
    }
}

/// The board that was asked for, or else the one that is remembered if it can still be read, or else the default.
fn board(args: &PlayArgs, options: &mut Options, console: &mut Console) -> anyhow::Result<Opening> {
    match options.settings.board.as_deref().map(|name| args.open(name)) {
        Some(Ok(board)) => return Ok(board),
        Some(Err(error)) => warn(options, console, format!("the last board cannot be played: {error}")),
        None => {}
    }
    args.open(args.template.as_deref().unwrap_or(TEMPLATES[0].name.as_ref()))
}

pub fn run(args: &PlayArgs, console: &mut Console) -> anyhow::Result<()> {
    let driver = args.launch.driver()?;
    let mut options = args.launch.options(args.preference_flags.name(), console);
    if !args.is_bare() {
        (options.settings.board, options.settings.speed) = (None, None);
    }
    let Opening { mut game, is_seeded, own_tick_ms, notices, file } = board(args, &mut options, console)?;
    (options.keep_seed, options.own_tick_ms, options.level) = (is_seeded, Some(own_tick_ms), file);
    options.settings.speed = args.preference_flags.level().or(options.settings.speed);
    if !args.preference_flags.has_tick() {
        options.settings.set_speed(&mut game.preferences);
    }
    game.preferences.fill_name(&options.settings.name);
    ensure_playable(driver.is_some())?;
    console.notices.extend(notices);
    let session = Session::start(game, &options.destination())?;
    args.launch.play(session, driver, options, console)
}
