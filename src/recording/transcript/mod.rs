//! A game as lines of text, which is what a journal holds. It can be added to as the game goes on.
//!
//! After the first line, which gives the version, each line is a checksum and a record. Reading stops at the
//! first line that is torn. Moves and edits are numbered together, from 1, so that a gap shows.

mod json;
#[cfg(test)]
mod tests;

use serde_json::{from_str, json};

use super::{Player, Preferences, Recording, Step, TICKS};
use crate::game::{Direction, Named};
use json::{PositionJson, PreferencesJson, StartJson};

const NAME: &str = "sheetsnake journal ";
const VERSION: u32 = 3;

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
}

impl Held {
    pub fn all_of(game: &Recording) -> Self {
        Self { entries: game.entries(), has_surplus: false, preferences: game.preferences.clone() }
    }

    /// The same transcript, once the game has been cut back to `game`. It may have grown again by the next write.
    pub fn cut_to(self, game: &Recording) -> Self {
        let has_surplus = self.has_surplus || self.entries > game.entries();
        Self { entries: self.entries.min(game.entries()), has_surplus, ..self }
    }
}

fn line(record: &str) -> String {
    format!("{:08x} {record}\n", crc32fast::hash(record.as_bytes()))
}

/// The lines that bring a transcript from `held` to all of `game`, which has grown since or which it was cut to.
pub fn lines_after(held: Option<&Held>, game: &Recording) -> String {
    let mut text = match held {
        None => line(&format!("start {}", json!(StartJson::of(game)))),
        Some(held) if held.preferences != game.preferences => {
            line(&format!("preferences {}", json!(PreferencesJson::of(&game.preferences))))
        }
        Some(_) => String::new(),
    };
    let mut done = held.map_or(0, |held| held.entries);
    if held.is_some_and(|held| held.has_surplus) {
        text += &line(&format!("keep {done}"));
    }
    for (chapter, before) in game.chapters().iter().zip(game.entries_before()) {
        if done < before {
            text += &line(&format!("edit {before} {}", json!(PositionJson::of(&chapter.start))));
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

#[derive(Debug, Default, PartialEq)]
pub struct Salvage {
    /// The game in the good part.
    pub game: Option<Recording>,
    /// Whether there are sound lines beyond the good part. A mere tear leaves none.
    pub has_more: bool,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Newer,
    Foreign,
}

/// Applies one record. `None` if it makes no sense, or leaves a gap.
type Reader = fn(&mut Recording, &str) -> Option<()>;

pub fn parse(bytes: &[u8]) -> Result<Salvage, Unreadable> {
    let text = String::from_utf8_lossy(bytes);
    // A power cut can leave zeros where the last lines should be.
    let text = text.trim_end_matches('\0');
    if NAME.starts_with(text) {
        return Ok(Salvage::default());
    }
    let mut lines = text.lines();
    let apply: Reader = match lines.next().and_then(|line| line.strip_prefix(NAME)?.parse::<u32>().ok()) {
        Some(1) => version_1,
        Some(2 | 3) => version_2,
        Some(4..) => return Err(Unreadable::Newer),
        _ => return Err(Unreadable::Foreign),
    };
    let mut records = lines
        .map(|found| found.split_once(' ').map(|(_, record)| record).filter(|record| line(record).trim_end() == found))
        .peekable();
    let mut game =
        records.peek().and_then(|record| from_str::<StartJson>((*record)?.strip_prefix("start ")?).ok()?.read());
    if let Some(game) = &mut game {
        records.next();
        while records.next_if(|record| record.and_then(|record| apply(game, record)).is_some()).is_some() {}
    }
    Ok(Salvage { game, has_more: records.any(|record| record.is_some()) })
}

fn version_1(game: &mut Recording, record: &str) -> Option<()> {
    match record.split_once(' ')? {
        ("moves", moves) => play(game, moves)?,
        ("tick", tick_ms) => game.preferences.tick_ms = tick(tick_ms)?,
        _ => return None,
    }
    Some(())
}

fn version_2(game: &mut Recording, record: &str) -> Option<()> {
    match record.split_once(' ')? {
        ("moves", moves) => play(game, moves)?,
        ("preferences", json) => game.preferences = from_str::<PreferencesJson>(json).ok()?.read()?,
        ("keep", entries) => *game = game.first_entries(entries.parse().ok()?),
        ("edit", edit) => {
            let (number, json) = edit.split_once(' ')?;
            let position = from_str::<PositionJson>(json).ok()?.read()?;
            if already_applied(game, number)? == 0 {
                game.takes_edit(&position).then(|| game.edit(position))?;
            }
        }
        _ => return None,
    }
    Some(())
}

fn play(game: &mut Recording, moves: &str) -> Option<()> {
    let [first, player, tick_ms, letters] = moves.splitn(5, ' ').collect::<Vec<_>>()[..] else { return None };
    let (player, tick_ms) = (Player::from_name(player)?, tick(tick_ms)?);
    let ways = Direction::from_letters(letters)?.into_iter().skip(already_applied(game, first)?);
    ways.for_each(|way| game.apply(Step { way, player, tick_ms }));
    Some(())
}

/// How many entries from number `first` on the game has already. `None` if that number leaves a gap.
fn already_applied(game: &Recording, first: &str) -> Option<usize> {
    (game.entries() + 1).checked_sub(first.parse().ok()?)
}

fn tick(text: &str) -> Option<u16> {
    text.parse().ok().filter(|tick| TICKS.contains(tick))
}
