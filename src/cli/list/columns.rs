//! The columns of `list`: a few for the terminal, and all of them for a file.

use std::io;

use unicode_width::UnicodeWidthStr;

use crate::game::Named;
use crate::recording::Player;
use crate::results::table::Row;
use crate::words::printable;
use crate::workbook::Value;

type ListColumn = (&'static str, fn(&Row) -> Value);

fn text(text: &str) -> Value {
    if text.is_empty() { Value::Empty } else { Value::Text(printable(text).into()) }
}

fn number(count: usize) -> Value {
    Value::Number(count as f64)
}

const SCORE: ListColumn = ("Score", |row| Value::Number(row.score.into()));
const FRAMES: ListColumn = ("Frames", |row| number(row.last_frame));
const STATUS: ListColumn = ("Status", |row| text(row.status));
const NAME: ListColumn = ("Name", |row| text(&row.name));
const TEMPLATE: ListColumn = ("Template", |row| text(&row.template));
const DATE: ListColumn = ("Date", |row| text(&row.date));
const MARKS: ListColumn = ("Marks", marks);
const DIFFERS: ListColumn = ("Differs", |row| text(&row.differs.clone().unwrap_or_default().join(",")));
const FILE: ListColumn = ("File", |row| text(&row.file));

/// A column with nothing in it is left out.
const ON_SCREEN: [ListColumn; 10] = [
    SCORE,
    ("Eaten", |row| if row.eaten == row.score as usize { Value::Empty } else { number(row.eaten) }),
    FRAMES,
    STATUS,
    NAME,
    TEMPLATE,
    DATE,
    DIFFERS,
    MARKS,
    FILE,
];

/// After `Rank`. `Differs` is left out where there was no level to differ from.
const IN_FILE: [ListColumn; 18] = [
    NAME,
    SCORE,
    ("Eaten", |row| number(row.eaten)),
    FRAMES,
    ("Seconds", |row| Value::Number(row.seconds)),
    STATUS,
    DIFFERS,
    MARKS,
    ("Players", |row| text(&row.players.join(","))),
    ("Edits", |row| number(row.edits)),
    ("Rewound", |row| Value::switch(row.rewound)),
    TEMPLATE,
    ("Width", |row| number(row.width.into())),
    ("Height", |row| number(row.height.into())),
    ("Seed", |row| text(&row.seed)),
    ("Tick ms", |row| number(row.tick_ms.into())),
    DATE,
    FILE,
];

/// All that sets a game apart from one that a person played straight through at the keyboard.
fn marks(row: &Row) -> Value {
    let players = row.players.iter().copied().filter(|&player| player != Player::Human.name());
    let flags = [(row.edited, "edited"), (row.rewound, "rewound"), (row.damaged, "damaged")];
    text(&players.chain(flags.into_iter().filter_map(|(on, mark)| on.then_some(mark))).collect::<Vec<_>>().join(","))
}

fn plain(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        value => value.text().unwrap_or_default().into(),
    }
}

pub fn as_text(rows: &[Row]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (heading, read) in ON_SCREEN {
        let values: Vec<Value> = rows.iter().map(read).collect();
        let Some(first) = values.iter().find(|value| !value.is_empty()) else { continue };
        let cells: Vec<String> = [heading.into()].into_iter().chain(values.iter().map(plain)).collect();
        let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(widest - cell.width());
            *line += &if first.text().is_some() { format!("{cell}{padding}  ") } else { format!("{padding}{cell}  ") };
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

pub fn as_cells(rows: &[Row]) -> (Vec<&'static str>, Vec<Vec<Value>>) {
    let has_level = rows.iter().any(|row| row.differs.is_some());
    let columns = || IN_FILE.into_iter().filter(|&(heading, _)| has_level || heading != DIFFERS.0);
    let cells = |(rank, row)| [number(rank)].into_iter().chain(columns().map(|(_, read)| read(row))).collect();
    (["Rank"].into_iter().chain(columns().map(|(heading, _)| heading)).collect(), (1..).zip(rows).map(cells).collect())
}

/// With a byte order mark, without which Excel misreads any name that is not ASCII.
pub fn as_csv(headings: &[&str], rows: &[Vec<Value>]) -> io::Result<Vec<u8>> {
    // A spreadsheet would take text that starts with one of these for a formula, quoted or not.
    let field = |value: &Value| match plain(value) {
        text if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        text => text,
    };
    let mut csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::from("\u{FEFF}"));
    csv.write_record(headings)?;
    rows.iter().try_for_each(|row| csv.write_record(row.iter().map(field)))?;
    csv.into_inner().map_err(|error| error.into_error())
}
