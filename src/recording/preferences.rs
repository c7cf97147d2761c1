//! Settings that can change without changing what happens in a game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::game::merged;

/// The tick of levels 1 to 4, in milliseconds.
pub const LEVELS: [u16; 4] = [500, 250, 125, 50];
/// The longest name of a player, a template or a level, in characters.
pub const MAX_NAME: usize = 64;
/// The longest note, in characters.
pub const MAX_NOTE: usize = 600;
/// The ticks that may be asked for, in milliseconds.
pub const TICKS: RangeInclusive<u16> = TURN_BY_TURN..=60_000;

/// The tick of a game in which each key makes one move.
pub const TURN_BY_TURN: u16 = 0;

/// The pars that a level may have, in moves.
pub const PARS: RangeInclusive<u32> = 1..=1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Garden,
    Ink,
    Orchard,
    Mint,
    Console,
    Arcade,
    Maze,
}

/// How many frames the film strip holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Film {
    Auto,
    All,
    None,
}

/// The names of the fields are keys in a transcript.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    pub tick_ms: u16,
    pub speed_up: bool,
    pub theme: Theme,
    pub film: Film,
    /// The name of the board that the game came from. It is only a label.
    pub template: String,
    /// Who is playing. It may be empty, and a transcript of version 1 has none.
    #[serde(default)]
    pub name: String,
    /// The name of the level. It may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The part of a book that the level is in. Neighbours with the same one belong together. It may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub chapter: String,
    /// What the level says to its player. It may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The most moves in which a win earns three stars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u32>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            tick_ms: 100,
            speed_up: false,
            theme: Theme::Garden,
            film: Film::Auto,
            template: "custom".into(),
            name: String::new(),
            title: String::new(),
            chapter: String::new(),
            note: String::new(),
            par: None,
        }
    }
}

impl Preferences {
    /// `None` if the tick is out of its range. A par that is, is dropped.
    pub(super) fn checked(self) -> Option<Self> {
        TICKS.contains(&self.tick_ms).then_some(Self { par: self.par.filter(|par| PARS.contains(par)), ..self })
    }

    /// Gives a player's name to a game that has none.
    pub fn fill_name(&mut self, name: &str) {
        if self.name.is_empty() {
            self.name = name.into();
        }
    }

    /// Takes each preference that differs between `old` and `new`, and no other. Names those that this changed.
    pub fn merge(&mut self, old: &Self, new: &Self) -> Vec<&'static str> {
        fn take<T: PartialEq + Clone>(ours: &mut T, old: &T, new: &T) -> bool {
            let value = merged(&*ours, old, new).clone();
            std::mem::replace(ours, value) != *ours
        }
        let tick = take(&mut self.tick_ms, &old.tick_ms, &new.tick_ms);
        let changes = [
            ("speed", tick | take(&mut self.speed_up, &old.speed_up, &new.speed_up)),
            ("theme", take(&mut self.theme, &old.theme, &new.theme)),
            ("film", take(&mut self.film, &old.film, &new.film)),
            ("template", take(&mut self.template, &old.template, &new.template)),
            ("name", take(&mut self.name, &old.name, &new.name)),
            ("title", take(&mut self.title, &old.title, &new.title)),
            ("chapter", take(&mut self.chapter, &old.chapter, &new.chapter)),
            ("note", take(&mut self.note, &old.note, &new.note)),
            ("par", take(&mut self.par, &old.par, &new.par)),
        ];
        changes.into_iter().filter(|(_, changed)| *changed).map(|(what, _)| what).collect()
    }

    /// With speed-up, the tick is halved at 40 points and stops at a third.
    pub fn tick_at(&self, score: u32) -> u16 {
        if !self.speed_up {
            return self.tick_ms;
        }
        let shortened = u64::from(self.tick_ms) * 40 / (40 + u64::from(score));
        (shortened as u16).max(self.tick_ms.div_ceil(3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_up_shortens_the_tick_down_to_a_floor() {
        let quickening = Preferences { speed_up: true, ..Preferences::default() };
        assert_eq!([0, 10, 40, 80, 5000].map(|score| quickening.tick_at(score)), [100, 80, 50, 34, 34]);
        assert_eq!(Preferences { tick_ms: 1, ..quickening }.tick_at(5000), 1);
        assert_eq!(Preferences::default().tick_at(40), 100);
    }
}
