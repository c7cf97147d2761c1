//! Excel's formats, which calamine reads. Sheets are streamed: in its ranges one far-off cell would cost gigabytes.

use std::collections::HashMap;
use std::io::{Read, Seek};

use calamine::{
    DataType, Dimensions, FillPattern, Reader, SheetType, SheetVisible, Style, Xlsb, XlsbError, Xlsx, XlsxError,
    XlsxFormulaMetadata, expand_shared_formula,
};
use quick_xml::events::BytesStart;

use super::guard::Guard;
use super::xml::attributes;
use super::{Extra, Scanned, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::render::theme::Rgb;
use crate::workbook::{Address, Area, Value};

const NO_SPREADSHEET: Problem = Problem::Foreign("this file holds no spreadsheet");

/// A row and a column as calamine gives them, which may be off the sheet.
type Position = (u32, u32);

/// `scan` is given only the sheets that have cells, which a chart has not.
pub fn source<'a, R: Read + Seek, B: Reader<R> + 'a>(
    mut book: B,
    mut scan: impl FnMut(&mut B, &str, Extra, &mut Visitor) -> Result<Scanned, Error> + 'a,
) -> Result<Source<'a>, Error> {
    let listed = book.sheets_metadata().to_vec();
    listed.first().ok_or(NO_SPREADSHEET)?;
    let sheets = listed.iter().map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect();
    let names = book.defined_names().to_vec();
    let scan = move |name: &str, extra, visit: &mut Visitor| {
        let has_cells = listed.iter().any(|sheet| sheet.name == name && sheet.typ == SheetType::WorkSheet);
        if has_cells { scan(&mut book, name, extra, visit) } else { Ok(Scanned::default()) }
    };
    Ok(Source { sheets, names, scan: Box::new(scan) })
}

pub fn xlsx(guard: Guard) -> Result<Source, Error> {
    let book = guard.watch(None, || match Xlsx::new(guard.clone()) {
        Err(XlsxError::FileNotFound(_) | XlsxError::XmlEof("workbook")) => Ok(None),
        book => book.map(Some),
    })?;
    source(book.ok_or(NO_SPREADSHEET)?, move |book, sheet, extra, visit| {
        let fills = guard.watch(Some(sheet), || -> Result<Vec<Option<Rgb>>, XlsxError> {
            let mut cells = book.worksheet_cells_reader(sheet)?;
            let mut shared = HashMap::new();
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                guard.note_cell();
                let is_uncalculated = cell.formula.is_some() && cell.value.is_empty();
                let value = if is_uncalculated { Value::Uncalculated } else { value(&cell.value) };
                let formula = cell.formula.and_then(|formula| formula_text(formula, cell.pos, extra, &mut shared));
                if pass(visit, cell.pos, value, formula) {
                    break;
                }
            }
            Ok(cells.styles().iter().map(fill).collect())
        })?;
        // calamine gives up on all merged ranges at one that it cannot read, such as `$C$6:$E$6`.
        let mut scanned = Scanned::default();
        let mut gather = |element: &str, tag: &BytesStart| match (element, attributes(tag, ["r", "s", "ref"])) {
            ("c", [Some(at), Some(style), _]) => {
                let fill = style.parse().ok().and_then(|style: usize| *fills.get(style)?);
                scanned.fills.extend(fill.and_then(|fill| Some((at.parse().ok()?, fill))));
            }
            ("mergeCell", [.., Some(area)]) => scanned.merged.extend(area.parse::<Area>()),
            _ => {}
        };
        guard.reread((extra == Extra::Formats).then_some(&mut gather)).map(|()| scanned)
    })
}

/// A cell's formula, if it was asked for. A filled range may be saved as one formula, which `shared` keeps with its cell.
///
/// calamine can spell out every cell's, but one long formula that a whole sheet shares would then take hours.
fn formula_text(
    formula: XlsxFormulaMetadata,
    at: Position,
    extra: Extra,
    shared: &mut HashMap<usize, (String, Position)>,
) -> Option<String> {
    let Extra::Formulas(column) = extra else { return None };
    if let XlsxFormulaMetadata::Shared { shared_index, formula, .. } = &formula {
        shared.insert(*shared_index, (formula.clone(), at));
    }
    let text = match formula {
        _ if at.1 != u32::from(column) => return None,
        XlsxFormulaMetadata::Normal { formula } => formula,
        _ => {
            let (text, origin) = shared.get(&formula.shared_index()?)?;
            expand_shared_formula(text, *origin, at).unwrap_or_else(|_| "#REF!".into())
        }
    };
    Some(format!("={text}"))
}

pub fn xlsb(guard: Guard) -> Result<Source, Error> {
    source(guard.watch(None, || Xlsb::new(guard.clone()))?, move |book, sheet, extra, visit| {
        guard.watch(Some(sheet), || -> Result<(), XlsbError> {
            let mut cells = book.worksheet_cells_reader(sheet)?;
            while cells.next_cell()?.is_some_and(|it| !pass(visit, it.get_position(), value(it.get_value()), None)) {
                guard.note_cell();
            }
            Ok(())
        })?;
        guard.reread(None)?;
        let ranges = || if extra == Extra::Formats { book.merge_cells_by_sheet_name(sheet) } else { Ok(Vec::new()) };
        guard.watch(Some(sheet), ranges).map(merged)
    })
}

pub fn value(data: &impl DataType) -> Value {
    // A date is a number in a date format.
    let number = data.get_float().or(data.get_int().map(|it| it as f64)).or(data.get_datetime().map(|it| it.as_f64()));
    let text = || data.get_string().or(data.get_datetime_iso()).or(data.get_duration_iso()).map(Value::typed);
    let error = || data.get_error().map(|error| Value::typed(&error.to_string()));
    number.map(Value::Number).or_else(text).or(data.get_bool().map(Value::Bool)).or_else(error).unwrap_or_default()
}

fn fill(style: &Style) -> Option<Rgb> {
    let colour = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid)?.get_color()?;
    Some(Rgb(u32::from_be_bytes([0, colour.red, colour.green, colour.blue])))
}

pub fn merged(ranges: Vec<Dimensions>) -> Scanned {
    let corner = |(row, column)| Address::checked(row, column);
    let area = |range: Dimensions| Area::around([corner(range.start)?, corner(range.end)?]);
    Scanned { merged: ranges.into_iter().filter_map(area).collect(), ..Scanned::default() }
}

/// Passes a cell on, and says whether to stop. One that is off the sheet goes as an empty one, so that it still counts.
pub fn pass(visit: &mut Visitor, (row, column): Position, value: Value, formula: Option<String>) -> bool {
    match Address::checked(row, column) {
        Some(at) => visit(at, value, formula).is_break(),
        None => visit(Address::LAST, Value::Empty, formula).is_break(),
    }
}
