//! What Excel's three formats share. calamine opens them, once the limits have been checked.

use std::io::{Read, Seek};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible};

use super::{OpenFile, Visitor};
use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Fault};

/// `scan` is given only the sheets that have cells, which a chart has not.
pub fn open<'a, R: Read + Seek, B: Reader<R> + 'a>(
    mut book: B,
    mut scan: impl FnMut(&mut B, &str, &mut Visitor) -> Result<Vec<Area>, Fault> + 'a,
) -> OpenFile<'a> {
    let (listed, names) = (book.sheets_metadata().to_vec(), book.defined_names().to_vec());
    let sheets = listed.iter().map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect();
    let scan = move |name: &str, visit: &mut Visitor| {
        let has_cells = listed.iter().any(|sheet| sheet.name == name && sheet.typ == SheetType::WorkSheet);
        if has_cells { scan(&mut book, name, visit) } else { Ok(Vec::new()) }
    };
    OpenFile::new(sheets, names, Box::new(scan))
}

pub fn value(data: &DataRef) -> Value {
    match data {
        DataRef::Empty => Value::Empty,
        DataRef::Int(number) => Value::Number(*number as f64),
        DataRef::Float(number) => Value::Number(*number),
        DataRef::Bool(yes) => Value::Bool(*yes),
        DataRef::SharedString(text) => Value::typed(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Value::typed(text),
        // A date is a number in a date format.
        DataRef::DateTime(date) => Value::Number(date.as_f64()),
        DataRef::Error(error) => Value::typed(&error.to_string()),
    }
}

pub fn area(Dimensions { start, end }: Dimensions) -> Option<Area> {
    Area::around([Address::checked(start.0, start.1)?, Address::checked(end.0, end.1)?])
}

/// Passes a cell on, and says whether to stop. One that is off the sheet goes as an empty one, so that it still counts.
pub fn pass(visit: &mut Visitor, (row, column): (u32, u32), value: Value, fill: Option<Rgb>) -> bool {
    match Address::checked(row, column) {
        Some(at) => visit(at, value, fill).is_break(),
        None => visit(Address::LAST, Value::Empty, None).is_break(),
    }
}
