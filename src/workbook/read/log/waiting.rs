//! Rows of `Log` that came before their turn. A sorted log may have a million, so they are packed.

use std::collections::HashMap;

use crate::workbook::layout::Label;
use crate::workbook::value::Value;

/// A row of the sheet, with its values in the order of [`Label::LOG`].
#[derive(Default)]
pub struct SheetRow {
    pub number: u32,
    pub values: [Value; Label::LOG.len()],
}

impl SheetRow {
    pub fn get(&self, label: Label) -> &Value {
        &self.values[label.place_in(&Label::LOG)]
    }
}

/// A code below this is a number in thousandths. This one is an empty cell, and those above it count through `others`.
const EMPTY: u32 = 1 << 31;

#[derive(Default)]
pub struct Waiting {
    /// By frame: the row's number, which is 0 where none waits, and its codes.
    rows: Vec<(u32, [u32; Label::LOG.len()])>,
    pub count: usize,
    pub others: Vec<Value>,
    /// A log's few words come again and again.
    words: HashMap<String, u32>,
}

impl Waiting {
    pub fn put(&mut self, frame: usize, row: SheetRow) {
        self.rows.resize(self.rows.len().max(frame + 1), Default::default());
        self.rows[frame] = (row.number, row.values.map(|value| self.code(value)));
        self.count += 1;
    }

    fn code(&mut self, value: Value) -> u32 {
        let thousandths = |number: f64| {
            Some((number * 1000.0).round() as u32).filter(|&it| it < EMPTY && f64::from(it) / 1000.0 == number)
        };
        let known = match &value {
            Value::Empty => Some(EMPTY),
            Value::Number(number) => thousandths(*number),
            other => other.text().and_then(|word| self.words.get(word).copied()),
        };
        known.unwrap_or_else(|| {
            let code = EMPTY + 1 + self.others.len() as u32;
            self.words.extend(value.text().filter(|_| self.words.len() < 1000).map(|word| (word.into(), code)));
            self.others.push(value);
            code
        })
    }

    pub fn get(&self, frame: usize) -> Option<SheetRow> {
        let &(number, codes) = self.rows.get(frame).filter(|&&(number, _)| number > 0)?;
        let value = |code: u32| match code {
            ..EMPTY => Value::Number(f64::from(code) / 1000.0),
            EMPTY => Value::Empty,
            _ => self.others[(code - EMPTY - 1) as usize].clone(),
        };
        Some(SheetRow { number, values: codes.map(value) })
    }
}
