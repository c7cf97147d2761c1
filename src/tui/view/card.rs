//! A box of text that lies over the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

use super::hints::{self, Hint};
use crate::tui::term::pen::{Pen, Tone};

/// The narrowest and the widest card.
const WIDTHS: (u16, u16) = (32, 58);
/// The border and the padding, at both sides.
const SIDES: u16 = 4;
pub const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

#[derive(Clone, Copy, PartialEq)]
pub enum CardPlace {
    Middle,
    /// The top or the bottom, whichever is further from the head, where it hides least of what comes next.
    Edge,
}

pub struct Card {
    pub title: String,
    pub tone: Tone,
    pub paragraphs: Vec<Line<'static>>,
    /// On its bottom edge, where they show however much of the text is cut off.
    pub hints: Vec<Option<Hint>>,
}

impl Card {
    /// In the middle of `board`.
    pub fn draw_over(self, board: Rect, pen: Pen, buffer: &mut Buffer) {
        let (widget, area) = self.measured(board, buffer.area, pen);
        show(&widget, area, buffer);
    }

    /// Over `board` and inside `room`, but never over `head`.
    pub fn draw_clear_of(self, head: Rect, place: CardPlace, board: Rect, room: Rect, pen: Pen, buffer: &mut Buffer) {
        let (widget, mut area) = self.measured(board, room, pen);
        if place == CardPlace::Edge {
            let is_head_low = head.y > board.y + board.height / 2;
            area.y = if is_head_low { board.y + 1 } else { board.bottom().saturating_sub(area.height + 1) };
            area = area.clamp(room);
        }
        if area.y <= head.bottom() + 1 && head.y <= area.bottom() + 1 {
            let (above, below) = (head.y - room.y, room.bottom() - head.bottom());
            area.height = area.height.min(above.max(below));
            let spare = (above.max(below) - area.height).div_ceil(2).min(2);
            area.y = if above > below { head.y - spare - area.height } else { head.bottom() + spare };
        }
        show(&widget, area, buffer);
    }

    fn measured(self, board: Rect, room: Rect, pen: Pen) -> (Paragraph<'static>, Rect) {
        let padded = |line: Line<'static>| match line.width() {
            0 => line,
            _ => Line::from_iter([Span::raw(" ")].into_iter().chain(line.spans).chain([Span::raw(" ")])),
        };
        let title = padded(Span::styled(self.title, pen.tone(self.tone).bold()).into());
        let hints = self.hints.into_iter().flatten().collect();
        let footer = padded(hints::flow(&Line::default(), hints, pen, WIDTHS.1 - SIDES, 1).remove(0));
        let longest = self.paragraphs.iter().chain([&title, &footer]).map(Line::width).max().unwrap_or(0);
        let width = (longest.min(WIDTHS.1.into()) as u16 + SIDES).clamp(WIDTHS.0, WIDTHS.1).min(room.width);

        let block = Block::bordered()
            .border_set(pen.pick(border::ROUNDED, ASCII_BORDER))
            .border_style(pen.tone(self.tone).not_bold());
        // A title would otherwise take the colour of the border.
        let footer = Line::from_iter(
            footer.spans.into_iter().map(|span| Span { style: Style::reset().patch(span.style), ..span }),
        );
        let block = block.title(title.centered()).title_bottom(footer.centered()).padding(Padding::horizontal(1));
        let widget = Paragraph::new(self.paragraphs).wrap(Wrap { trim: true }).block(block.clone());
        let height = height_of(&widget, width, room.height);
        let margin = u16::from(height + 2 <= room.height / 3);
        let (widget, height) = (widget.block(block.padding(Padding::symmetric(1, margin))), height + 2 * margin);
        let [x, y] = [(board.x + board.width / 2, width), (board.y + board.height / 2, height)]
            .map(|(middle, length)| middle.saturating_sub(length / 2));
        (widget, Rect::new(x, y, width, height).clamp(room))
    }
}

/// The widget does not say how tall its text wraps, so this draws it aside and looks.
fn height_of(widget: &Paragraph, width: u16, most: u16) -> u16 {
    let mut trial = Buffer::empty(Rect::new(0, 0, width, most));
    widget.render(trial.area, &mut trial);
    let has_text = |y: u16| (1..width.saturating_sub(1)).any(|x| trial[(x, y)].symbol() != " ");
    ((1..most.saturating_sub(1)).rfind(|&y| has_text(y)).unwrap_or(0) + 2).min(most)
}

fn show(widget: &Paragraph, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    widget.render(area, buffer);
}
