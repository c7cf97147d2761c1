//! .xlsx and .xlsm. Sheets are streamed: calamine's ranges are dense, so one far-off cell would cost gigabytes.

use std::collections::HashSet;
use std::io::{BufRead, Read, Seek};

use calamine::{DataRef, FillPattern, Reader, Style, Xlsx, XlsxError};
use quick_xml::events::Event;

use super::excel::{self, pass, value};
use super::limits::{LARGE_PART, LOADED, PART};
use super::package::{Parts, split};
use super::xml::{Xml, attribute, is};
use super::{Source, Visitor};
use crate::game::Named;
use crate::render::theme::Rgb;
use crate::workbook::layout::Sheet;
use crate::workbook::value::Value;
use crate::workbook::{Area, Fault};

/// About twice what any spreadsheet writes for a cell of `Log`.
const CELL_BYTES: u64 = 96;

pub fn open<'a, R: Read + Seek + 'a>(
    file: R,
    mut package: Parts<R>,
    workbook: &str,
) -> Result<Box<dyn Source + 'a>, Fault> {
    let sheets = package.pairs(workbook, "sheet", ["name", "id"])?;
    package.link_sheets(workbook, sheets)?;
    let (folder, _) = split(workbook);
    package.check(&format!("{folder}theme/theme1.xml"), PART)?;
    check_styles(&mut package, &format!("{folder}styles.xml"))?;
    // To its end, for the checksum.
    package.xml(&format!("{folder}sharedstrings.xml"))?.for_each_tag(|_| {})?;
    let book = Xlsx::new(file).map_err(Fault::damaged)?;
    Ok(excel::source(book, move |book, sheet, visit| {
        let mut survey = Survey::of(&mut package, sheet)?;
        scan(book, sheet, &mut survey, visit).map(|()| survey.merged)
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

/// A pass over a sheet that goes ahead of calamine. It holds the sheet to the limits, and reaches its checksum, which
/// calamine stops short of: a flipped bit would pass for an edit.
///
/// It takes a small sheet whole. In a large one it stays a cell ahead, so that junk is given up as soon as it is seen.
#[derive(Default)]
struct Survey<'a> {
    /// `None` at the end.
    xml: Option<Xml<Box<dyn BufRead + 'a>>>,
    is_small: bool,
    is_among_cells: bool,
    merged: Vec<Area>,
    has_formulas: bool,
}

impl<'a> Survey<'a> {
    fn of(package: &'a mut Parts<impl Read + Seek>, sheet: &str) -> Result<Self, Fault> {
        let (path, size) = package.admit(sheet)?;
        let mut survey = Self { is_small: size <= PART.most, ..Self::default() };
        // The rules vouch for a log row by row, so only a long one needs the pass.
        if !survey.is_small || Sheet::from_name(sheet) != Some(Sheet::Log) {
            survey.xml = Some(Xml::new(package.read(&path, LARGE_PART)?, &format!("the sheet {sheet}")));
        }
        while survey.pass_cell()? && survey.is_small {}
        Ok(survey)
    }

    /// Says whether there was one more.
    fn pass_cell(&mut self) -> Result<bool, Fault> {
        let Some(xml) = &mut self.xml else { return Ok(false) };
        while let Some(event) = xml.next()? {
            let Event::Start(tag) = event else { continue };
            self.is_among_cells |= is(&tag, "sheetData");
            if self.is_among_cells && is(&tag, "c") {
                xml.read_cell(CELL_BYTES, |event, _| {
                    self.has_formulas |= self.is_small && matches!(event, Event::Start(tag) if is(tag, "f"));
                })?;
                return Ok(true);
            } else if self.is_small && is(&tag, "mergeCell") {
                self.merged.extend(attribute(&tag, "ref").and_then(|area| area.parse::<Area>().ok()));
            }
        }
        self.xml = None;
        Ok(false)
    }
}

fn scan(book: &mut Xlsx<impl Read + Seek>, sheet: &str, survey: &mut Survey, visit: &mut Visitor) -> Result<(), Fault> {
    let damaged = |error| Fault::damaged(format!("in the sheet {sheet}: {error}"));
    let uncalculated = if survey.has_formulas { uncalculated(book, sheet).map_err(damaged)? } else { HashSet::new() };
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
        survey.pass_cell()?;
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
