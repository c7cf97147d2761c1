//! A box of text that lies over the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::hints::{self, Hint};
use super::text::{self, Lines};
use crate::tui::app::App;
use crate::tui::screens::{Screen, Topic};
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;

/// A card is as wide as the board under it, within these bounds.
const WIDTHS: (u16, u16) = (40, 58);
/// The border and the padding, at both sides.
const SIDES: u16 = 4;
pub const HIDE: Hint = (Command::Enter, "hides this");

pub struct Card {
    pub title: String,
    pub tone: Tone,
    pub lines: Lines,
    /// On its bottom edge, where they show however much of the text is cut off.
    pub hints: Vec<Hint>,
}

impl Card {
    /// The room for a line of a card's text.
    pub fn width(app: &App) -> u16 {
        let board = app.layout().map_or(WIDTHS.1, |layout| layout.board.width);
        board.clamp(WIDTHS.0, WIDTHS.1).min(app.window.width).saturating_sub(SIDES)
    }

    pub fn saying(app: &App, title: &str, tone: Tone, text: &str) -> Self {
        let lines = text::wrapped(text, Style::new(), Self::width(app));
        Self { title: title.into(), tone, lines, hints: vec![HIDE] }
    }

    pub fn of_messages(app: &App) -> Option<Self> {
        let mut texts = app.messages.texts.clone();
        let offer = app.play().and_then(|play| play.offer.as_ref()).map(|offer| offer.game.last_frame());
        let has_way_back = app.play().is_some_and(|play| play.way_back.is_some());
        let (title, tone, hints) = match (&app.messages.topic, offer) {
            (Topic::Help, _) => {
                return Some(Self { lines: hints::all(app), ..Self::saying(app, "Keys", Tone::Key, "") });
            }
            _ if texts.is_empty() => return None,
            (Topic::Delete(_), _) => {
                ("", Tone::Alarm, vec![(Command::Accept, "deletes it"), (Command::Escape, "keeps it")])
            }
            (Topic::EditTaken, _) => ("From the workbook", Tone::Key, vec![(Command::Undo, "takes it back"), HIDE]),
            (Topic::EditRefused, None) => ("The change was not taken", Tone::Alarm, vec![HIDE]),
            (Topic::EditRefused, Some(frame)) => {
                texts.push(format!("You can go back and play the sheet as it is, from frame {frame}."));
                ("The change was not taken", Tone::Alarm, vec![(Command::Accept, "plays the sheet"), HIDE])
            }
            (Topic::General, _) if has_way_back => {
                texts.push("Go back to the last move that could still win?".into());
                ("Hint", Tone::Key, vec![(Command::Switch, "goes back"), HIDE])
            }
            (Topic::General, _) => ("", Tone::Quiet, vec![HIDE]),
        };
        Some(Self { hints, ..Self::saying(app, title, tone, &texts.join("\n")) })
    }

    /// The messages, or else what the panel had no room for, or what an edit in a replay was.
    pub fn of_game(app: &App, left_over: Option<Self>) -> Option<Self> {
        let own = match app.top() {
            Screen::Replay(viewer) => viewer.edit().map(|change| {
                let what = if change.is_empty() { "the game was revived".into() } else { change.to_string() };
                Self::saying(app, "Edited here", Tone::Key, &what)
            }),
            _ => left_over.filter(|_| !app.messages.is_put_away),
        };
        match (own, Self::of_messages(app)) {
            (Some(own), Some(messages)) if messages.title.is_empty() => {
                Some(Self { lines: [own.lines, messages.lines].concat(), ..own })
            }
            (own, messages) => messages.or(own),
        }
    }

    /// In the middle of `room`, or of the larger part of it above or below `head`. The list of keys may cover a head.
    pub fn draw(self, app: &App, mut room: Rect, head: Option<Rect>, buffer: &mut Buffer) {
        if let Some(head) = head.filter(|_| app.messages.topic != Topic::Help) {
            let above = Rect { height: head.y - room.y, ..room };
            let below = Rect { y: head.bottom(), height: room.bottom() - head.bottom(), ..room };
            room = if above.height > below.height { above } else { below };
        }
        let style = app.pen().tone(self.tone);
        let title = if self.title.is_empty() { self.title } else { format!(" {} ", self.title) };
        let title = Line::styled(title, style.bold()).centered();
        let mut footer = hints::joined(app, Line::default(), self.hints).style(Style::reset()).centered();
        footer.spans.insert(0, " ".into());
        footer.push_span(" ");
        let width = self.lines.iter().chain([&title, &footer]).map(Line::width).max().unwrap_or(0) as u16 + SIDES;
        let height = room.height.min(self.lines.len().saturating_add(2).try_into().unwrap_or(u16::MAX));
        let left = (room.x + room.width / 2).saturating_sub(width / 2);
        let area = Rect::new(left, room.y + (room.height - height) / 2, width, height).clamp(buffer.area);

        let block = Block::bordered()
            .border_set(app.pen().pick(border::ROUNDED, text::border("+", "-", "|")))
            .border_style(style.not_bold())
            .title(title)
            .title_bottom(footer)
            .padding(Padding::horizontal(1));
        Clear.render(area, buffer);
        Paragraph::new(self.lines).block(block).render(area, buffer);
    }
}
