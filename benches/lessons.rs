//! What the lessons cost in a spreadsheet: the time to fill each answer down, and to open the book beside the puzzles.
//!
//! Needs LibreOffice with its Python bridge.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

const RUNS: usize = 5;
const ANSWERS: &str = include_str!("../templates/lessons/answers.md");
/// The rows of each lesson's table.
const STEPS: [u32; 12] = [100, 100, 100, 104, 100, 100, 104, 100, 100, 208, 532, 1_000];
/// The columns that are read after each fill. They take in the banner and the board.
const SHOWN: (u32, u32) = (26, 52);

fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// What `drive_play.py` says of each step of each job.
fn drive(jobs: Vec<Value>) -> Result<Vec<Vec<Value>>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, Value::from(jobs).to_string())?;
    let run =
        Command::new("/usr/bin/python3").args(["-B", &project("tests/drive_play.py")]).arg(file.path()).output()?;
    ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(serde_json::from_slice(&run.stdout)?)
}

fn median<'a>(views: impl Iterator<Item = &'a Value>, key: &str) -> f64 {
    let mut seconds: Vec<f64> = views.filter_map(|view| view[key].as_f64()).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The cells and ranges of an answer, each with what is typed there.
fn typed(answer: &str, steps: u32) -> Map<String, Value> {
    let mut typed = Map::new();
    for (cell, entry) in answer.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(' ')) {
        let (column, row) = cell.split_at(1);
        if entry.trim().starts_with('=') {
            typed.insert(format!("{cell}:{column}{}", steps + 4), json!(entry.trim()));
            continue;
        }
        for (column, word) in ('T'..).zip(entry.split_whitespace()) {
            typed.insert(format!("{column}{row}"), word.parse::<u32>().map_or(json!(word), Value::from));
        }
    }
    typed
}

/// With any workings in place, each time takes in typing the formula, filling it down, the recalculation of the whole
/// game and reading the board.
fn fill() -> Result<()> {
    let mut steps = Vec::new();
    for (number, (answer, rows)) in (1..).zip(ANSWERS.split("\n## ").skip(1).zip(STEPS)) {
        let moves = format!("M5:M{}", rows + 4);
        let mut workings = typed(answer, rows);
        let formula = workings.insert(moves.clone(), Value::Null).context("no formula for Move")?;
        let cleared = json!({"sheet": format!("{number}"), "type": workings});
        let filled = json!({"sheet": format!("{number}"), "type": {moves: formula}});
        steps.extend((0..RUNS).flat_map(|_| [cleared.clone(), filled.clone()]));
    }
    let job = json!({"file": project("examples/lessons.xlsx"), "rows": SHOWN.0, "columns": SHOWN.1, "steps": steps});
    let views = drive(vec![job])?.pop().context("no views")?;
    for (number, views) in (1..).zip(views.chunks(2 * RUNS)) {
        let fills = || views.iter().skip(1).step_by(2);
        ensure!(fills().all(|view| view["cells"][0].to_string().contains("YOU WIN")), "lesson {number} was not won");
        println!("Lesson {number}: filling the answer down takes {:.2} s", median(fills(), "seconds"));
    }
    Ok(())
}

/// The two books take turns in one LibreOffice, so that both meet the same conditions.
fn open() -> Result<()> {
    let books = ["examples/puzzles.xlsx", "examples/lessons.xlsx"];
    let job = |book| json!({"file": project(book), "rows": 1, "columns": 1, "steps": [{"sheet": "Scorecard"}]});
    let views = drive((0..RUNS).flat_map(|_| books.map(job)).collect())?.concat();
    for (place, book) in books.into_iter().enumerate() {
        let seconds = median(views.iter().skip(place).step_by(books.len()), "opening");
        println!("{book}, {} KB: opens in {seconds:.2} s", fs::metadata(project(book))?.len() / 1000);
    }
    Ok(())
}

fn main() -> Result<()> {
    fill()?;
    open()
}
