//! Types on `Play` in a formula engine, and holds what it shows to what the reader makes of the same cells.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use rust_xlsxwriter::{Formula, Workbook};
use serde_json::{Value as Json, json};

use crate::game::{Named, Tile};
use crate::recording::{Gauge, Recording};
use crate::workbook::layout::{Label, Layout, Sheet, tile_code};
use crate::workbook::play::{self, FROM_FRAME_LINE, MAX_MOVES, MOVES_LEFT_LINE, STATUS_LINE};
use crate::workbook::read::play::read;
use crate::workbook::read::source;
use crate::workbook::value::Value;
use crate::workbook::{Address, Fault, write};

/// The formula that stands for an error pasted in.
pub const ERROR: &str = "=NA()";
/// The columns right of the block that hold hidden workings.
const HIDDEN_COLUMNS: u16 = 4;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    Formualizer,
    LibreOffice,
    Gnumeric,
}

/// What cells hold, as `drive_play.py` takes it.
pub type TypedCells = BTreeMap<Address, Json>;

/// A game, and everything that is typed on its sheet at each of several moments.
pub struct Typing {
    pub game: Recording,
    pub moments: Vec<TypedCells>,
}

/// The cells of `Play`, row by row.
pub struct Display(Vec<Vec<String>>);

pub fn layout_of(game: &Recording) -> Layout {
    Layout(game.start().size())
}

/// `From frame` and the first entries.
pub fn cells(game: &Recording, frame: Json, entries: impl IntoIterator<Item = Json>) -> TypedCells {
    let entries = play::entry_cells(play::block(layout_of(game))).zip(entries);
    entries.chain([(layout_of(game).side_line(FROM_FRAME_LINE), frame)]).collect()
}

pub fn typing(cells: &TypedCells) -> Json {
    json!({"type": cells.iter().map(|(at, value)| (at.to_string(), value)).collect::<BTreeMap<_, _>>()})
}

impl Engine {
    /// Writes each game in `folder`, and takes it through its steps. See `drive_play.py` for what they can be.
    pub fn drive(self, folder: &Path, jobs: &[(&Recording, Vec<Json>)]) -> Vec<Vec<Display>> {
        let jobs = jobs.iter().enumerate().map(|(number, (game, steps))| {
            let file = folder.join(format!("{number}.xlsx"));
            write::recording(game, File::create_new(&file).unwrap()).unwrap();
            let (board, block) = (layout_of(game).board().last, play::block(layout_of(game)).last);
            let (rows, columns) = (board.row.max(block.row) + 1, block.column + HIDDEN_COLUMNS + 1);
            json!({"file": file, "rows": rows, "columns": columns, "steps": steps})
        });
        fs::write(folder.join("jobs.json"), Json::from_iter(jobs).to_string()).unwrap();
        // Only the system's Python has LibreOffice's bridge.
        let python = if self == Self::LibreOffice { "/usr/bin/python3" } else { "python3" };
        let driver = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/drive_play.py");
        let mut command = Command::new(python);
        let run = command.arg("-B").arg(driver).arg(self.to_string()).arg("jobs.json").current_dir(folder).output();
        let run = run.unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let views: Vec<Vec<Json>> = serde_json::from_slice(&run.stdout).unwrap();
        let screen = |mut view: Json| Display(serde_json::from_value(view["cells"].take()).unwrap());
        views.into_iter().map(|views| views.into_iter().map(screen).collect()).collect()
    }

    /// Fails unless the sheet shows at every moment what the reader gives.
    pub fn check(self, sittings: &[Typing]) {
        let jobs: Vec<_> = sittings.iter().map(|sitting| (&sitting.game, sitting.steps())).collect();
        let screens = self.drive(tempfile::tempdir().unwrap().path(), &jobs);
        assert_eq!(screens.len(), sittings.len());
        for (number, (Typing { game, moments }, screens)) in sittings.iter().zip(screens).enumerate() {
            assert_eq!(screens.len(), moments.len());
            for (typed, screen) in moments.iter().zip(screens) {
                assert_eq!(screen.shown(game), due(game, typed), "{self}, game {number}, {}", typing(typed));
            }
        }
    }
}

