//! The numbers that go with the board, and between games the ways to another.

mod choices;
mod gauges;
mod headline;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::digits::Font;
use super::list::fitting;
use crate::game::Position;
use crate::tui::screens::layout::{PanelPlace, ScreenLayout};
use crate::tui::screens::state::State;
use crate::tui::term::pen::{Pen, Tone};
use crate::words::printable;
use headline::Headline;

/// The width of each part of a panel that lies under the board.
const PART_WIDTH: u16 = 17;
/// Room for four of the largest digits.
const WIDE: u16 = 30;
/// So much of a title shows in the frame, whichever numbers then do not.
const SHORTEST_TITLE: usize = 8;

type PanelPart = Vec<Line<'static>>;

pub fn draw(state: &State, position: &Position, frame: usize, layout: ScreenLayout, buffer: &mut Buffer) {
    let (pen, headlines) = (state.themed_pen(), headline::all(state, position, frame));
    let number = state.attempt().map(|attempt| format!("{}. ", attempt.level + 1));
    let title = number.unwrap_or_default() + &printable(&state.recording().preferences.title);
    let gauges = |is_brief| gauges::lines(state, position, frame, is_brief);
    match layout.panel {
        PanelPlace::Beside(area) => {
            let area = under_title(&title, pen, area, buffer);
            let rests = [false, true]
                .map(|is_brief| [gauges(is_brief), [choices::lines(state), choices::books(state)].concat()]);
            Text::from(column(&headlines, &rests, pen, area)).render(area, buffer);
        }
        PanelPlace::Under(area) => {
            // The row above is empty.
            Line::styled(title, pen.tone(Tone::Gold)).render(Rect { y: area.y - 1, height: 1, ..area }, buffer);
            let lines = |headline: &Headline, font| headline.lines(font, pen, PART_WIDTH - 2);
            let font = Some(pen.pick(Font::Blocks, Font::Segments));
            let (mut choices, mut books) = (choices::lines(state), choices::books(state));
            if books.len() == 1 {
                choices.append(&mut books);
            }
            // There is room for four parts, so headlines share one where they must.
            let large = headlines.len().min(if books.is_empty() { 2 } else { 1 });
            let mut parts: Vec<PanelPart> = headlines[..large].iter().map(|headline| lines(headline, font)).collect();
            headlines[large..].iter().for_each(|headline| parts[large - 1].extend(lines(headline, None)));
            parts.extend([gauges(false), choices, books]);
            for (x, part) in (area.x..).step_by(PART_WIDTH.into()).zip(parts) {
                Text::from(part).render(Rect { x, width: PART_WIDTH - 1, ..area }.intersection(area), buffer);
            }
        }
        PanelPlace::OnFrame => {
            let x = layout.status.x + if position.goal().is_some() { 0 } else { 2 };
            let numbers = headlines.iter().filter_map(Headline::in_brief).chain([format!("Frame {frame}")]);
            let line = on_frame(&title, numbers, (buffer.area.width - x).into());
            buffer.set_string(x, layout.board.y, line, Style::reset().patch(pen.tone(Tone::Strong)));
        }
    }
}

/// Draws the title, if there is one, and returns the room that is left.
fn under_title(title: &str, pen: Pen, area: Rect, buffer: &mut Buffer) -> Rect {
    let rows = match Span::raw(title).width() {
        0 => return area,
        width => 1 + u16::from(width > area.width.into()),
    };
    let text = Paragraph::new(Line::styled(title, pen.tone(Tone::Gold))).wrap(Wrap { trim: true });
    text.render(Rect { height: rows, ..area }, buffer);
    let taken = rows + u16::from(area.height > 16);
    Rect { y: area.y + taken, height: area.height - taken, ..area }
}

/// As much of the title as the first two numbers leave room for, and as many numbers as then fit.
fn on_frame(title: &str, numbers: impl Iterator<Item = String>, width: usize) -> String {
    let numbers: Vec<String> = numbers.map(|number| format!(" {number} ")).collect();
    let room = width.saturating_sub(numbers.iter().take(2).map(String::len).sum::<usize>() + 1).max(SHORTEST_TITLE);
    let title = fitting(title.chars().map(String::from), "", room);
    fitting((!title.is_empty()).then(|| title + " ").into_iter().chain(numbers), "", width)
}

/// The parts one below the other, with as many of the headlines large as there is room for. `rests` are ever shorter.
fn column(headlines: &[Headline], rests: &[[PanelPart; 2]; 2], pen: Pen, area: Rect) -> PanelPart {
    let font =
        if area.width >= WIDE { Font::Large(pen.pick('█', '#')) } else { pen.pick(Font::Blocks, Font::Segments) };
    let stacked = |rest: &[PanelPart], large: usize, is_airy: bool| {
        let mut lines = Vec::new();
        for (number, headline) in headlines.iter().enumerate() {
            lines.extend((is_airy && number > 0).then(Line::default));
            lines.extend(headline.lines(Some(font).filter(|_| number < large), pen, area.width));
        }
        for part in rest.iter().filter(|part| !part.is_empty()) {
            lines.extend([Line::default()].into_iter().chain(part.iter().cloned()));
        }
        lines
    };
    // Three headlines run together unless they stand apart.
    let airs = [true, headlines.len() > 2];
    let styles = |large| rests.iter().flat_map(move |rest| airs.map(|is_airy| (rest, large, is_airy)));
    let styles = (1..=headlines.len().min(2)).rev().flat_map(styles);
    let mut all = styles.map(|(rest, large, is_airy)| stacked(rest, large, is_airy));
    all.find(|lines| lines.len() <= area.height.into()).unwrap_or_else(|| stacked(&rests[1], 0, false))
}
