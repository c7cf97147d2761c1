//! The start screen's menu.

use ratatui::text::{Line, Span};

use super::PanelPart;
use crate::book::BuiltIn;
use crate::game::Named;
use crate::recording::LEVELS;
use crate::tui::screens::books::Progress;
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::tui::view::games::when;
use crate::tui::view::hints::{self, Hint};
use crate::tui::view::map;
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

/// The built-in books, each with its stars and its next level. Beside a level, only the key to them.
pub fn books(state: &State) -> PanelPart {
    let is_offered = |_: &Hint| state.play().is_some_and(|play| play.is_start_screen());
    let Some(hint) = Hint::of(&state.keys, Command::Books, "Books").filter(is_offered) else { return Vec::new() };
    let pen = state.themed_pen();
    let mut heading = Line::from_iter(hint.spans(pen));
    if state.recording().position().goal().is_some() {
        return vec![heading];
    }
    heading.push_span(Span::styled(format!("  {} next", pen.stars()[0]), pen.tone(Tone::Quiet)));
    let row = |&which: &BuiltIn| {
        let numbers = state.books.progress(which).map(|Progress { stars, next }| {
            let next = next.map_or("done".into(), |level| (level + 1).to_string());
            [Span::styled(format!("{stars:>3}"), pen.tone(Tone::Gold)), format!("{next:>5}").into()]
        });
        [format!("{:<7}", map::name(which)).into()].into_iter().chain(numbers.into_iter().flatten()).collect()
    };
    [heading].into_iter().chain(BuiltIn::ALL.iter().map(row)).collect()
}
