//! A workbook in IronCalc, a formula engine that needs nothing installed. The library's own tests use this file too.

use std::collections::HashMap;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, XlsxFormulaMetadata, open_workbook};
use ironcalc_base::Model;
use ironcalc_base::cell::CellValue;
use rust_xlsxwriter::utility::{column_name_to_number, row_col_to_cell};
use serde_json::Value as Json;

/// A sheet's number, and a row and a column that count from 1.
type Spot = (u32, i32, i32);

pub struct IronCalc {
    model: Model<'static>,
    sheets: Vec<String>,
    /// What the file says that each formula gives.
    cached: Vec<(Spot, String)>,
}

impl IronCalc {
    pub fn open(path: &Path) -> Self {
        let mut file: Xlsx<_> = open_workbook(path).unwrap();
        let sheets = file.sheet_names();
        let mut model = Model::new_empty("test", "en", "UTC", "en").unwrap();
        model.rename_sheet_by_index(0, &sheets[0]).unwrap();
        sheets[1..].iter().for_each(|sheet| model.add_sheet(sheet).unwrap());
        // calamine does not say which sheet a name belongs to, and no formula uses one that several sheets have.
        let names = file.defined_names();
        for (name, reference) in names.iter().filter(|(name, _)| !name.starts_with("_xlnm")) {
            if names.iter().filter(|(other, _)| other == name).count() == 1 {
                model.new_defined_name(name, None, reference).unwrap();
            }
        }
        let mut book = Self { model, sheets: sheets.clone(), cached: Vec::new() };
        (0..).zip(&sheets).for_each(|(number, sheet)| book.load(&mut file, number, sheet));
        book
    }

    fn load(&mut self, file: &mut Xlsx<std::io::BufReader<std::fs::File>>, number: u32, sheet: &str) {
        let mut cells = file.worksheet_cells_reader(sheet).unwrap();
        let mut shared = HashMap::new();
        while let Some(cell) = cells.next_cell_with_formula_metadata().unwrap() {
            let spot = (number, cell.pos.0 as i32 + 1, cell.pos.1 as i32 + 1);
            let value = Data::from(cell.value);
            match cell.formula {
                Some(XlsxFormulaMetadata::Normal { formula }) => _ = self.parse(spot, &formula),
                Some(XlsxFormulaMetadata::Shared { shared_index, formula, .. }) => {
                    shared.insert(shared_index, self.parse(spot, &formula));
                }
                Some(other) => self.share(spot, shared[&other.shared_index().unwrap()]),
                None => {
                    self.put(spot, &value);
                    continue;
                }
            }
            let result = if let Data::Bool(yes) = value { truth(yes) } else { value.to_string() };
            self.cached.push((spot, result));
        }
    }

    /// Gives a cell a formula, and returns IronCalc's number for it, which stands for it in any cell of that sheet.
    fn parse(&mut self, spot @ (sheet, row, column): Spot, formula: &str) -> i32 {
        self.model
            .update_cell_with_formula(sheet, row, column, format!("={}", with_corners_as_ranges(formula)))
            .unwrap();
        let cell = self.model.workbook.worksheets[sheet as usize].cell(row, column).unwrap();
        let number = cell.get_formula().unwrap();
        // IronCalc takes a formula that is typed for one that may spill, which no formula of Excel 2010 does.
        self.share(spot, number);
        number
    }

    fn share(&mut self, (sheet, row, column): Spot, formula: i32) {
        self.model.workbook.worksheets[sheet as usize].set_cell_with_formula(row, column, formula, 0).unwrap();
    }

    fn put(&mut self, (sheet, row, column): Spot, value: &Data) {
        match value {
            Data::Float(number) => self.model.update_cell_with_number(sheet, row, column, *number),
            Data::Bool(yes) => self.model.update_cell_with_bool(sheet, row, column, *yes),
            Data::Empty => self.model.workbook.worksheets[sheet as usize].cell_clear_contents(row, column),
            text => self.model.update_cell_with_text(sheet, row, column, &text.to_string()),
        }
        .unwrap();
    }

    /// The cells of `Game!C3` or `Game!C3:D9`, row by row.
    fn spots(&self, range: &str) -> Vec<Vec<Spot>> {
        let (sheet, cells) = range.split_once('!').unwrap();
        let sheet = self.sheets.iter().position(|name| name == sheet).unwrap() as u32;
        let corners = cells.split_once(':').unwrap_or((cells, cells));
        let [(top, left), (bottom, right)] = [corners.0, corners.1].map(|cell| {
            let (letters, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit()).unwrap());
            (digits.parse::<i32>().unwrap(), i32::from(column_name_to_number(letters)) + 1)
        });
        (top..=bottom).map(|row| (left..=right).map(|column| (sheet, row, column)).collect()).collect()
    }

    /// Types in the first cell of a range and fills the rest from it. Null clears, and `=` begins a formula.
    pub fn enter(&mut self, range: &str, typed: &Json) {
        let spots = self.spots(range).concat();
        let value = match typed {
            Json::String(text) if text.starts_with('=') => {
                let formula = self.parse(spots[0], &text[1..]);
                return spots.into_iter().for_each(|spot| self.share(spot, formula));
            }
            Json::String(text) => Data::String(text.clone()),
            Json::Bool(yes) => Data::Bool(*yes),
            other => other.as_f64().map_or(Data::Empty, Data::Float),
        };
        spots.into_iter().for_each(|spot| self.put(spot, &value));
    }

    /// Calculates everything, and gives a range as text, row by row.
    pub fn show(&mut self, range: &str) -> Vec<Vec<String>> {
        self.model.evaluate();
        self.spots(range).into_iter().map(|row| row.into_iter().map(|spot| self.text(spot)).collect()).collect()
    }

    /// Calculates everything, and names each formula that gives something else than the file said.
    pub fn untrue_results(&mut self) -> Vec<String> {
        self.model.evaluate();
        let untrue = self.cached.iter().filter(|(spot, cached)| self.text(*spot) != *cached);
        let named = |&(spot @ (sheet, row, column), ref cached): &(Spot, String)| {
            let cell = row_col_to_cell(row as u32 - 1, column as u16 - 1);
            format!("{}!{cell} gives {:?}, not {cached:?}", self.sheets[sheet as usize], self.text(spot))
        };
        untrue.map(named).collect()
    }

    fn text(&self, (sheet, row, column): Spot) -> String {
        match self.model.get_cell_value_by_index(sheet, row, column).unwrap() {
            CellValue::None => String::new(),
            CellValue::String(text) => text,
            CellValue::Number(number) => number.to_string(),
            CellValue::Boolean(yes) => truth(yes),
        }
    }
}

/// IronCalc's `INDEX` gives a value where a spreadsheet's gives a reference, so `ROW(INDEX(block,1,1))` fails in it.
/// This asks for the same number in another way.
fn with_corners_as_ranges(formula: &str) -> String {
    let mut formula = formula.to_owned();
    for function in ["ROW", "COLUMN"] {
        if let Some((before, rest)) = formula.split_once(&format!("{function}(INDEX(")) {
            formula = format!("{before}MIN({function}({}", rest.replacen(",1,1))", "))", 1));
        }
    }
    formula
}

fn truth(yes: bool) -> String {
    yes.to_string().to_uppercase()
}
