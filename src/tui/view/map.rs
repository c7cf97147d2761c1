//! A book's map: a list whose rows are its levels with their stars, chapter by chapter.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::board::{GOLD, Scene};
use super::list::{List, stage};
use super::text::{self, Lines};
use crate::book::BuiltIn;
use crate::game::Named;
use crate::recording::Theme;
use crate::render::sprite::WHITE;
use crate::tui::app::App;
use crate::tui::screens::books::{ACROSS, BookMap};
use crate::tui::term::pen::{Pen, Tone};
use crate::words::{counted, printable};

/// From this size a window has room for tiles with a margin round their number and stars.
const ROOMY: (u16, u16) = (120, 40);
/// The caption keeps at least this height, so that the preview stays still while the choice moves.
const CAPTION_ROWS: usize = 3;

pub fn draw(app: &App, buffer: &mut Buffer) -> Rect {
    let pen = app.pen();
    let stage = stage(buffer.area);
    let is_roomy = stage.width >= ROOMY.0 && stage.height >= ROOMY.1;
    let map = app.books.shown();
    let (rows, chosen) = map.map(BookMap::rows).unwrap_or_default();
    let width = ACROSS as u16 * if is_roomy { 11 } else { 6 };
    let mut heading = vec![tabs(app)];
    heading.extend(map.map_or(vec!["Opening...".into()], |map| standing(map, pen, width)));
    heading.push(Line::default());
    let list = List {
        heading,
        width,
        count: rows.len(),
        chosen,
        row: &|row| map.map(|map| tiles(map, rows[row].clone(), is_roomy, pen)).unwrap_or_default(),
        preview: map.map(|map| Scene::at_end(&map.open.book.levels[map.chosen].fresh())),
        caption: &|width| map.map(|map| caption(map, pen, width)).unwrap_or_default(),
    };
    list.draw(pen, buffer)
}

/// The built-in books side by side, with a mark on the one that is on show.
fn tabs(app: &App) -> Line<'static> {
    let tab = |&which: &BuiltIn| {
        let name = which.name()[..1].to_uppercase() + &which.name()[1..];
        if Some(which) == app.books.built_in() {
            Span::styled(format!("[{name}]"), app.pen().tone(Tone::Key))
        } else {
            Span::styled(format!(" {name} "), app.pen().tone(Tone::Quiet))
        }
    };
    BuiltIn::ALL.iter().map(tab).collect()
}

/// The book's title, which for the daily has its date, and how far the player has got.
fn standing(map: &BookMap, pen: Pen, width: u16) -> Lines {
    let book = &map.open.book;
    let total = format!("  {} {} of {}", pen.stars()[0], book.stars(), book.most_stars());
    let title = text::column(&book.title, usize::from(width) - total.len()).trim_end().to_owned();
    let mut lines = vec![Span::styled(title, pen.tone(Tone::Strong)) + Span::styled(total, pen.tone(Tone::Gold))];
    lines.extend(map.open.streak.map(|days| format!("{} in a row", counted(days, "day")).into()));
    let share = map.open.line_to_share(pen.stars()).unwrap_or_default();
    lines.extend(text::wrapped(&share, pen.tone(Tone::Quiet), width));
    lines
}

/// One row of levels, under the name of its chapter if it begins one.
fn tiles(map: &BookMap, row: Range<usize>, is_roomy: bool, pen: Pen) -> Lines {
    let levels = &map.open.book.levels;
    let chapter = |level: usize| levels[level].game.preferences.chapter.as_str();
    let name = if row.start > 0 && chapter(row.start - 1) == chapter(row.start) { "" } else { chapter(row.start) };
    let look = pen.look(Theme::Garden);
    let [won, missed] = pen.stars();
    let (width, gap) = if is_roomy { (9, "  ") } else { (5, " ") };
    let mut lines = vec![Line::default(); 3];
    for level in row {
        let stars = usize::from(levels[level].stars());
        let is_chosen = level == map.chosen;
        let (ink, paper) = match stars {
            _ if is_chosen => (WHITE, look.snake),
            0 => (look.wall, look.board),
            _ => (WHITE, look.wall),
        };
        let number = if is_chosen { format!("[{}]", level + 1) } else { (level + 1).to_string() };
        let parts = [
            (String::new(), ink),
            (number, ink),
            (won.repeat(stars) + &missed.repeat(3 - stars), if stars > 0 { GOLD } else { ink }),
        ];
        for (line, (text, ink)) in lines.iter_mut().zip(parts) {
            line.extend([Span::styled(format!("{text:^width$}"), pen.on(ink, paper).bold()), gap.into()]);
        }
    }
    let name = Line::styled(printable(name), pen.tone(Tone::Plain));
    let margin = lines.remove(0);
    if is_roomy {
        return [vec![Line::default(), name, margin.clone()], lines, vec![margin]].concat();
    }
    [vec![name], lines].concat()
}

fn caption(map: &BookMap, pen: Pen, width: u16) -> Lines {
    let level = &map.open.book.levels[map.chosen];
    let preferences = &level.game.preferences;
    let tried = map.paused.get(&map.chosen).map_or(&level.game, |play| play.game());
    let is_begun = tried.entries() > 0 && !tried.is_over() && !map.open.book.has_formulas;
    let facts = [
        preferences.par.map(|par| format!("par {par}")),
        level.win().map(|moves| format!("won in {moves}")),
        is_begun.then(|| "begun".into()),
        Some(format!("{} to eat", level.game.start().meals_to_win())),
    ];
    let title = format!("{}. {}", map.chosen + 1, preferences.title);
    let mut lines = vec![text::described(&title, facts.into_iter().flatten(), pen, width)];
    let words = level.formula.as_ref().map_or(&preferences.note, |formula| &formula.text);
    lines.extend(text::wrapped(words, pen.tone(Tone::Plain), width));
    lines.resize(lines.len().max(CAPTION_ROWS), Line::default());
    lines
}
