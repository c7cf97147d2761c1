//! What the lists of boards and of saved games share.

use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, StatefulWidget, Table, TableState, Widget};

use super::hints::{self, Hint};
use crate::recording::TURN_BY_TURN;
use crate::tui::term::pen::{Pen, Tone};
use crate::words::printable;

/// A list and its preview stay together in a window that is larger than this.
const STAGE: (u16, u16) = (190, 46);

/// The list, the preview, a line about what is chosen, and the keys.
pub fn parts(window: Rect, list_width: impl Fn(u16) -> u16) -> [Rect; 4] {
    let stage = window.centered(Length(STAGE.0.min(window.width)), Length(STAGE.1.min(window.height)));
    let [main, about, keys] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(stage);
    let [list, preview] = Layout::horizontal([Length(list_width(stage.width)), Fill(1)]).spacing(1).areas(main);
    [list, preview, about, keys]
}

/// Makes only the rows that are in sight, with the chosen one in the middle if it can be.
pub fn draw_list<'a>(
    title: Line,
    table: Table<'a>,
    (chosen, count, row): (usize, usize, impl Fn(usize) -> Row<'a>),
    pen: Pen,
    area: Rect,
    buffer: &mut Buffer,
) {
    let [heading, _, body, _] = Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).areas(area);
    title.render(heading, buffer);
    let in_sight = usize::from(body.height).saturating_sub(1).max(1);
    let first = chosen.saturating_sub(in_sight / 2).min(count.saturating_sub(in_sight));
    let table = table.rows((first..count.min(first + in_sight)).map(row));
    let table = table.highlight_symbol(pen.pick("▸ ", "> ")).row_highlight_style(pen.tone(Tone::Key));
    StatefulWidget::render(table, body, buffer, &mut TableState::new().with_selected(chosen - first));
}

pub fn draw_keys(hints: impl IntoIterator<Item = Option<Hint>>, pen: Pen, area: Rect, buffer: &mut Buffer) {
    let hints = hints.into_iter().flatten().collect();
    Text::from(hints::flow(&Line::default(), hints, pen, area.width, 1)).render(area, buffer);
}

/// A name, and as many of the facts as fit whole.
pub fn described(name: String, facts: impl IntoIterator<Item = String>, pen: Pen, width: u16) -> Line<'static> {
    let about = fitting(facts, ", ", usize::from(width).saturating_sub(Span::raw(&name).width() + 2));
    Line::from(vec![
        Span::styled(name, pen.tone(Tone::Strong)),
        Span::styled(format!("  {about}"), pen.tone(Tone::Quiet)),
    ])
}

/// The first few of `parts`, joined. One that was cut short could show a wrong number.
pub fn fitting(parts: impl IntoIterator<Item = String>, between: &str, width: usize) -> String {
    let parts: Vec<String> = parts.into_iter().collect();
    let mut texts = (1..=parts.len()).map(|count| parts[..count].join(between));
    texts.rfind(|text| Span::raw(text).width() <= width).unwrap_or_default()
}

pub fn pace(tick_ms: u16) -> String {
    if tick_ms == TURN_BY_TURN { "turn by turn".into() } else { format!("{tick_ms} ms") }
}

pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
