//! A game as lines of text, which is what a journal holds. It can be added to as the game goes on.
//!
//! After the first line, which gives the version, each line is a checksum and a record. Reading stops at the
//! first line that is torn. Moves and edits are numbered together, from 1, so that a gap shows.

mod json;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde_json::json;

use super::{Baseline, Preferences, Recording};
use crate::game::Position;
use json::{BaselineJson, PositionJson, StartJson};
pub use read::{Salvage, Unreadable, parse};

const NAME: &str = "sheetsnake journal ";
const VERSION: u32 = 4;

pub fn first_line() -> String {
    format!("{NAME}{VERSION}\n")
}

/// How much of a game a transcript holds.
#[derive(Clone, PartialEq)]
pub struct Held {
    entries: usize,
    /// Whether it has more entries than that, which were taken back.
    has_surplus: bool,
    preferences: Preferences,
    baselines: BTreeMap<String, Baseline>,
}

impl Held {
    pub fn all_of(game: &Recording) -> Self {
        Self {
            entries: game.entries(),
            has_surplus: false,
            preferences: game.preferences.clone(),
            baselines: game.baselines.clone(),
        }
    }

    /// The same transcript, once the game has been cut back to so many entries. It may have grown again by the next write.
    pub fn cut_to(self, entries: usize) -> Self {
        let has_surplus = self.has_surplus || self.entries > entries;
        Self { entries: self.entries.min(entries), has_surplus, ..self }
    }
}

fn line(record: &str) -> String {
    format!("{:08x} {record}\n", crc32fast::hash(record.as_bytes()))
}

pub fn position(position: &Position) -> String {
    json!(PositionJson::of(&position.to_setup())).to_string()
}

/// The lines that bring a transcript from `held` to all of `game`, which has grown since or which it was cut to.
pub fn lines_after(held: Option<&Held>, game: &Recording) -> String {
    let mut text = match held {
        None => line(&format!("start {}", json!(StartJson::of(game)))),
        Some(held) if held.preferences != game.preferences => line(&format!("preferences {}", json!(game.preferences))),
        Some(_) => String::new(),
    };
    let mut done = held.map_or(0, |held| held.entries);
    if held.is_some_and(|held| held.has_surplus) {
        text += &line(&format!("keep {done}"));
    }
    for (chapter, before) in game.chapters().iter().zip(game.entries_before()) {
        if done < before {
            text += &line(&format!("edit {before} {}", position(&chapter.start)));
            done = before;
        }
        let steps = chapter.steps.get(done - before..);
        let runs = steps.unwrap_or_default().chunk_by(|a, b| (a.player, a.tick_ms) == (b.player, b.tick_ms));
        let fatal = steps.and(chapter.fatal_step());
        for run in runs.chain(fatal.as_ref().map(std::slice::from_ref)) {
            let letters: String = run.iter().map(|step| step.way.letter()).collect();
            text += &line(&format!("moves {} {} {} {letters}", done + 1, run[0].player, run[0].tick_ms));
            done += run.len();
        }
    }
    for (file, baseline) in &game.baselines {
        if held.and_then(|held| held.baselines.get(file)) != Some(baseline) {
            text += &line(&format!("seen {}", json!(BaselineJson::of(file, baseline))));
        }
    }
    text
}

/// A game in as few lines as it takes.
pub fn whole(game: &Recording) -> String {
    first_line() + &lines_after(None, game)
}

/// The game of which `text` is exactly the [`whole`], in this version or an earlier one.
pub fn parse_whole(text: &str) -> Option<Recording> {
    let (_, lines) = text.split_once('\n')?;
    parse(text.as_bytes()).ok()?.game.filter(|game| lines_after(None, game) == lines)
}
