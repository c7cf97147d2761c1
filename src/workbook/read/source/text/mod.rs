//! A text file, as one sheet: values with separators between them, or a picture.

mod delimited;
mod picture;

use std::io::Read;

use encoding_rs::UTF_8;

use super::limits::TEXT;
use super::{OpenFile, Visitor};
use crate::workbook::layout::BOARD_NAME;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Cutoff, Fault, Problem};

/// A board is looked for in this many lines and columns.
const MAX_LINES: usize = 1_000;
const MAX_COLUMNS: usize = 256;
const LIMIT: &str = "1,000 lines and 256 columns";

/// Everything that a board or a move is made of is ASCII. So passing over NULs and undecodable bytes leaves it whole,
/// whatever the encoding was.
pub fn decode_text(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace(['\0', '\u{1A}', '\u{FEFF}', char::REPLACEMENT_CHARACTER], "")
}

pub fn open(file: impl Read, length: u64) -> Result<OpenFile<'static>, Fault> {
    let mut bytes = Vec::new();
    file.take(TEXT.most).read_to_end(&mut bytes).map_err(Fault::unreadable)?;
    let text = decode_text(&bytes);
    check_kind(&text)?;
    TEXT.check("the text", length)?;
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let mut rest = text.trim_end_matches('\n').lines();
    let lines: Vec<&str> = rest.by_ref().take(MAX_LINES).collect();
    let (mut rows, names) = match picture::read(&lines) {
        // A picture's edges are as sure as those of a named range, and are passed on as one.
        Some((rows, area)) => (rows, vec![(BOARD_NAME.into(), format!("!{area}"))]),
        None => (delimited::read(&lines)?, Vec::new()),
    };
    let is_long = rest.any(|line| line.contains(|c: char| c.is_alphanumeric() || c == '#'));
    let is_wide = rows.iter().any(|row| row.iter().skip(MAX_COLUMNS).any(|value| !value.is_empty()));
    rows.iter_mut().for_each(|row| row.truncate(MAX_COLUMNS));
    let (row, column) = (is_long.then_some(rows.len() as u32), is_wide.then_some(MAX_COLUMNS as u16));
    let cutoff = (is_long || is_wide).then_some(Cutoff { row, column, limit: LIMIT });
    let corners = cells(&rows).flat_map(|(at, _)| [Address::new(0, 0), Address { row: rows.len() as u32 - 1, ..at }]);
    let extent = Area::around(corners);
    let scan = move |_: &str, visit: &mut Visitor| {
        let _ = cells(&rows).try_for_each(|(at, value)| visit(at, value.clone(), None));
        Ok(Vec::new())
    };
    Ok(OpenFile { cutoff, extent, ..OpenFile::new(vec![(String::new(), false)], names, Box::new(scan)) })
}

fn cells(rows: &[Vec<Value>]) -> impl Iterator<Item = (Address, &Value)> {
    let rows = (0..).zip(rows);
    rows.flat_map(|(row, values)| (0..).zip(values).map(move |(column, value)| (Address::new(row, column), value)))
}

/// Refuses what is no text, or text of another kind.
fn check_kind(text: &str) -> Result<(), Fault> {
    let controls = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    match text.trim_start().chars().next() {
        _ if controls * 10 > text.len() => Err(Problem::Foreign("this is not a spreadsheet").into()),
        Some('<') => Err(Problem::Foreign("this is HTML or XML").into()),
        Some(_) => Ok(()),
        None => Err(Problem::Empty.into()),
    }
}

/// The cells of a line. Past the last column it keeps only the first that holds something, as a sign of the rest.
fn row<'a>(mut fields: impl Iterator<Item = &'a str>) -> Vec<Value> {
    let mut row: Vec<Value> = fields.by_ref().take(MAX_COLUMNS).map(field).collect();
    row.extend(fields.map(field).find(|value| !value.is_empty()));
    row
}

/// One character to a cell.
fn characters(line: &str) -> Vec<Value> {
    row(line.split_inclusive(|_| true))
}

/// Takes off the quotes that a space after the separator leaves on, and the `="..."` that keeps a number as text.
/// A dot is how people type an empty cell.
fn field(text: &str) -> Value {
    let quoted = text.trim().trim_start_matches('=').strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    match quoted.unwrap_or(text).trim() {
        "." => Value::Number(0.0),
        text => Value::typed(text),
    }
}
