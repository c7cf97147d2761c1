//! How long `Replay` takes to open and to seek. Needs LibreOffice with its Python bridge.
//!
//! A seek is timed from typing a frame to reading the recalculated board, with no window to paint.

use std::process::Command;

use anyhow::{Result, ensure};
use rust_xlsxwriter::utility::row_col_to_cell;
use serde::Deserialize;
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sheetsnake");
const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drive_replay.py");
const SEEKS: usize = 40;
/// The row of `Go to frame`, counted from 0.
const GO_TO_ROW: u32 = 9;

#[derive(Deserialize)]
struct Timings {
    seconds_to_open: f64,
    views: Vec<Seek>,
}

#[derive(Deserialize)]
struct Seek {
    seconds: f64,
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let run = command.output()?;
    ensure!(run.status.success(), "{command:?}: {}", String::from_utf8_lossy(&run.stderr));
    Ok(run.stdout)
}

fn measure(name: &str, play: &str) -> Result<()> {
    output(Command::new(PROGRAM).args(play.split(' ')).args(["--seed", "1", "-o", "game.xlsx", "--force"]))?;
    let game = sheetsnake::load("game.xlsx")?.recording;
    let (last, value_column) = (game.last_frame(), u16::from(game.position().width()) + 3);
    let go_to = format!("Replay!{}", row_col_to_cell(GO_TO_ROW, value_column));
    let steps: Value = (1..=SEEKS).map(|seek| json!({"type": {&go_to: seek * last / SEEKS}})).collect();
    std::fs::write("steps.json", steps.to_string())?;

    let shown = format!("Replay!B2:{}", row_col_to_cell(game.position().height().into(), value_column));
    let driven = output(Command::new("/usr/bin/python3").args(["-B", DRIVER, "game.xlsx", &shown, "steps.json"]))?;
    let Timings { seconds_to_open, views } = serde_json::from_slice(&driven)?;
    let mut seeks: Vec<f64> = views.iter().map(|seek| seek.seconds * 1000.0).collect();
    seeks.sort_by(f64::total_cmp);
    let (median, slowest) = (seeks[SEEKS / 2], seeks[SEEKS - 1]);
    println!(
        "{name} ({last} frames): opens in {seconds_to_open:.1} s; seeks in {median:.0} ms, at most {slowest:.0} ms"
    );
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    measure("full board", "--autopilot --headless")?;
    std::fs::write("moves", "R".repeat(100_000))?;
    measure("long game", "--wrap --moves @moves --film none")?;
    let row = "2,2,0,".repeat(33);
    std::fs::write("foods.csv", format!("1{}\n{}", &row[1..], format!("{row}\n").repeat(98)))?;
    std::fs::write("moves", format!("{}D{}D", "R".repeat(98), "L".repeat(98)).repeat(20))?;
    measure("99x99, 6,533 foods", "--template foods.csv --moves @moves --film none")?;
    measure("99x99", "--size 99x99 --autopilot --headless --max-frames 20000 --film none")
}
