//! Lines of values with a separator between them.

use super::line::{MAX_COLUMNS, SEPARATORS, field, has_word, is_spaced_out, label_and_value, row};
use crate::diagnostic::Error;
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

/// A blank line is an empty row, as in a spreadsheet, unless the file shows that it would write one in another way.
fn without_spacing(mut rows: Vec<Vec<Value>>) -> Vec<Vec<Value>> {
    let is_blank = |row: &Vec<Value>| matches!(row[..], [] | [Value::Empty]);
    let mut table = rows.split_off(rows.iter().position(|row| row.len() > 1).unwrap_or(rows.len()));
    let full = || table.iter().filter(|row| !is_blank(row));
    let is_double_spaced = table.iter().skip(1).step_by(2).all(is_blank);
    let has_empty_row = full().any(|row| row.iter().all(Value::is_empty));
    // Rows that all begin with a wall, a 0 or their own number would not leave that out of an empty one.
    let has_margin = full().all(|row| !row[0].is_empty()) || full().any(|row| row[0].whole::<u8>() > Some(3));
    let is_even = full().all(|row| row.len() == table[0].len());
    if is_even && (is_double_spaced || has_empty_row || has_margin) {
        table.retain(|row| !is_blank(row));
    }
    rows.into_iter().chain(table).collect()
}
