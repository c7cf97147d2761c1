//! A cell's value, read as generously as is safe.

use std::borrow::Cow;
use std::fmt;

use super::layout::{NO, TILE_CODES, WALL_SIGN, YES};
use crate::game::{Direction, Named, Tile};

/// Messages quote at most this many characters of a cell.
const QUOTED: usize = 40;
/// No more bytes of a cell are kept. The longest `Trail` has fewer.
const MAX_TEXT: usize = 10_000;
/// A longer text is no label, number or choice, so it is not worth tidying.
const MAX_WORDS: usize = 256;

/// Where the snake starts, in other games' levels.
pub const HEAD_SIGN: char = '@';
/// What people type for an empty cell, where a blank would not show.
pub const EMPTY_SIGNS: [char; 4] = ['.', '·', '-', '_'];

/// Whether a character stands for a wall or the head. Walls may be box lines or blocks, but for the light shade, which
/// is as often a floor.
pub fn is_sign(c: char) -> bool {
    c == HEAD_SIGN || WALL_SIGN.contains(c) || ('─'..='■').contains(&c) && c != '░'
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Number(f64),
    Text(Cow<'static, str>),
    /// Text that had to be tidied: as it is read, and as it was typed.
    Tidied(Box<[String; 2]>),
    Bool(bool),
    /// A formula that was saved without its result.
    Uncalculated,
}

impl Value {
    pub fn word(word: &'static str) -> Self {
        Self::Text(word.into())
    }

    pub fn named(choice: impl Named) -> Self {
        Self::word(choice.name())
    }

    pub fn switch(on: bool) -> Self {
        Self::word(if on { YES } else { NO })
    }

    /// Text from a file, less what a person cannot see: padding, invisible marks and full-width forms.
    pub fn typed(text: &str) -> Self {
        let plain = |c: char| match c {
            '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
            _ => Some(c),
        };
        if text.len() > MAX_WORDS {
            let end = (0..=MAX_TEXT.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            return Self::Text(text[..end].to_owned().into());
        }
        let typed = text.trim();
        let text: Cow<str> = if typed.is_ascii() { typed.into() } else { typed.chars().filter_map(plain).collect() };
        match text.trim().trim_start_matches('\'') {
            "" => Self::Empty,
            text if text == typed => Self::Text(text.to_owned().into()),
            text => Self::Tidied([text.into(), typed.into()].into()),
        }
    }

    /// What a cell shows, for a name: nothing is tidied but the padding.
    pub fn as_typed(&self) -> Option<String> {
        match self {
            Self::Empty => None,
            Self::Tidied(texts) => Some(texts[1].clone()),
            other => Some(other.text().map_or_else(|| other.to_string(), str::to_owned)),
        }
    }

    /// How many cells it counts as against a limit: more than one if it is a long text.
    pub fn weight(&self) -> usize {
        Self::weight_of(self.text().unwrap_or_default())
    }

    pub fn weight_of(text: &str) -> usize {
        1 + text.len() / 64
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::Empty
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Tidied(texts) => Some(&texts[0]),
            _ => None,
        }
    }

    /// A number, or text that spells one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self {
            return Some(*number);
        }
        let text = self.text().filter(|text| text.len() <= MAX_WORDS)?;
        ungrouped(text).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// What `1.000` or `1,000` means to those who use the point and the comma the other way round.
    pub fn other_reading(&self) -> Option<f64> {
        let (before, after) = self.text().filter(|text| text.len() <= "100.000".len())?.split_once([',', '.'])?;
        let thousands: u32 =
            format!("{before}{after}").parse().ok().filter(|&number| after.len() == 3 && number >= 1000)?;
        Some(f64::from(thousands) / if self.text()?.contains(',') { 1000.0 } else { 1.0 })
    }

    /// A whole number that fits `T`. Text is read exactly, however long.
    pub fn whole<T: TryFrom<u64>>(&self) -> Option<T> {
        let exact =
            self.text().filter(|text| text.len() <= MAX_WORDS).and_then(|text| ungrouped(text).parse::<u64>().ok());
        let rounded =
            || self.number().filter(|n| n.fract() == 0.0 && (0.0..u64::MAX as f64).contains(n)).map(|n| n as u64);
        T::try_from(exact.or_else(rounded)?).ok()
    }

    pub fn choice<T: Named>(&self) -> Option<T> {
        T::from_name(self.text()?)
    }

    pub fn yes_or_no(&self) -> Option<bool> {
        match (self, self.whole::<u8>()) {
            (Self::Bool(yes), _) => Some(*yes),
            (_, Some(number @ (0 | 1))) => Some(number == 1),
            _ => match self.text()?.to_ascii_lowercase().as_str() {
                YES | "y" | "true" | "on" => Some(true),
                NO | "n" | "false" | "off" => Some(false),
                _ => None,
            },
        }
    }

    /// A lone `U`, `D`, `L` or `R`.
    pub fn letter(&self) -> Option<Direction> {
        Direction::from_letter(self.character()?)
    }

    pub fn is_head(&self) -> bool {
        self.character() == Some(HEAD_SIGN)
    }

    fn character(&self) -> Option<char> {
        self.text()?.parse().ok()
    }

    /// What this value means on a board.
    pub fn tile(&self) -> Option<Tile> {
        match self.whole::<u8>().or_else(|| Self::Number(self.other_reading()?).whole()) {
            Some(0) => Some(Tile::Empty),
            Some(number) => TILE_CODES.iter().find(|&&(_, code)| code == number).map(|&(tile, _)| tile),
            None if self.is_empty() || self.character().is_some_and(|c| EMPTY_SIGNS.contains(&c)) => Some(Tile::Empty),
            None if self.is_head() => Some(Tile::Snake),
            None if self.character().is_some_and(is_sign) => Some(Tile::Wall),
            None => self.letter().map(|_| Tile::Snake),
        }
    }

    /// Whether this value from a file says the same as `written`, which came from the rules.
    pub fn agrees_with(&self, written: &Self) -> bool {
        match written {
            // The finest number written is a time in whole milliseconds.
            Self::Number(wanted) => self.number().is_some_and(|found| (found - wanted).abs() < 0.0005),
            Self::Text(wanted) => self.text().is_some_and(|found| found.trim().eq_ignore_ascii_case(wanted)),
            _ => self == written,
        }
    }
}

