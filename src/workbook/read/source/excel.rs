//! Excel's formats, which calamine reads. Sheets are streamed: in its ranges one far-off cell would cost gigabytes.

use std::io::{Read, Seek};

use calamine::{
    DataType, Dimensions, FillPattern, Reader, SheetType, SheetVisible, Style, Xlsb, XlsbError, Xlsx, XlsxError,
};
use quick_xml::events::BytesStart;

use super::guard::Guard;
use super::xml::attributes;
use super::{Formats, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area};

const NO_SPREADSHEET: Problem = Problem::Foreign("this file holds no spreadsheet");

/// `scan` is given only the sheets that have cells, which a chart has not.
pub fn source<'a, R: Read + Seek, B: Reader<R> + 'a>(
    mut book: B,
    mut scan: impl FnMut(&mut B, &str, &mut Visitor, bool) -> Result<Formats, Error> + 'a,
) -> Result<Source<'a>, Error> {
    let (listed, names) = (book.sheets_metadata().to_vec(), book.defined_names().to_vec());
    listed.first().ok_or(NO_SPREADSHEET)?;
    let sheets = listed.iter().map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect();
    let scan = move |name: &str, visit: &mut Visitor, wants_formats| {
        let has_cells = listed.iter().any(|sheet| sheet.name == name && sheet.typ == SheetType::WorkSheet);
        if has_cells { scan(&mut book, name, visit, wants_formats) } else { Ok(Formats::default()) }
    };
    Ok(Source { sheets, names, scan: Box::new(scan), cutoff: None })
}

pub fn xlsx(guard: Guard) -> Result<Source, Error> {
    let book = guard.watch(None, || match Xlsx::new(guard.clone()) {
        Err(XlsxError::FileNotFound(_) | XlsxError::XmlEof("workbook")) => Ok(None),
        book => book.map(Some),
    })?;
    source(book.ok_or(NO_SPREADSHEET)?, move |book, sheet, visit, wants_formats| {
        let fills = guard.watch(Some(sheet), || -> Result<Vec<Option<Rgb>>, XlsxError> {
            let mut cells = book.worksheet_cells_reader(sheet)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                guard.note_cell();
                let is_uncalculated = cell.formula.is_some() && cell.value.is_empty();
                if pass(visit, cell.pos, if is_uncalculated { Value::Uncalculated } else { value(&cell.value) }) {
                    break;
                }
            }
            Ok(cells.styles().iter().map(fill).collect())
        })?;
        // calamine gives up on all merged ranges at one that it cannot read, such as `$C$6:$E$6`.
        let mut formats = Formats::default();
        let mut gather = |element: &str, tag: &BytesStart| match (element, attributes(tag, ["r", "s", "ref"])) {
            ("c", [Some(at), Some(style), _]) => {
                let fill = style.parse().ok().and_then(|style: usize| *fills.get(style)?);
                formats.fills.extend(fill.and_then(|fill| Some((at.parse().ok()?, fill))));
            }
            ("mergeCell", [.., Some(area)]) => formats.merged.extend(area.parse::<Area>()),
            _ => {}
        };
        guard.reread(wants_formats.then_some(&mut gather)).map(|()| formats)
    })
}

pub fn xlsb(guard: Guard) -> Result<Source, Error> {
    source(guard.watch(None, || Xlsb::new(guard.clone()))?, move |book, sheet, visit, wants_formats| {
        guard.watch(Some(sheet), || -> Result<(), XlsbError> {
            let mut cells = book.worksheet_cells_reader(sheet)?;
            while cells.next_cell()?.is_some_and(|cell| !pass(visit, cell.get_position(), value(cell.get_value()))) {
                guard.note_cell();
            }
            Ok(())
        })?;
        guard.reread(None)?;
        let ranges = || if wants_formats { book.merge_cells_by_sheet_name(sheet) } else { Ok(Vec::new()) };
        guard.watch(Some(sheet), ranges).map(merged)
    })
}

pub fn value(data: &impl DataType) -> Value {
    // A date is a number in a date format.
    let number =
        data.get_float().or_else(|| data.get_int().map(|it| it as f64).or(data.get_datetime().map(|it| it.as_f64())));
    let text = || data.get_string().or(data.get_datetime_iso()).or(data.get_duration_iso()).map(Value::typed);
    let error = || data.get_error().map(|error| Value::typed(&error.to_string()));
    number
        .map(Value::Number)
        .or_else(text)
        .or_else(|| data.get_bool().map(Value::Bool))
        .or_else(error)
        .unwrap_or_default()
}

fn fill(style: &Style) -> Option<Rgb> {
    let colour = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid)?.get_color()?;
    Some(Rgb(u32::from_be_bytes([0, colour.red, colour.green, colour.blue])))
}

pub fn merged(ranges: Vec<Dimensions>) -> Formats {
    let area = |Dimensions { start, end }| {
        Area::around([Address::checked(start.0, start.1)?, Address::checked(end.0, end.1)?])
    };
    Formats { merged: ranges.into_iter().filter_map(area).collect(), fills: Vec::new() }
}

/// Passes a cell on, and says whether to stop. One that is off the sheet goes as an empty one, so that it still counts.
pub fn pass(visit: &mut Visitor, (row, column): (u32, u32), value: Value) -> bool {
    match Address::checked(row, column) {
        Some(at) => visit(at, value).is_break(),
        None => visit(Address::LAST, Value::Empty).is_break(),
    }
}
