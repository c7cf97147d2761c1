//! What it costs to play in a spreadsheet: the time to redraw after an entry on `Play` and on a level of a book, the
//! time to open that book, and what `Play` adds to a save.
//!
//! Needs LibreOffice with its Python bridge.

use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Map, Value, json};
use sheetsnake::{Autopilot, Direction, Recording};

const RUNS: usize = 31;
/// Each of these starts LibreOffice.
const OPENINGS: usize = 5;
/// The first row of the block of moves, its height, and how far it is from the board.
const BLOCK: (u32, usize, u16) = (2, 20, 5);
/// What is read after each entry: these rows, and these columns beyond the board, where a level hides its `Frame`.
const SHOWN: (usize, u16) = (25, 22);
const BOOK: &str = "puzzles.xlsx";
const LAST_LEVEL: &str = "36";

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn output(command: &mut Command) -> Result<Value> {
    let run = command.output()?;
    ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(serde_json::from_slice(&run.stdout).unwrap_or_default())
}

fn sheetsnake(arguments: &[&str]) -> Result<Value> {
    output(Command::new(env!("CARGO_BIN_EXE_sheetsnake")).args(arguments))
}

/// What `drive_play.py` says of each step of each job, in a LibreOffice of its own.
fn drive(jobs: Value) -> Result<Vec<Vec<Value>>> {
    fs::write("jobs.json", jobs.to_string())?;
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drive_play.py");
    let views = output(Command::new("/usr/bin/python3").args(["-B", driver, "jobs.json"]))?;
    Ok(serde_json::from_value(views)?)
}

fn autopilots_moves(game: &Recording, moves: usize) -> String {
    let (mut position, mut pilot) = (game.position().clone(), Autopilot::new());
    let next_letter = |_| {
        let way = pilot.choose(&position);
        position.step(way);
        Direction::ALL.into_iter().zip("UDLR".chars()).find_map(|(other, letter)| (other == way).then_some(letter))
    };
    (0..moves).filter_map(next_letter).collect()
}

/// Spreads the letters evenly over so many cells beside a board of this width, and types the last entry again and
/// again. Each time takes in the typing, the recalculation and reading the board.
fn redraw((file, sheet): (&str, &str), width: u16, letters: &str, cells: usize) -> Result<()> {
    let ((top, height, gap), each) = (BLOCK, letters.len().div_ceil(cells));
    let cell = |number: usize| row_col_to_cell(top + (number % height) as u32, width + gap + (number / height) as u16);
    let entries = letters.as_bytes().chunks(each).map(|entry| json!(String::from_utf8_lossy(entry)));
    let entries: Vec<(String, Value)> = (0..).map(cell).zip(entries).collect();
    let (cell, last) = entries.last().context("no entries")?;
    let again = (0..RUNS).flat_map(|_| [json!({cell: null}), json!({cell: last})]);
    let typings = [json!(Map::from_iter(entries.clone()))].into_iter().chain(again);
    let steps: Vec<Value> = typings.map(|typed| json!({"sheet": sheet, "type": typed})).collect();
    let views = drive(json!([{"file": file, "rows": SHOWN.0, "columns": width + SHOWN.1, "steps": steps}]))?;

    let (typed, moves) = (|| views[0].iter().step_by(2).skip(1), letters.len());
    let frame = |view: &Value| view["cells"][1].as_array()?.iter().skip_while(|cell| *cell != "Frame").nth(1).cloned();
    ensure!(typed().all(|view| frame(view) == Some(json!(moves.to_string()))), "a move was not made");
    let times: Vec<f64> = typed().filter_map(|view| Some(view["seconds"].as_f64()? * 1000.0)).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "{file}, sheet {sheet}, {moves} moves typed: an entry takes {:.0} ms, at most {slowest:.0} ms",
        median(times)
    );
    Ok(())
}

/// The whole time takes in starting LibreOffice with a new profile, and ending it.
fn open(file: &str, sheet: &str) -> Result<()> {
    let timed = |_| {
        let start = Instant::now();
        let views = drive(json!([{"file": file, "rows": 1, "columns": 1, "steps": [{"sheet": sheet}]}]))?;
        Ok((start.elapsed().as_secs_f64(), views[0][0]["opening"].as_f64().context("no time")?))
    };
    let (whole, loading): (Vec<_>, Vec<_>) = (0..OPENINGS).map(timed).collect::<Result<_>>()?;
    let (whole, loading) = (median(whole), median(loading));
    println!("{file}, {} KB: opens in {whole:.2} s with LibreOffice's start, {loading:.2} s without", kilobytes(file)?);
    Ok(())
}

fn kilobytes(file: &str) -> Result<u64> {
    Ok(File::open(file)?.metadata()?.len() / 1000)
}

/// No workbook is written without `Play`, so these are bounds: its share of a save is less than the whole.
fn save(game: &Recording) -> Result<()> {
    let timed = |_| {
        let start = Instant::now();
        sheetsnake::save(game, "game.xlsx").map(|_| start.elapsed().as_secs_f64() * 1000.0)
    };
    let times = (0..RUNS).map(timed).collect::<Result<_, _>>()?;
    let kilobytes = kilobytes("game.xlsx")?;
    println!("A whole save of the default board with no moves, Play included: {kilobytes} KB, {:.0} ms", median(times));
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    let game = sheetsnake::new_game("classic", 1)?;
    save(&game)?;
    for moves in [200, 1_000] {
        redraw(("game.xlsx", "Play"), game.position().width().into(), &autopilots_moves(&game, moves), 200)?;
    }

    sheetsnake(&["bind", "puzzles", "-o", BOOK])?;
    let [level, answer] = ["show", "solve"].map(|verb| sheetsnake(&[verb, BOOK, "--sheet", LAST_LEVEL, "--json"]));
    let width = level?["width"].as_u64().context("no width")? as u16;
    redraw((BOOK, LAST_LEVEL), width, answer?["moves"].as_str().context("no win")?, 100)?;
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/play.xlsx"), "play.xlsx")?;
    open("play.xlsx", "Play")?;
    open(BOOK, "Scorecard")
}
