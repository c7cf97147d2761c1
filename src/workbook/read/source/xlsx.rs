//! .xlsx and .xlsm. Sheets are streamed: calamine's ranges are dense, so one far-off cell would cost gigabytes.

use std::collections::HashSet;
use std::io::{BufRead, Read, Seek};

use calamine::{DataRef, FillPattern, Reader, Style, Xlsx, XlsxError};

use super::excel::{self, pass, value};
use super::limits::{LARGE_PART, LOADED, PART};
use super::package::{Parts, split};
use super::xml::{Xml, attribute};
use super::{OpenFile, Visitor};
use crate::game::Named;
use crate::render::theme::Rgb;
use crate::workbook::layout::Sheet;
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
    // To its end, for the checksum.
    package.xml(&format!("{folder}sharedstrings.xml"))?.for_each_tag(|_| {})?;
    let book = Xlsx::new(file).map_err(Fault::damaged)?;
    Ok(excel::open(book, move |book, sheet, visit| {
        let (path, size) = package.admit(sheet)?;
        let mut xml = Xml::new(package.read(&path, LARGE_PART)?, &format!("the sheet {sheet}"));
        if size > PART.most {
            return scan(book, sheet, false, Some(&mut xml), visit).map(|()| Vec::new());
        }
        // This pass also reaches the checksum, which calamine stops short of: a flipped bit would pass for an edit.
        // The rules vouch for a log row by row, so that needs none.
        let (mut merged, mut has_formulas) = (Vec::new(), false);
        if Sheet::from_name(sheet) != Some(Sheet::Log) {
            xml.for_each_tag(|tag| match tag.local_name().as_ref() {
                "f" => has_formulas = true,
                "mergeCell" => merged.extend(attribute(tag, "ref").and_then(|area| area.parse::<Area>().ok())),
                _ => {}
            })?;
        }
        scan(book, sheet, has_formulas, None, visit).map(|()| merged)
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

/// In a large sheet `ahead` stays a cell ahead of calamine, and so holds to the limits all that calamine will read.
fn scan(
    book: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    has_formulas: bool,
    mut ahead: Option<&mut Xml<Box<dyn BufRead + '_>>>,
    visit: &mut Visitor,
) -> Result<(), Fault> {
    let damaged = |error| Fault::damaged(format!("in the sheet {sheet}: {error}"));
    let uncalculated = if has_formulas { uncalculated(book, sheet).map_err(damaged)? } else { HashSet::new() };
    ahead.iter_mut().try_for_each(|xml| xml.pass("sheetData"))?;
    let mut pass_cell =
        || ahead.iter_mut().try_for_each(|xml| xml.pass("c").and_then(|()| xml.read_cell(CELL_BYTES, |_, _| {})));
    pass_cell()?;
    let mut cells = match book.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
        cells => cells.map_err(damaged)?,
    };
    let fills: Vec<Option<Rgb>> = cells.styles().iter().map(fill).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let at = cell.get_position();
        let value = if uncalculated.contains(&at) { Value::Uncalculated } else { value(cell.get_value()) };
        if pass(visit, at, value, fills.get(style).copied().flatten()) {
            break;
        }
        pass_cell()?;
    }
    Ok(())
}

/// A formula with no saved result reads as empty, which on a board would pass unseen.
fn uncalculated(book: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<HashSet<(u32, u32)>, XlsxError> {
    let (mut cells, mut found) = (book.worksheet_cells_reader(sheet)?, HashSet::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        found.extend((cell.formula.is_some() && cell.value == DataRef::Empty).then_some(cell.pos));
    }
    Ok(found)
}

fn fill(style: &Style) -> Option<Rgb> {
    let colour = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid)?.get_color()?;
    Some(Rgb(u32::from_be_bytes([0, colour.red, colour.green, colour.blue])))
}
