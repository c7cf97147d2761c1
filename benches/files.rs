//! Saving and loading, side by side with other libraries on the same cells.
//!
//! Needs GNU time, and a `python3` with XlsxWriter and openpyxl.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use calamine::{Data, Reader, open_workbook_auto};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sheetsnake");
const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const LOG_PART: &str = "xl/worksheets/sheet5.xml";
const RUNS: usize = 21;
const LONG_RUNS: usize = 5;
const LISTED_GAMES: usize = 1_000;

/// Each sheet's name and its cells: row, column and value.
type Sheets = Vec<(String, Vec<(u32, u16, Value)>)>;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64())
}

/// Prints each contestant's median time against the first's. They take turns, so that a busy spell slows them all.
fn race<const N: usize>(contestants: [(&str, &dyn Fn() -> Result<f64>); N]) -> Result<()> {
    let mut times = [const { Vec::new() }; N];
    for turn in 0..RUNS * contestants.len() {
        times[turn % contestants.len()].push(contestants[turn % contestants.len()].1()?);
    }
    let medians = times.map(median);
    for ((name, _), time) in contestants.iter().zip(medians) {
        println!("  {name:34} {time:.4} s  {:5.1}x", time / medians[0]);
    }
    Ok(())
}

fn output(program: &str, before: &[&str], arguments: &str) -> Result<String> {
    let run = Command::new(program)
        .args(before)
        .args(arguments.split(' '))
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(run.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&run.stderr));
    Ok(String::from_utf8(run.stdout)?)
}

fn sheetsnake(arguments: &str) -> Result<String> {
    output(PROGRAM, &[], arguments)
}

/// The times and the peak memory of the whole program.
fn cost(arguments: &str) -> Result<String> {
    cost_to_exit(arguments, 0)
}

fn cost_to_exit(arguments: &str, code: i32) -> Result<String> {
    let once = || {
        let mut time = Command::new("time");
        let run = time.args(["-q", "-f", "%M", "-o", "peak", PROGRAM]).args(arguments.split(' ')).output();
        let run = run.context("cannot run GNU time")?;
        ensure!(run.status.code() == Some(code), "{arguments}: {}", String::from_utf8_lossy(&run.stderr));
        Ok(())
    };
    let times = (0..LONG_RUNS).map(|_| timed(once)).collect::<Result<Vec<f64>>>()?;
    let kilobytes: f64 = std::fs::read_to_string("peak")?.trim().parse()?;
    let slowest = times.iter().copied().fold(0.0, f64::max);
    Ok(format!("{:.2} s (at most {slowest:.2}), {:.0} MB", median(times), kilobytes / 1000.0))
}

fn peer(arguments: &str) -> Result<f64> {
    Ok(output("python3", &[&format!("{PROJECT}/benches/peers.py")], arguments)?.trim().parse()?)
}

fn cells_of(path: &str) -> Result<Sheets> {
    let sheets = open_workbook_auto(path)?.worksheets().into_iter().map(|(name, range)| {
        let (top, left) = range.start().unwrap_or_default();
        let value = |data: &Data| if let Data::Float(number) = data { json!(number) } else { json!(data.to_string()) };
        (
            name,
            range
                .used_cells()
                .map(|(row, column, data)| (top + row as u32, (left as usize + column) as u16, value(data)))
                .collect(),
        )
    });
    Ok(sheets.collect())
}

fn write_with_defaults(sheets: &Sheets) -> Result<()> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, cells) in sheets {
        let sheet = book.add_worksheet().set_name(name)?;
        for (row, column, value) in cells {
            match value.as_f64() {
                Some(number) => sheet.write_number(*row, *column, number),
                None => sheet.write_string(*row, *column, value.as_str().unwrap_or_default()),
            }?;
        }
    }
    Ok(book.save("peer.xlsx")?)
}

