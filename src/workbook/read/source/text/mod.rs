//! A text file, as one sheet: values with separators between them, or a picture.
//!
//! Only punctuation is dropped here. Whatever else a line holds becomes a cell, and so is used or reported.

mod array;
mod delimited;
mod line;
mod picture;

use std::io::Read;

use encoding_rs::UTF_8;

use super::limits::TEXT;
use super::{Formats, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::workbook::layout::BOARD_NAME;
use crate::workbook::{Address, Cutoff};
use line::MAX_COLUMNS;
pub use line::label_and_value;

/// A board is looked for in this many lines.
const MAX_LINES: usize = 1_000;
const LIMIT: &str = "1,000 lines and 256 columns";

/// Passing over NULs leaves ASCII whole even in UTF-16 with no mark. An undecodable byte keeps its place.
fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace(['\0', '\u{1A}', '\u{FEFF}'], "")
}

/// For moves, which are all ASCII, whatever the encoding was.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).replace(char::REPLACEMENT_CHARACTER, "")
}

pub fn open(file: impl Read, length: u64) -> Result<Source<'static>, Error> {
    let mut bytes = Vec::new();
    file.take(TEXT.most).read_to_end(&mut bytes).map_err(Error::unreadable)?;
    let text = decode(&bytes);
    check_kind(&text)?;
    TEXT.check("the text", length)?;
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let text = array::unwrapped(&text).unwrap_or(text);
    let mut rest = text.trim_end_matches('\n').lines();
    let lines: Vec<&str> = rest.by_ref().take(MAX_LINES).map(line::unquoted).collect();
    let (separator, separated_lines) = delimited::separator(&lines);
    let (mut rows, names) = match picture::read(&lines, separated_lines) {
        // A picture's edges are as sure as those of a named range, and are passed on as one.
        Some((rows, area)) => (rows, vec![(BOARD_NAME.into(), format!("!{area}"))]),
        None => (delimited::read(&lines, separator)?, Vec::new()),
    };
    let is_long = rest.any(|line| line.contains(|c: char| c.is_alphanumeric() || line::is_drawn(c) && c != ' '));
    let is_wide = rows.iter().any(|row| row.iter().skip(MAX_COLUMNS).any(|value| !value.is_empty()));
    rows.iter_mut().for_each(|row| row.truncate(MAX_COLUMNS));
    let (row, column) = (is_long.then_some(rows.len() as u32), is_wide.then_some(MAX_COLUMNS as u16));
    let cutoff = (is_long || is_wide).then_some(Cutoff { row, column, limit: LIMIT });
    let scan = move |_: &str, visit: &mut Visitor, _| {
        let _ = (0..).zip(&rows).try_for_each(|(row, values)| {
            (0..).zip(values).try_for_each(|(column, value)| visit(Address::new(row, column), value.clone()))
        });
        Ok(Formats::default())
    };
    Ok(Source { sheets: vec![(String::new(), false)], names, scan: Box::new(scan), cutoff })
}

/// Refuses what is no text, or text of another kind.
fn check_kind(text: &str) -> Result<(), Error> {
    let controls = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let decoded = text.chars().filter(|&c| c != char::REPLACEMENT_CHARACTER).count();
    match text.trim_start().chars().next() {
        _ if controls * 10 > decoded => Err(Problem::Foreign("this is not a spreadsheet").into()),
        Some('<') => Err(Problem::Foreign("this is HTML or XML").into()),
        Some(_) => Ok(()),
        None => Err(Problem::Empty.into()),
    }
}
