//! What every sheet with a board has: square cells, a frame with rulers, labels and a page.

use std::fmt::Display;

use rust_xlsxwriter::{DataValidation, DataValidationRule, Worksheet};

use super::style::{self, CELL};
use crate::game::{Cell, Named, Size};
use crate::recording::Gauge;
use crate::render::theme::Rgb;
use crate::workbook::layout::{Layout, ORIGIN};
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::picture::View;
use crate::workbook::write::formulas::pieces::separated;
use crate::workbook::{Address, Area};

/// Page margins in inches.
const MARGIN: f64 = 0.5;
/// What A4 and US Letter both leave inside the margins, long side first, in pixels.
const PAGE: (f64, f64) = (960.0, 690.0);
/// Columns are measured in digits, so they come out this much wider where a broader font stands in for Calibri.
const WIDER_FONT: f64 = 4.0 / 3.0;
/// What a spreadsheet's window shows of a sheet on a screen of 1366 by 768 pixels.
const SCREEN: (u32, u32) = (1250, 475);
/// In percent. Any smaller, and the side cells could not be read.
const LEAST_ZOOM: u16 = 50;
/// In pixels. With higher rows, too few of the side cells would show.
const LARGEST_CELL: u32 = 34;

/// A board whose squares are each so many rows high, and as wide.
#[derive(Clone, Copy)]
pub struct Squares {
    pub size: Size,
    /// The top left cell. The frame takes the row above it and the column before.
    pub corner: Address,
    pub rows: u32,
    /// The side of a square.
    pub pixels: u32,
}

impl Squares {
    /// In the usual place, with a cell to a square. A small board gets higher rows.
    pub fn plain(size: Size) -> Self {
        let fitting = (SCREEN.0 / 2 / u32::from(size.width())).min(SCREEN.1 / (u32::from(size.height()) + 3));
        Self { size, corner: ORIGIN, rows: 1, pixels: fitting.clamp(CELL, LARGEST_CELL) }
    }

    /// The rows keep their height, for what is beside the board.
    pub fn merged(size: Size, corner: Address, rows: u32) -> Self {
        Self { size, corner, rows, pixels: CELL * rows }
    }

    /// In pixels, with its frame.
    pub fn width(self) -> u32 {
        u32::from(self.size.width()) * self.pixels + 2 * CELL
    }

    pub fn area(self) -> Area {
        Area { first: self.corner, last: self.square(Cell::new(self.size.height(), self.size.width())).last }
    }

    /// The top one of the sheet's cells that make up a square.
    pub fn address(self, cell: Cell) -> Address {
        let down = (u32::from(cell.row) - 1) * self.rows;
        Address::new(self.corner.row + down, self.corner.column + u16::from(cell.column) - 1)
    }

    pub fn square(self, cell: Cell) -> Area {
        Area::sized(self.address(cell), self.rows, 1)
    }

    /// The band round it: the top, the bottom, the left and the right.
    pub fn frame(self) -> [Area; 4] {
        let area @ Area { first, last } = self.area();
        let across = |row| Area::sized(Address::new(row, first.column - 1), 1, area.width() + 2);
        let down = |column| Area::sized(Address { column, ..first }, area.height(), 1);
        [across(first.row - 1), across(last.row + 1), down(first.column - 1), down(last.column + 1)]
    }

    /// Sizes the rows, and draws the frame, with the rulers on its top and left.
    pub fn surround(self, sheet: &mut Worksheet, fill: Rgb) -> Result {
        let format = style::ruler(fill);
        for Area { first, last } in self.frame() {
            sheet.set_range_format(first.row, first.column, last.row, last.column, &format)?;
        }
        sheet.write_row_with_format(self.corner.row - 1, self.corner.column, 1..=self.size.width(), &format)?;
        for number in 1..=self.size.height() {
            let at = Address { column: self.corner.column - 1, ..self.address(Cell::new(number, 1)) };
            sheet.set_row_height_pixels(at.row, self.pixels / self.rows)?;
            merge(sheet, Area::sized(at, self.rows, 1), "", &format)?;
            sheet.write_with_format(at.row, at.column, number, &format)?;
        }
        Ok(())
    }

    /// A formula for the index of the square that a rule is looking at.
    pub fn index(self) -> String {
        format!("{}*{}+COLUMN()-{}", self.rows_above(), self.size.width(), self.corner.column)
    }

    /// The condition that a rule is looking at a dark square of the floor.
    pub fn is_dark(self) -> String {
        format!("MOD({}+COLUMN()-{},2)=0", self.rows_above(), self.corner.column)
    }

    fn rows_above(self) -> String {
        format!("INT((ROW()-{})/{})", self.corner.row + 1, self.rows)
    }

    /// The condition that a rule is looking at this square. It reads the rulers, which move with the board.
    pub fn is_at(self, cell: Cell) -> String {
        let beside = Address { column: self.corner.column - 1, ..self.corner };
        let above = Address { row: self.corner.row - 1, ..self.corner }.absolute();
        format!("AND(${beside}={},{}={})", cell.row, above.trim_start_matches('$'), cell.column)
    }
}

