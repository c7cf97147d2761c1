//! `sheetsnake show`

use std::path::PathBuf;

use serde::Serialize;

use super::args::Find;
use super::console::Console;
use super::screen::{chosen_game, games_folder};
use crate::game::{Cell, Named, Status};
use crate::render::text;
use crate::words::{json, printable};
use crate::workbook::Snapshot;

#[derive(clap::Args)]
pub struct ShowArgs {
    /// A saved game, a board, a template, or a book with --sheet N [default: the newest game]
    file: Option<PathBuf>,
    /// The frame to print [default: the last]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &ShowArgs, console: &mut Console) -> anyhow::Result<()> {
    let path = chosen_game(args.file.as_deref(), &games_folder(console), console)?;
    let stored = args.find.load(&path)?;
    let recording = console.noting(stored.game_with(args.frame)?);
    let frame = args.frame.unwrap_or(recording.last_frame());
    let position =
        if frame == recording.last_frame() { recording.position() } else { &recording.frame_at(frame).position };
    let snapshot = Snapshot::of(&recording, position, frame);
    let format = stored.contents.drawing.as_ref().ok().and_then(|drawing| drawing.format);
    if let Some(&cell) = position.dead_ends().first() {
        let address = stored.contents.drawing.map(|drawing| drawing.place.area.address(cell).to_string());
        let cell = address.unwrap_or_else(|_| cell.to_string());
        console
            .say(format!("warning: {cell} is in a dead end; if food lands there, the snake cannot eat it and leave"));
    }
    let stars = recording.stars().filter(|_| position.status() == Status::Won);
    console.print(match args.json {
        true => as_json(snapshot, recording.last_frame()),
        false => as_text(snapshot, stars, format),
    })
}

fn as_text(snapshot: Snapshot, stars: Option<u8>, format: Option<u32>) -> String {
    let stars = stars.map(|stars| format!("Stars {stars} of 3"));
    let gauges: Vec<String> = text::gauges(snapshot.position, snapshot.frame).chain(stars).collect();
    let settings: Vec<String> = snapshot.settings(format).chunks(4).map(|line| printable(&line.join("   "))).collect();
    text::board(snapshot.position, snapshot.preferences.theme, &gauges) + &settings.join("\n")
}

/// The names of the fields are the keys of `show --json`.
#[derive(Serialize)]
struct PositionObject {
    direction: &'static str,
    food: Option<[u8; 2]>,
    foods: Vec<[u8; 2]>,
    frame: usize,
    goal: Option<u32>,
    height: u8,
    last_frame: usize,
    par: Option<u32>,
    score: u32,
    seed: String,
    snake: Vec<[u8; 2]>,
    status: &'static str,
    tail_rule: &'static str,
    tick_ms: u16,
    walls: Vec<[u8; 2]>,
    width: u8,
    wrap: bool,
}

pub fn as_json(Snapshot { position, frame, preferences, .. }: Snapshot, last_frame: usize) -> String {
    let pair = |cell: Cell| [cell.row, cell.column];
    json(&PositionObject {
        direction: position.direction().name(),
        food: position.food().map(pair),
        foods: position.foods().map(pair).collect(),
        frame,
        goal: position.goal(),
        height: position.height(),
        last_frame,
        par: preferences.par,
        score: position.score(),
        seed: position.seed().to_string(),
        snake: position.snake().map(pair).collect(),
        status: position.status().name(),
        tail_rule: position.tail_rule().name(),
        tick_ms: preferences.tick_ms,
        walls: position.walls().map(pair).collect(),
        width: position.width(),
        wrap: position.wraps(),
    })
}
