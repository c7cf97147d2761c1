//! What may be typed on `Play` and on a level of a book, and where. The formulas and the reader both follow this.

use std::ops::RangeInclusive;

use super::layout::{Label, Layout, ORIGIN};
use super::value::Value;
use super::{Address, Area};
use crate::game::{Direction, Named, Size};
use crate::recording::{Gauge, Recording};

/// The sheets of a book, besides `Helper` and those of its levels, which are named by their numbers.
pub const SCORECARD: &str = "Scorecard";
pub const LEVELS: &str = "Levels";
/// The hidden sheet on which a copy that sheetsnake made remembers the files that it came from.
pub const ORIGIN_SHEET: &str = "Origin";

/// The defined name of the block that moves are typed in.
pub const MOVES_NAME: &str = "Moves";
/// The cells of that block on `Play`. A level's may have fewer.
pub const ENTRIES: usize = BLOCK_ROWS as usize * BLOCK_COLUMNS as usize;
const BLOCK_ROWS: u32 = 20;
const BLOCK_COLUMNS: u16 = 10;
const FEWEST_COLUMNS: u16 = 5;
/// What a cell of the block holds until it is typed in. Excel's AutoComplete may stop reading a column at an empty
/// cell, and it has to reach the decoys below the block.
pub const UNTYPED: &str = " ";
/// The most moves that one sheet makes, and the largest count.
pub const MAX_MOVES: usize = 1_000;

/// The side lines below the gauges.
pub const STATUS_LINE: usize = Gauge::ALL.len();
pub const FROM_FRAME_LINE: usize = STATUS_LINE + 2;
pub const NAME_LINE: usize = FROM_FRAME_LINE + 1;

/// The side cells of `Game` that must stay as they were written for `Play` to follow an edit there.
pub const FIXED: [Label; 10] = [
    Label::SCORE,
    Label::HEAD_ROW,
    Label::HEAD_COLUMN,
    Label::TAIL_ROW,
    Label::TAIL_COLUMN,
    Label::Direction,
    Label::Wrap,
    Label::TailRule,
    Label::Seed,
    Label::Trail,
];

/// What an entry may hold that means nothing: spaces of every kind, invisible marks and apostrophes.
pub const IGNORED: [RangeInclusive<char>; 14] = [
    // LibreOffice shows formulas this in place of a tab, in a cell of several lines.
    '\u{1}'..='\u{1}',
    '\t'..='\r',
    ' '..=' ',
    '\''..='\'',
    '\u{85}'..='\u{85}',
    '\u{A0}'..='\u{A0}',
    '\u{1680}'..='\u{1680}',
    '\u{2000}'..='\u{200F}',
    '\u{2028}'..='\u{2029}',
    '\u{202F}'..='\u{202F}',
    '\u{205F}'..='\u{2060}',
    '\u{3000}'..='\u{3000}',
    '\u{FEFF}'..='\u{FEFF}',
    '\u{FF07}'..='\u{FF07}',
];

/// What an East Asian keyboard types for the letters and digits of an entry.
pub fn full_width_forms() -> impl Iterator<Item = (char, char)> {
    "ＵＤＬＲｕｄｌｒ０１２３４５６７８９".chars().zip("UDLRUDLR0123456789".chars())
}

/// The block of moves on `Play`: right of the side cells, under two rows for the banner.
pub fn block(layout: Layout) -> Area {
    block_of(layout, BLOCK_COLUMNS)
}

/// The same on a level's sheet, which has a cell for each move of twice its par.
pub fn level_block(size: Size, most_moves: usize) -> Area {
    let columns = most_moves.div_ceil(2 * BLOCK_ROWS as usize) as u16;
    block_of(Layout(size), columns.clamp(FEWEST_COLUMNS, BLOCK_COLUMNS))
}

fn block_of(layout: Layout, columns: u16) -> Area {
    let first = Address::new(ORIGIN.row + 1, layout.guide_column());
    Area::sized(first, BLOCK_ROWS, columns.into())
}

/// The hidden cell that keeps `Name` as it was written, so that a change to it can be told from one on `Game`.
pub fn written_name(block: Area) -> Address {
    Address::new(block.last.row, block.last.column + 3)
}

/// The cells of a block in the order they are played: down each column.
pub fn entry_cells(Area { first, last }: Area) -> impl Iterator<Item = Address> {
    let down = move |column| (first.row..=last.row).map(move |row| Address::new(row, column));
    (first.column..=last.column).flat_map(down).take(ENTRIES)
}

/// The moves of one entry, up to the most that a sheet makes: letters, each with or without a count. `None` for
/// anything else.
pub fn moves_in(entry: &Value) -> Option<Vec<Direction>> {
    let text = plain(entry)?.replace(|c: char| c < ' ', "");
    let mut moves = Vec::new();
    for run in text.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        let (letter, count) = str::from_utf8(run).ok()?.split_at_checked(1)?;
        let count = if count.is_empty() { 1 } else { whole_number(count, 1..=MAX_MOVES)? };
        moves.extend(Direction::from_letters(letter)?.repeat(count));
        moves.truncate(MAX_MOVES);
    }
    Some(moves)
}

