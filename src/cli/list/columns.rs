//! The columns of `list`: a few for the terminal, and all of them for a file.

use crate::cli::table::{ResultTable, number, text};
use crate::game::Named;
use crate::recording::Player;
use crate::results::table::Row;
use crate::workbook::Value;

type ListColumn = (&'static str, fn(&Row) -> Value);

const RANK: ListColumn = ("Rank", |row| number(row.rank));
const SCORE: ListColumn = ("Score", |row| Value::Number(row.score.into()));
const FRAMES: ListColumn = ("Frames", |row| number(row.frames));
const STATUS: ListColumn = ("Status", |row| text(row.status));
const NAME: ListColumn = ("Name", |row| text(&row.name));
const TEMPLATE: ListColumn = ("Template", |row| text(&row.template));
const DATE: ListColumn = ("Date", |row| text(&row.date));
const MARKS: ListColumn = ("Marks", marks);
const DIFFERS: ListColumn = ("Differs", |row| text(&row.differs.clone().unwrap_or_default().join(",")));
const FILE: ListColumn = ("File", |row| text(&row.file));

const ON_SCREEN: [ListColumn; 12] = [
    RANK,
    SCORE,
    ("Eaten", |row| if row.eaten == row.score as usize { Value::Empty } else { number(row.eaten) }),
    FRAMES,
    STATUS,
    ("Stars", |row| row.stars.map_or(Value::Empty, |stars| number(stars.into()))),
    NAME,
    TEMPLATE,
    DATE,
    DIFFERS,
    MARKS,
    FILE,
];

/// `Differs` is left out where there was no level to differ from.
const IN_FILE: [ListColumn; 19] = [
    RANK,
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
    let flags =
        [(row.is_changed, "edited"), (row.rewound, "rewound"), (row.damaged, "damaged"), (row.mistake, "mistake")];
    text(&players.chain(flags.into_iter().filter_map(|(on, mark)| on.then_some(mark))).collect::<Vec<_>>().join(","))
}

fn table(columns: impl Iterator<Item = ListColumn>, rows: &[Row]) -> ResultTable {
    let mut table = ResultTable::default();
    columns.for_each(|(heading, cell)| table.add(heading, rows, cell));
    table
}

pub fn on_screen(rows: &[Row]) -> ResultTable {
    table(ON_SCREEN.into_iter(), rows)
}

pub fn in_file(rows: &[Row]) -> ResultTable {
    let has_level = rows.iter().any(|row| row.differs.is_some());
    table(IN_FILE.into_iter().filter(|&(heading, _)| has_level || heading != DIFFERS.0), rows)
}
