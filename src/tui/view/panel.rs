//! The numbers that go with the board, and between games the ways to another.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::digits::{self, Font};
use super::games::when;
use super::hints::Hint;
use super::list::fitting;
use crate::game::{Cell, Position, Status};
use crate::recording::LEVELS;
use crate::tui::screens::layout::{PanelPlace, ScreenLayout};
use crate::tui::screens::state::{Screen, State};
use crate::tui::term::keys::Command;
use crate::tui::term::pen::{Pen, Tone};
use crate::words::{counted, printable};

/// Labels end at this column, so that the values line up.
const LABEL_WIDTH: usize = 6;
/// The width of each part of a panel that lies under the board.
const PART_WIDTH: u16 = 17;
/// Room for four of the largest digits.
const WIDE: u16 = 30;

type PanelPart = Vec<Line<'static>>;

/// A number that is shown large, or a label alone.
struct Headline {
    label: &'static str,
    value: Option<u32>,
    tone: Tone,
}

pub fn draw(state: &State, position: &Position, frame: usize, layout: ScreenLayout, buffer: &mut Buffer) {
    let (pen, headlines) = (state.themed_pen(), headlines(state, position));
    let rest = [gauges(state, position, frame), choices(state)];
    match layout.panel {
        PanelPlace::Beside(area) => Text::from(column(&headlines, &rest, pen, area)).render(area, buffer),
        PanelPlace::Under(area) => {
            let font = pen.pick(Font::Blocks, Font::Segments);
            let parts = headlines.iter().map(|headline| headline.lines(Some(font), pen, PART_WIDTH - 2)).chain(rest);
            for (x, part) in (area.x..).step_by(PART_WIDTH.into()).zip(parts) {
                Text::from(part).render(Rect { x, width: PART_WIDTH - 1, ..area }.intersection(area), buffer);
            }
        }
        PanelPlace::OnFrame => {
            let numbers = headlines.iter().filter_map(|it| Some(format!(" {} {} ", it.label, it.value?)));
            let (x, numbers) = (layout.status.x + 2, numbers.chain([format!(" Frame {frame} ")]));
            let line = fitting(numbers, "", (buffer.area.width - x).into());
            let style = Style::reset().patch(pen.tone(Tone::Strong));
            buffer.set_string(x, layout.board.y, line, style);
        }
    }
}

/// The parts one below the other, with as many of the headlines large as there is room for.
fn column(headlines: &[Headline], rest: &[PanelPart], pen: Pen, area: Rect) -> PanelPart {
    let font =
        if area.width >= WIDE { Font::Large(pen.pick('█', '#')) } else { pen.pick(Font::Blocks, Font::Segments) };
    let stacked = |large: usize, is_airy: bool| {
        let mut lines = Vec::new();
        for (number, headline) in headlines.iter().enumerate() {
            lines.extend((is_airy && number > 0).then(Line::default));
            lines.extend(headline.lines(Some(font).filter(|_| number < large), pen, area.width));
        }
        for part in rest.iter().filter(|part| !part.is_empty()) {
            lines.extend([Line::default()].into_iter().chain(part.iter().cloned()));
        }
        lines
    };
    let styles = (1..=headlines.len()).rev().flat_map(|large| [(large, true), (large, false)]);
    let fitting =
        styles.map(|(large, is_airy)| stacked(large, is_airy)).find(|lines| lines.len() <= area.height.into());
    fitting.unwrap_or_else(|| stacked(0, false))
}

impl Headline {
    fn lines(&self, font: Option<Font>, pen: Pen, width: u16) -> PanelPart {
        let heading = Line::styled(self.label, pen.tone(self.tone).bold());
        let Some(value) = self.value else { return vec![heading] };
        let fits = |text: &str| text.chars().count() <= width.into();
        let Some(rows) = font.map(|font| digits::large(value, font)).filter(|rows| fits(&rows[0])) else {
            let (small, style) = (format!("{} {value}", self.label), pen.tone(self.tone).bold());
            return match fits(&small) {
                true => vec![Line::styled(small, style)],
                false => vec![heading, Line::styled(value.to_string(), style)],
            };
        };
        // The strokes of ASCII digits are thin.
        let style = pen.pick(pen.tone(self.tone).not_bold(), pen.tone(self.tone).bold());
        // A block has its own colour behind it too, which closes the gaps that fonts leave round it.
        let solid = style.fg.map_or(style, |colour| style.bg(colour));
        let dot = |character: char| {
            Span::styled(character.to_string(), if matches!(character, '█' | '#') { solid } else { style })
        };
        let large = rows.into_iter().map(|row| row.chars().map(dot).collect());
        [heading].into_iter().chain(large).collect()
    }
}

