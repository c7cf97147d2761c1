//! The small numbers.

use ratatui::text::{Line, Span};

use super::PanelPart;
use crate::game::{Cell, Position, Status};
use crate::recording::TURN_BY_TURN;
use crate::tui::screens::state::{Screen, State};
use crate::tui::term::pen::Tone;
use crate::tui::view::hints;
use crate::words::printable;

/// Labels end at this column, so that the values line up.
const LABEL_WIDTH: usize = 6;

/// In brief, without what the board itself shows.
pub fn lines(state: &State, position: &Position, frame: usize, is_brief: bool) -> PanelPart {
    let (pen, game) = (state.themed_pen(), state.recording());
    let gauge = |label: &str, value: String| {
        Line::from(vec![Span::styled(format!("{label:>LABEL_WIDTH$} "), pen.tone(Tone::Quiet)), value.into()])
    };
    let place = |cell: Cell| format!("R{} C{}", cell.row, cell.column);
    let mut lines = vec![gauge("Frame", frame.to_string())];
    if !is_brief {
        lines.push(gauge("Length", position.length().to_string()));
        lines.extend([gauge("Head", place(position.head())), gauge("Tail", place(position.tail()))]);
    }
    match &state.screen {
        Screen::Play(play) => {
            lines.push(match game.tick_ms() {
                TURN_BY_TURN => Line::styled(" Turn by turn", pen.tone(Tone::Quiet)),
                tick_ms => gauge("Tick", format!("{tick_ms} ms")),
            });
            lines.extend(play.attempt.map(|attempt| gauge("Limit", attempt.most_moves.to_string())));
            if let Some(hint) = hints::own_speed(state, "restores it") {
                lines.extend([Line::styled("Speed changed", pen.tone(Tone::Gold)), Line::from_iter(hint.spans(pen))]);
            }
            if let Some(ghost) = play.ghost.as_ref().filter(|_| !play.is_between_games()) {
                lines.extend((!is_brief).then(Line::default));
                lines.push(Line::styled(ghost.standing(game), pen.tone(Tone::Strong)));
            }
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
