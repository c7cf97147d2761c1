//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::Usage;
use super::console::with_progress;
use crate::diagnostic::{Error, Problem};
use crate::game::{Goal, Named, Size, TailRule};
use crate::level;
use crate::recording::{Film, LEVELS, MAX_NAME, Preferences, TICKS, Theme};
use crate::store::{Stored, names};
use crate::workbook::read::{BoardLocation, Drawing};
use crate::workbook::{Address, Area};

/// Parses one of a closed set of names, and lists them in the help.
pub fn choice<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::from_name(&name).ok_or("not one of the choices"))
}

/// A workbook's name: `.xlsx` is added if it has no extension, and any other is refused, as Excel would refuse it.
pub fn workbook_path() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().try_map(|path| match path.extension() {
        _ if names::has_extension(&path, names::EXTENSION) => Ok(path),
        None if !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator) => {
            Ok(path.with_extension(names::EXTENSION))
        }
        _ => Err(Problem::WrongExtension),
    })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Finding the board in a file")]
pub struct Find {
    /// The sheet that holds the board, or the number of a book's level
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The board's cells, such as B2:AE21
    #[arg(long)]
    range: Option<Area>,
    /// The end of the snake that is its head, such as K11
    #[arg(long, value_name = "CELL")]
    head: Option<Address>,
}

impl Find {
    pub fn location(&self) -> BoardLocation {
        BoardLocation { sheet: self.sheet.clone(), range: self.range, head: self.head }
    }

    pub fn load(&self, name: &Path) -> Result<Stored, Error> {
        with_progress("Loading", |_| level::find(name, &self.location()))
    }
}

/// `2027-01-15` is the seed 20270115.
pub fn seed_or_day(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse::<jiff::civil::Date>().map_or(text.into(), |_| text.replace('-', "")).parse()
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Pace and look")]
pub struct PreferenceFlags {
    /// A tick of 500, 250, 125 or 50 ms
    #[arg(long, value_name = "1-4", value_parser = value_parser!(u8).range(1..=LEVELS.len() as i64), conflicts_with = "tick")]
    level: Option<u8>,
    /// Milliseconds between moves, or 0 to play turn by turn
    #[arg(long, value_name = "MS", value_parser = tick())]
    tick: Option<u16>,
    /// Shorten the tick as the score grows
    #[arg(long)]
    speed_up: bool,
    /// The colours, in the terminal and the workbook
    #[arg(long, value_name = "NAME", value_parser = choice::<Theme>())]
    theme: Option<Theme>,
    /// How many frames go on the film strip
    #[arg(long, value_parser = choice::<Film>())]
    film: Option<Film>,
    /// Who is playing, for the workbook and for list
    #[arg(long, value_parser = name)]
    name: Option<String>,
}

pub fn tick() -> impl TypedValueParser<Value = u16> {
    value_parser!(u16).range(i64::from(*TICKS.start())..=i64::from(*TICKS.end()))
}

pub fn name(text: &str) -> Result<String, String> {
    short_text(text, "name")
}

pub fn title(text: &str) -> Result<String, String> {
    short_text(text, "title")
}

fn short_text(text: &str, what: &str) -> Result<String, String> {
    let text = Some(text.trim().to_owned());
    text.filter(|text| text.chars().count() <= MAX_NAME)
        .ok_or_else(|| format!("a {what} has at most {MAX_NAME} characters"))
}

impl PreferenceFlags {
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The level that was asked for, if one was.
    pub fn level(&self) -> Option<u8> {
        self.level
    }

    pub fn has_tick(&self) -> bool {
        self.tick.is_some()
    }

    pub fn adjust(&self, preferences: &mut Preferences) {
        let level = self.level.map(|level| LEVELS[usize::from(level) - 1]);
        preferences.tick_ms = self.tick.or(level).unwrap_or(preferences.tick_ms);
        preferences.speed_up |= self.speed_up;
        preferences.theme = self.theme.unwrap_or(preferences.theme);
        preferences.film = self.film.unwrap_or(preferences.film);
        self.name.iter().for_each(|name| preferences.name.clone_from(name));
    }
}

/// What the flags put in place of the board's own.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct RuleFlags {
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
    pub fn apply(self, drawing: &mut Drawing) -> Result<(), Error> {
        let mut setup = drawing.setup.clone();
        let rules = &mut setup.rules;
        rules.wrap = self.wrap || (rules.wrap && !self.no_wrap);
        rules.tail_rule = self.tail_rule.unwrap_or(rules.tail_rule);
        rules.seed = self.seed.unwrap_or(rules.seed);
        drawing.setup = match self.size {
            Some(size) => setup.resized(size).map_err(|error| Usage(format!("--size: {error}")))?,
            None => setup,
        };
        if self.goal.is_some_and(|goal| drawing.set_goal(goal).is_err()) {
            return Err(Usage("--goal all: the board has no food; draw some, or give a score".into()).into());
        }
        drawing.seeded |= self.seed.is_some();
        // The sheet's own board was sound, so only turning wrap off can have broken it.
        drawing.setup.build().map_err(|error| Usage(format!("--no-wrap: {error}")))?;
        Ok(())
    }
}
