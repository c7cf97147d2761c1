//! A table of results, as a workbook of its own.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet};

use super::style;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::{Address, Value};

/// In characters. Longer text is cut off by the next column.
const WIDEST: usize = 48;

pub fn write(headings: &[&str], rows: &[Vec<Value>], mut out: impl Write) -> io::Result<()> {
    let mut book = Workbook::new();
    let bytes = fill(book.add_worksheet(), headings, rows).and_then(|()| book.save_to_buffer());
    out.write_all(&bytes.map_err(io::Error::other)?)
}

fn fill(sheet: &mut Worksheet, headings: &[&str], rows: &[Vec<Value>]) -> Result {
    sheet.set_name("Results")?.set_screen_gridlines(false).set_freeze_panes(1, 0)?.set_row_height_pixels(0, 26)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    let (last_row, last_column) = (rows.len() as u32, headings.len() as u16 - 1);
    for (column, heading) in (0..).zip(headings) {
        let values = || rows.iter().map(|row| &row[usize::from(column)]);
        let is_text = values().any(|value| value.text().is_some());
        let aligned =
            |format: Format| if is_text { format.set_indent(1) } else { format.set_align(FormatAlign::Center) };
        let header = aligned(style::heading().set_align(FormatAlign::Left));
        let body = aligned(style::text().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(style::RULE));
        let longest = values().filter_map(Value::text).map(|text| text.chars().count()).max().unwrap_or(0);
        // A heading leaves room for its filter button.
        sheet.set_column_width(column, (longest.min(WIDEST) + 3).max(heading.len() + 6) as f64)?;
        sheet.write_string_with_format(0, column, *heading, &header)?;
        (1..).zip(values()).try_for_each(|(row, value)| put(sheet, Address::new(row, column), value, &body))?;
    }
    sheet.autofilter(0, 0, last_row, last_column)?;
    sheet.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    Ok(())
}
