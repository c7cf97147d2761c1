//! Text that is cut or wrapped to its room. It is made printable here, since much of it comes from files.

use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::term::pen::{Pen, Tone};
use crate::words::printable;

pub type Lines = Vec<Line<'static>>;

/// A word that is longer than a line, as a path may be, runs on into the next.
pub fn wrapped(text: &str, style: Style, width: u16) -> Lines {
    let mut rows: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let mut row = String::new();
        for word in printable(paragraph).split_inclusive(' ') {
            for (at, character) in word.char_indices() {
                let next = if at == 0 { word } else { &word[at..at + character.len_utf8()] };
                if character != ' ' && !row.is_empty() && row.width() + next.trim_end().width() > width.into() {
                    rows.push(std::mem::take(&mut row));
                }
                row.push(character);
            }
        }
        rows.push(row);
    }
    rows.iter().map(|row| Line::styled(row.trim_end().to_owned(), style)).collect()
}

/// Exactly so many columns: cut short, or filled up with spaces.
pub fn column(text: &str, width: usize) -> String {
    let text = fitting(printable(text).chars().map(String::from), "", width);
    format!("{text}{}", " ".repeat(width - text.width()))
}

/// The first few of `parts`, joined. One that was cut short could show a wrong number.
pub fn fitting(parts: impl IntoIterator<Item = String>, between: &str, width: usize) -> String {
    let parts: Vec<String> = parts.into_iter().collect();
    let mut texts = (1..=parts.len()).map(|count| parts[..count].join(between));
    texts.rfind(|text| text.width() <= width).unwrap_or_default()
}

/// A name, and as many of the facts as fit whole.
pub fn described(name: &str, facts: impl IntoIterator<Item = String>, pen: Pen, width: u16) -> Line<'static> {
    let name = printable(name);
    let about = printable(&fitting(facts, ", ", usize::from(width).saturating_sub(name.width() + 2)));
    Span::styled(name, pen.tone(Tone::Strong)) + Span::styled(format!("  {about}"), pen.tone(Tone::Quiet))
}

/// So many of three stars, with the places of those that were missed.
pub fn stars(count: u8, tone: Tone, pen: Pen) -> Line<'static> {
    let [won, missed] = pen.stars();
    Span::styled(won.repeat(count.into()), pen.tone(tone))
        + Span::styled(missed.repeat(3 - usize::from(count)), pen.tone(Tone::Quiet))
}

pub fn border<'a>(corner: &'a str, across: &'a str, down: &'a str) -> border::Set<'a> {
    border::Set {
        top_left: corner,
        top_right: corner,
        bottom_left: corner,
        bottom_right: corner,
        vertical_left: down,
        vertical_right: down,
        horizontal_top: across,
        horizontal_bottom: across,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words_and_inside_one_that_is_too_long() {
        let lines = wrapped("to a/long/path.xlsx or\n蛇蛇蛇蛇蛇 \x1b", Style::new(), 8);
        let expected = ["to", "a/long/p", "ath.xlsx", "or", "蛇蛇蛇蛇", "蛇", "\\u{1b}"];
        assert_eq!(Vec::from_iter(lines.iter().map(Line::to_string)), expected);
        assert_eq!([column("蛇蛇", 3), column("a", 3)], ["蛇 ", "a  "]);
    }
}
