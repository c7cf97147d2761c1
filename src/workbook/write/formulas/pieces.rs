//! The small pieces that formulas are built from. All are in Excel 2010, and none is volatile or takes an array.

use std::fmt::{self, Display};
use std::ops::Add;

use rust_xlsxwriter::{Format, Formula, Worksheet};

use crate::game::Direction;
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::{Address, Area};

/// The empty text, which a cell shows as nothing.
pub const NOTHING: &str = "\"\"";

/// A formula with what it gives in the workbook as written. Previews and Protected View show that and calculate
/// nothing, so it must be true. It displays as the formula, to be built into a larger one.
#[derive(Clone)]
pub struct Computed<T> {
    pub formula: String,
    pub result: T,
}

impl<T: Display> Computed<T> {
    pub fn new(formula: impl Display, result: T) -> Self {
        Self { formula: formula.to_string(), result }
    }

    /// A number that never changes.
    pub fn fixed(number: T) -> Self {
        Self::new(number.to_string(), number)
    }

    /// Whether it gives this number.
    pub fn equals(&self, number: T) -> Computed<bool>
    where
        T: PartialEq,
    {
        Computed::new(format!("{self}={number}"), self.result == number)
    }

    /// Whether it gives this word.
    pub fn says(&self, word: T) -> Computed<bool>
    where
        T: PartialEq,
    {
        Computed::new(format!("{self}={}", quoted(&word)), self.result == word)
    }

    /// The same formula, as one of several that may give a number or a word.
    pub fn shown(&self) -> Computed<String> {
        Computed::new(self, self.result.to_string())
    }

    pub fn write(&self, sheet: &mut Worksheet, at: Address, format: &Format) -> Result {
        let formula = Formula::new(&self.formula).set_result(self.result.to_string());
        sheet.write_formula_with_format(at.row, at.column, formula, format)?;
        Ok(())
    }

    /// The same, over an area of one cell or more.
    pub fn write_over(&self, sheet: &mut Worksheet, area: Area, format: &Format) -> Result {
        merge(sheet, area, "", format)?;
        self.write(sheet, area.first, format)
    }
}

impl Computed<bool> {
    pub fn picks<T: Display>(&self, then: Computed<T>, otherwise: Computed<T>) -> Computed<T> {
        Computed::new(when(self, &then, &otherwise), if self.result { then.result } else { otherwise.result })
    }
}

/// One of several words that a formula may give, such as a status.
pub fn word<T: Display>(word: T) -> Computed<T> {
    Computed::new(quoted(&word), word)
}

/// Words that never change. Add to them for a sentence.
pub fn phrase(words: impl Display) -> Computed<String> {
    word(words.to_string())
}

impl<T: Display> Add<&Computed<T>> for Computed<String> {
    type Output = Self;

    fn add(self, more: &Computed<T>) -> Self {
        Self::new(joined([&self.formula, &more.formula]), format!("{}{}", self.result, more.result))
    }
}

impl Add<&str> for Computed<String> {
    type Output = Self;

    fn add(self, words: &str) -> Self {
        self + &phrase(words)
    }
}

/// The value whose condition is the first to hold.
pub fn first_of<T: Display>(
    cases: impl IntoIterator<Item = (Computed<bool>, Computed<T>), IntoIter: DoubleEndedIterator>,
    otherwise: Computed<T>,
) -> Computed<T> {
    cases.into_iter().rfold(otherwise, |later, (condition, value)| condition.picks(value, later))
}

impl<T> Display for Computed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.formula)
    }
}

/// Text as a formula spells it. Excel allows 255 characters.
pub fn quoted(text: impl Display) -> String {
    format!("\"{}\"", text.to_string().replace('"', "\"\""))
}

pub fn when(condition: impl Display, then: impl Display, otherwise: impl Display) -> String {
    format!("IF({condition},{then},{otherwise})")
}

/// `value`, or `fallback` if that is an error.
pub fn or_else(value: impl Display, fallback: impl Display) -> String {
    format!("IFERROR({value},{fallback})")
}

pub fn all(conditions: impl IntoIterator<Item = impl Display>) -> String {
    format!("AND({})", separated(conditions, ","))
}

pub fn any(conditions: impl IntoIterator<Item = impl Display>) -> String {
    format!("OR({})", separated(conditions, ","))
}

/// The texts, end to end.
pub fn joined(texts: impl IntoIterator<Item = impl Display>) -> String {
    separated(texts, "&")
}

/// One of `choices`, counted from 1.
pub fn choose(place: impl Display, choices: impl IntoIterator<Item = impl Display>) -> String {
    format!("CHOOSE({place},{})", separated(choices, ","))
}

/// What `key` gives for the character at `place` in a text of ASCII. For one that is not in the key, the formula gives
/// an error, and the result is empty.
pub fn look_up(text: &Computed<String>, place: usize, key: &[(&str, Computed<String>)]) -> Computed<String> {
    let known = quoted(separated(key.iter().map(|(known, _)| known), ""));
    let formula = choose(find(character(text, place), known), key.iter().map(|(_, value)| value));
    let found = key.iter().find(|(known, _)| text.result.get(place - 1..place) == Some(known));
    Computed::new(formula, found.map(|(_, value)| value.result.clone()).unwrap_or_default())
}

pub fn separated(parts: impl IntoIterator<Item = impl Display>, by: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(by)
}

/// One value of a column, counted from 1.
pub fn item(list: impl Display, place: impl Display) -> String {
    format!("INDEX({list},{place})")
}

/// The place of the last number that is at most `number`, in a column that is in rising order.
pub fn last_up_to(number: impl Display, list: impl Display) -> String {
    format!("MATCH({number},{list},1)")
}

/// One character of a text, counted from 1.
pub fn character(text: impl Display, place: impl Display) -> String {
    format!("MID({text},{place},1)")
}

/// Where `part` first is in `text`, counted from 1, or an error. Case matters, and there are no wildcards.
pub fn find(part: impl Display, text: impl Display) -> String {
    format!("FIND({part},{text})")
}

/// Whatever was typed, as a whole number from 0 to `most`. What is no number counts as 0.
pub fn clamped(typed: impl Display, most: impl Display) -> String {
    or_else(format!("INT(MAX(0,MIN({most},{typed}+0)))"), 0)
}

// Formula pieces for text. None depends on the spreadsheet's language, and none takes a character for a wildcard.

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
