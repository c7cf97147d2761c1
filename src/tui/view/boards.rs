//! The list of boards.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::board::Scene;
use super::list::{List, plain_row, stage};
use super::text::{self, column, file_name};
use crate::tui::app::App;
use crate::tui::screens::chooser::{Chooser, ListedBoard};
use crate::tui::term::pen::Tone;
use crate::workbook::templates::Template;

pub fn draw(app: &App, chooser: &Chooser, buffer: &mut Buffer) -> Rect {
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
    let caption = |width| match &chooser.opening {
        Ok(opening) => {
            let template = chooser.name().to_str().and_then(Template::find);
            let story = template.map_or_else(|| file_name(chooser.name()), |template| template.about.into());
            let facts = format!("{}, {}", opening.game.start().size(), text::pace(opening.game.preferences.tick_ms));
            let facts = Line::styled(facts, pen.tone(Tone::Quiet));
            [text::wrapped(&story, pen.tone(Tone::Strong), width), vec![facts]].concat()
        }
        Err(_) if chooser.is_on_a_book() => vec!["A book of levels.".into()],
        Err(error) => text::wrapped(&error.advised(), Style::new(), width),
    };
    let header = Line::styled(format!("{:>1$}", "Best", names + bests + 3), pen.tone(Tone::Quiet));
    let list = List {
        width: header.width() as u16,
        heading: vec![Line::styled("Boards", pen.tone(Tone::Gold)), header],
        count: chooser.boards.len(),
        chosen: chooser.chosen,
        row: &row,
        preview: chooser.opening.as_ref().ok().map(|opening| Scene::at_end(&opening.game)),
        caption: &caption,
    };
    list.draw(pen, buffer)
}
