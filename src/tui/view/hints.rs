//! What the keys do on each screen. One table gives the line under the screen, the menu and the list that `?` shows.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text::{Lines, column};
use crate::book::BuiltIn;
use crate::game::Direction::{Left, Right};
use crate::session::headless::Stop;
use crate::tui::app::App;
use crate::tui::screens::Screen;
use crate::tui::screens::play::{Phase, Play};
use crate::tui::screens::viewer::Viewer;
use crate::tui::term::keys::Command;
use crate::tui::term::keys::Toward::{End, Start};
use crate::tui::term::pen::Tone;
use crate::words::printable;

/// More keys than this would be a wall of text. The others are behind `?`.
const WIDEST: u16 = 90;
const BAR_WIDTH: usize = 14;

/// A command, and what it does here.
pub type Hint = (Command, &'static str);

/// Those of `rows` that apply just now.
fn applying(rows: &[(bool, Command, &'static str)]) -> Vec<Hint> {
    rows.iter().filter(|row| row.0).map(|row| (row.1, row.2)).collect()
}

/// The most useful come first.
fn of_screen(app: &App) -> Vec<Hint> {
    let mut hints = match app.top() {
        Screen::Play(play) => of_play(app, play),
        Screen::Replay(viewer) => of_replay(app, viewer),
        Screen::Boards(_) => vec![(Command::Enter, "play"), (Command::ARROWS, "choose")],
        Screen::Games => app.saved_games.chosen_game().map_or(Vec::new(), |game| {
            vec![
                (Command::Enter, if game.recording.is_over() { "rewind" } else { "resume" }),
                (Command::Replay, "replay"),
                (Command::Race, "race"),
                (Command::Switch, "sort"),
                (Command::Delete, "delete"),
            ]
        }),
        Screen::Map => {
            let enter = app.books.shown().map(|map| if map.open.book.has_formulas { "replay" } else { "play" });
            let others = [(Command::ARROWS, "choose"), (Command::Switch, "next book")];
            enter.map(|does| (Command::Enter, does)).into_iter().chain(others).collect()
        }
    };
    hints.extend(app.has_workbook().then_some((Command::Open, "open")));
    hints
}

fn of_play(app: &App, play: &Play) -> Vec<Hint> {
    let is_timed = !play.is_turn_by_turn();
    let is_try = play.attempt.is_some();
    let is_running = play.due().is_some();
    let is_over = play.phase == Phase::Over;
    let has_ended = play.has_ended();
    let is_won = play.game().stars().is_some();
    let sets_speed = !is_try && !is_running && play.ghost.is_none();
    let has_other_speed = app.options.origin.own_tick_ms != Some(play.game().preferences.tick_ms);
    let (arrows, space) = match play.phase {
        _ if !is_timed => ("move", ""),
        Phase::Ready => ("start", "start"),
        Phase::Paused => ("go on", "go on"),
        _ => ("steer", "pause"),
    };
    applying(&[
        (has_ended && is_try, Command::Enter, if is_won { "go on" } else { "try again" }),
        (has_ended && !is_try, Command::NewGame, "new game"),
        (has_ended && !is_try && is_timed, Command::Replay, "replay"),
        (has_ended && !is_try, Command::Race, if play.ghost.is_some() { "race again" } else { "race" }),
        (!is_over && !play.autopilot, Command::ARROWS, arrows),
        (!is_over && is_timed && (play.autopilot || play.phase != Phase::Ready), Command::Pause, space),
        (play.takes_back() || play.session.can_undo(), Command::Undo, "undo"),
        (play.takes_back() && play.takebacks.can_redo(), Command::Redo, "redo"),
        (!is_timed || (is_try && is_won), Command::Restart, "restart"),
        (play.takes_back(), Command::Switch, "hint"),
        (!is_over && is_timed, Command::Switch, if play.autopilot { "take over" } else { "autopilot" }),
        (sets_speed && has_other_speed, Command::Level(None), "board's speed"),
        (sets_speed && is_timed, Command::SPEEDS, "speed"),
        (play.phase == Phase::Paused && !is_try, Command::NewGame, "new game"),
        (is_try && !is_running, Command::Keep, "keep as a game"),
    ])
}

fn of_replay(app: &App, viewer: &Viewer) -> Vec<Hint> {
    let has_card = (viewer.is_at_edit() && !app.messages.is_put_away) || !app.messages.texts.is_empty();
    applying(&[
        (!viewer.is_at_end(), Command::Pause, if viewer.due().is_some() { "pause" } else { "play" }),
        (!viewer.is_lesson && !has_card, Command::Enter, "take over"),
        (true, Command::Steer(Left), "rewind"),
        (true, Command::Steer(Right), "step"),
        (true, Command::Faster, "faster"),
        (true, Command::Slower, "slower"),
        (true, Command::Page(Start), "a tenth back"),
        (true, Command::Page(End), "a tenth on"),
        (true, Command::Edge(Start), "the start"),
        (true, Command::Edge(End), "the end"),
        (true, Command::Meal(Start), "the meal before"),
        (true, Command::Meal(End), "the next meal"),
        (!viewer.is_lesson, Command::Race, "race"),
        (!viewer.is_lesson, Command::NewGame, "new game"),
    ])
}

/// The ways to other games, from a game of one's own that is not moving.
pub fn menu(app: &App) -> Vec<Hint> {
    if app.play().is_none_or(|play| play.attempt.is_some() || play.due().is_some()) {
        return Vec::new();
    }
    applying(&[
        (app.unfinished().is_some(), Command::Continue, "Continue"),
        (true, Command::Book(BuiltIn::Puzzles), "Puzzles"),
        (true, Command::Book(BuiltIn::Journey), "Journey"),
        (true, Command::Book(BuiltIn::Daily), "Daily"),
        (true, Command::Games, "Saved games"),
        (true, Command::Boards, "Boards"),
    ])
}

fn ways_out(app: &App) -> Vec<Hint> {
    let is_try = app.play().is_some_and(|play| play.attempt.is_some());
    applying(&[
        (app.screens.len() > 1, Command::Escape, if is_try { "map" } else { "back" }),
        (true, Command::Help, "keys"),
        (true, Command::Quit, "quit"),
    ])
}

/// A key and what it does, unless the settings have left the command no key.
pub fn spelled(app: &App, (command, does): Hint) -> Option<Line<'static>> {
    let key = printable(app.keys.names(command).first()?);
    Some(Span::styled(key, app.pen().tone(Tone::Key)) + Span::raw(format!(" {does}")))
}

/// `line`, and after it each of `hints`.
pub fn joined(app: &App, mut line: Line<'static>, hints: impl IntoIterator<Item = Hint>) -> Line<'static> {
    for hint in hints.into_iter().filter_map(|hint| spelled(app, hint)) {
        line.extend((line.width() > 0).then(|| Span::raw("  ")));
        line.extend(hint);
    }
    line
}

/// The state of things, and as many keys as fit beside the ways out.
pub fn draw(app: &App, has_panel: bool, area: Rect, buffer: &mut Buffer) {
    let is_too_small = app.top().game().is_some() && app.layout().is_none();
    let mut hints = if is_too_small { vec![(Command::Boards, "boards")] } else { of_screen(app) };
    if !has_panel && app.play().is_some_and(Play::is_start_screen) {
        hints.splice(1..1, menu(app));
    }
    // Whoever has made a move knows how to.
    let has_moved = app.play().is_some_and(|play| play.is_turn_by_turn() && play.started);
    hints.retain(|hint| !has_moved || hint.0 != Command::ARROWS);
    let (status, ways_out) = (status(app), ways_out(app));
    let line = |count: usize| joined(app, status.clone(), hints[..count].iter().chain(&ways_out).copied());
    let fits = |line: &Line| line.width() <= area.width.min(WIDEST).into();
    let shortest = || joined(app, Line::default(), ways_out.iter().copied());
    (0..=hints.len()).rev().map(line).find(fits).unwrap_or_else(shortest).centered().render(area, buffer);
}

/// Every key of the screen, each with all of its names.
pub fn all(app: &App) -> Lines {
    let hints = [of_screen(app), menu(app), ways_out(app)].concat();
    let row = |(command, does): Hint| {
        let keys = Some(app.keys.names(command).join(" ")).filter(|keys| !keys.is_empty())?;
        Some(Span::styled(column(&keys, 16), app.pen().tone(Tone::Key)) + Span::raw(does.to_lowercase()))
    };
    hints.into_iter().filter_map(row).collect()
}

fn status(app: &App) -> Line<'static> {
    let pen = app.pen();
    match app.top() {
        Screen::Play(play) => {
            let (words, tone) = status_of_play(play);
            Span::styled(words, pen.tone(tone)).into()
        }
        Screen::Replay(viewer) => {
            let word = match viewer.due() {
                Some(_) => "Replay ",
                None if viewer.is_at_end() => "End    ",
                None => "Paused ",
            };
            let done = (BAR_WIDTH * viewer.frame).checked_div(viewer.recording().last_frame()).unwrap_or(BAR_WIDTH);
            Span::styled(word, pen.tone(Tone::Strong))
                + Span::styled(pen.pick("━", "#").repeat(done), pen.tone(Tone::Key))
                + Span::styled(pen.pick("─", "-").repeat(BAR_WIDTH - done), pen.tone(Tone::Quiet))
        }
        _ => Line::default(),
    }
}

fn status_of_play(play: &Play) -> (String, Tone) {
    let words = match play.phase {
        Phase::Thinking => return (format!("Thinking {}%", play.adviser.percent().unwrap_or(0)), Tone::Strong),
        Phase::Over if play.game().stars().is_some() => return ("You won".into(), Tone::Strong),
        Phase::Over if play.is_out_of_moves() => return ("Out of moves".into(), Tone::Alarm),
        Phase::Over if play.takes_back() => return (format!("Crashed: {}", Stop::of(play.game())), Tone::Alarm),
        Phase::Over => return ("Game over".into(), Tone::Alarm),
        _ if play.is_turn_by_turn() && play.is_helped() => "Your move, with help",
        _ if play.is_turn_by_turn() => "Your move",
        Phase::Running(_) if play.autopilot => "Autopilot",
        Phase::Running(_) => "Playing",
        Phase::Ready if play.autopilot => "Ready, autopilot on",
        Phase::Ready if play.ghost.is_some() => "Ready to race",
        Phase::Ready => "Ready",
        Phase::Paused if play.autopilot => "Paused, autopilot on",
        Phase::Paused => "Paused",
    };
    (words.into(), Tone::Strong)
}
