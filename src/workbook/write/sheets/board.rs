//! What every sheet with a board has: square cells, a surround with rulers, labels and a page.

use std::fmt::Display;

use rust_xlsxwriter::Worksheet;
use rust_xlsxwriter::utility::column_number_to_name;

use super::style::{self, CELL};
use crate::workbook::layout::Layout;
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::{Address, Area};

/// Page margins in inches.
const MARGIN: f64 = 0.5;
/// What A4 and US Letter both leave inside the margins, long side first, in pixels.
const PAGE: (f64, f64) = (960.0, 690.0);
/// Columns are measured in digits, so they come out this much wider where a broader font stands in for Calibri.
const WIDER_FONT: f64 = 4.0 / 3.0;
/// What a spreadsheet's window shows of a sheet on a screen of 1366 by 768 pixels.
const SCREEN: (u32, u32) = (1240, 475);
/// In percent. Any smaller, and the side cells could not be read.
const LEAST_ZOOM: u32 = 50;

/// Names the sheet, sizes its rows and columns, and zooms out if a small screen needs it.
pub fn prepare(sheet: &mut Worksheet, name: impl Display, layout: Layout) -> Result {
    sheet.set_name(name.to_string())?.set_screen_gridlines(false).set_default_row_height_pixels(CELL);
    // Without this, the library stores 0 as the result of every formula that gives "".
    sheet.set_formula_result_default("");
    sheet.set_column_range_width_pixels(0, layout.guide_column() - 1, CELL)?;
    sheet.set_column_width_pixels(layout.label_column(), style::LABEL_WIDTH)?;
    sheet.set_column_width_pixels(layout.value_column(), style::VALUE_WIDTH)?;
    sheet.set_column_width_pixels(layout.guide_column(), style::GUIDE_WIDTH)?;
    let across = 100 * SCREEN.0 / (u32::from(layout.label_column()) * CELL + style::PANEL_WIDTH);
    sheet.set_zoom(across.min(zoom_for_height(layout)).clamp(LEAST_ZOOM, 100) as u16);
    Ok(())
}

/// Whether a small screen shows what is just below the board.
pub fn fits_screen(layout: Layout) -> bool {
    zoom_for_height(layout) >= LEAST_ZOOM
}

/// The zoom that shows the board, its surround and one row more.
fn zoom_for_height(layout: Layout) -> u32 {
    100 * SCREEN.1 / ((u32::from(layout.0.height()) + 3) * CELL)
}

/// Prints the whole sheet on one page.
pub fn print_whole(sheet: &mut Worksheet) {
    set_page(sheet).set_landscape().set_print_fit_to_pages(1, 1);
}

/// Prints the board and side cells one page across, so that `rows_a_page` rows always fit a page.
pub fn print_strip(sheet: &mut Worksheet, layout: Layout, rows_a_page: u32, last_row: u32) -> Result {
    let width = f64::from(u32::from(layout.label_column()) * CELL + style::LABEL_WIDTH + style::VALUE_WIDTH);
    let height = f64::from(rows_a_page * CELL);
    set_page(sheet).set_print_area(0, 0, last_row, layout.value_column())?;
    let (page_width, page_height) = if width > height { PAGE } else { (PAGE.1, PAGE.0) };
    if width > height {
        sheet.set_landscape();
    }
    // Fitting to pages would override the page breaks.
    sheet.set_print_scale((95.0 * (page_height / height).min(page_width / (WIDER_FONT * width))).min(100.0) as u16);
    Ok(())
}

fn set_page(sheet: &mut Worksheet) -> &mut Worksheet {
    sheet.set_margins(MARGIN, MARGIN, MARGIN, MARGIN, MARGIN / 2.0, MARGIN / 2.0).set_print_center_horizontally(true)
}

/// Draws the band round a board, with the rulers on its top and left.
pub fn surround(sheet: &mut Worksheet, board: Area) -> Result {
    surround_tall(sheet, board, 1)
}

/// The same, round a board whose squares are each so many rows high.
pub fn surround_tall(sheet: &mut Worksheet, board: Area, rows: u32) -> Result {
    let (Area { first, last }, format) = (board, style::ruler());
    let (top, left) = (first.row - 1, first.column - 1);
    for row in top..=last.row + 1 {
        sheet.write_blank(row, left, &format)?.write_blank(row, last.column + 1, &format)?;
    }
    for column in first.column..=last.column {
        sheet.write_blank(last.row + 1, column, &format)?;
    }
    sheet.write_row_with_format(top, first.column, 1..=board.width(), &format)?;
    for (number, row) in (1..).zip((first.row..=last.row).step_by(rows as usize)) {
        if rows > 1 {
            sheet.merge_range(row, left, row + rows - 1, left, "", &format)?;
        }
        sheet.write_with_format(row, left, number, &format)?;
    }
    Ok(())
}

/// References to the row's and the column's number on the rulers, for a rule that is written for the first cell.
pub fn ruler_marks(Area { first, .. }: Area) -> [String; 2] {
    let [left, own] = [first.column - 1, first.column].map(column_number_to_name);
    [format!("${left}{}", first.row + 1), format!("{own}${}", first.row)]
}

/// Writes a side cell's label, and returns the address of its value.
pub fn side_label(sheet: &mut Worksheet, layout: Layout, line: usize, label: &'static str) -> Result<Address> {
    let at = layout.side_line(line);
    put(sheet, Address { column: layout.label_column(), ..at }, &Value::word(label), &style::label())?;
    Ok(at)
}
