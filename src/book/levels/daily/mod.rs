//! Three puzzles from a seed. A board is sketched at random, then varied to make it harder.
//!
//! A day's boards must be the same in every release, or players lose the stars that they won on them. So nothing here,
//! or in the rating, may change what a seed gives.

mod sketch;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::rating::{Rating, rate};
use crate::recording::{Book, BookLevel, Preferences, TURN_BY_TURN, Theme};
use sketch::{Dice, Recipe, Sketch};

// These bound the work of making a puzzle: so many fresh starts, each of so many drafts, each searched so far.
const MOST_STARTS: usize = 10;
const DRAFTS: usize = 140;
const MOST_POSITIONS: usize = 1_500;

/// The first drafts of a start are new boards. The rest vary the hardest so far.
const NEW_DRAFTS: usize = 40;

struct Grade {
    /// The first word of the title.
    hour: &'static str,
    recipe: Recipe,
    bits: RangeInclusive<u32>,
    /// The fewest moves that the body must cost.
    detour: u32,
    /// The title of the level of `puzzles` that stands in if no sketch will do.
    spare: &'static str,
}

const GRADES: [Grade; 3] = [
    Grade {
        hour: "Morning",
        recipe: Recipe { sizes: &[(7, 5), (7, 6), (8, 5)], length: 6, foods: 4 },
        bits: 4..=8,
        detour: 0,
        spare: "Over the Edge",
    },
    Grade {
        hour: "Noon",
        recipe: Recipe { sizes: &[(7, 7), (8, 6), (9, 6)], length: 10, foods: 5 },
        bits: 10..=14,
        detour: 2,
        spare: "Level Crossing",
    },
    Grade {
        hour: "Midnight",
        recipe: Recipe { sizes: &[(9, 6), (9, 7), (8, 7)], length: 16, foods: 6 },
        bits: 16..=40,
        detour: 4,
        spare: "Heartstrings",
    },
];

/// Three puzzles, easy to hard, each with a par that cannot be beaten. A day's seed is its date, as in 20270115.
pub fn daily(seed: u64) -> Book {
    let mut dice = Dice::new(seed);
    let levels = GRADES.iter().map(|grade| grade.puzzle(&mut dice, MOST_STARTS)).collect();
    Book::new(title(seed), levels)
}

fn title(seed: u64) -> String {
    let year = i16::try_from(seed / 10_000).ok().filter(|&year| year >= 1_000);
    let date = year.and_then(|year| Date::new(year, (seed / 100 % 100) as i8, (seed % 100) as i8).ok());
    date.map_or_else(|| format!("Daily {seed}"), |date| format!("Daily {date}"))
}

impl Grade {
    fn admits(&self, rating: Rating) -> bool {
        self.bits.contains(&rating.bits()) && rating.detour >= self.detour
    }

    fn puzzle(&self, dice: &mut Dice, most_starts: usize) -> BookLevel {
        let found = (0..most_starts).filter_map(|_| self.hardest(dice)).find(|&(_, rating)| self.admits(rating));
        let Some((sketch, rating)) = found else { return self.spare() };
        let preferences = Preferences {
            tick_ms: TURN_BY_TURN,
            theme: Theme::Garden,
            title: format!("{} {}", self.hour, sketch.likeness),
            par: Some(rating.par),
            ..Preferences::default()
        };
        BookLevel::new(sketch.setup.build().expect("it was built to be rated"), preferences)
    }

    fn spare(&self) -> BookLevel {
        let spare = super::puzzles().levels.into_iter().find(|level| level.game.preferences.title == self.spare);
        let mut spare = spare.expect("a test finds each spare");
        spare.game.preferences.chapter.clear();
        spare
    }

    /// The hardest draft that is not too hard. One with enough of a detour beats any without.
    fn hardest(&self, dice: &mut Dice) -> Option<(Sketch<'_>, Rating)> {
        let ease = |rating: &Rating| (rating.detour < self.detour, rating.chance);
        let mut hardest: Option<(Sketch, Rating)> = None;
        for draft in 0..DRAFTS {
            let sketch = match &hardest {
                Some((sketch, _)) if draft >= NEW_DRAFTS => sketch.varied(dice),
                _ => Sketch::new(&self.recipe, dice),
            };
            if let Some(sketch) = sketch
                && let Some(rating) = sketch.setup.build().ok().and_then(|start| rate(&start, MOST_POSITIONS))
                && rating.bits() <= *self.bits.end()
                && hardest.as_ref().is_none_or(|(_, best)| ease(&rating) <= ease(best))
            {
                hardest = Some((sketch, rating));
            }
        }
        hardest
    }
}
