//! Formula pieces for text. None depends on the spreadsheet's language, and none takes a character for a wildcard.

use std::fmt::Display;

use crate::game::Direction;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, quoted};

/// `UDLR`, as a formula spells it.
pub fn letters() -> String {
    quoted(Direction::ALL.map(Direction::letter).concat())
}

pub fn contains(text: impl Display, part: impl Display) -> String {
    format!("ISNUMBER(FIND({part},{text}))")
}

/// `text` with each of `parts` taken out.
pub fn without(text: impl Display, parts: impl IntoIterator<Item = impl Display>) -> String {
    substituted(text, parts.into_iter().map(|part| (part, NOTHING)))
}

pub fn substituted(text: impl Display, pairs: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    pairs.into_iter().fold(text.to_string(), |text, (old, new)| format!("SUBSTITUTE({text},{old},{new})"))
}

/// What a cell holds, as a text with no spaces round it.
pub fn trimmed(cell: impl Display) -> String {
    format!("TRIM({})", substituted(format!("{cell}&{NOTHING}"), [(quoted('\u{A0}'), quoted(' '))]))
}

/// `text` with another character in one place.
pub fn with(text: impl Display, place: impl Display, character: impl Display) -> String {
    format!("REPLACE({text},{place},1,{character})")
}

/// How many times a character is in a text.
pub fn count_of(character: &str, text: &Computed<String>) -> Computed<u32> {
    let formula = format!("(LEN({text})-LEN({}))", without(text, [quoted(character)]));
    Computed::new(formula, text.result.matches(character).count() as u32)
}

/// Whether `digits` is a whole number in this range, or an error if it is no number.
///
/// What `VALUE` accepts differs from one language to the next, so the number must give back the same text.
pub fn is_whole_number(digits: impl Display, least: usize, most: usize) -> String {
    format!("EXACT(MEDIAN({least},{most},INT(VALUE({digits}))),{digits})")
}