/// Takes the separators out of `1,234`, `1 234` and `1.234.567`. A single point is always a decimal point.
fn ungrouped(text: &str) -> Cow<'_, str> {
    let grouped_by = |mark: char| {
        let groups: Vec<&str> = text.split(mark).collect();
        let digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
        let threes = groups[1..].iter().all(|group| group.len() == 3) && (1..=3).contains(&groups[0].len());
        digits && threes && !text.starts_with('0') && groups.len() > if mark == '.' { 2 } else { 1 }
    };
    let mark = text.chars().find(|c| matches!(c, ',' | '.' | ' ' | '\'' | '\u{A0}' | '\u{202F}'));
    mark.filter(|&mark| grouped_by(mark)).map_or(text.into(), |mark| text.replace(mark, "").into())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("nothing"),
            Self::Number(number) if number.abs() < 1e20 => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Text(text) if text.chars().count() > QUOTED => write!(f, "\"{text:.QUOTED$}...\""),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Tidied(texts) => Self::Text(texts[0].clone().into()).fmt(f),
            Self::Bool(yes) => f.write_str(if *yes { "TRUE" } else { "FALSE" }),
            Self::Uncalculated => f.write_str("a formula with no saved result (recalculate and save again)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_is_read_however_it_was_typed() {
        for typed in ["1", " 1 ", "\u{A0}1", "１", "1.0", "1,0", "1.000", "1,000", "'1", "\u{200B}1", "01"] {
            assert_eq!(Value::typed(typed).tile(), Some(Tile::Snake), "{typed:?}");
        }
        for typed in ["4", "1.5", "-1", "x", "11", "NaN", "RR", "0,001", "1,001"] {
            assert_eq!(Value::typed(typed).tile(), None, "{typed:?}");
        }
    }

    #[test]
    fn long_and_grouped_numbers_are_read_exactly() {
        assert_eq!(Value::typed("18446744073709551615").whole(), Some(u64::MAX));
        assert_eq!(Value::typed("18446744073709551616").whole::<u64>(), None);
        for typed in ["123,456,789", "123.456.789", "123 456 789", "123\u{202F}456\u{202F}789", "1.23456789E+08"] {
            assert_eq!(Value::typed(typed).whole(), Some(123_456_789_u64), "{typed}");
        }
    }
}
