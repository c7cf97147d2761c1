//! The list of boards, beside a preview.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Row, Table, Widget, Wrap};

use super::board::{self, Scene};
use super::hints::Hint;
use super::list::{described, draw_keys, draw_list, file_name, pace, parts};
use crate::diagnostic::Error;
use crate::tui::screens::chooser::Chooser;
use crate::tui::screens::record::Record;
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::words::counted;
use crate::workbook::templates::Template;

pub fn draw(state: &State, chooser: &Chooser, buffer: &mut Buffer) {
    let (pen, hint) = (state.pen, |command, does| Hint::of(&state.keys, command, does));
    let [list, preview, about, keys] = parts(buffer.area, |width| (width / 5).clamp(17, 32));
    let best = |best: Record| best.moves().map_or(best.score.to_string(), |moves| counted(moves, "move"));
    let bests =
        Vec::from_iter(chooser.boards.iter().map(|it| it.best.filter(|it| it.score > 0).map(best).unwrap_or_default()));
    let widest = bests.iter().map(String::len).max().filter(|&widest| widest > 0).map_or(0, |widest| widest.max(4));
    let rows = |row: usize| {
        Row::new([file_name(&chooser.boards[row].name).into(), Line::from(bests[row].clone()).right_aligned()])
    };
    let header = Row::new([Line::default(), Line::from("Best").right_aligned()]).style(pen.tone(Tone::Quiet));
    let title = Span::styled("Boards", pen.tone(Tone::Strong)).into();
    draw_list(
        title,
        Table::default().widths([Fill(1), Length(widest as u16)]).header(header),
        (chooser.chosen, chooser.boards.len(), rows),
        pen,
        list,
        buffer,
    );
    match &chooser.opening {
        Ok(opening) => {
            board::preview(&Scene::at_end(&opening.game), pen, preview, buffer);
            let story = chooser
                .name()
                .to_str()
                .and_then(Template::find)
                .map_or_else(|| file_name(chooser.name()), |board| board.about.into());
            described(
                story,
                [opening.game.start().size().to_string(), pace(opening.game.preferences.tick_ms)],
                pen,
                about.width,
            )
            .render(about, buffer);
        }
        Err(_) if chooser.is_on_a_book() => Line::from("A book of levels.").centered().render(preview, buffer),
        Err(error) => Paragraph::new(error.downcast_ref().map_or_else(|| error.to_string(), Error::advised))
            .wrap(Wrap { trim: true })
            .render(preview, buffer),
    }
    let play = hint(Command::Enter, "play").filter(|_| chooser.opening.is_ok() || chooser.is_on_a_book());
    draw_keys(
        [Hint::new("Up Down", "choose"), play, hint(Command::Escape, "back"), hint(Command::Quit, "quit")],
        pen,
        keys,
        buffer,
    );
}
