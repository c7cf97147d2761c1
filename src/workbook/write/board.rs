//! What every sheet with a board has: square cells, rulers, a border, colouring rules and a page.

use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatFormula, Format, FormatBorder, Worksheet,
};

use super::style::{self, CELL, colour};
use super::{Result, put};
use crate::game::{Cell, Direction, Named, Tile};
use crate::render::theme::{Look, Rgb};
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet, TILE_CODES};
use crate::workbook::value::Value;
use crate::workbook::{Address, Area};

/// Page margins in inches.
const MARGIN: f64 = 0.5;
/// What A4 and US Letter both leave inside the margins, long side first, in pixels.
const PAGE: (f64, f64) = (960.0, 690.0);

/// Names the sheet and sizes its rows and columns.
pub fn prepare(sheet: &mut Worksheet, name: Sheet, layout: Layout) -> Result {
    sheet.set_name(name.name())?.set_screen_gridlines(false).set_default_row_height_pixels(CELL);
    sheet.set_column_range_width_pixels(0, layout.guide_column() - 1, CELL)?;
    sheet.set_column_width_pixels(layout.label_column(), style::LABEL_WIDTH)?;
    sheet.set_column_width_pixels(layout.value_column(), style::VALUE_WIDTH)?;
    sheet.set_column_width_pixels(layout.guide_column(), style::GUIDE_WIDTH)?;
    Ok(())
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
    // Fitting the width is exact on any paper, but a tall board needs shrinking further. Paper may be a
    // tenth wider than `PAGE`, and the fitted frame that much taller.
    if height * (1.1 * page_width / width).min(1.0) <= page_height {
        sheet.set_print_fit_to_pages(1, 0);
    } else {
        sheet.set_print_scale((95.0 * (page_height / height).min(page_width / width)) as u16);
    }
    Ok(())
}

fn set_page(sheet: &mut Worksheet) -> &mut Worksheet {
    sheet.set_margins(MARGIN, MARGIN, MARGIN, MARGIN, MARGIN / 2.0, MARGIN / 2.0).set_print_center_horizontally(true)
}

pub fn column_ruler(sheet: &mut Worksheet, layout: Layout, format: &Format) -> Result {
    sheet.write_row_with_format(ORIGIN.row - 1, ORIGIN.column, 1..=layout.0.width(), format)?;
    Ok(())
}

/// Draws the rulers, and calls `write` for each of the board's cells with its address and its borders.
pub fn draw(
    sheet: &mut Worksheet,
    layout: Layout,
    inside: &Format,
    mut write: impl FnMut(&mut Worksheet, Cell, Address, &Format) -> Result,
) -> Result {
    let size = layout.0;
    column_ruler(sheet, layout, &style::ruler())?;
    sheet.write_column_with_format(ORIGIN.row, ORIGIN.column - 1, 1..=size.height(), &style::ruler())?;
    for cell in size.cells() {
        let mut format = inside.clone();
        for way in Direction::ALL.into_iter().filter(|&way| size.neighbour(cell, way, false).is_none()) {
            format = match way {
                Direction::Up => format.set_border_top(FormatBorder::Thick).set_border_top_color(style::MUTED),
                Direction::Down => format.set_border_bottom(FormatBorder::Thick).set_border_bottom_color(style::MUTED),
                Direction::Left => format.set_border_left(FormatBorder::Thick).set_border_left_color(style::MUTED),
                Direction::Right => format.set_border_right(FormatBorder::Thick).set_border_right_color(style::MUTED),
            };
        }
        write(sheet, cell, layout.board().address(cell), &format)?;
    }
    Ok(())
}

/// A cell inside the board: no fill, only the theme's grid.
pub fn cell_format(look: &Look) -> Format {
    style::centred().set_border(FormatBorder::Thin).set_border_color(colour(look.grid))
}

/// Writes a side cell's label, and returns the address of its value.
pub fn side_label(sheet: &mut Worksheet, layout: Layout, line: usize, label: &'static str) -> Result<Address> {
    let at = layout.side_line(line);
    put(sheet, Address { column: layout.label_column(), ..at }, &Value::word(label), &style::label())?;
    Ok(at)
}

/// Colours a sheet's only board. The head is where the rulers match the side cells.
pub fn colour_board(sheet: &mut Worksheet, layout: Layout, look: &Look) -> Result {
    let [row, column] = [Label::HEAD_ROW, Label::HEAD_COLUMN].map(|label| layout.side(label).absolute());
    colour_cells(sheet, layout.board(), look, &format!("$A2={row},B$1={column}"), &Format::new())
}

/// Colours `area` by its values. `is_head` is a list of conditions, written for the area's first cell.
pub fn colour_cells(sheet: &mut Worksheet, area: Area, look: &Look, is_head: &str, base: &Format) -> Result {
    // The digit takes its fill's colour. A number format that hid it would empty a CSV export.
    let solid = |rgb: Rgb| base.clone().set_background_color(colour(rgb)).set_font_color(colour(rgb));
    let Area { first, last } = area;
    colour_where(sheet, area, &format!("AND({first}=1,{is_head})"), solid(look.head))?;
    for (tile, code) in TILE_CODES {
        let fill = match tile {
            Tile::Snake => look.snake,
            Tile::Food => look.food,
            _ => look.wall,
        };
        let rule = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::EqualTo(code));
        let rule = rule.set_format(solid(fill)).set_stop_if_true(true);
        sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    }
    colour_where(sheet, area, &format!("OR({first}=\"\",{first}=0)"), solid(look.board))
}

pub fn colour_where(sheet: &mut Worksheet, Area { first, last }: Area, condition: &str, format: Format) -> Result {
    let rule = ConditionalFormatFormula::new().set_rule(condition).set_format(format).set_stop_if_true(true);
    sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}
