//! A text file, as one sheet: values with separators between them, or a picture.
//!
//! Only punctuation is dropped here. Whatever else a line holds becomes a cell, and so is used or reported.

mod array;
mod delimited;
mod line;
mod picture;

use std::io::Read;

use super::{Cutoff, Scanned, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::workbook::Address;
use crate::workbook::layout::BOARD_NAME;
use crate::workbook::limits::TEXT;
pub use line::label_and_value;
use line::{LEAST_SIDE, MAX_COLUMNS, SEPARATORS, has_word, is_drawn};

/// A board is looked for in this many lines.
const MAX_LINES: usize = 1_000;
const LIMIT: &str = "1,000 lines and 256 columns";

pub fn open(file: impl Read, length: u64) -> Result<Source<'static>, Error> {
    let mut bytes = Vec::new();
    file.take(TEXT.most).read_to_end(&mut bytes).map_err(Error::unreadable)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    check_kind(&text)?;
    TEXT.check("the text", length)?;
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let text = array::unwrapped(&text).unwrap_or(text);
    let mut rest = text.trim_end_matches('\n').lines();
    let lines: Vec<&str> = rest.by_ref().take(MAX_LINES).map(line::unquoted).collect();
    check_one_level(&lines)?;
    let (separator, separated_lines) = delimited::separator(&lines);
    let (mut rows, names) = match picture::read(&lines, separated_lines) {
        // A picture's edges are as sure as those of a named range, and are passed on as one.
        Some((rows, area)) => (rows, vec![(BOARD_NAME.into(), format!("!{area}"))]),
        None => (delimited::read(&lines, separator)?, Vec::new()),
    };
    let is_long = rest.any(|line| line.contains(|c: char| c.is_alphanumeric() || is_drawn(c) && c != ' '));
    let unread = rows.iter().position(|row| row.len() > MAX_COLUMNS).or(is_long.then_some(rows.len()));
    rows.truncate(unread.unwrap_or(usize::MAX));
    let scan = move |_: &str, _, visit: &mut Visitor| {
        let _ = (0..).zip(&rows).try_for_each(|(row, values)| {
            (0..).zip(values).try_for_each(|(column, value)| visit(Address::new(row, column), value.clone(), None))
        });
        let cutoff = unread.map(|row| Cutoff { row: row as u32, limit: LIMIT });
        Ok(Scanned { cutoff, ..Scanned::default() })
    };
    Ok(Source { sheets: vec![(String::new(), false)], names, scan: Box::new(scan) })
}

/// Refuses what is no text, or text of another kind.
fn check_kind(text: &str) -> Result<(), Problem> {
    let controls = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let decoded = text.chars().filter(|&c| c != char::REPLACEMENT_CHARACTER).count();
    match text.trim_start() {
        _ if controls * 10 > decoded => Err(Problem::Foreign("this is not a spreadsheet")),
        text if text.starts_with('<') && text.contains("</") => Err(Problem::Foreign("this is HTML or XML")),
        "" => Err(Problem::Empty),
        _ => Ok(()),
    }
}

/// Refuses two boards, each with a snake and food, that have a blank line, a title or a side cell between them.
fn check_one_level(lines: &[&str]) -> Result<(), Problem> {
    let is_gap = |line: &&str| !line.contains(SEPARATORS) && (line.trim().is_empty() || has_word(line));
    let is_row = |line: &&&str| line.chars().all(|c| is_drawn(c) || SEPARATORS.contains(&c));
    let is_level = |block: &&[&str]| {
        let rows: Vec<&str> = block.iter().take_while(is_row).copied().collect();
        rows.len() >= LEAST_SIDE && rows.concat().contains(['1', '@']) && rows.concat().contains('2')
    };
    if lines.split(is_gap).filter(is_level).count() > 1 { Err(Problem::SeveralLevels) } else { Ok(()) }
}
