//! .xlsx and .xlsm. calamine gives the sheets' names and colours. It holds a cell to no limit, so cells are read here.

use std::io::{BufRead, Read, Seek};

use calamine::{FillPattern, Reader, Style, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::excel::{self, pass};
use super::limits::{LARGE_PART, LOADED, PART};
use super::package::{Parts, split};
use super::xml::{Xml, attribute, is, push_text};
use super::{OpenFile, Visitor};
use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Area, Fault};

/// About twice what any spreadsheet writes for a cell of `Log`.
const CELL_BYTES: u64 = 96;

pub fn open<'a, R: Read + Seek + 'a>(file: R, mut package: Parts<R>, workbook: &str) -> Result<OpenFile<'a>, Fault> {
    let sheets = package.pairs(workbook, "sheet", ["name", "id"])?;
    package.link_sheets(workbook, sheets)?;
    let (folder, _) = split(workbook);
    package.check(&format!("{folder}theme/theme1.xml"), PART)?;
    check_styles(&mut package, &format!("{folder}styles.xml"))?;
    let strings = shared_strings(package.xml(&format!("{folder}sharedstrings.xml"))?)?;
    let book = Xlsx::new(file).map_err(Fault::damaged)?;
    Ok(excel::open(book, move |book, sheet, visit| {
        let (path, size) = package.admit(sheet)?;
        let xml = Xml::new(package.read(&path, LARGE_PART)?, &format!("the sheet {sheet}"));
        // A large sheet is `Log` or `Edits`, where colours and merged ranges mean nothing.
        let is_small = size <= PART.most;
        let cells = is_small.then(|| book.worksheet_cells_reader(sheet).ok()).flatten();
        let fills: Vec<Option<Rgb>> = cells.iter().flat_map(|cells| cells.styles()).map(fill).collect();
        scan(xml, &strings, &fills, is_small, visit)
    }))
}

/// calamine gives every style its own copy of a font's name and of a number format.
fn check_styles(package: &mut Parts<impl Read + Seek>, path: &str) -> Result<(), Fault> {
    let (mut styles, mut longest) = (0, 0);
    package.xml(path)?.for_each_tag(|tag| match tag.local_name().as_ref() {
        "xf" | "font" | "fill" | "border" => styles += 1,
        "name" | "rFont" | "numFmt" => longest = longest.max(tag.len()),
        _ => {}
    })?;
    LOADED.check("the list of cell styles", styles * 2 * (size_of::<Style>() + longest) as u64)
}

fn shared_strings(mut xml: Xml<impl BufRead>) -> Result<Vec<Value>, Fault> {
    let (mut strings, mut text) = (Vec::new(), String::new());
    while let Some(event) = xml.next()? {
        if matches!(event, Event::Start(tag) if is(&tag, "si")) {
            read_text(&mut xml, &mut text)?;
            strings.push(typed(&text));
        }
    }
    Ok(strings)
}

