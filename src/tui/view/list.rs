//! The one list: rows to choose from, beside a preview of the chosen one. Boards and saved games are plain rows.

use std::path::Path;
use std::time::SystemTime;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::board::{self, Scene};
use super::text::{self, Lines, column};
use crate::game::{Named, Status};
use crate::recording::TURN_BY_TURN;
use crate::results::Game;
use crate::tui::app::App;
use crate::tui::screens::chooser::{Chooser, ListedBoard};
use crate::tui::screens::saved_games::{Kind, SavedGames};
use crate::tui::term::pen::{Pen, Tone};
use crate::words::counted;
use crate::workbook::templates::Template;

/// A list and its preview stay together in a window that is larger than this.
const STAGE: (u16, u16) = (150, 44);

pub struct List<'a> {
    pub heading: Lines,
    pub width: u16,
    pub count: usize,
    pub chosen: usize,
    /// Makes a row. Each has as many lines as any other.
    pub row: &'a dyn Fn(usize) -> Lines,
    pub preview: Option<Scene>,
    /// Makes the words under the preview, for this width.
    pub caption: &'a dyn Fn(u16) -> Lines,
}

/// The part of the window that a list takes.
pub fn stage(window: Rect) -> Rect {
    window.centered(Length(STAGE.0.min(window.width)), Length(STAGE.1.min(window.height)))
}

/// A row of one line, with a mark if it is the chosen one.
fn plain_row(text: String, is_chosen: bool, pen: Pen) -> Lines {
    let (mark, tone) = if is_chosen { (pen.pick("▸ ", "> "), Tone::Key) } else { ("  ", Tone::Plain) };
    vec![Line::styled(format!("{mark}{text}"), pen.tone(tone))]
}

impl List<'_> {
    /// Makes only the rows that are in sight, with the chosen one in the middle if it can be. Returns the keys' room.
    pub fn draw(self, pen: Pen, buffer: &mut Buffer) -> Rect {
        let [main, keys] = Layout::vertical([Fill(1), Length(1)]).areas(stage(buffer.area));
        let [left, right] = Layout::horizontal([Length(self.width), Fill(1)]).spacing(1).areas(main);
        let row_height = if self.count == 0 { 1 } else { (self.row)(0).len() };
        let in_sight = (usize::from(left.height).saturating_sub(self.heading.len()) / row_height).max(1);
        let first = self.chosen.saturating_sub(in_sight / 2).min(self.count.saturating_sub(in_sight));
        let rows = (first..self.count.min(first + in_sight)).flat_map(self.row);
        Text::from_iter(self.heading.into_iter().chain(rows)).render(left, buffer);

        let caption = (self.caption)(right.width);
        let height = caption.len().min(usize::from(right.height) / 2) as u16;
        let [picture, words] = Layout::vertical([Fill(1), Length(height)]).areas(right);
        if let Some(scene) = &self.preview {
            board::preview(scene, pen, picture, buffer);
        }
        Text::from(caption).centered().render(words, buffer);
        keys
    }
}

pub fn draw_boards(app: &App, chooser: &Chooser, buffer: &mut Buffer) -> Rect {
    let pen = app.pen();
    let best = |board: &ListedBoard| board.best.filter(|it| it.score > 0).map_or(String::new(), |it| it.to_string());
    let bests = chooser.boards.iter().map(|board| best(board).len()).fold("Best".len(), usize::max);
    let names = chooser.boards.iter().map(|board| file_name(&board.name).width()).max().unwrap_or(0);
    let names = names.min(usize::from(stage(buffer.area).width) / 2);
    let row = |place: usize| {
        let board = &chooser.boards[place];
        let text = format!("{} {:>bests$}", column(&file_name(&board.name), names), best(board));
        plain_row(text, place == chooser.chosen, pen)
    };
    let game = chooser.boards[chooser.chosen].game.as_ref();
    let caption = |width| match game {
        None => Vec::new(),
        Some(Ok(game)) => {
            let template = chooser.name().to_str().and_then(Template::find);
            let story = template.map_or_else(|| file_name(chooser.name()), |template| template.about.into());
            let facts = [game.start().size().to_string(), pace(game.preferences.tick_ms)];
            vec![text::described(&story, facts, pen, width)]
        }
        Some(Err(error)) if error.is_about_a_book() => vec!["A book of levels.".into()],
        Some(Err(error)) => text::wrapped(&error.advised(), pen.tone(Tone::Plain), width),
    };
    let header = Line::styled(format!("{:>1$}", "Best", names + bests + 3), pen.tone(Tone::Quiet));
    let list = List {
        width: header.width() as u16,
        heading: vec![Line::styled("Boards", pen.tone(Tone::Gold)), header],
        count: chooser.boards.len(),
        chosen: chooser.chosen,
        row: &row,
        preview: game.and_then(|game| game.as_ref().ok()).map(Scene::at_end),
        caption: &caption,
    };
    list.draw(pen, buffer)
}

/// The list of games without a column for the player's name, and with one.
const WIDTHS: [u16; 2] = [46, 62];

pub fn draw_games(app: &App, buffer: &mut Buffer) -> Rect {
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
        Some(pace(recording.preferences.tick_ms)),
        (recording.edits() > 0).then(|| counted(recording.edits(), "edit")),
        recording.rewound.then(|| "rewound".into()),
        game.is_damaged.then(|| "damaged".into()),
    ];
    marks.into_iter().flatten().chain(helpers).collect()
}

fn pace(tick_ms: u16) -> String {
    if tick_ms == TURN_BY_TURN { "turn by turn".into() } else { format!("{tick_ms} ms") }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
