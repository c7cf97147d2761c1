//! A table of results, for the terminal or for a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use unicode_width::UnicodeWidthStr;

use super::Usage;
use super::console::Console;
use crate::store::{ClaimedFile, names};
use crate::words::printable;
use crate::workbook::{Value, write};

#[derive(clap::Args)]
pub struct TableFile {
    /// Write the table to this .xlsx or .csv
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Let -o replace an existing file
    #[arg(long)]
    force: bool,
}

#[derive(Default)]
pub struct ResultTable {
    headings: Vec<String>,
    rows: Vec<Vec<Value>>,
}

pub fn text(text: &str) -> Value {
    if text.is_empty() { Value::Empty } else { Value::Text(printable(text).into()) }
}

pub fn number(count: usize) -> Value {
    Value::Number(count as f64)
}

fn plain(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        value => value.text().unwrap_or_default().into(),
    }
}

fn is_csv(path: &Path) -> bool {
    names::has_extension(path, "csv")
}

impl TableFile {
    pub fn check(&self) -> anyhow::Result<()> {
        let is_known =
            self.output.as_ref().is_none_or(|path| is_csv(path) || names::has_extension(path, names::EXTENSION));
        ensure!(is_known, Usage("the name after -o must end in .xlsx or .csv".into()));
        Ok(())
    }

    /// Writes the file, if one was asked for, and prints its name unless `is_quiet`.
    pub fn save(&self, table: &ResultTable, is_quiet: bool, console: &mut Console) -> anyhow::Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let headings: Vec<&str> = table.headings.iter().map(String::as_str).collect();
        let mut claimed = ClaimedFile::named(path, self.force)?;
        claimed.write(|file| match is_csv(path) {
            true => table.write_csv(file),
            false => write::table::write(&headings, &table.rows, file),
        })?;
        console.notices.append(&mut claimed.notices);
        if is_quiet { Ok(()) } else { console.print_path(&claimed.target.path) }
    }
}

impl ResultTable {
    /// Adds a column, with a cell for each of `rows`.
    pub fn add<T>(&mut self, heading: impl ToString, rows: &[T], cell: impl Fn(&T) -> Value) {
        self.headings.push(heading.to_string());
        self.rows.resize(rows.len(), Vec::new());
        self.rows.iter_mut().zip(rows).for_each(|(cells, row)| cells.push(cell(row)));
    }

    /// A column with nothing in it is left out.
    pub fn as_text(&self) -> String {
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for (column, heading) in self.headings.iter().enumerate() {
            let values = || self.rows.iter().map(|row| &row[column]);
            let Some(first) = values().find(|value| !value.is_empty()) else { continue };
            let cells: Vec<String> = [heading.clone()].into_iter().chain(values().map(plain)).collect();
            let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(&cells) {
                let padding = " ".repeat(widest - cell.width());
                *line +=
                    &if first.text().is_some() { format!("{cell}{padding}  ") } else { format!("{padding}{cell}  ") };
            }
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn write_csv(&self, mut file: impl Write) -> io::Result<()> {
        // Without a byte order mark, Excel misreads any name that is not ASCII.
        write!(file, "\u{FEFF}")?;
        let mut csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(file);
        let field = |value: &Value| match value.text() {
            // A spreadsheet would take this text for a formula, quoted or not.
            Some(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            _ => plain(value),
        };
        csv.write_record(&self.headings)?;
        self.rows.iter().try_for_each(|row| csv.write_record(row.iter().map(field)))?;
        csv.flush()
    }
}