/// The same in format 2, whose formulas took letters, or one letter and a count.
pub fn moves_in_format_2(entry: &Value) -> Option<Vec<Direction>> {
    let text = plain(entry)?;
    let counted = || {
        let (letter, count) = text.split_at_checked(1)?;
        Some(Direction::from_letters(letter)?.repeat(whole_number(count, 1..=MAX_MOVES)?))
    };
    Direction::from_letters(&text).filter(|moves| moves.len() <= MAX_MOVES).or_else(counted)
}

/// Shares moves out among the cells of a block: a straight run to each, or as few runs as make them fit.
pub fn entries_of(moves: &[Direction], block: Area) -> Vec<Vec<Direction>> {
    let runs: Vec<&[Direction]> = moves.chunk_by(PartialEq::eq).collect();
    runs.chunks(runs.len().div_ceil(entry_cells(block).count()).max(1)).map(<[_]>::concat).collect()
}

/// An entry as a person would type it, such as `D3RU2`.
pub fn entry_text(moves: &[Direction]) -> String {
    let counted = |run: &[Direction]| match run {
        [way] => way.letter().into(),
        _ => format!("{}{}", run[0].letter(), run.len()),
    };
    moves.chunk_by(PartialEq::eq).map(counted).collect()
}

/// Where play begins unless another frame is typed: an unfinished game goes on, and one that is over starts again.
pub fn usual_frame(recording: &Recording) -> usize {
    if recording.is_over() { 0 } else { recording.last_frame() }
}

/// The frame that `From frame` names, if the game has it.
pub fn frame_in(typed: &Value, recording: &Recording) -> Option<usize> {
    let digits = if let Value::Number(number) = typed { number.to_string() } else { plain(typed)? };
    if digits.is_empty() { Some(usual_frame(recording)) } else { whole_number(&digits, 0..=recording.last_frame()) }
}

/// A side cell as a formula sees it when it joins it to a text.
pub fn as_text(value: &Value) -> String {
    if value.is_empty() { String::new() } else { value.text().map_or_else(|| value.to_string(), String::from) }
}

fn plain(value: &Value) -> Option<String> {
    let text = if value.is_empty() { "" } else { value.text()? };
    Some(text.chars().filter(|c| !IGNORED.iter().any(|range| range.contains(c))).collect())
}

/// Digits alone, with no zero in front: the one spelling that every spreadsheet reads alike in every language.
fn whole_number(digits: &str, range: RangeInclusive<usize>) -> Option<usize> {
    digits.parse().ok().filter(|number: &usize| range.contains(number) && number.to_string() == digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(typed: &str) -> Option<String> {
        moves_in(&Value::typed(typed)).map(|moves| moves.into_iter().map(Direction::letter).collect())
    }

    #[test]
    fn an_entry_is_letters_each_with_or_without_a_count() {
        let good = [(" r u ", "RU"), ("d3 r2", "DDDRR"), ("RRU4", "RRUUUU"), ("Ｌ２", "LL"), ("\u{A0}", "")];
        for (typed, moves) in good {
            assert_eq!(letters(typed).as_deref(), Some(moves), "{typed:?}");
        }
        assert_eq!(["R1000", "R1000U"].map(letters), [0; 2].map(|_| Some("R".repeat(MAX_MOVES))));
        for typed in ["R0", "R1001", "R05", "R+5", "R1.5", "R1E2", "5", "5R", "R1000X", "é5"] {
            assert_eq!(letters(typed), None, "{typed:?}");
        }
    }

    #[test]
    fn format_2_takes_a_count_only_after_a_lone_letter() {
        let count = |typed| moves_in_format_2(&Value::typed(typed)).map(|moves| moves.len());
        assert_eq!(["RRU", "d 3", "D3R2", "RR5", "R5U"].map(count), [Some(3), Some(3), None, None, None]);
    }

    #[test]
    fn any_try_fits_the_smallest_block_and_reads_back() {
        let block = level_block(Size::new(5, 5).unwrap(), 100);
        for letters in ["", "RRRDUU", &"RL".repeat(500), &"R".repeat(1000), &"RRD".repeat(51)] {
            let moves = Direction::from_letters(letters).unwrap();
            let typed = entry_cells(block).zip(entries_of(&moves, block)).map(|(_, entry)| entry_text(&entry));
            assert!(typed.flat_map(|entry| moves_in(&Value::typed(&entry)).unwrap()).eq(moves));
        }
    }

    /// The reader sees an entry only after `Value::typed`, whereas the formulas have just the two lists.
    #[test]
    fn the_lists_hold_every_character_that_the_reader_forgives() {
        for c in '\0'..='\u{FFFF}' {
            let ignored = c < ' ' || IGNORED.iter().any(|range| range.contains(&c));
            let narrow = full_width_forms().find(|&(wide, _)| wide == c).map_or(c, |(_, narrow)| narrow);
            let counts = "UDLRudlr0123456789".contains(narrow);
            let forgiven = [format!("{c}R"), format!("R{c}"), format!("R1{c}")].iter().any(|e| letters(e).is_some());
            assert_eq!(forgiven, ignored || counts, "{c:?}");
        }
    }
}
