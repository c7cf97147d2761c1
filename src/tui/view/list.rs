//! The one list: rows to choose from, beside a preview of the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::board::{self, Scene};
use super::text::Lines;
use crate::tui::term::pen::{Pen, Tone};

/// A list and its preview stay together in a window that is larger than this.
const STAGE: (u16, u16) = (150, 44);

pub struct List<'a> {
    pub heading: Lines,
    pub width: u16,
    pub count: usize,
    pub chosen: usize,
    /// Makes a row. Each has as many lines as any other.
    pub row: &'a dyn Fn(usize) -> Lines,
    pub preview: Option<Scene>,
    /// Makes the words under the preview, for this width.
    pub caption: &'a dyn Fn(u16) -> Lines,
}

/// The part of the window that a list takes.
pub fn stage(window: Rect) -> Rect {
    window.centered(Length(STAGE.0.min(window.width)), Length(STAGE.1.min(window.height)))
}

/// A row of one line, with a mark if it is the chosen one.
pub fn plain_row(text: String, is_chosen: bool, pen: Pen) -> Lines {
    let (mark, tone) = if is_chosen { (pen.pick("▸ ", "> "), Tone::Key) } else { ("  ", Tone::Plain) };
    vec![Line::styled(format!("{mark}{text}"), pen.tone(tone))]
}

impl List<'_> {
    /// Makes only the rows that are in sight, with the chosen one in the middle if it can be. Returns the keys' room.
    pub fn draw(self, pen: Pen, buffer: &mut Buffer) -> Rect {
        let [main, keys] = Layout::vertical([Fill(1), Length(1)]).areas(stage(buffer.area));
        let [left, right] = Layout::horizontal([Length(self.width), Fill(1)]).spacing(1).areas(main);
        let row_height = if self.count == 0 { 1 } else { (self.row)(0).len() };
        let in_sight = (usize::from(left.height).saturating_sub(self.heading.len()) / row_height).max(1);
        let first = self.chosen.saturating_sub(in_sight / 2).min(self.count.saturating_sub(in_sight));
        let rows = (first..self.count.min(first + in_sight)).flat_map(self.row);
        Text::from_iter(self.heading.into_iter().chain(rows)).render(left, buffer);

        let caption = (self.caption)(right.width);
        let height = caption.len().min(usize::from(right.height) / 2) as u16;
        let [picture, words] = Layout::vertical([Fill(1), Length(height)]).areas(right);
        if let Some(scene) = &self.preview {
            board::preview(scene, pen, picture, buffer);
        }
        Text::from(caption).centered().render(words, buffer);
        keys
    }
}
