//! Places on a sheet, as opposed to cells of the board.

use std::fmt;
use std::str::FromStr;

use rust_xlsxwriter::utility::{cell_range, row_col_to_cell, row_col_to_cell_absolute};

use crate::game::Cell;

/// The most rows and columns that a sheet can have.
pub const MAX_ROWS: u32 = 1_048_576;
pub const MAX_COLUMNS: u32 = 16_384;

/// A sheet's cell, counted from 0 as the spreadsheet libraries do. Addresses sort in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub row: u32,
    pub column: u16,
}

impl Address {
    pub const LAST: Self = Self::new(MAX_ROWS - 1, MAX_COLUMNS as u16 - 1);

    pub const fn new(row: u32, column: u16) -> Self {
        Self { row, column }
    }

    /// `None` beyond the edges of a sheet.
    pub fn checked(row: u32, column: u32) -> Option<Self> {
        (row < MAX_ROWS && column < MAX_COLUMNS).then(|| Self::new(row, column as u16))
    }

    pub fn shifted(self, rows: i32, columns: i32) -> Option<Self> {
        Self::checked(self.row.checked_add_signed(rows)?, u32::from(self.column).checked_add_signed(columns)?)
    }

    /// The cells that touch this one side to side.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |(rows, columns)| self.shifted(rows, columns))
    }

    /// As `$B$2`.
    pub fn absolute(self) -> String {
        row_col_to_cell_absolute(self.row, self.column)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&row_col_to_cell(self.row, self.column))
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let digits = text.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let letters = &text.as_bytes()[..text.len() - digits.len()];
        let column =
            letters.iter().try_fold(0_u32, |sum, letter| sum.checked_mul(26)?.checked_add((letter - b'A' + 1).into()));
        let address = || Self::checked(digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?);
        address().ok_or("expected a cell such as K11")
    }
}

/// A rectangle of a sheet, both corners included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub first: Address,
    pub last: Address,
}

impl Area {
    /// The smallest area that holds all of `addresses`.
    pub fn around(addresses: impl IntoIterator<Item = Address>) -> Option<Self> {
        addresses.into_iter().map(Self::from).reduce(|a, b| Self {
            first: Address::new(a.first.row.min(b.first.row), a.first.column.min(b.first.column)),
            last: Address::new(a.last.row.max(b.last.row), a.last.column.max(b.last.column)),
        })
    }

    pub fn sized(first: Address, rows: u32, columns: u32) -> Self {
        Self { first, last: Address::new(first.row + rows - 1, first.column + columns as u16 - 1) }
    }

    /// From A1.
    pub fn up_to(last: Address) -> Self {
        Self { first: Address::new(0, 0), last }
    }

    pub fn width(self) -> u32 {
        u32::from(self.last.column - self.first.column) + 1
    }

    pub fn height(self) -> u32 {
        self.last.row - self.first.row + 1
    }

    pub fn contains(self, at: Address) -> bool {
        (self.first.row..=self.last.row).contains(&at.row)
            && (self.first.column..=self.last.column).contains(&at.column)
    }

    /// Where a board's cell is, when the board fills this area.
    pub fn address(self, cell: Cell) -> Address {
        Address::new(self.first.row + u32::from(cell.row) - 1, self.first.column + u16::from(cell.column) - 1)
    }

    /// The inverse of [`Area::address`].
    pub fn cell(self, at: Address) -> Option<Cell> {
        let row = u8::try_from(at.row.checked_sub(self.first.row)? + 1).ok()?;
        let column = u8::try_from(at.column.checked_sub(self.first.column)? + 1).ok()?;
        self.contains(at).then_some(Cell::new(row, column))
    }

    /// As `$B$2:$AE$21`.
    pub fn absolute(self) -> String {
        format!("{}:{}", self.first.absolute(), self.last.absolute())
    }
}

impl From<Address> for Area {
    fn from(at: Address) -> Self {
        Self { first: at, last: at }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}

impl FromStr for Area {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let area = text.split_once(':').and_then(|(a, b)| Self::around([a.parse().ok()?, b.parse().ok()?]));
        area.ok_or("expected a range such as B2:AE21")
    }
}

/// A cell or a range on a sheet, as a message names it: `Game!C3`.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// Empty for delimited text, which has no sheets.
    pub sheet: String,
    pub area: Area,
}

impl Place {
    pub fn new(sheet: &str, cells: impl Into<Area>) -> Self {
        Self { sheet: sheet.to_owned(), area: cells.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sheet, area: Area { first, last } } = self;
        let bang = if sheet.is_empty() { "" } else { "!" };
        write!(f, "{sheet}{bang}{}", cell_range(first.row, first.column, last.row, last.column))
    }
}

/// Several cells, of which a message names the first few.
#[derive(Debug, Clone, PartialEq)]
pub struct Addresses(Vec<Address>);

impl Addresses {
    /// Where these cells are, of a board that fills `area`.
    pub fn of(area: Area, cells: &[Cell]) -> Self {
        Self(cells.iter().map(|&cell| area.address(cell)).collect())
    }
}

impl fmt::Display for Addresses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 6;
        let names: Vec<String> = self.0.iter().take(SHOWN).map(Address::to_string).collect();
        match self.0.len().saturating_sub(SHOWN) {
            0 => f.write_str(&names.join(", ")),
            more => write!(f, "{} and {more} more", names.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_and_spreadsheets_write_them() {
        assert_eq!("$ae$21".parse(), Ok(Address::new(20, 30)));
        assert_eq!("AE21:b2".parse::<Area>().unwrap().to_string(), "B2:AE21");
        for wrong in ["", "A", "7", "A0", "XFE1", "A1048577", "ZZZZZZZZZZZZ1", "Ä1", "A1B"] {
            assert!(wrong.parse::<Address>().is_err(), "{wrong}");
        }
    }
}
