//! The start screen's menu.

use ratatui::text::Line;

use super::PanelPart;
use crate::recording::LEVELS;
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::tui::view::games::when;
use crate::tui::view::hints::{self, Hint};
use crate::words::counted;

pub fn lines(state: &State) -> PanelPart {
    let Some(play) = state.play().filter(|play| play.is_start_screen()) else { return Vec::new() };
    let (pen, keys) = (state.themed_pen(), &state.keys);
    let line = |hint: Hint| Line::from_iter(hint.spans(pen));
    let mut lines = Vec::new();
    if let Some((game, hint)) = state.unfinished().zip(Hint::of(keys, Command::Continue, "Continue")) {
        let about = [counted(game.recording.position().score() as usize, "point"), when(game.modified)];
        lines.push(line(hint));
        lines.extend(about.map(|text| Line::styled(format!("  {text}"), pen.tone(Tone::Quiet))));
    }
    let level = LEVELS.iter().position(|&tick| tick == play.game().preferences.tick_ms);
    let speed = level.map_or("Speed".into(), |level| format!("Speed: {}", level + 1));
    let hints = [
        Hint::of(keys, Command::Boards, "Boards"),
        Hint::of(keys, Command::Games, "Saved games"),
        hints::speeds(state, play, speed),
    ];
    lines.extend(hints.into_iter().flatten().map(line));
    lines
}
