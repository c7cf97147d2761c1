//! The list of saved games, beside a preview.

use std::time::SystemTime;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};

use super::board::{self, Scene};
use super::card::Card;
use super::hints::Hint;
use super::list::{described, draw_keys, draw_list, file_name, pace, parts};
use crate::game::{Named, Status};
use crate::results::Game;
use crate::tui::screens::browser::SortOrder;
use crate::tui::screens::saved_games::Kind;
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::words::{counted, printable};

/// The narrowest and the widest list. From half way it has a column for the player's name.
const LIST_WIDTHS: (u16, u16) = (46, 62);
/// Room for the default board at half scale and at full, with the gap before it.
const PREVIEW_WIDTHS: [u16; 2] = [33, 63];

/// `Dec 24 18:03`, or `2025-12-24` in another year.
pub fn when(time: SystemTime) -> String {
    let time = Timestamp::try_from(time).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    time.strftime(if time.year() == ZonedDateTime::now().year() { "%b %e %H:%M" } else { "%F" }).to_string()
}

pub fn draw(state: &State, buffer: &mut Buffer) {
    let (pen, browser, games) = (state.pen, &state.browser, &state.saved_games.games);
    let [list, preview, about, keys] = parts(buffer.area, list_width);
    let is_wide = list.width >= LIST_WIDTHS.0.midpoint(LIST_WIDTHS.1);
    let sorted =
        |label: &str, order| format!("{label}{}", if browser.order == order { pen.pick(" ↓", " v") } else { "" });
    let header = [
        sorted("Saved", SortOrder::Date),
        sorted("Score", SortOrder::Score),
        "Board".into(),
        "Ending".into(),
        "Name".into(),
    ];
    let top = games.iter().map(|game| game.recording.position().score()).max().unwrap_or(0);
    let widths = [Length(12), Length(top.to_string().len().max(7) as u16), Fill(9), Fill(10), Fill(9)];
    let widths: &[Constraint] = if is_wide { &widths } else { &widths[..4] };
    let table = Table::default().widths(widths).header(Row::new(header).style(pen.tone(Tone::Quiet)));
    let rows = |number: usize| Row::new(columns(&games[browser.rows[number]]));
    draw_list(title(state, list.width), table, (browser.chosen, browser.rows.len(), rows), pen, list, buffer);

    let hint = |command, does| Hint::of(&state.keys, command, does);
    let mut hints = Vec::new();
    if let Some(game) = browser.game(games) {
        board::preview(&Scene::at_end(&game.recording), pen, preview, buffer);
        described(file_name(&game.path), facts(game), pen, about.width).render(about, buffer);
        hints = vec![
            hint(Command::Enter, if game.recording.is_over() { "rewind" } else { "resume" }),
            hint(Command::Replay, "replay"),
            hint(Command::Race, "race"),
            hint(Command::Open, "open"),
            hint(Command::Switch, "sort"),
            hint(Command::Delete, "delete"),
        ];
    } else if !state.saved_games.is_reading() {
        Line::from("No game has been saved here yet.").render(about, buffer);
    }
    draw_keys(hints.into_iter().chain([hint(Command::Escape, "back"), hint(Command::Quit, "quit")]), pen, keys, buffer);
    if let Some(path) = &browser.to_delete {
        let paragraphs = vec![Line::from(format!("Delete {} for good?", file_name(path))).centered()];
        let hints = vec![hint(Command::Accept, "deletes it"), hint(Command::Escape, "keeps it")];
        Card { title: String::new(), tone: Tone::Alarm, paragraphs, hints }.draw_over(buffer.area, pen, buffer);
    }
}

fn title(state: &State, width: u16) -> Line<'static> {
    let saved_games = &state.saved_games;
    let counts = [
        (saved_games.to_read, "to read"),
        (saved_games.files(Kind::Unreadable).len(), "unreadable"),
        (saved_games.files(Kind::CloudOnly).len(), "only in the cloud"),
    ];
    let others = counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!("{count} {what}"));
    let place = if saved_games.games.is_empty() {
        "none".into()
    } else {
        format!("{} of {}", state.browser.chosen + 1, saved_games.games.len())
    };
    described("Saved games".into(), [place].into_iter().chain(others), state.pen, width)
}

fn columns(game: &Game) -> [String; 5] {
    let (end, preferences) = (game.recording.position(), &game.recording.preferences);
    let ending = if end.status() == Status::Playing { "unfinished" } else { end.status().name() };
    [
        when(game.modified),
        format!("{:>5}", end.score()),
        printable(if preferences.title.is_empty() { &preferences.template } else { &preferences.title }),
        ending.into(),
        printable(&preferences.name),
    ]
}

/// What sets a game apart: its board, who played it, and what was done to it.
fn facts(game: &Game) -> Vec<String> {
    let recording = &game.recording;
    let name = &recording.preferences.name;
    let helpers = recording.players().into_iter().filter(|player| !player.is_person()).map(|player| player.to_string());
    let marks = [
        Some(recording.start().size().to_string()),
        (!name.is_empty()).then(|| printable(name)),
        Some(counted(recording.last_frame(), "frame")),
        Some(pace(recording.preferences.tick_ms)),
        (recording.edits() > 0).then(|| counted(recording.edits(), "edit")),
        recording.rewound.then(|| "rewound".into()),
        game.is_damaged.then(|| "damaged".into()),
    ];
    marks.into_iter().flatten().chain(helpers).collect()
}

/// As wide as leaves the preview its largest scale.
fn list_width(width: u16) -> u16 {
    let left = PREVIEW_WIDTHS.map(|preview| width.saturating_sub(preview));
    left.into_iter().rfind(|&left| left >= LIST_WIDTHS.0).unwrap_or(LIST_WIDTHS.0).min(LIST_WIDTHS.1)
}
