//! Types on `Play` in a formula engine, and holds what it shows to what the reader makes of the same cells.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use rust_xlsxwriter::{Formula, Workbook, Worksheet};
use serde_json::{Value as Json, json};

use super::ironcalc::IronCalc;
use super::shown::{Display, Shown};
use crate::diagnostic::Error;
use crate::game::{Named, Position};
use crate::recording::Recording;
use crate::workbook::layout::{BOARD_NAME, Label, Layout, Sheet};
use crate::workbook::play::{self, FROM_FRAME_LINE, MAX_MOVES};
use crate::workbook::read::drawing::Drawing;
use crate::workbook::read::play::{PlayFormat, followed, read};
use crate::workbook::read::{BoardLocation, locate, source::Source};
use crate::workbook::value::Value;
use crate::workbook::{Address, write};

/// The formula that stands for an error pasted in.
pub const ERROR: &str = "=NA()";
/// So much of a sheet is looked at beyond its board: enough for the side cells, the moves and the hidden columns.
const MARGIN: Address = Address::new(40, 40);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Engine {
    IronCalc,
    /// It needs its Python bridge.
    LibreOffice,
}

/// What cells hold, as `drive_play.py` takes it.
pub type TypedCells = BTreeMap<Address, Json>;

/// A game, and everything that is typed on its sheet at each of several moments.
pub struct Typing {
    pub game: Recording,
    pub moments: Vec<Moment>,
}

/// What has been typed on `Play`, and on `Game`. With no cells of `Game`, it is as it was written.
#[derive(Clone, Default)]
pub struct Moment {
    pub typed: TypedCells,
    pub drawn: TypedCells,
}

impl From<TypedCells> for Moment {
    fn from(typed: TypedCells) -> Self {
        Self { typed, ..Self::default() }
    }
}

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

/// It shows enough of a sheet for a board of this layout, or a smaller one.
pub fn job(file: &Path, layout: Layout, steps: &[Json]) -> Json {
    let rows = layout.board().last.row + MARGIN.row;
    let columns = layout.board().last.column + MARGIN.column;
    json!({"file": file, "rows": rows, "columns": columns, "steps": steps})
}

impl Engine {
    /// Writes each game in `folder`, and takes it through its steps. See `drive_play.py` for what they can be.
    pub fn drive(self, folder: &Path, jobs: &[(&Recording, Vec<Json>)]) -> Vec<Vec<Display>> {
        let jobs = jobs.iter().enumerate().map(|(number, (game, steps))| {
            let file = folder.join(format!("{number}.xlsx"));
            write::recording(game, File::create_new(&file).unwrap()).unwrap();
            job(&file, layout_of(game), steps)
        });
        self.run(folder, jobs.collect())
    }

    pub fn run(self, folder: &Path, jobs: Vec<Json>) -> Vec<Vec<Display>> {
        match self {
            Self::IronCalc => jobs.iter().map(in_ironcalc).collect(),
            Self::LibreOffice => in_libreoffice(folder, jobs),
        }
    }

    /// Fails unless the sheet shows at every moment what the reader gives.
    pub fn check(self, sittings: &[Typing]) {
        let jobs: Vec<_> = sittings.iter().map(|sitting| (&sitting.game, sitting.steps())).collect();
        let screens = self.drive(tempfile::tempdir().unwrap().path(), &jobs);
        assert_eq!(screens.len(), sittings.len());
        for (number, (Typing { game, moments }, screens)) in sittings.iter().zip(screens).enumerate() {
            assert_eq!(screens.len(), moments.len());
            for (moment, screen) in moments.iter().zip(screens) {
                let [typed, drawn] = [&moment.typed, &moment.drawn].map(typing);
                assert_eq!(
                    screen.shown(layout_of(game)),
                    due(game, moment),
                    "{self:?}, game {number}, {typed}, {drawn}"
                );
            }
        }
    }
}

/// Of the steps of `drive_play.py`, it takes those that type and recalculate.
fn in_ironcalc(job: &Json) -> Vec<Display> {
    let mut book = IronCalc::open(Path::new(job["file"].as_str().unwrap()));
    let [rows, columns] = ["rows", "columns"].map(|key| job[key].as_u64().unwrap());
    let corner = Address::new(rows as u32 - 1, columns as u16 - 1);
    let take = |step: &Json| {
        let sheet = step["sheet"].as_str().unwrap_or(Sheet::Play.name());
        for (cell, typed) in step["type"].as_object().into_iter().flatten() {
            book.enter(&if cell.contains('!') { cell.clone() } else { format!("{sheet}!{cell}") }, typed);
        }
        if step["recalculate"] == true {
            assert_eq!(book.untrue_results(), [""; 0]);
        }
        Display(book.show(&format!("{sheet}!A1:{corner}")))
    };
    job["steps"].as_array().unwrap().iter().map(take).collect()
}

fn in_libreoffice(folder: &Path, jobs: Vec<Json>) -> Vec<Vec<Display>> {
    fs::write(folder.join("jobs.json"), Json::from(jobs).to_string()).unwrap();
    let driver = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/drive_play.py");
    // Only the system's Python has LibreOffice's bridge.
    let mut command = Command::new("/usr/bin/python3");
    let run = command.arg("-B").arg(driver).arg("jobs.json").current_dir(folder).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let views: Vec<Vec<Json>> = serde_json::from_slice(&run.stdout).unwrap();
    let screen = |mut view: Json| Display(serde_json::from_value(view["cells"].take()).unwrap());
    views.into_iter().map(|views| views.into_iter().map(screen).collect()).collect()
}

