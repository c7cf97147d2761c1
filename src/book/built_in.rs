//! The built-in books, and where a player's copies of them are kept.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use jiff::ZonedDateTime;
use jiff::civil::Date;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{files, levels};
use crate::game::Named;
use crate::recording::Book;
use crate::store::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    Puzzles,
    Journey,
    Daily,
}

/// The games folder if the settings name one, and else the platform's, so that progress is the same from anywhere.
pub fn folder(games: &Path) -> PathBuf {
    let data = etcetera::choose_base_strategy().ok().filter(|_| games.as_os_str().is_empty());
    data.map_or_else(|| games.into(), |platform| platform.data_dir().join("sheetsnake"))
}

/// 20270115 for 15 January 2027.
fn seed_of(day: Date) -> u64 {
    day.year().unsigned_abs() as u64 * 10_000 + day.month() as u64 * 100 + day.day() as u64
}

fn today() -> Date {
    ZonedDateTime::now().date()
}

impl BuiltIn {
    pub fn find(name: &Path) -> Option<Self> {
        Self::from_name(name.to_str()?)
    }

    /// With nothing played. `seed` is for the daily, and is today's if there is none. That one takes a moment to make.
    pub fn book(self, seed: Option<u64>) -> Book {
        match self {
            Self::Puzzles => levels::puzzles(),
            Self::Journey => levels::journey(),
            Self::Daily => levels::daily(seed.unwrap_or_else(|| seed_of(today()))),
        }
    }

    pub fn path(self, folder: &Path, seed: Option<u64>) -> PathBuf {
        let day = (self == Self::Daily).then(|| format!("-{}", seed.unwrap_or_else(|| seed_of(today()))));
        folder.join(format!("{self}{}.{}", day.unwrap_or_default(), names::EXTENSION))
    }

    /// The book with its progress, without making a daily: that one is `None` until it has a file.
    pub fn peek(self, folder: &Path) -> Option<Book> {
        files::peek(&self.path(folder, None), (self != Self::Daily).then(|| self.book(None)))
    }
}

/// How many days in a row all of the daily was won, up to `today`, or to the day before while that is still to win.
pub(super) fn streak(folder: &Path, today: Option<Date>) -> usize {
    let is_won = |day: &Date| {
        files::peek(&BuiltIn::Daily.path(folder, Some(seed_of(*day))), None)
            .is_some_and(|book| book.next_level().is_none())
    };
    let today = today.unwrap_or_else(self::today);
    let earlier = std::iter::successors(today.yesterday().ok(), |day| day.yesterday().ok());
    usize::from(is_won(&today)) + earlier.take_while(is_won).count()
}
