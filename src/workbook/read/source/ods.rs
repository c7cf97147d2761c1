//! OpenDocument. calamine lays out every sheet of an .ods in full when it opens the file, film strip and far-off cells
//! included. So this only notes where each sheet starts, and streams the ones that are asked for.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, Read};
use std::ops::{ControlFlow, Range};

use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::xml::{Xml, attributes};
use super::{Extra, Scanned, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::workbook::address::{MAX_COLUMNS, MAX_ROWS};
use crate::workbook::archive::Zip;
use crate::workbook::limits::{CONTENT, ITEMS, PART, Unpacked};
use crate::workbook::{Address, Area, Value};

/// The one part of an .ods that holds cells.
pub const CONTENT_PART: &str = "content.xml";
const TABLE_START: &[u8] = b"<table:table>";
const TABLE_END: &[u8] = b"</table:table>";
/// Unpacking the content on the way to a sheet is about this many times as fast as reading a sheet.
const SKIP_SPEED: u64 = 64;

pub fn open(mut zip: Zip) -> Result<Source, Error> {
    if let Ok(manifest) = zip.by_name("META-INF/manifest.xml") {
        let mut is_encrypted = false;
        Xml::new(manifest, "the manifest").for_each_tag(|name, _| is_encrypted |= name == "encryption-data")?;
        (!is_encrypted).then_some(()).ok_or(Problem::Password)?;
    }
    let content = zip.by_name(CONTENT_PART).map_err(Error::damaged)?;
    CONTENT.check("the content, unpacked,", content.size())?;
    let Index { sheets, names, spans } = Index::read(Xml::new(content, "the content"))?;
    let mut unpacked = Unpacked::default();
    let scan = move |sheet: &str, extra, visit: &mut Visitor| {
        let Some(&(start, length)) = spans.get(sheet) else { return Ok(Scanned::default()) };
        unpacked.admit(sheet, length, start / SKIP_SPEED)?;
        let mut content = zip.by_name(CONTENT_PART).map_err(Error::damaged)?;
        io::copy(&mut content.by_ref().take(start), &mut io::sink()).map_err(Error::damaged)?;
        scan_rows(Xml::new(TABLE_START.chain(content.take(length)), &format!("the sheet {sheet}")), extra, visit)
    };
    Ok(Source { sheets, names, scan: Box::new(scan) })
}

/// All that the content holds besides rows.
#[derive(Default)]
struct Index {
    sheets: Vec<(String, bool)>,
    names: Vec<(String, String)>,
    /// By a sheet's name, the start and length of its rows in the content, in bytes.
    spans: HashMap<String, (u64, u64)>,
}

impl Index {
    fn read(mut xml: Xml<impl Read>) -> Result<Self, Error> {
        let mut index = Self::default();
        // A sheet is hidden by its style. These are the style that is being read, and those that hide.
        let (mut style, mut hiding_styles) = (None, HashSet::new());
        // The bytes of the sheets so far, which go by unseen by `xml`.
        let mut skipped = 0;
        xml.reader.config_mut().expand_empty_elements = false;
        while let Some(event) = xml.next()? {
            let (Event::Start(tag) | Event::Empty(tag)) = &event else { continue };
            let [name, range, display, its_style] =
                attributes(tag, ["name", "cell-range-address", "display", "style-name"]).map(|it| it.map(String::from));
            match tag.local_name().as_ref() {
                "named-range" => index.names.extend(name.zip(range)),
                "style" => style = name,
                "table-properties" if display.as_deref() == Some("false") => hiding_styles.extend(style.take()),
                "table" if matches!(event, Event::Start(_)) => {
                    let name = name.unwrap_or_default();
                    let start = PART.most - xml.reader.get_ref().limit() + skipped;
                    let length = skip_table(xml.reader.get_mut().get_mut()).map_err(Error::damaged)?;
                    skipped += length;
                    xml.depth -= 1;
                    index.sheets.push((name.clone(), its_style.is_some_and(|style| hiding_styles.contains(&style))));
                    index.spans.entry(name).or_insert((start, length));
                    ITEMS.check("the list of sheets", index.sheets.len() as u64)?;
                }
                _ => {}
            }
        }
        Ok(index)
    }
}

/// Passes over the rest of a sheet without parsing it, and counts the bytes.
fn skip_table(content: &mut impl BufRead) -> io::Result<u64> {
    let mut window = Vec::new();
    let mut length = 0;
    loop {
        // The tag may lie across two fillings of the buffer.
        window.drain(..window.len().saturating_sub(TABLE_END.len()));
        let carried = window.len();
        window.extend_from_slice(content.fill_buf()?);
        let found = memmem::find(&window, TABLE_END).map(|at| at + TABLE_END.len());
        let used = found.unwrap_or(window.len()) - carried;
        content.consume(used);
        length += used as u64;
        match (found, used) {
            (Some(_), _) => return Ok(length),
            (None, 0) => return Err(io::Error::other("a sheet does not end")),
            _ => {}
        }
    }
}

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

/// Reads the rows of one sheet, in which a row or a cell may stand for many equal ones.
fn scan_rows(mut xml: Xml<impl Read>, extra: Extra, visit: &mut Visitor) -> Result<Scanned, Error> {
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
