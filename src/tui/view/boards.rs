//! The list of boards, beside a preview.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Fill;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Row, Table, Widget, Wrap};

use super::board::{self, Scene};
use super::hints::Hint;
use super::list::{described, draw_keys, draw_list, file_name, pace, parts};
use crate::advice;
use crate::recording::{LEVELS, Recording};
use crate::tui::screens::chooser::Chooser;
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::workbook::templates::TEMPLATES;

pub fn draw(state: &State, chooser: &Chooser, buffer: &mut Buffer) {
    let (pen, hint) = (state.pen, |command, does| Hint::of(&state.keys, command, does));
    let [list, preview, about, keys] = parts(buffer.area, |width| (width / 5).max(15));
    let rows = |board: usize| Row::new([file_name(&chooser.boards[board])]);
    let title = Span::styled("Boards", pen.tone(Tone::Strong)).into();
    draw_list(
        title,
        Table::default().widths([Fill(1)]),
        (chooser.chosen, chooser.boards.len(), rows),
        pen,
        list,
        buffer,
    );
    match &chooser.opening {
        Ok(opening) => {
            board::preview(&Scene::at_end(&opening.game), pen, preview, buffer);
            let story =
                TEMPLATES.get(chooser.chosen).map_or_else(|| file_name(chooser.name()), |board| board.about.into());
            described(story, terms(&opening.game, chooser.speed), pen, about.width).render(about, buffer);
        }
        Err(error) => Paragraph::new(advice::on_failure(error)).wrap(Wrap { trim: true }).render(preview, buffer),
    }
    let play = hint(Command::Enter, "play").filter(|_| chooser.opening.is_ok());
    draw_keys(
        [Hint::new("Up Down", "choose"), play, hint(Command::Escape, "back"), hint(Command::Quit, "quit")],
        pen,
        keys,
        buffer,
    );
}

/// The size, and the tick that the game would have.
fn terms(game: &Recording, level: Option<u8>) -> [String; 2] {
    let tick_ms = level.map_or(game.preferences.tick_ms, |level| LEVELS[usize::from(level) - 1]);
    [game.start().size().to_string(), pace(tick_ms)]
}
