//! The built-in books, and where a player's copies of them are kept.

use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use jiff::civil::Date;
use strum::{Display, IntoStaticStr, VariantArray};

use super::copies::Copies;
use super::levels;
use crate::game::Named;
use crate::recording::Book;
use crate::settings::Settings;
use crate::store::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    Puzzles,
    Journey,
    Daily,
    Lessons,
}

/// The folders that built-in books are read from. They are saved in the first.
pub(super) fn folders(settings: &Settings) -> Vec<PathBuf> {
    let is_named = !settings.folder.as_os_str().is_empty() || settings.data_folder.is_none();
    is_named.then(|| settings.folder.clone()).into_iter().chain(settings.data_folder.clone()).collect()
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

    /// For the daily alone: the seed that was asked for, or else today's.
    pub(super) fn seed(self, asked: Option<u64>) -> Option<u64> {
        (self == Self::Daily).then(|| asked.unwrap_or_else(|| seed_of(today())))
    }

    /// With nothing played. The daily takes a moment to make.
    pub fn book(self, seed: Option<u64>) -> Book {
        match self {
            Self::Puzzles => levels::puzzles(),
            Self::Journey => levels::journey(),
            Self::Lessons => levels::lessons(),
            Self::Daily => levels::daily(self.seed(seed).unwrap_or_default()),
        }
    }

    /// The name of its first file.
    pub(super) fn file_name(self, seed: Option<u64>) -> PathBuf {
        let day = self.seed(seed).map(|seed| format!("-{seed}")).unwrap_or_default();
        format!("{self}{day}.{}", names::EXTENSION).into()
    }

    /// The book with the player's progress. The daily is not made for this, and so is `None` until it has a file.
    pub fn peek(self, settings: &Settings) -> Option<Book> {
        self.peek_on(None, settings)
    }

    fn peek_on(self, seed: Option<u64>, settings: &Settings) -> Option<Book> {
        let (copies, _) = Copies::of_built_in(&self.file_name(seed), settings);
        let blank = if self == Self::Daily { copies.own().last()?.book.blank() } else { self.book(None) };
        Some(copies.best_of(blank))
    }

    /// Each built-in book that has some of the levels of `book`, with its seed. A daily is known by its title.
    pub(super) fn sharing(book: &Book) -> Vec<(Self, Option<u64>, Book)> {
        let day = book.title.strip_prefix("Daily ").and_then(|day| day.replace('-', "").parse().ok());
        let possible = Self::ALL.iter().filter(|&&which| !book.has_formulas && (which != Self::Daily || day.is_some()));
        let made = possible.map(|&which| (which, day, which.book(day)));
        made.filter(|(_, _, other)| other.shares_levels_with(book)).collect()
    }
}

/// How many days in a row all of the daily was won, up to `today`, or to the day before while that is still to win.
pub(super) fn streak(settings: &Settings, today: Option<Date>) -> usize {
    let daily = |day: &Date| BuiltIn::Daily.peek_on(Some(seed_of(*day)), settings);
    let is_won = |day: &Date| daily(day).is_some_and(|book| book.next_level().is_none());
    let today = today.unwrap_or_else(self::today);
    let earlier = std::iter::successors(today.yesterday().ok(), |day| day.yesterday().ok());
    usize::from(is_won(&today)) + earlier.take_while(is_won).count()
}
