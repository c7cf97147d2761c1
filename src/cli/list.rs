//! `sheetsnake list`

use std::path::{Path, PathBuf};

use super::console::{Console, with_progress};
use super::files::{Folders, is_folder};
use super::screen::games_folder;
use super::table::{ResultTable, TableFile, number, text};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Named;
use crate::level;
use crate::recording::Player;
use crate::results::table::Row;
use crate::results::{self, Candidate, Game, Terms, table};
use crate::words::json;
use crate::workbook::Value;
use crate::workbook::read::BoardLocation;

#[derive(clap::Args)]
pub struct ListArgs {
    /// Saved games, and folders to look in [default: the games folder]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
    /// Say how each game differs from this level, and rank first those that people played fairly on it
    #[arg(long, value_name = "NAME|FILE")]
    against: Option<PathBuf>,
    /// Print a JSON array, with a file that another continues as well
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    file: TableFile,
}

pub fn run(args: &ListArgs, console: &mut Console) -> anyhow::Result<()> {
    args.file.check()?;
    let levels = args.against.as_deref().map(levels).transpose()?.unwrap_or_default();
    // A games folder is made with its first game, and until then is as good as empty.
    let folder = args.paths.is_empty().then(|| games_folder(console));
    let paths: Vec<PathBuf> = args.paths.iter().cloned().chain(folder.clone().filter(|it| is_folder(it))).collect();
    // Hand-ins may be called anything. A folder of one's own games holds much else, which is no news.
    let read = |file: &Candidate| results::read(file)?.ok_or_else(|| Error::at(&file.path, Problem::NotAGame));
    let are_hand_ins = args.against.is_some();
    let games =
        with_progress("Reading games", |_| args.folders.read_all(&paths, are_hand_ins, read, &mut console.notices))?;
    let mistakes =
        |games: &[Game]| Vec::from_iter(games.iter().filter_map(|game| game.mistake.clone()).map(Notice::warning));
    if args.json {
        console.notices.extend(mistakes(&games));
        console.print(json(&table::ranked(&games, &levels)))?;
        if args.file.output.is_none() {
            return Ok(());
        }
    }
    let mut games = results::fold(games);
    let level = args.against.as_ref().and_then(|level| level.canonicalize().ok());
    games.retain(|game| game.recording.entries() > 0 || game.path.canonicalize().ok() != level || level.is_none());
    if !args.json {
        console.notices.extend(mistakes(&games));
    }
    let rows = table::ranked(&games, &levels);
    match &args.file.output {
        Some(_) => args.file.save(&in_file(&rows), args.json, console),
        None if rows.is_empty() => {
            console.say(if folder.is_some_and(|folder| folder.as_os_str().is_empty()) {
                "there is no saved game in this folder"
            } else {
                "found no saved game"
            });
            Ok(())
        }
        None => console.print(on_screen(&rows).as_text()),
    }
}

/// A saved game can be handed out in two ways: to be played from its start, or from where it stands.
fn levels(name: &Path) -> Result<Vec<Terms>, Error> {
    let stored = level::find(name, &BoardLocation::default())?;
    let logged = stored.base().filter(|logged| logged.entries() > 0);
    Ok([Terms::drawn(&stored.board()?)].into_iter().chain(logged.map(Terms::of)).collect())
}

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