fn against_peers() -> Result<()> {
    sheetsnake("--seed 1 --autopilot --headless --max-frames 6000 -o game.xlsx")?;
    let (game, sheets) = (sheetsnake::load("game.xlsx")?.recording, cells_of("game.xlsx")?);
    std::fs::write("cells.json", json!(sheets).to_string())?;
    println!("6,000 frames, {} cells, median of {RUNS}:", sheets.iter().map(|(_, cells)| cells.len()).sum::<usize>());
    println!("  sheets: {}", sheets.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "));
    race([
        ("save", &|| timed(|| Ok(sheetsnake::save(&game, "ours.xlsx")?))),
        ("rust_xlsxwriter with its defaults", &|| timed(|| write_with_defaults(&sheets))),
        ("XlsxWriter", &|| peer("write cells.json")),
    ])?;
    println!("  file: {:.1} MB, and {:.1} MB with the defaults", megabytes("ours.xlsx")?, megabytes("peer.xlsx")?);
    race([
        ("show", &|| timed(|| sheetsnake("show game.xlsx"))),
        ("verify, which reads every row", &|| timed(|| sheetsnake("verify game.xlsx"))),
        ("openpyxl reading Log", &|| peer("read game.xlsx")),
    ])
}

fn megabytes(path: &str) -> Result<f64> {
    Ok(Path::new(path).metadata()?.len() as f64 / 1e6)
}

fn growth() -> Result<()> {
    let report = |name: &str, play: &str| -> Result<()> {
        let saved = cost(&format!("{play} --seed 1 -o long.xlsx --force"))?;
        println!(
            "{name}: play and save {saved}; load {}; verify {}; file {:.1} MB",
            cost("show long.xlsx")?,
            cost("verify long.xlsx")?,
            megabytes("long.xlsx")?
        );
        Ok(())
    };
    for frames in [10_000, 100_000, 1_000_000] {
        std::fs::write("moves", "R".repeat(frames))?;
        report(&format!("{frames} frames"), "--wrap --moves @moves")?;
    }
    broken_log("long.xlsx")?;
    report("full board", "--autopilot --headless")
}

/// A copy of a game whose `Log` lacks the row of frame 1, so that every later row has to wait.
fn broken_log(game: &str) -> Result<()> {
    let mut zip = ZipArchive::new(File::open(game)?)?;
    let log = std::io::read_to_string(zip.by_name(LOG_PART)?)?;
    let mut rows: Vec<&str> = log.split_inclusive("</row>").collect();
    rows.remove(2);
    let mut copy = ZipWriter::new(BufWriter::new(File::create("broken.xlsx")?));
    for index in (0..zip.len()).filter(|&index| Some(index) != zip.index_for_name(LOG_PART)).collect::<Vec<_>>() {
        copy.raw_copy_file(zip.by_index_raw(index)?)?;
    }
    copy.start_file(LOG_PART, SimpleFileOptions::default().compression_level(Some(1)))?;
    copy.write_all(rows.concat().as_bytes())?;
    copy.finish()?.flush()?;
    println!("  with one row gone: refused in {}", cost_to_exit("verify broken.xlsx", 1)?);
    Ok(())
}

/// Each is another game, with its film strip. Together they take about 2 GB.
fn listing() -> Result<()> {
    std::fs::create_dir("games")?;
    let play =
        |seed| sheetsnake(&format!("--seed {seed} --autopilot --headless --max-frames 3000 -o games/{seed}.xlsx"));
    let play_half = |first| (first..LISTED_GAMES).step_by(2).try_for_each(|seed| play(seed).map(drop));
    thread::scope(|scope| {
        let odd = scope.spawn(|| play_half(1));
        play_half(0).and(odd.join().expect("playing does not panic"))
    })?;
    let listed: Vec<Value> = serde_json::from_str(&sheetsnake("list games --json")?)?;
    ensure!(listed.iter().filter(|game| game["last_frame"] == 3_000).count() == LISTED_GAMES, "games are missing");
    println!("list of {LISTED_GAMES} games of 3,000 frames: {}", cost("list games")?);
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    against_peers()?;
    growth()?;
    listing()
}
