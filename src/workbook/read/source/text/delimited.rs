//! Lines of values with a separator between them.

use super::line::{MAX_COLUMNS, SEPARATORS, field, has_word, is_spaced_out, label_and_value, row};
use crate::diagnostic::Error;
use crate::game::Tile;
use crate::workbook::Value;

/// The separator that sets a board's values apart on the most lines, and on how many. It may be a space.
pub fn separator(lines: &[&str]) -> (char, usize) {
    let fit = |separator: char| {
        let is_cut = |text: &&str| if separator == ' ' { is_spaced_out(text) } else { text.contains(separator) };
        let is_value =
            |text: &&str| Some(field(text.trim_matches('"'))).is_some_and(|it| !it.is_empty() && it.tile().is_some());
        let cut = lines.iter().copied().filter(is_cut);
        let values: Vec<usize> =
            cut.map(|text| text.split(separator).take(MAX_COLUMNS).filter(is_value).count()).collect();
        (values.iter().filter(|&&count| count > 0).count(), values.iter().sum::<usize>(), values.len())
    };
    let fits = SEPARATORS.into_iter().chain([' ']).rev().map(|separator| (separator, fit(separator)));
    fits.max_by_key(|&(_, (_, values, lines))| (values, lines)).map_or((',', 0), |(best, (lines, ..))| (best, lines))
}

pub fn read(lines: &[&str], separator: char) -> Result<Vec<Vec<Value>>, Error> {
    let declared = lines.first().and_then(|line| line.strip_prefix("sep=")?.chars().next().filter(char::is_ascii));
    let (lines, separator) = (&lines[usize::from(declared.is_some())..], declared.unwrap_or(separator));
    // A spreadsheet that took each line for one cell has padded it with a separator of its own.
    let padding = |c: char| c != separator && (SEPARATORS.contains(&c) || c == ' ');
    // The csv crate passes over blank lines, which are rows to a spreadsheet.
    let text: String = lines.iter().flat_map(|line| [line.trim_end_matches(padding), " \n"]).collect();
    // A quote that is never closed would swallow the lines after it.
    let mut builder = csv::ReaderBuilder::new();
    builder.quoting(text.matches('"').count().is_multiple_of(2));
    let delimiter = if separator == ' ' { 0 } else { separator as u8 };
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record.map_err(Error::damaged)?;
        let line = &lines[record.position().map_or(0, |position| position.line() as usize - 1)];
        rows.push(label_and_value(line, Some(separator)).unwrap_or_else(|| match record[0].trim() {
            // Alone on its line it is an empty comment.
            "#" if record.len() == 1 => Vec::new(),
            text if separator == ' ' && !has_word(text) => row(text.split_whitespace()),
            _ => row(record.iter()),
        }));
    }
    Ok(without_spacing(rows))
}

/// A blank line is an empty row, as in a spreadsheet, unless the file shows that it is only spacing.
fn without_spacing(rows: Vec<Vec<Value>>) -> Vec<Vec<Value>> {
    let top = rows.iter().position(|row| row.len() > 1).unwrap_or(rows.len());
    let is_all_spacing = writes_empty_rows_otherwise(&rows[top..]);
    let is_spacing =
        |place: usize| place > top && is_blank(&rows[place]) && (is_all_spacing || is_between_walls(&rows, place));
    let dropped: Vec<bool> = (0..rows.len()).map(is_spacing).collect();
    rows.into_iter().zip(dropped).filter(|&(_, dropped)| !dropped).map(|(row, _)| row).collect()
}

fn writes_empty_rows_otherwise(rows: &[Vec<Value>]) -> bool {
    let full = || rows.iter().filter(|row| !is_blank(row));
    let double_spaced = rows.iter().skip(1).step_by(2).all(|row| is_blank(row));
    let spelled_out =
        full().any(|row| row.iter().all(Value::is_empty)) || full().flatten().all(|value| !value.is_empty());
    let numbered = full().any(|row| row[0].whole::<u8>().is_some() && row[0].tile().is_none());
    full().all(|row| row.len() == rows[0].len()) && (double_spaced || spelled_out || numbered)
}

/// Whether an empty row here would cut through both side walls of a board.
fn is_between_walls(rows: &[Vec<Value>], place: usize) -> bool {
    let walls = |row: &Vec<Value>| {
        let left = row.iter().position(|value| !value.is_empty())?;
        let board = row[left..].iter().take_while(|value| value.tile().is_some()).count();
        let right = row[..left + board].iter().rposition(|value| value.tile() == Some(Tile::Wall))?;
        (row[left].tile() == Some(Tile::Wall) && right > left).then_some((left, right))
    };
    let above = rows[..place].iter().rfind(|row| !is_blank(row)).and_then(walls);
    above.is_some() && above == rows[place..].iter().find(|row| !is_blank(row)).and_then(walls)
}

fn is_blank(row: &[Value]) -> bool {
    matches!(row, [] | [Value::Empty])
}