/// It reads to the end, which is where the checksum is: a flipped bit would pass for an edit.
fn scan(
    mut xml: Xml<impl BufRead>,
    strings: &[Value],
    fills: &[Option<Rgb>],
    is_small: bool,
    visit: &mut Visitor,
) -> Result<Vec<Area>, Fault> {
    let (mut merged, mut text, mut is_wanted) = (Vec::new(), String::new(), true);
    // A row or a cell that does not say where it is follows the one before.
    let (mut row, mut column) = (None::<u32>, 0);
    while let Some(event) = xml.next()? {
        let Event::Start(tag) = event else { continue };
        match (tag.local_name().as_ref(), row) {
            ("row", _) => {
                let number = attribute(&tag, "r").and_then(|number| number.parse::<u32>().ok()?.checked_sub(1));
                (row, column) = (number.or(Some(row.map_or(0, |row| row.saturating_add(1)))), 0);
            }
            ("c", Some(row)) if is_wanted => {
                let cell = XlsxCell::of(&tag, (row, column))?;
                let (has_value, has_formula) = read_text(&mut xml, &mut text)?;
                let value = match cell.kind {
                    _ if has_formula && (!has_value || text.is_empty() && cell.kind != CellKind::Text) => {
                        Value::Uncalculated
                    }
                    _ if text.is_empty() => Value::Empty,
                    CellKind::Shared => text
                        .trim()
                        .parse()
                        .ok()
                        .and_then(|place: usize| strings.get(place).cloned())
                        .ok_or_else(|| Fault::damaged("a cell's text is missing"))?,
                    CellKind::Bool => Value::Bool(!matches!(text.trim(), "0" | "false")),
                    CellKind::Number => text.parse().map_or_else(|_| typed(&text), Value::Number),
                    CellKind::Text => typed(&text),
                };
                column = cell.at.1.saturating_add(1);
                is_wanted = !pass(visit, cell.at, value, fills.get(cell.style).copied().flatten());
                if !is_wanted && !is_small {
                    break;
                }
            }
            ("mergeCell", _) if is_small => {
                merged.extend(attribute(&tag, "ref").and_then(|area| area.parse::<Area>().ok()))
            }
            _ => {}
        }
    }
    Ok(merged)
}

#[derive(PartialEq)]
enum CellKind {
    Number,
    Shared,
    Bool,
    Text,
}

/// What a cell's attributes say.
struct XlsxCell {
    at: (u32, u32),
    style: usize,
    kind: CellKind,
}

impl XlsxCell {
    fn of(tag: &BytesStart, at: (u32, u32)) -> Result<Self, Fault> {
        let mut cell = Self { at, style: 0, kind: CellKind::Number };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(Fault::damaged)?;
            match (attribute.key.as_ref(), &*attribute.value) {
                ("r", name) => cell.at = place(name).ok_or_else(|| Fault::damaged("a cell has a false address"))?,
                ("s", style) => cell.style = style.parse().unwrap_or(0),
                ("t", "s") => cell.kind = CellKind::Shared,
                ("t", "b") => cell.kind = CellKind::Bool,
                ("t", kind) if kind != "n" => cell.kind = CellKind::Text,
                _ => {}
            }
        }
        Ok(cell)
    }
}

/// The row and column of `AE21`.
fn place(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).take(3).count());
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'A' + 1));
    digits.parse::<u32>().ok()?.checked_sub(1).zip(column.checked_sub(1))
}

/// Gathers the text of the cell or string that was just opened, less any phonetic guide. Says whether it has a value,
/// even an empty one, and whether a formula.
fn read_text(xml: &mut Xml<impl BufRead>, text: &mut String) -> Result<(bool, bool), Fault> {
    let (mut has_value, mut has_formula, mut is_guide, mut is_text) = (false, false, false, false);
    text.clear();
    xml.read_cell(CELL_BYTES, |event, _| match event {
        Event::Start(tag) => match tag.local_name().as_ref() {
            "v" | "t" => (has_value, is_text) = (true, !is_guide),
            "f" => has_formula = true,
            "is" => text.clear(),
            name => is_guide |= name == "rPh",
        },
        Event::End(_) => is_text = false,
        _ if is_text => push_text(text, event),
        _ => {}
    })?;
    Ok((has_value, has_formula))
}

/// `_x000D_` stands for a character that XML cannot hold.
fn typed(text: &str) -> Value {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("_x") {
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        let (meant, length) = code.and_then(char::from_u32).map_or(("_x".into(), 0), |meant| (meant.to_string(), 5));
        plain.extend([before, &meant]);
        rest = &after[length..];
    }
    Value::typed(&(plain + rest))
}

fn fill(style: &Style) -> Option<Rgb> {
    let colour = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid)?.get_color()?;
    Some(Rgb(u32::from_be_bytes([0, colour.red, colour.green, colour.blue])))
}