fn headlines(state: &State, position: &Position) -> Vec<Headline> {
    let (game, is_new_best) = (state.recording(), state.is_new_best());
    let tone = if is_new_best { Tone::Gold } else { Tone::Key };
    let score = Headline { label: "Score", value: Some(position.score()), tone };
    let Some(play) = state.play() else { return vec![score] };
    let second = match &play.ghost {
        Some(ghost) => {
            // The verdict is against all that the ghost ate.
            let (label, eaten) = match play.is_between_games() {
                true => ("Ghost's total", ghost.total()),
                false => ("Ghost", ghost.eaten(game.last_frame())),
            };
            Headline { label, value: Some(game.start().score() + eaten as u32), tone: Tone::Quiet }
        }
        None if is_new_best => Headline { label: "New best!", value: None, tone },
        None if state.best.unwrap_or(0) == 0 => Headline { label: "No best yet", value: None, tone: Tone::Quiet },
        None => Headline { label: "Best", value: state.best, tone: Tone::Quiet },
    };
    vec![score, second]
}

fn gauges(state: &State, position: &Position, frame: usize) -> PanelPart {
    let (pen, game) = (state.themed_pen(), state.recording());
    let gauge = |label: &str, value: String| {
        Line::from(vec![Span::styled(format!("{label:>LABEL_WIDTH$} "), pen.tone(Tone::Quiet)), value.into()])
    };
    let place = |cell: Cell| format!("R{} C{}", cell.row, cell.column);
    let mut lines = vec![
        gauge("Frame", frame.to_string()),
        gauge("Length", position.length().to_string()),
        gauge("Head", place(position.head())),
        gauge("Tail", place(position.tail())),
    ];
    match &state.screen {
        Screen::Play(play) => {
            lines.push(gauge("Tick", format!("{} ms", game.tick_ms())));
            let ghost = play.ghost.as_ref().filter(|_| !play.is_between_games());
            lines.extend(
                ghost
                    .into_iter()
                    .flat_map(|ghost| [Line::default(), Line::styled(ghost.standing(game), pen.tone(Tone::Strong))]),
            );
        }
        Screen::Replay(viewer) => {
            lines.push(gauge("Last", game.last_frame().to_string()));
            lines.push(gauge("Speed", format!("{}x", (viewer.speed * 1000.0).round() / 1000.0)));
            let name = &game.preferences.name;
            lines.extend((!name.is_empty()).then(|| gauge("Name", printable(name))));
            let has_ended = position.status() != Status::Playing;
            lines.extend(has_ended.then(|| Line::styled(format!(" {}", position.status()), pen.tone(Tone::Strong))));
        }
    }
    lines
}

/// The start screen's menu.
fn choices(state: &State) -> PanelPart {
    let Some(play) = state.play().filter(|play| play.is_between_games()) else { return Vec::new() };
    let (pen, keys) = (state.themed_pen(), &state.keys);
    let line = |hint: Hint| Line::from_iter(hint.spans(pen));
    let mut lines = Vec::new();
    if let Some((game, hint)) = state.unfinished().zip(Hint::of(keys, Command::Continue, "Continue")) {
        let about = [counted(game.recording.position().score() as usize, "point"), when(game.modified)];
        lines.push(line(hint));
        lines.extend(about.map(|text| Line::styled(format!("  {text}"), pen.tone(Tone::Quiet))));
    }
    let level = LEVELS.iter().position(|&tick| tick == play.session.recording().preferences.tick_ms);
    let speed = level.map_or("Speed".into(), |level| format!("Speed: {}", level + 1));
    let hints = [
        Hint::of(keys, Command::Boards, "Boards"),
        Hint::of(keys, Command::Games, "Saved games"),
        keys.levels().filter(|_| play.ghost.is_none()).and_then(|keys| Hint::new(keys, speed)),
    ];
    lines.extend(hints.into_iter().flatten().map(line));
    lines
}
