//! Reads a transcript of any version. No move is made until it is known to be kept, so going back costs nothing.

use serde_json::from_str;

use super::json::{BaselineJson, PositionJson, StartJson};
use super::{NAME, VERSION, line};
use crate::game::{Direction, Named};
use crate::recording::{MAX_FRAMES, Player, Preferences, Recording, Step, TICKS};

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Salvage {
    /// The game in the good part.
    pub game: Option<Recording>,
    /// The most entries that the game ever took back from.
    pub went_back_from: usize,
    /// Whether there are sound lines beyond the good part. A mere tear leaves none.
    pub has_more: bool,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Newer,
    Foreign,
}

enum Pending<'a> {
    Move(Step),
    Edit(&'a str),
}

struct Reader<'a> {
    version: u32,
    /// With no move made yet.
    game: Recording,
    entries: Vec<Pending<'a>>,
    went_back_from: usize,
}

pub fn parse(bytes: &[u8]) -> Result<Salvage, Unreadable> {
    let text = String::from_utf8_lossy(bytes);
    // A power cut can leave zeros where the last lines should be.
    let text = text.trim_end_matches('\0');
    if NAME.starts_with(text) {
        return Ok(Salvage::default());
    }
    let mut lines = text.lines();
    let version = match lines.next().and_then(|line| line.strip_prefix(NAME)?.parse::<u32>().ok()) {
        Some(version @ 1..=VERSION) => version,
        Some(1..) => return Err(Unreadable::Newer),
        _ => return Err(Unreadable::Foreign),
    };
    let mut records = lines
        .map(|found| found.split_once(' ').map(|(_, record)| record).filter(|record| line(record).trim_end() == found))
        .peekable();
    let start =
        records.peek().and_then(|record| from_str::<StartJson>((*record)?.strip_prefix("start ")?).ok()?.read());
    let salvage = start.map_or_else(Salvage::default, |game| {
        let mut reader = Reader { version, game, entries: Vec::new(), went_back_from: 0 };
        records.next();
        while records.next_if(|record| record.and_then(|record| reader.take(record)).is_some()).is_some() {}
        reader.finish()
    });
    Ok(Salvage { has_more: salvage.has_more || records.any(|record| record.is_some()), ..salvage })
}

impl<'a> Reader<'a> {
    /// `None` if the record makes no sense, or leaves a gap.
    fn take(&mut self, record: &'a str) -> Option<()> {
        let (kind, rest) = record.split_once(' ')?;
        match (kind, self.version) {
            ("moves", _) => {
                let [first, player, tick_ms, letters] = rest.splitn(5, ' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let (player, tick_ms) = (Player::from_name(player)?, tick(tick_ms)?);
                let ways = Direction::from_letters(letters)?.into_iter().skip(self.already_has(first)?);
                // There is room for every frame, and for a crash after each.
                let ways = ways.take((2 * MAX_FRAMES).saturating_sub(self.entries.len()));
                self.entries.extend(ways.map(|way| Pending::Move(Step { way, player, tick_ms })));
            }
            ("tick", 1) => self.game.preferences.tick_ms = tick(rest)?,
            ("preferences", 2..) => self.game.preferences = from_str::<Preferences>(rest).ok()?.checked()?,
            ("keep", 2..) => {
                let kept = rest.parse().ok()?;
                self.went_back_from = self.went_back_from.max(self.entries.len());
                self.entries.truncate(kept);
            }
            ("edit", 2..) => {
                let (number, json) = rest.split_once(' ')?;
                self.entries.extend((self.already_has(number)? == 0).then_some(Pending::Edit(json)));
            }
            ("seen", 3..) => self.game.baselines.extend([from_str::<BaselineJson>(rest).ok()?.read()?]),
            _ => return None,
        }
        Some(())
    }

    /// How many entries from number `first` on there are already. `None` if that number leaves a gap.
    fn already_has(&self, first: &str) -> Option<usize> {
        (self.entries.len() + 1).checked_sub(first.parse().ok()?)
    }

    /// Plays the game, as far as it can be played.
    fn finish(self) -> Salvage {
        let Self { mut game, entries, went_back_from, .. } = self;
        let edit = |json| from_str::<PositionJson>(json).ok()?.read();
        let played = entries.into_iter().try_for_each(|entry| match entry {
            Pending::Move(step) => (!game.is_over()).then(|| game.apply(step)),
            Pending::Edit(json) => edit(json).filter(|made| game.takes_edit(made)).map(|made| game.edit(made)),
        });
        Salvage { game: Some(game), went_back_from, has_more: played.is_none() }
    }
}

fn tick(text: &str) -> Option<u16> {
    text.parse().ok().filter(|tick| TICKS.contains(tick))
}
