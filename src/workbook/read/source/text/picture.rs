//! A level that is typed as a picture, one character to a cell.
//!
//! ```text
//! ########
//! # 111  #
//! #    2 #
//! #      #
//! ########
//! Wrap no
//! ```

use super::line::{has_word, is_drawn, is_spaced_out, label_and_value, row};
use crate::workbook::value::{EMPTY_SIGNS, HEAD_SIGN, Value, is_sign};
use crate::workbook::{Address, Area};

const DASHES: [char; 2] = ['-', '_'];

/// The rows, and where the picture is among them. `None` unless more lines are drawn than have separated values.
pub fn read(lines: &[&str], separated_lines: usize) -> Option<(Vec<Vec<Value>>, Area)> {
    let is_double_spaced = lines.iter().skip(1).step_by(2).all(|line| line.is_empty());
    let is_framed = lines.iter().any(|line| line.trim().starts_with("+--"));
    // A line of dashes underlines a title, unless the board's own rows have dashes for their empty cells.
    let has_dashes = lines.iter().any(|line| line.contains(DASHES) && is_row(line));
    let (signs, meaning): (&[char], _) = match (is_framed, has_dashes) {
        (true, _) => (&['+', '-', '|'], "#"),
        (false, true) => (&DASHES, "."),
        (false, false) => (&[], ""),
    };
    let lines = lines.iter().step_by(1 + usize::from(is_double_spaced));
    let mut lines: Vec<(&str, String)> = lines.map(|&line| (line, drawing(line).replace(signs, meaning))).collect();
    let drawn = || lines.iter().map(|(_, text)| text.trim_start()).filter(|text| is_row(text));
    if drawn().filter(|text| text.len() > 2).count() <= separated_lines {
        return None;
    }
    // Where empty cells are spelled out, a blank line is no row.
    let has_blank_cells = drawn().any(|text| text.contains(' '));
    // Where neither they nor a wall show the edges, the spaces that were typed do.
    let is_wall = |c| is_sign(c) && c != HEAD_SIGN;
    let is_walled = drawn().next().is_some_and(|top| top.starts_with(is_wall) && top.ends_with(is_wall));
    if !is_walled && !drawn().any(|text| text.contains('0') || text.contains(EMPTY_SIGNS)) {
        for (line, text) in lines.iter_mut().filter(|(_, text)| is_row(text) || text.is_empty()) {
            *text = line.replace(' ', ".");
        }
    }
    let top = lines.iter().position(|(_, text)| is_row(text))?;
    let bottom = lines.iter().rposition(|(_, text)| is_row(text))?;
    let below = lines.split_off(bottom + 1);
    let mut rows = Vec::from_iter(lines.drain(..top).map(|(line, _)| note(line)));
    let mut used = Vec::new();
    for (_, text) in lines.iter().filter(|(_, text)| has_blank_cells || !text.is_empty()) {
        let cells = row(text.split_inclusive(|_| true));
        let columns = (0..).zip(&cells).filter(|(_, value)| !value.is_empty());
        used.extend(columns.map(|(column, _)| Address::new(rows.len() as u32, column)));
        rows.push(cells);
    }
    rows.extend(below.into_iter().map(|(line, _)| note(line)));
    Some((rows, Area::around(used)?))
}

/// A line less the separators that a spreadsheet pads it with.
fn drawing(line: &str) -> String {
    let line = line.trim_end().trim_end_matches([',', ';', '\t']);
    let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(['\t', ',', ' ']).len());
    " ".repeat(indent.len()) + &rest.replace(char::is_whitespace, " ")
}

/// A line of a board's characters. A few stray ones are allowed, so that the error can name them.
fn is_row(text: &str) -> bool {
    let text = text.trim();
    let strays = text.chars().filter(|&c| !is_drawn(c)).count();
    let is_underline = text.chars().all(|c| "─━═".contains(c) || DASHES.contains(&c));
    !is_underline && 4 * strays <= text.chars().count() && !has_word(text) && !is_spaced_out(text)
}

fn note(line: &str) -> Vec<Value> {
    label_and_value(line, None).unwrap_or_else(|| vec![Value::typed(line)])
}