/// A sheet with no grid, whose rows are as high as a board's cell. It prints on one page.
pub fn blank(name: impl Display) -> Result<Worksheet> {
    let mut sheet = Worksheet::new();
    sheet.set_name(name.to_string())?.set_screen_gridlines(false).set_default_row_height_pixels(CELL);
    // Without this, the library stores 0 as the result of every formula that gives "".
    sheet.set_formula_result_default("");
    sheet.set_margins(MARGIN, MARGIN, MARGIN, MARGIN, MARGIN / 2.0, MARGIN / 2.0).set_print_center_horizontally(true);
    sheet.set_landscape().set_print_fit_to_pages(1, 1);
    Ok(sheet)
}

/// The same, with the columns of a board and its side cells, and zoomed to suit a small screen.
pub fn prepare(name: impl Display, layout: Layout) -> Result<Worksheet> {
    let mut sheet = blank(name)?;
    sheet.set_column_range_width_pixels(0, layout.guide_column() - 1, CELL)?;
    sheet.set_column_width_pixels(layout.label_column(), style::LABEL_WIDTH)?;
    sheet.set_column_width_pixels(layout.value_column(), style::VALUE_WIDTH)?;
    sheet.set_column_width_pixels(layout.guide_column(), style::GUIDE_WIDTH)?;
    let squares = Squares::plain(layout.0);
    sheet.set_column_range_width_pixels(ORIGIN.column, layout.board().last.column, squares.pixels)?;
    sheet.set_zoom(zoom(squares.width() + style::PANEL_WIDTH, u32::from(layout.0.height()) + 3).max(LEAST_ZOOM));
    Ok(sheet)
}

/// The zoom at which a small screen shows so many pixels across, and so many rows. It never zooms in.
pub fn zoom(width: u32, rows: u32) -> u16 {
    (100 * SCREEN.0 / width).min(100 * SCREEN.1 / (rows * CELL)).min(100) as u16
}

/// Whether a small screen shows the row below the board's frame.
pub fn fits_screen(layout: Layout) -> bool {
    zoom(CELL, u32::from(layout.0.height()) + 3) >= LEAST_ZOOM
}

/// Prints the board and side cells one page across, so that `rows_a_page` rows always fit a page.
pub fn print_strip(sheet: &mut Worksheet, layout: Layout, rows_a_page: u32, last_row: u32) -> Result {
    let squares = Squares::plain(layout.0);
    let width = f64::from(squares.width() + style::LABEL_WIDTH + style::VALUE_WIDTH);
    let height = f64::from(rows_a_page * squares.pixels);
    sheet.set_print_area(0, 0, last_row, layout.value_column())?;
    let (page_width, page_height) = if width > height { PAGE } else { (PAGE.1, PAGE.0) };
    if width <= height {
        sheet.set_portrait();
    }
    // This takes the place of fitting to one page, which would override the page breaks.
    sheet.set_print_scale((95.0 * (page_height / height).min(page_width / (WIDER_FONT * width))).min(100.0) as u16);
    Ok(())
}

/// Makes every cell of `whole` refuse an entry, but for the `open` areas. Google Sheets drops a sheet's protection,
/// and keeps this.
pub fn refuse_typing(sheet: &mut Worksheet, whole: Area, open: &[Area], message: &str) -> Result {
    let cut_out = |areas: Vec<Area>, &hole| areas.into_iter().flat_map(|area| without(area, hole)).collect();
    let closed = separated(open.iter().fold(vec![whole], cut_out), " ");
    let rule = DataValidation::new().allow_text_length(DataValidationRule::EqualTo(0)).set_multi_range(closed);
    let rule = rule.set_error_title("This cell is not for typing")?.set_error_message(message)?;
    sheet.add_data_validation(whole.first.row, whole.first.column, whole.last.row, whole.last.column, &rule)?;
    Ok(())
}

/// What is left above, below, left and right of a hole, which need not lie in the area.
fn without(area: Area, hole: Area) -> impl Iterator<Item = Area> {
    let (Area { first, last }, far) = (hole, Address::LAST);
    let sides = [
        Address { row: first.row, ..far }.shifted(-1, 0).map(Area::up_to),
        Some(Area { first: Address::new(last.row + 1, 0), last: far }),
        Address::new(last.row, first.column)
            .shifted(0, -1)
            .map(|last| Area { first: Address::new(first.row, 0), last }),
        Some(Area { first: Address::new(first.row, last.column + 1), last: Address { row: last.row, ..far } }),
    ];
    sides.into_iter().flatten().filter_map(move |side| {
        let first = Address::new(side.first.row.max(area.first.row), side.first.column.max(area.first.column));
        let last = Address::new(side.last.row.min(area.last.row), side.last.column.min(area.last.column));
        (side.contains(first) && area.contains(first)).then_some(Area { first, last })
    })
}

/// Writes a side cell's label, and returns the address of its value.
pub fn side_label(sheet: &mut Worksheet, layout: Layout, line: usize, label: &str) -> Result<Address> {
    let at = layout.side_line(line);
    sheet.write_string_with_format(at.row, layout.label_column(), label, &style::label())?;
    Ok(at)
}

/// The seven side cells that stand beside every board of a game.
pub fn gauges(sheet: &mut Worksheet, layout: Layout, view: &View) -> Result {
    for (line, &gauge) in Gauge::ALL.iter().enumerate() {
        let at = side_label(sheet, layout, line, gauge.name())?;
        view.gauge(layout.0, gauge).write(sheet, at, &style::gauge(gauge))?;
    }
    Ok(())
}
