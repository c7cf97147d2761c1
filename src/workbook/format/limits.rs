//! How large a file and its parts may be. A game of 1,000,000 frames stays inside every limit.
//! The zip reader holds a part to the size that it declares, so checking the declaration is enough.

use super::layout::Sheet;
use super::play::{LEVELS, ORIGIN_SHEET, SCORECARD};
use crate::diagnostic::{Error, Problem};
use crate::game::Named;
use crate::recording::MAX_LEVELS;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: u64,
    /// How a message says it.
    words: &'static str,
}

pub const FILE: Limit = Limit { most: 512 << 20, words: "512 MiB" };
pub const TEXT: Limit = Limit { most: 16 << 20, words: "16 MiB" };
/// All the sheets together: the one part that holds them in an .ods, or every part of a file that is verified.
pub const CONTENT: Limit = Limit { most: 3 << 30, words: "3 GiB" };
/// The worst game, with every edit and a line for every move, needs under 50 MiB.
pub const JOURNAL: Limit = Limit { most: 80 << 20, words: "80 MiB" };
/// `Log` or `Edits`, where it is a part of its own.
pub const LARGE_PART: Limit = Limit { most: 3 << 29, words: "1.5 GiB" };
/// Any other part that is read, and any one cell.
pub const PART: Limit = Limit { most: 32 << 20, words: "32 MiB" };
/// What calamine loads whole, which can be far more than the bytes that describe it.
pub const LOADED: Limit = Limit { most: 384 << 20, words: "384 MiB once loaded" };
/// The sheets of a workbook, or the parts of a zip.
pub const ITEMS: Limit = Limit { most: 65_535, words: "65,535 entries" };

impl Limit {
    #[inline]
    pub fn check(self, what: &str, amount: u64) -> Result<(), Error> {
        if amount > self.most { Err(self.passed_by(what)) } else { Ok(()) }
    }

    pub fn passed_by(self, what: &str) -> Error {
        Problem::TooLarge { what: what.into(), limit: self.words.into() }.into()
    }
}

/// Whether a sheet is a person's own, because sheetsnake writes none of that name in a game or a book.
pub fn is_own_sheet(name: &str) -> bool {
    let name = name.trim();
    let is_level = name.parse().is_ok_and(|number| (1..=MAX_LEVELS).contains(&number));
    let is_of_book = is_level || [SCORECARD, LEVELS, ORIGIN_SHEET].iter().any(|it| it.eq_ignore_ascii_case(name));
    !is_of_book && Sheet::from_name(name).is_none()
}

/// The bytes of a person's own sheets that have been read. They share one limit, since there may be any number of them.
#[derive(Default)]
pub struct Unpacked(u64);

impl Unpacked {
    /// A sheet's size counts only when it is read, so `Frames` and `Helper` may be any size. `detour` is what it
    /// costs to get to the sheet, as if it were that many bytes longer.
    pub fn admit(&mut self, sheet: &str, bytes: u64, detour: u64) -> Result<(), Error> {
        let is_large = matches!(Sheet::from_name(sheet.trim()), Some(Sheet::Log | Sheet::Edits));
        let limit = if is_large { LARGE_PART } else { PART };
        limit.check(&format!("the sheet {sheet}, unpacked,"), bytes)?;
        if is_own_sheet(sheet) {
            PART.check(&format!("the sheet {sheet}, unpacked with those before it,"), self.0 + bytes + detour)?;
            self.0 += bytes + detour;
        }
        Ok(())
    }
}
