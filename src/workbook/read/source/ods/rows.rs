//! The rows of one sheet of an .ods, in which a row or a cell may stand for many equal ones.

use std::borrow::Cow;
use std::io::Read;

use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::super::Visitor;
use super::super::limits::{ITEMS, PIECES};
use super::super::xml::{Xml, attributes};
use crate::diagnostic::Error;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area};

/// Well over what any spreadsheet writes for a cell of `Log`.
const CELL_BYTES: u64 = 256;
/// A cell that is unfolded counts as this many tags, as it would if it were written out.
const CELL_PIECES: u64 = 5;
/// More merged ranges than the search for a board ever gets through.
const MAX_MERGED: usize = 1_000_000;
const CELL_ATTRIBUTES: [&str; 7] = [
    "value",
    "boolean-value",
    "string-value",
    "formula",
    "number-columns-repeated",
    "number-rows-spanned",
    "number-columns-spanned",
];

/// Equal cells side by side.
struct Run {
    column: u32,
    count: u32,
    value: Value,
}

pub fn scan(mut xml: Xml<impl Read>, what: &str, visit: &mut Visitor) -> Result<Vec<Area>, Error> {
    let mut merged = Vec::new();
    let (mut row, mut rows, mut runs, mut pieces) = (0_u32, 0, Vec::<Run>::new(), 0);
    while let Some(event) = xml.next()? {
        match event {
            Event::Start(tag) if tag.local_name().as_ref() == "table-row" => {
                let [repeated] = attributes(&tag, ["number-rows-repeated"]);
                (row, rows) = (row.saturating_add(rows), count(repeated));
                runs.clear();
                if Address::checked(row, 0).is_none() {
                    break;
                }
            }
            Event::Start(tag) if tag.local_name().as_ref().ends_with("table-cell") => {
                let [number, yes, string, formula, repeated, down, across] = attributes(&tag, CELL_ATTRIBUTES);
                let column = runs.last().map_or(0, |run| run.column.saturating_add(run.count));
                let [count, down, across] = [repeated, down, across].map(count);
                if down.max(across) > 1 && merged.len() < MAX_MERGED {
                    let last = Address::checked(row.saturating_add(down - 1), column.saturating_add(across - 1));
                    merged.extend(Address::checked(row, column).zip(last).map(|(first, last)| Area { first, last }));
                }
                let value = number.and_then(|number| number.parse().ok()).map(Value::Number);
                let value = value.or(yes.map(|yes| Value::Bool(yes == "true"))).or(string.map(|it| Value::typed(&it)));
                let (is_formula, text) = (formula.is_some(), text(&mut xml)?);
                let shown = || if is_formula && text.is_empty() { Value::Uncalculated } else { Value::typed(&text) };
                runs.push(Run { column, count, value: value.unwrap_or_else(shown) });
                ITEMS.check(what, runs.len() as u64)?;
            }
            Event::End(tag) if tag.local_name().as_ref() == "table-row" => {
                for (row, column, value) in unfold(row, rows, &runs) {
                    pieces += CELL_PIECES * value.weight() as u64;
                    PIECES.check(what, pieces)?;
                    if Address::checked(row, column).is_some_and(|at| visit(at, value.clone()).is_break()) {
                        return Ok(merged);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(merged)
}

/// Every cell that a row stands for. Empty runs, which may fill the sheet, give only their first.
fn unfold(first: u32, rows: u32, runs: &[Run]) -> impl Iterator<Item = (u32, u32, &Value)> {
    let rows = if runs.iter().all(|run| run.value.is_empty()) { 1 } else { rows };
    (first..first.saturating_add(rows)).flat_map(move |row| {
        runs.iter().flat_map(move |Run { column, count, value }| {
            let count = if value.is_empty() { 1 } else { *count };
            (*column..column.saturating_add(count)).map(move |column| (row, column, value))
        })
    })
}

fn count(text: Option<Cow<str>>) -> u32 {
    text.and_then(|text| text.parse::<u64>().ok()).map_or(1, |count| count.clamp(1, u32::MAX.into()) as u32)
}

/// The text of the cell that was just opened, without the comments and drawings that are anchored in it. Each
/// paragraph begins with a space.
fn text(xml: &mut Xml<impl Read>) -> Result<String, Error> {
    let (mut text, mut in_paragraph, cell) = (String::new(), false, xml.depth);
    while let Some(depth) = xml.depth.checked_sub(cell)
        && let Some(event) = xml.next()?
    {
        if depth == 0 {
            in_paragraph = matches!(&event, Event::Start(tag) if matches!(tag.local_name().as_ref(), "p" | "h"));
        }
        match event {
            _ if !in_paragraph => {}
            Event::Start(tag) => {
                text.extend(matches!(tag.local_name().as_ref(), "p" | "h" | "s" | "tab").then_some(' '))
            }
            Event::Text(piece) => text += &piece.xml10_content(),
            Event::CData(piece) => text += &piece.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", name.xml10_content())).unwrap_or_default(),
            _ => {}
        }
    }
    xml.win_back(CELL_BYTES);
    Ok(text)
}
