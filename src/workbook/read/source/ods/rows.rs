//! The rows of one sheet of an .ods, in which a row or a cell may stand for many equal ones.

use std::borrow::Cow;
use std::io::Read;
use std::ops::{ControlFlow, Range};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::diagnostic::Error;
use crate::workbook::address::{MAX_COLUMNS, MAX_ROWS};
use crate::workbook::read::source::xml::{Xml, attributes};
use crate::workbook::read::source::{Extra, Scanned, Visitor};
use crate::workbook::{Address, Area, Value};

/// Well over what any spreadsheet writes for a cell of `Log`.
const CELL_BYTES: u64 = 256;
/// More merged ranges than the search for a board ever gets through.
const MAX_MERGED: usize = 1_000_000;
const CELL_ATTRIBUTES: [&str; 4] =
    ["number-columns-repeated", "number-rows-spanned", "number-columns-spanned", "formula"];

/// Equal cells side by side.
struct Run {
    columns: Range<u32>,
    value: Value,
    formula: Option<String>,
}

impl Run {
    fn is_blank(&self) -> bool {
        self.value.is_empty() && self.formula.is_none()
    }

    /// A blank run, which may fill the sheet, gives only its first cell.
    fn visit(&self, row: u32, visit: &mut Visitor) -> ControlFlow<()> {
        let mut columns = self.columns.clone().take(if self.is_blank() { 1 } else { usize::MAX });
        columns.try_for_each(|column| visit(Address::new(row, column as u16), self.value.clone(), self.formula.clone()))
    }
}

pub fn scan(mut xml: Xml<impl Read>, extra: Extra, visit: &mut Visitor) -> Result<Scanned, Error> {
    let mut scanned = Scanned::default();
    // The rows and columns that the latest row and cell stand for.
    let (mut rows, mut columns) = (0..0, 0..0);
    let mut runs = Vec::new();
    while let Some(event) = xml.next()? {
        let flow = match event {
            Event::Start(tag) if tag.local_name().as_ref() == "table-row" => {
                let [repeated] = attributes(&tag, ["number-rows-repeated"]);
                (rows, columns) = (span(rows.end, repeated, MAX_ROWS), 0..0);
                runs.clear();
                if rows.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
            Event::Start(tag) if tag.local_name().as_ref().ends_with("table-cell") && columns.end < MAX_COLUMNS => {
                let [repeated, down, across, formula] = attributes(&tag, CELL_ATTRIBUTES);
                columns = span(columns.end, repeated, MAX_COLUMNS);
                let merged = [span(rows.start, down, MAX_ROWS), span(columns.start, across, MAX_COLUMNS)];
                if merged.iter().any(|span| span.len() > 1) && scanned.merged.len() < MAX_MERGED {
                    let first = Address::new(rows.start, columns.start as u16);
                    scanned
                        .merged
                        .push(Area { first, last: Address::new(merged[0].end - 1, merged[1].end as u16 - 1) });
                }
                let is_formula = formula.is_some();
                let is_wanted = matches!(extra, Extra::Formulas(column) if columns.contains(&column.into()));
                let formula = formula.filter(|_| is_wanted).map(String::from);
                let stored = stored_value(&tag);
                let text = text(&mut xml)?;
                let shown = || if is_formula && text.is_empty() { Value::Uncalculated } else { Value::typed(&text) };
                let run = Run { columns: columns.clone(), value: stored.unwrap_or_else(shown), formula };
                let flow = run.visit(rows.start, visit);
                runs.extend(Some(run).filter(|run| !run.is_blank()));
                flow
            }
            Event::End(tag) if tag.local_name().as_ref() == "table-row" && !runs.is_empty() => {
                rows.clone().skip(1).try_for_each(|row| runs.iter().try_for_each(|run| run.visit(row, visit)))
            }
            _ => continue,
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(scanned)
}

/// `count` rows or columns from `start` on, as far as the sheet's edge.
fn span(start: u32, count: Option<Cow<str>>, edge: u32) -> Range<u32> {
    let count = count.and_then(|count| count.parse::<u64>().ok()).unwrap_or(1).clamp(1, edge.into());
    start..edge.min(start + count as u32)
}

/// The value that a cell has apart from its text, if it has one. That of an error is a 0 or nothing, and is passed over.
fn stored_value(cell: &BytesStart) -> Option<Value> {
    // LibreOffice gives its own `value-type` after the standard one, and only that knows of errors.
    match attributes(cell, ["value-type", "value", "boolean-value", "string-value"]) {
        [Some(kind), ..] if kind == "error" => None,
        [_, Some(number), ..] => number.parse().ok().map(Value::Number),
        [_, _, Some(yes), _] => Some(Value::Bool(yes == "true")),
        [.., text] => text.map(|text| Value::typed(&text)),
    }
}

/// The text of the cell that was just opened, without the comments and drawings that are anchored in it. Each
/// paragraph begins with a space.
fn text(xml: &mut Xml<impl Read>) -> Result<String, Error> {
    let cell = xml.depth;
    let mut text = String::new();
    let mut in_paragraph = false;
    while let Some(depth) = xml.depth.checked_sub(cell)
        && let Some(event) = xml.next()?
    {
        if depth == 0 {
            in_paragraph = matches!(&event, Event::Start(tag) if matches!(tag.local_name().as_ref(), "p" | "h"));
        }
        match event {
            _ if !in_paragraph => {}
            Event::Start(tag) if matches!(tag.local_name().as_ref(), "p" | "h" | "s" | "tab") => text.push(' '),
            Event::Text(piece) => text += &piece.xml10_content(),
            Event::CData(piece) => text += &piece.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", name.xml10_content())).unwrap_or_default(),
            _ => {}
        }
    }
    xml.win_back(CELL_BYTES);
    Ok(text)
}
