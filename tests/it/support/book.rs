//! Editing a workbook as a person would: all of its values are read, changed, and saved by another program.

use std::collections::BTreeMap;
use std::path::Path;

use calamine::{Data, Reader, open_workbook_auto};
use rust_xlsxwriter::utility::{column_name_to_number, row_col_to_cell};

pub type Cells = BTreeMap<(u32, u16), Data>;

pub struct Book(pub Vec<(String, Cells)>);

pub fn place(address: &str) -> (u32, u16) {
    let (letters, digits) = address.split_at(address.find(|c: char| c.is_ascii_digit()).unwrap());
    (digits.parse::<u32>().unwrap() - 1, column_name_to_number(letters))
}

impl Book {
    pub fn open(path: &Path) -> Self {
        let sheets = open_workbook_auto(path).unwrap().worksheets().into_iter().map(|(name, range)| {
            let (top, left) = range.start().unwrap_or_default();
            let cells = range
                .used_cells()
                .map(|(row, column, data)| ((top + row as u32, (left as usize + column) as u16), data.clone()));
            (name, cells.collect())
        });
        Self(sheets.collect())
    }

    pub fn edit(path: &Path, change: impl FnOnce(&mut Self)) {
        let mut book = Self::open(path);
        change(&mut book);
        book.save(path);
    }

    pub fn sheet(&mut self, name: &str) -> &mut Cells {
        &mut self.0.iter_mut().find(|(sheet, _)| sheet == name).unwrap().1
    }

    /// The sheet and the place of `Sheet!A1`, or of the cell beside a label, as in `Game!Tail_rule`.
    fn find(&mut self, cell: &str) -> (&mut Cells, (u32, u16)) {
        let (sheet, name) = cell.split_once('!').unwrap();
        if !name.ends_with(|c: char| c.is_ascii_digit()) {
            let cell = self.beside(sheet, &name.replace('_', " "));
            return self.find(&cell);
        }
        (self.sheet(sheet), place(name))
    }

    /// The text of a cell.
    pub fn get(&mut self, cell: &str) -> String {
        let (sheet, at) = self.find(cell);
        sheet.get(&at).map(Data::to_string).unwrap_or_default()
    }

    /// The cell beside a label, as `Sheet!A1`.
    pub fn beside(&mut self, sheet: &str, label: &str) -> String {
        let (&(row, column), _) = self.sheet(sheet).iter().find(|(_, data)| **data == label).unwrap();
        format!("{sheet}!{}", row_col_to_cell(row, column + 1))
    }

    /// Types into cells: `Game!C3=2 Game!D4= Game!Seed=42`.
    pub fn set(&mut self, entries: &str) {
        for entry in entries.split_whitespace() {
            let (cell, typed) = entry.split_once('=').unwrap();
            let value = typed.parse().map_or_else(|_| Data::String(typed.into()), Data::Float);
            let (sheet, at) = self.find(cell);
            sheet.insert(at, value);
        }
    }

    /// Moves every cell of a sheet, or drops it.
    pub fn rearrange(&mut self, sheet: &str, to: impl Fn(u32, u16) -> Option<(u32, u16)>) {
        let cells = std::mem::take(self.sheet(sheet));
        *self.sheet(sheet) =
            cells.into_iter().filter_map(|((row, column), data)| Some((to(row, column)?, data))).collect();
    }

    pub fn save(&self, path: &Path) {
        let mut book = rust_xlsxwriter::Workbook::new();
        for (name, cells) in &self.0 {
            let sheet = book.add_worksheet().set_name(name).unwrap();
            for (&(row, column), data) in cells {
                match data {
                    Data::Float(number) => sheet.write(row, column, *number),
                    other => sheet.write(row, column, other.to_string()),
                }
                .unwrap();
            }
        }
        book.save(path).unwrap();
    }
}
