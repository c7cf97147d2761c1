//! A book's map: its levels with their stars, beside a preview.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Widget, Wrap};

use super::board::{self, Scene};
use super::card::ASCII_BORDER;
use super::hints::Hint;
use super::list::{described, draw_keys, pace, parts};
use super::stars;
use crate::book::BuiltIn;
use crate::game::Named;
use crate::recording::BookLevel;
use crate::tui::screens::books::{ACROSS, BookMap};
use crate::tui::screens::state::State;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::{Pen, Tone};
use crate::words::{counted, printable};

/// A level's box.
const TILE: (u16, u16) = (7, 3);
const CHOSEN_ASCII: border::Set = border::Set {
    vertical_left: ">",
    vertical_right: "<",
    horizontal_top: "=",
    horizontal_bottom: "=",
    ..ASCII_BORDER
};

pub fn draw(state: &State, buffer: &mut Buffer) {
    let (pen, books, hint) = (state.pen, &state.books, |command, does| Hint::of(&state.keys, command, does));
    let [left, preview, about, keys] = parts(buffer.area, |_| TILE.0 * ACROSS as u16 + 1);
    let [heading, total, _, tiles] = Layout::vertical([Length(1), Length(1), Length(1), Fill(1)]).areas(left);
    tabs(state).render(heading, buffer);
    let mut hints = Vec::new();
    if let Some(map) = books.shown() {
        let level = &map.open.book.levels[map.chosen];
        standing(map, pen).render(total, buffer);
        let below = draw_tiles(map, pen, tiles, buffer);
        let share = map.open.line_to_share(pen.stars()).unwrap_or_default();
        Paragraph::new(printable(&share)).wrap(Wrap { trim: true }).render(below, buffer);
        board::preview(&Scene::at_end(&level.fresh()), pen, preview, buffer);
        let title = format!("{}. {}", map.chosen + 1, printable(&level.game.preferences.title));
        described(title, facts(level), pen, about.width).render(about, buffer);
        hints = vec![hint(Command::Enter, "play"), Hint::new("Arrows", "choose"), hint(Command::Open, "open")];
    } else {
        Line::styled("Opening...", pen.tone(Tone::Quiet)).render(total, buffer);
    }
    hints.insert(hints.len().min(2), hint(Command::Switch, "next book"));
    let back = hint(Command::Escape, "back").filter(|_| !state.began_in_book || state.attempt().is_none());
    draw_keys(hints.into_iter().chain([back, hint(Command::Quit, "quit")]), pen, keys, buffer);
}

/// `Puzzles`, for `puzzles`.
pub fn name(which: BuiltIn) -> String {
    let (first, rest) = which.name().split_at(1);
    first.to_uppercase() + rest
}

/// The built-in books side by side, or another's title.
fn tabs(state: &State) -> Line<'static> {
    let (pen, books) = (state.pen, &state.books);
    let Some(shown) = books.built_in() else {
        let title = books.shown().map(|map| printable(&map.open.book.title));
        return Line::styled(title.unwrap_or_default(), pen.tone(Tone::Strong));
    };
    let tab = |&which: &BuiltIn| match which == shown {
        true => Span::styled(format!("[{}]", name(which)), pen.tone(Tone::Key)),
        false => Span::styled(format!(" {} ", name(which)), pen.tone(Tone::Quiet)),
    };
    BuiltIn::ALL.iter().map(tab).collect()
}

fn standing(map: &BookMap, pen: Pen) -> Line<'static> {
    let (book, [star, _]) = (&map.open.book, pen.stars());
    let total = format!(" {star} {} of {}", book.stars(), book.most_stars());
    let days = map.open.streak.map(|days| format!("  {} in a row", counted(days, "day")));
    Line::from_iter([Span::styled(total, pen.tone(Tone::Gold)), days.unwrap_or_default().into()])
}

/// Draws the rows round the chosen one, and returns the room under them.
fn draw_tiles(map: &BookMap, pen: Pen, area: Rect, buffer: &mut Buffer) -> Rect {
    let levels = &map.open.book.levels;
    let (rows, in_sight) = (levels.len().div_ceil(ACROSS), usize::from(area.height / TILE.1));
    let first = (map.chosen / ACROSS).saturating_sub(in_sight / 2).min(rows.saturating_sub(in_sight)) * ACROSS;
    for (place, level) in levels.iter().skip(first).take(in_sight * ACROSS).enumerate() {
        let (is_chosen, count) = (first + place == map.chosen, level.stars());
        let (lines, tone) = match is_chosen {
            true => (pen.pick(border::THICK, CHOSEN_ASCII), Tone::Key),
            false => {
                (pen.pick(border::ROUNDED, ASCII_BORDER), if count == stars::MOST { Tone::Gold } else { Tone::Quiet })
            }
        };
        let number = Line::from(format!("{:^3}", first + place + 1)).centered();
        let block = Block::bordered().border_set(lines).border_style(pen.tone(tone).not_bold()).title(number);
        let [x, y] = [place % ACROSS * usize::from(TILE.0), place / ACROSS * usize::from(TILE.1)].map(|it| it as u16);
        let tile = Rect::new(area.x + x, area.y + y, TILE.0, TILE.1).intersection(area);
        Paragraph::new(Line::from_iter(stars::small(count, pen))).centered().block(block).render(tile, buffer);
    }
    let [_, below] = Layout::vertical([Length(rows as u16 * TILE.1 + 1), Fill(1)]).areas(area);
    below
}

fn facts(level: &BookLevel) -> impl Iterator<Item = String> {
    let (start, preferences) = (level.game.start(), &level.game.preferences);
    let facts = [
        preferences.par.map(|par| format!("par {par}")),
        level.win().map(|moves| format!("won in {moves}")),
        start.goal().map(|goal| format!("{} to eat", goal.saturating_sub(start.score()))),
        Some(pace(preferences.tick_ms)),
        start.wraps().then(|| "wraps".into()),
    ];
    facts.into_iter().flatten()
}
