//! `Helper`: the hidden sheet of workings, whose columns are handed out to the sheets that need them.

use std::fmt::Display;

use rust_xlsxwriter::{Format, IntoExcelData, Worksheet};

use super::fill::Fills;
use super::pieces::Computed;
use crate::game::Named;
use crate::workbook::layout::Sheet;
use crate::workbook::write::cell::Result;
use crate::workbook::{Address, Area};

/// The row below the headings.
pub const FIRST_ROW: u32 = 1;
const COLUMN_WIDTH: u32 = 160;
/// Not the default height, so that no application measures the long texts to fit their rows.
const ROW_HEIGHT: u32 = 21;

pub struct Helper {
    pub sheet: Worksheet,
    columns: u16,
    fills: Fills,
}

impl Helper {
    pub fn new() -> Result<Self> {
        let mut sheet = Worksheet::new();
        sheet.set_name(Sheet::Helper.name())?.set_hidden(true).set_default_row_height_pixels(ROW_HEIGHT);
        // Without this, the library stores 0 as the result of every formula that gives "".
        sheet.set_formula_result_default("");
        Ok(Self { sheet, columns: 0, fills: Fills::default() })
    }

    /// Heads the next free column, and returns it.
    pub fn column(&mut self, heading: &str) -> Result<u16> {
        let column = self.columns;
        self.columns += 1;
        self.sheet.write_string(0, column, heading)?.set_column_width_pixels(column, COLUMN_WIDTH)?;
        Ok(column)
    }

    /// Heads the next free columns, and returns the first so many rows of them.
    pub fn grid(&mut self, heading: &str, rows: u32, columns: u16) -> Result<Area> {
        let first = Address::new(FIRST_ROW, self.column(heading)?);
        self.columns += columns - 1;
        Ok(Area { first, last: Address::new(first.row + rows - 1, self.columns - 1) })
    }

    /// Fills a column with plain values, and returns a reference to them for a formula on any sheet.
    ///
    /// It takes in the empty cell below them, because INDEX over a single cell fails in some spreadsheets.
    pub fn list(&mut self, heading: &str, values: impl IntoIterator<Item = impl IntoExcelData>) -> Result<String> {
        let first = Address::new(FIRST_ROW, self.column(heading)?);
        let mut last = first;
        for value in values {
            self.sheet.write(last.row, last.column, value)?;
            last.row += 1;
        }
        Ok(format!("{}!{}", Sheet::Helper, Area { first, last }.absolute()))
    }

    /// The same, for frames in rising order that `last_up_to` searches. The cell below them holds a number above any
    /// frame, since some spreadsheets would take an empty one for 0.
    pub fn frames(&mut self, heading: &str, frames: impl ExactSizeIterator<Item = u32>) -> Result<String> {
        self.sheet.write(FIRST_ROW + frames.len() as u32, self.columns, u32::MAX)?;
        self.list(heading, frames)
    }

    /// Writes one formula over an area. See [`Fills::over`].
    pub fn fill(
        &mut self,
        area: Area,
        formula: impl Display,
        results: impl IntoIterator<Item: Into<String>>,
    ) -> Result {
        self.fills.over(&mut self.sheet, area, formula, results)
    }

    /// Starts a calculation that goes down a pair of columns.
    pub fn calculation(&mut self, heading: &str) -> Result<Calculation<'_>> {
        let next = Address::new(FIRST_ROW, self.column(heading)?);
        self.column("Value")?;
        Ok(Calculation { sheet: &mut self.sheet, next, prefix: format!("{}!", Sheet::Helper) })
    }
}

/// Named formulas, one below the other.
pub struct Calculation<'a> {
    sheet: &'a mut Worksheet,
    next: Address,
    /// What a reference to a line begins with.
    prefix: String,
}

impl<'a> Calculation<'a> {
    /// One in `column` and the next of another sheet, which it hides. Its references are for that sheet alone.
    ///
    /// A conditional format needs such copies, since it can read only its own sheet.
    pub fn hidden(sheet: &'a mut Worksheet, column: u16) -> Result<Self> {
        sheet.set_column_range_hidden(column, column + 1)?;
        Ok(Self { sheet, next: Address::new(FIRST_ROW, column), prefix: String::new() })
    }

    /// Adds a line, and returns a reference to it.
    pub fn line<T: Display>(&mut self, name: &str, formula: impl Display, result: T) -> Result<Computed<T>> {
        self.keep(name, Computed::new(formula, result))
    }

    /// The same, for a formula that has its result with it.
    pub fn keep<T: Display>(&mut self, name: &str, line: Computed<T>) -> Result<Computed<T>> {
        let at = self.label(name)?;
        line.write(self.sheet, at, &Format::new())?;
        Ok(Computed::new(self.prefix.clone() + &at.absolute(), line.result))
    }

    /// The same, for a plain text, which may be longer than one in a formula.
    pub fn text(&mut self, name: &str, text: String) -> Result<Computed<String>> {
        let at = self.label(name)?;
        self.sheet.write_string(at.row, at.column, &text)?;
        Ok(Computed::new(self.prefix.clone() + &at.absolute(), text))
    }

    fn label(&mut self, name: &str) -> Result<Address> {
        let at = Address { column: self.next.column + 1, ..self.next };
        self.sheet.write_string(self.next.row, self.next.column, name)?;
        self.next.row += 1;
        Ok(at)
    }
}

/// A column of `Helper` with a formula in each row.
#[derive(Clone, Copy)]
pub struct Column(u16);

impl Column {
    /// The next free columns, under these headings.
    pub fn several<const N: usize>(helper: &mut Helper, headings: [&str; N]) -> Result<[Self; N]> {
        let mut columns = [Self(0); N];
        for (column, heading) in columns.iter_mut().zip(headings) {
            *column = Self(helper.column(heading)?);
        }
        Ok(columns)
    }

    /// Rows count from 0, below the heading.
    pub fn at(self, row: usize) -> Address {
        Address::new(FIRST_ROW + row as u32, self.0)
    }

    pub fn rows(self, first: usize, last: usize) -> Area {
        Area { first: self.at(first), last: self.at(last) }
    }

    /// A formula for the number of its own row, counted in the same way.
    pub fn own_row() -> String {
        format!("(ROW()-{})", FIRST_ROW + 1)
    }

    pub fn write(self, helper: &mut Helper, row: usize, formula: impl Display, result: impl Display) -> Result {
        Computed::new(formula, result).write(&mut helper.sheet, self.at(row), &Format::new())
    }
}
