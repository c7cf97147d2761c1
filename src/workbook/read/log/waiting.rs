//! Rows of `Log` that came before their turn. A sorted log may have a million, so they are packed.

use crate::workbook::{Label, Value};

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

/// A code below this is a number in thousandths. From here on codes count through `others`.
const OTHER: u32 = 1 << 31;
/// A log has a few words, which come again and again. So a value is looked for among this many of the first.
const WORDS: usize = 32;

#[derive(Default)]
pub struct Waiting {
    /// By frame: the row's number, which is 0 where none waits, and its codes.
    rows: Vec<(u32, [u32; Label::LOG.len()])>,
    pub count: usize,
    /// The values that have no code as a number.
    others: Vec<Value>,
    /// How many those are, with a long text counted as several.
    pub texts: usize,
}

impl Waiting {
    pub fn put(&mut self, frame: usize, row: SheetRow) {
        self.rows.resize(self.rows.len().max(frame + 1), Default::default());
        self.rows[frame] = (row.number, row.values.map(|value| self.code(value)));
        self.count += 1;
    }

    fn code(&mut self, value: Value) -> u32 {
        let number = if let Value::Number(number) = value { (number * 1000.0).round() as u32 } else { OTHER };
        if number < OTHER && self.value(number) == value {
            return number;
        }
        let place = self.others.iter().take(WORDS).position(|word| *word == value).unwrap_or_else(|| {
            self.texts += value.weight();
            self.others.push(value);
            self.others.len() - 1
        });
        OTHER + place as u32
    }

    fn value(&self, code: u32) -> Value {
        code.checked_sub(OTHER).map_or(Value::Number(f64::from(code) / 1000.0), |at| self.others[at as usize].clone())
    }

    pub fn get(&self, frame: usize) -> Option<SheetRow> {
        let &(number, codes) = self.rows.get(frame).filter(|&&(number, _)| number > 0)?;
        Some(SheetRow { number, values: codes.map(|code| self.value(code)) })
    }
}