impl Typing {
    /// Each step clears and types what differs from the moment before.
    fn steps(&self) -> Vec<Json> {
        let is_drawn = self.moments.iter().any(|moment| !moment.drawn.is_empty());
        let written =
            Moment { drawn: if is_drawn { game_sheet(&self.game) } else { TypedCells::new() }, ..Moment::default() };
        let pairs = [&written].into_iter().chain(&self.moments).zip(&self.moments);
        let step = |(before, now): (&Moment, &Moment)| {
            let cleared = before.typed.keys().map(|&at| (at, Json::Null));
            let mut changes: TypedCells = cleared.chain(now.typed.clone()).collect();
            changes.retain(|at, value| before.typed.get(at) != Some(value));
            let mut step = typing(&changes);
            let redrawn = now.drawn.iter().filter(|(at, value)| before.drawn.get(at).unwrap_or(&Json::Null) != *value);
            redrawn.for_each(|(at, value)| step["type"][format!("{}!{at}", Sheet::Game)] = value.clone());
            step
        };
        pairs.map(step).collect()
    }
}

/// A workbook of one sheet, with these cells.
pub fn workbook(name: &str, cells: &TypedCells) -> Workbook {
    let (mut book, mut sheet) = (Workbook::new(), Worksheet::new());
    for (&Address { row, column }, value) in cells {
        match value {
            Json::String(text) if text == ERROR => sheet.write(row, column, Formula::new(ERROR).set_result("#N/A")),
            Json::String(text) => sheet.write(row, column, text),
            Json::Bool(yes) => sheet.write(row, column, *yes),
            other => sheet.write(row, column, other.as_f64()),
        }
        .unwrap();
    }
    sheet.set_name(name).unwrap();
    book.push_worksheet(sheet);
    book
}

pub fn opened(mut book: Workbook) -> Source<'static> {
    Source::open(Cursor::new(book.save_to_buffer().unwrap())).unwrap()
}

/// The cells of `Game` as they are written.
pub fn game_sheet(game: &Recording) -> TypedCells {
    let (mut file, mut cells) = (Cursor::new(Vec::new()), TypedCells::new());
    write::without_film(game, &mut file).unwrap();
    let scanned = Source::open(file).unwrap().for_each_cell(Sheet::Game.name(), |at, value| {
        cells.insert(at, if let Value::Number(number) = value { json!(number) } else { json!(value.text()) });
        Ok(())
    });
    scanned.map(|()| cells).unwrap()
}

/// The game with the preferences that the reader finds on a `Game` of these cells, and the edit that it takes there.
pub fn redrawn(game: &Recording, drawn: &TypedCells) -> (Recording, Option<Position>) {
    let read = || {
        let mut book = workbook(Sheet::Game.name(), drawn);
        book.define_name(BOARD_NAME, &format!("={}!{}", Sheet::Game, layout_of(game).board().absolute())).unwrap();
        let board = locate::game(&mut opened(book), &BoardLocation::default()).unwrap().ok()?;
        let (drawing, mut game) = (Drawing::read(&board, None, Some(game)).ok()?, game.clone());
        let edit = followed(&board, &drawing, &game);
        game.preferences = drawing.preferences;
        Some((game, edit))
    };
    (!drawn.is_empty()).then(read).flatten().unwrap_or((game.clone(), None))
}

/// What the reader makes of a `Play` that has these cells.
pub fn loaded(game: &Recording, edit: Option<Position>, typed: &TypedCells) -> Result<Option<Recording>, Error> {
    let (mut cells, beside) = (typed.clone(), layout_of(game).side_line(FROM_FRAME_LINE));
    cells.insert(Address { column: beside.column - 1, ..beside }, json!(Label::FromFrame.name()));
    read(&mut opened(workbook(Sheet::Play.name(), &cells)), PlayFormat::Four, game, edit).game
}

/// What `read` gives, or if it names a cell, that cell and what it gives for those before.
pub fn up_to_mistake<T>(typed: &TypedCells, read: impl Fn(&TypedCells) -> Result<T, Error>) -> (T, Option<Address>) {
    read(typed).map(|game| (game, None)).unwrap_or_else(|fault| {
        let (at, mut before) = (fault.place.unwrap().area.first, typed.clone());
        before.retain(|other, _| (other.column, other.row) < (at.column, at.row));
        (read(&before).unwrap(), Some(at))
    })
}

/// What `Play` must show.
pub fn due(game: &Recording, Moment { typed, drawn }: &Moment) -> Shown {
    let ((game, edit), from_frame) = (redrawn(game, drawn), layout_of(game).side_line(FROM_FRAME_LINE));
    let (played, mistake) = up_to_mistake(typed, |typed| loaded(&game, edit.clone(), typed));
    let frame = match &typed[&from_frame] {
        _ if mistake == Some(from_frame) => Value::Empty,
        Json::String(text) => Value::typed(text),
        other => other.as_f64().map_or(Value::Empty, Value::Number),
    };
    let frame = play::frame_in(&frame, &game).unwrap();
    let edit = edit.filter(|_| frame == game.last_frame());
    let mut outset = if edit.is_some() { game } else { game.branch(frame) };
    edit.into_iter().for_each(|position| outset.edit(position));
    let played = played.unwrap_or_else(|| outset.clone());
    Shown::of(&played, mistake, MAX_MOVES + outset.entries() - played.entries())
}
