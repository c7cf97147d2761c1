//! Keys on the screen, each with what it does. They come from the keys that are really bound.

use ratatui::text::{Line, Span};

use crate::tui::screens::play::Play;
use crate::tui::screens::state::State;
use crate::tui::term::keys::{Command, Keys};
use crate::tui::term::pen::{Pen, Tone};
use crate::words::printable;

const BETWEEN: &str = "  ";

pub struct Hint {
    pub key: String,
    pub does: String,
}

impl Hint {
    pub fn new(key: impl Into<String>, does: impl Into<String>) -> Option<Self> {
        Some(Self { key: key.into(), does: does.into() })
    }

    /// `None` if the settings have left `command` no key.
    pub fn of(keys: &Keys, command: Command, does: impl Into<String>) -> Option<Self> {
        Self::new(keys.name(command)?, does)
    }

    pub fn spans(&self, pen: Pen) -> [Span<'static>; 2] {
        [Span::styled(printable(&self.key), pen.tone(Tone::Key)), Span::raw(format!(" {}", self.does))]
    }
}

/// What the key that quits does.
pub fn quitting(state: &State) -> &'static str {
    if state.saves() { "save and quit" } else { "quit" }
}

/// The keys of the speeds, where a game has a clock of its own.
pub fn speeds(state: &State, play: &Play, does: impl Into<String>) -> Option<Hint> {
    Hint::new(
        state.keys.levels().filter(|_| play.ghost.is_none() && play.attempt.is_none() && !play.is_turn_by_turn())?,
        does,
    )
}

/// The key that goes back to the board's own speed, if the game has another.
pub fn own_speed(state: &State, does: &str) -> Option<Hint> {
    Hint::of(&state.keys, Command::Level(None), does).filter(|_| state.can_restore_speed())
}

/// `lead` and then the hints, in no more than `rows` lines.
///
/// Where room is short, hints are dropped from before the last two, which are the ways to get help and to leave.
pub fn flow(lead: &Line<'static>, mut hints: Vec<Hint>, pen: Pen, width: u16, rows: u16) -> Vec<Line<'static>> {
    loop {
        let lines = wrap(lead.clone(), &hints, pen, width.into());
        if lines.len() <= rows.into() || hints.is_empty() {
            return lines;
        }
        hints.remove(hints.len().saturating_sub(3));
    }
}

fn wrap(mut line: Line<'static>, hints: &[Hint], pen: Pen, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for spans in hints.iter().map(|hint| hint.spans(pen)) {
        match line.width() {
            0 => {}
            used if used + BETWEEN.len() + spans.iter().map(Span::width).sum::<usize>() <= width => {
                line.push_span(BETWEEN)
            }
            _ => lines.push(std::mem::take(&mut line)),
        }
        line.extend(spans);
    }
    lines.push(line);
    lines
}
