//! The list of saved games.

use std::time::SystemTime;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::board::Scene;
use super::list::{List, plain_row, stage};
use super::text::{self, column, file_name};
use crate::game::{Named, Status};
use crate::results::Game;
use crate::tui::app::App;
use crate::tui::screens::saved_games::{Kind, SavedGames};
use crate::tui::term::pen::Tone;
use crate::words::counted;

/// The list without a column for the player's name, and with one.
const WIDTHS: [u16; 2] = [46, 62];

pub fn draw(app: &App, buffer: &mut Buffer) -> Rect {
    let pen = app.pen();
    let saved = &app.saved_games;
    let width = WIDTHS[usize::from(stage(buffer.area).width >= 2 * WIDTHS[1])];
    let scores = saved.games.iter().map(|game| game.recording.position().score().to_string().len()).fold(7, usize::max);
    let cells = |[when, score, board, ending, name]: [&str; 5]| {
        format!("{when:<12} {score:>scores$}  {} {ending:<10}  {}", column(board, 18 - scores), column(name, 14))
    };
    let chosen = saved.chosen();
    let row = |place: usize| {
        let texts = columns(&saved.games[place]);
        plain_row(cells(texts.each_ref().map(String::as_str)), place == chosen, pen)
    };
    let caption = |width| match saved.chosen_game() {
        Some(game) => {
            let name = text::wrapped(&file_name(&game.path), pen.tone(Tone::Strong), width);
            [name, text::wrapped(&facts(game).join(", "), pen.tone(Tone::Quiet), width), vec![Line::default()]].concat()
        }
        None if saved.is_reading() => Vec::new(),
        None => text::wrapped("No game has been saved here yet.", pen.tone(Tone::Plain), width),
    };
    let mut sorted = ["Saved", "Score"].map(String::from);
    sorted[usize::from(saved.by_score)] += pen.pick(" ↓", " v");
    let header = format!("  {}", cells([&sorted[0], &sorted[1], "Board", "Ending", "Name"]));
    let title = text::described("Saved games", counts(saved), pen, width);
    let list = List {
        heading: vec![title, Line::default(), Line::styled(header, pen.tone(Tone::Quiet))],
        width,
        count: saved.games.len(),
        chosen,
        row: &row,
        preview: saved.chosen_game().map(|game| Scene::at_end(&game.recording)),
        caption: &caption,
    };
    list.draw(pen, buffer)
}

fn counts(saved: &SavedGames) -> Vec<String> {
    let place = saved.chosen_game().map(|_| format!("{} of {}", saved.chosen() + 1, saved.games.len()));
    let counts = [
        (saved.to_read, "to read"),
        (saved.files(Kind::Unreadable).len(), "unreadable"),
        (saved.files(Kind::CloudOnly).len(), "only in the cloud"),
    ];
    let others = counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!("{count} {what}"));
    place.into_iter().chain(others).collect()
}

/// `Dec 24 18:03`, or `2025-12-24` in another year.
fn when(time: SystemTime) -> String {
    let time = Timestamp::try_from(time).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    time.strftime(if time.year() == ZonedDateTime::now().year() { "%b %e %H:%M" } else { "%F" }).to_string()
}

fn columns(game: &Game) -> [String; 5] {
    let end = game.recording.position();
    let preferences = &game.recording.preferences;
    let board = if preferences.title.is_empty() { &preferences.template } else { &preferences.title };
    let ending = if end.status() == Status::Playing { "unfinished" } else { end.status().name() };
    [when(game.modified), end.score().to_string(), board.clone(), ending.into(), preferences.name.clone()]
}

/// What sets a game apart: its board, who played it, and what was done to it.
fn facts(game: &Game) -> Vec<String> {
    let recording = &game.recording;
    let helpers = recording.players().into_iter().filter(|player| !player.is_person()).map(|player| player.to_string());
    let marks = [
        Some(recording.start().size().to_string()),
        Some(recording.preferences.name.clone()).filter(|name| !name.is_empty()),
        Some(counted(recording.last_frame(), "frame")),
        Some(text::pace(recording.preferences.tick_ms)),
        (recording.edits() > 0).then(|| counted(recording.edits(), "edit")),
        recording.rewound.then(|| "rewound".into()),
        game.is_damaged.then(|| "damaged".into()),
    ];
    marks.into_iter().flatten().chain(helpers).collect()
}
