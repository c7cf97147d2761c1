//! Writing one cell, which every layer does.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use crate::workbook::value::Value;
use crate::workbook::{Address, Area};

pub type Result<T = ()> = std::result::Result<T, XlsxError>;

/// Text is always written as text, so nothing that a person typed can become a formula.
pub fn put(sheet: &mut Worksheet, at: Address, value: &Value, format: &Format) -> Result {
    match value {
        Value::Number(number) => sheet.write_number_with_format(at.row, at.column, *number, format),
        Value::Text(text) => sheet.write_string_with_format(at.row, at.column, text.as_ref(), format),
        _ => sheet.write_blank(at.row, at.column, format),
    }?;
    Ok(())
}

/// Writes a text over an area of one cell or more.
pub fn merge(sheet: &mut Worksheet, Area { first, last }: Area, text: &str, format: &Format) -> Result {
    if first == last {
        sheet.write_string_with_format(first.row, first.column, text, format)?;
    } else {
        sheet.merge_range(first.row, first.column, last.row, last.column, text, format)?;
    }
    Ok(())
}
