//! A game's result, as `list` gives it.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::{Difference, Game, Terms, is_fair};
use crate::game::{Named, Setup, stars};
use crate::recording::{Recording, TURN_BY_TURN};
use crate::words::alphabetical;
use crate::workbook::templates::Template;

/// The names of the fields are the keys of `list --json`.
#[derive(Serialize)]
pub struct Row {
    /// Equal games share one, and the next is left out.
    pub rank: usize,
    pub file: String,
    pub name: String,
    pub score: u32,
    pub eaten: usize,
    pub last_frame: usize,
    pub seconds: f64,
    pub status: &'static str,
    pub players: Vec<&'static str>,
    pub template: String,
    pub width: u8,
    pub height: u8,
    pub seed: String,
    /// The slowest that was played.
    pub tick_ms: u16,
    /// Whether it began from anything but a built-in template, or had edits.
    pub edited: bool,
    pub edits: usize,
    pub rewound: bool,
    pub damaged: bool,
    /// Whether a cell must be mended before all of the game can be read.
    pub mistake: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differs: Option<Vec<&'static str>>,
    pub modified: String,
    /// The day of `modified`, in local time.
    #[serde(skip)]
    pub date: String,
    /// Whether it kept to the level, and people played it straight through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fair: Option<bool>,
    /// As `last_frame`, less any edits that the level was handed out with.
    #[serde(skip)]
    pub frames: usize,
    /// As `edited`, but where there is a level, only for what the player did to it.
    #[serde(skip)]
    pub is_changed: bool,
    /// For a win of a level that has a goal. It is by the level's par, where there is a level.
    #[serde(skip)]
    pub stars: Option<u8>,
}

/// A row for each game: the fair ones first, then by food eaten, then the shortest. Equal ones are by name.
///
/// A game is held to whichever of `levels` it is nearest to. There may be none.
pub fn ranked(games: &[Game], levels: &[Terms]) -> Vec<Row> {
    let mut templates = HashMap::new();
    let mut rows: Vec<Row> = games.iter().map(|game| row(game, levels, &mut templates)).collect();
    let standing = |row: &Row| (Reverse(row.fair), Reverse(row.eaten), row.frames);
    rows.sort_by_cached_key(|row| (standing(row), alphabetical(&row.name)));
    for place in 0..rows.len() {
        rows[place].rank = 1 + rows.partition_point(|row| standing(row) < standing(&rows[place]));
    }
    rows
}

fn row(game: &Game, levels: &[Terms], templates: &mut HashMap<&'static str, Setup>) -> Row {
    let recording = &game.recording;
    let end = recording.position();
    let nearest = |game: &Recording| levels.iter().map(|level| level.differences(game)).min_by_key(Vec::len);
    let count = |game: &Recording| nearest(game).map(|differs| differs.len());
    // Edits before the first move are not the player's if they lead to the level: it was handed out so.
    let handed_out =
        recording.without_opening_edits().filter(|game| !levels.is_empty() && count(game) <= count(recording));
    let played = handed_out.as_ref().unwrap_or(recording);
    let differs = nearest(played);
    let template = Template::find(&recording.preferences.template);
    let template =
        template.map(|template| &*templates.entry(template.name).or_insert_with(|| template.drawing().setup));
    let modified = Timestamp::try_from(game.modified).unwrap_or_default();
    let is_whole = recording.entries() > 0 && !game.is_damaged && game.mistake.is_none();
    let edited = recording.edits() > 0 || !template.is_some_and(|template| template.can_give(recording.start()));
    let slowest = recording.steps().map(|step| step.tick_ms).max_by_key(|&tick| (tick == TURN_BY_TURN, tick));
    let by_level = levels.first().map(|level| stars(recording.move_count(), level.par()));
    Row {
        rank: 0,
        frames: played.last_frame(),
        file: game.path.to_string_lossy().into(),
        name: recording.preferences.name.clone(),
        score: end.score(),
        eaten: recording.food_eaten(),
        last_frame: recording.last_frame(),
        seconds: recording.milliseconds() as f64 / 1000.0,
        status: end.status().name(),
        players: recording.players().into_iter().map(Named::name).collect(),
        template: recording.preferences.template.clone(),
        width: end.width(),
        height: end.height(),
        seed: recording.start().seed().to_string(),
        tick_ms: slowest.unwrap_or(recording.preferences.tick_ms),
        edited,
        is_changed: differs.as_ref().map_or(edited, |differs| {
            played.edits() > 0
                || differs.contains(&Difference::Board)
                || (handed_out.is_some() && differs.contains(&Difference::Rules))
        }),
        stars: recording.stars().filter(|_| end.goal().is_some()).map(|own| by_level.unwrap_or(own)),
        edits: recording.edits(),
        rewound: recording.rewound,
        damaged: game.is_damaged,
        mistake: game.mistake.is_some(),
        fair: differs.as_ref().map(|differs| differs.is_empty() && is_whole && is_fair(played)),
        differs: differs.map(|differs| differs.into_iter().map(Difference::name).collect()),
        modified: format!("{modified:.0}"),
        date: modified.to_zoned_datetime(TimeZone::system()).strftime("%F").to_string(),
    }
}
