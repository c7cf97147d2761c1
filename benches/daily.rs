//! How long a day's puzzles take to make, over a year of dates.
//!
//! A day is timed through `bind`, so the time includes starting the program and writing the book.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use jiff::ToSpan;
use jiff::civil::{Date, date};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sheetsnake");
const DAYS: usize = 365;

fn seconds_to_make(day: Date) -> Result<f64> {
    let (folder, seed) = (tempfile::tempdir()?, day.strftime("%Y%m%d").to_string());
    let start = Instant::now();
    let run = Command::new(PROGRAM)
        .args(["bind", "daily", "--seed", &seed, "-o", "day.xlsx"])
        .current_dir(&folder)
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(run.status.success(), "{day}: {}", String::from_utf8_lossy(&run.stderr));
    Ok(seconds)
}

fn main() -> Result<()> {
    let days = date(2027, 1, 1).series(1.day()).take(DAYS);
    let mut times = days.map(|day| Ok((seconds_to_make(day)?, day))).collect::<Result<Vec<_>>>()?;
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((median, _), (most, _), (slowest, day)) = (times[DAYS / 2], times[DAYS * 95 / 100], times[DAYS - 1]);
    println!("{DAYS} days: median {median:.2} s, 95% within {most:.2} s, slowest {slowest:.2} s ({day})");
    Ok(())
}