impl Typing {
    /// Each step clears and types what differs from the moment before.
    fn steps(&self) -> Vec<Json> {
        let none = TypedCells::new();
        let pairs = [&none].into_iter().chain(&self.moments).zip(&self.moments);
        let step = |(before, now): (&TypedCells, &TypedCells)| {
            let mut changes: TypedCells = before.keys().map(|&at| (at, Json::Null)).chain(now.clone()).collect();
            changes.retain(|at, value| before.get(at) != Some(value));
            typing(&changes)
        };
        pairs.map(step).collect()
    }
}

/// What a person sees on `Play`.
#[derive(Debug, PartialEq)]
pub struct Shown {
    board: Vec<String>,
    /// The gauges, `Status` and `Moves left`.
    side: Vec<String>,
    /// The index of the cell that is marked as the crash, or 0.
    crash: String,
}

impl Display {
    pub fn get(&self, at: Address) -> &str {
        &self.0[at.row as usize][usize::from(at.column)]
    }

    pub fn shown(&self, game: &Recording) -> Shown {
        let layout = layout_of(game);
        let crash = self.0.iter().flat_map(|row| row.windows(2)).find(|pair| pair[0] == "Crash index").unwrap();
        Shown {
            board: rows(layout, |cell| self.get(layout.board().address(cell)).into()),
            side: (0..=MOVES_LEFT_LINE).map(|line| self.get(layout.side_line(line)).into()).collect(),
            crash: crash[1].clone(),
        }
    }
}

fn rows(layout: Layout, text: impl Fn(crate::game::Cell) -> String) -> Vec<String> {
    let cells: Vec<String> = layout.0.cells().map(|cell| format!("{:.<1}", text(cell))).collect();
    cells.chunks(layout.0.width().into()).map(<[String]>::concat).collect()
}

/// What the reader makes of a workbook that has these cells.
pub fn loaded(game: &Recording, typed: &TypedCells) -> Result<Option<Recording>, Fault> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name(Sheet::Play.name()).unwrap();
    let beside = layout_of(game).side_line(FROM_FRAME_LINE);
    sheet.write(beside.row, beside.column - 1, Label::FromFrame.name()).unwrap();
    for (&Address { row, column }, value) in typed {
        match value {
            Json::String(text) if text == ERROR => sheet.write(row, column, Formula::new(ERROR).set_result("#N/A")),
            Json::String(text) => sheet.write(row, column, text),
            Json::Bool(yes) => sheet.write(row, column, *yes),
            other => sheet.write(row, column, other.as_f64()),
        }
        .unwrap();
    }
    read(&mut *source::open(Cursor::new(book.save_to_buffer().unwrap()))?, game)
}

/// What the sheet must show: the reader's game, or if it names a cell, the game as it stood before that cell.
pub fn due(game: &Recording, typed: &TypedCells) -> Shown {
    let layout = layout_of(game);
    let from_frame = layout.side_line(FROM_FRAME_LINE);
    let (played, mistake) = match loaded(game, typed) {
        Ok(played) => (played, None),
        Err(fault) => {
            let at: Address = fault.place.unwrap().to_string().strip_prefix("Play!").unwrap().parse().unwrap();
            let mut before = typed.clone();
            before.retain(|other, _| (other.column, other.row) < (at.column, at.row));
            (loaded(game, &before).unwrap(), Some(at))
        }
    };
    let frame = match &typed[&from_frame] {
        _ if mistake == Some(from_frame) => Value::Empty,
        Json::String(text) => Value::typed(text),
        other => other.as_f64().map_or(Value::Empty, Value::Number),
    };
    let outset = game.branch(play::frame_in(&frame, game).unwrap());
    let played = played.unwrap_or_else(|| outset.clone());

    let (position, last) = (played.position(), played.frame_at(played.last_frame()));
    let mut side: Vec<String> = Gauge::ALL.iter().map(|gauge| gauge.read(position, last.number).to_string()).collect();
    assert_eq!(side.len(), STATUS_LINE);
    side.push(mistake.map_or(position.status().to_string(), |at| format!("stopped at {at}")));
    side.push((MAX_MOVES + outset.entries() - played.entries()).to_string());
    let code = |tile: Tile| tile_code(tile).map(|code| code.to_string()).unwrap_or_default();
    let crash = last.crash().map_or(0, |cell| layout.0.index(cell) + 1).to_string();
    Shown { board: rows(layout, |cell| code(position.tile(cell))), side, crash }
}
