//! What stands beside the board: what to do, how it is going, and between games the ways to another.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::board::Scene;
use super::card::{self, Card};
use super::text::{self, Lines};
use super::{hints, pixels};
use crate::game::{Status, TailRule, stars};
use crate::recording::{Recording, TURN_BY_TURN};
use crate::render::sprite::Mark;
use crate::tui::app::App;
use crate::tui::screens::Screen;
use crate::tui::screens::layout::{GameLayout, Scale, WIDE_PANEL};
use crate::tui::screens::play::{Phase, Play};
use crate::tui::term::keys::Command;
use crate::tui::term::pen::{Pen, Tone};
use crate::words::{counted, printable};

/// From this many rows, the large numbers are twice as large.
const TALL: u16 = 30;

const LEGEND: &str = "The snake's numbers count the moves until a cell is free.";

struct Panel<'a> {
    app: &'a App,
    game: &'a Recording,
    scene: &'a Scene,
    pen: Pen,
    area: Rect,
}

/// A number that a player watches, over what it is measured against.
struct Headline {
    label: &'static str,
    value: usize,
    tone: Tone,
    against: Line<'static>,
}

/// Returns what there was no room for, as a card. A win is told in the panel, so that the board stays in sight.
pub fn draw(app: &App, game: &Recording, scene: &Scene, layout: GameLayout, buffer: &mut Buffer) -> Option<Card> {
    let panel = Panel { app, game, scene, pen: app.pen(), area: layout.panel.unwrap_or_default() };
    let ended = app.play().filter(|play| play.has_ended());
    let note = &game.preferences.note;
    let is_new = !note.is_empty() && app.play().is_some_and(|play| play.phase == Phase::Ready && !play.started);
    let note_card = is_new.then(|| Card::saying(app, "", Tone::Key, note));
    let end_card = || ended.map(|play| card::of_ending(app, play));
    if layout.panel.is_none() {
        let line = Line::styled(panel.in_brief(buffer.area.width), Style::reset().bold());
        let x = buffer.area.width.saturating_sub(line.width() as u16) / 2;
        buffer.set_line(x, layout.board.y, &line, buffer.area.width);
        return end_card().or(note_card);
    }
    if let Some(play) = ended.filter(|_| game.stars().is_some()) {
        let banner = Span::styled("You won!", panel.pen.tone(Tone::Strong));
        panel.show(&[panel.title(), vec![banner.into()], card::ending(app, play, panel.area.width)], buffer);
        return None;
    }
    let mut parts = match app.shows_title {
        true => vec![panel.title(), panel.menu(), panel.facts()],
        false => vec![panel.title(), panel.numbers(), panel.facts(), panel.menu()],
    };
    parts.insert(1, text::wrapped(note, Style::new(), panel.area.width));
    // The note has room if all but the menu has.
    let has_note = stacked(&parts[..4]).len() <= panel.area.height.into();
    if !has_note {
        parts.remove(1);
    }
    // Where food is only a pair of characters, nothing else says what it is.
    let food = String::from_iter(panel.pen.look(scene.theme).glyphs().text(Mark::Food));
    let food = (!panel.pen.has_blocks() && layout.scale != Scale::Narrow).then(|| format!("{} is food.", food.trim()));
    let legend = Vec::from_iter(food.as_deref().into_iter().chain(scene.counts.then_some(LEGEND))).join("\n");
    let legend = text::wrapped(&legend, panel.pen.tone(Tone::Quiet), panel.area.width);
    if stacked(&parts).len() + legend.len() < panel.area.height.into() {
        parts.push(legend);
    }
    panel.show(&parts, buffer);
    end_card().or(note_card.filter(|_| !has_note))
}

/// One below the other, with an empty line between.
fn stacked(parts: &[Lines]) -> Lines {
    Vec::from_iter(parts.iter().filter(|part| !part.is_empty()).cloned()).join(&Line::default())
}

impl Panel<'_> {
    fn show(&self, parts: &[Lines], buffer: &mut Buffer) {
        Text::from(stacked(parts)).render(self.area, buffer);
    }

    fn name(&self) -> String {
        let number = self.app.play().and_then(|play| play.attempt).map(|attempt| format!("{}. ", attempt.level + 1));
        number.unwrap_or_default() + &self.game.preferences.title
    }

    fn title(&self) -> Lines {
        let chapter = text::wrapped(&self.game.preferences.chapter, self.pen.tone(Tone::Quiet), self.area.width);
        [chapter, text::wrapped(&self.name(), self.pen.tone(Tone::Gold), self.area.width)].concat()
    }

    fn headlines(&self) -> Vec<Headline> {
        let position = &self.scene.position;
        let mut headlines = vec![match position.goal() {
            Some(goal) => {
                let whole = goal.saturating_sub(self.game.start().score());
                let against = Line::styled(format!("of {whole}"), self.pen.tone(Tone::Quiet));
                Headline { label: "To eat", value: position.meals_to_win(), tone: Tone::Alarm, against }
            }
            None => {
                Headline { label: "Score", value: position.score() as usize, tone: Tone::Key, against: Line::default() }
            }
        }];
        if position.goal().is_some() || self.game.preferences.par.is_some() {
            let moves = self.scene.frame - self.game.chapter_at(self.scene.frame);
            let against = self.game.preferences.par.map_or(Line::default(), |par| {
                // The stars that are still to be had.
                let fewest = moves + usize::from(position.status() != Status::Won);
                let tone = self.app.play().map_or(Tone::Gold, card::tone_of_win);
                let mut line = text::stars(stars(fewest, Some(par)), tone, self.pen);
                line.spans.insert(0, format!("Par {par} ").into());
                line
            });
            headlines.push(Headline { label: "Moves", value: moves, tone: Tone::Key, against });
        }
        headlines
    }

    /// A puzzle's two stand side by side. Against the clock the moves are small, or each tick would draw too much.
    fn numbers(&self) -> Lines {
        let is_pair = self.game.preferences.tick_ms == TURN_BY_TURN && self.area.width >= WIDE_PANEL;
        let width = if is_pair { self.area.width / 2 } else { self.area.width };
        let zoom = if self.area.height >= TALL { 2 } else { 1 };
        let headlines = self.headlines();
        let widest = headlines.iter().map(|it| it.value).max().filter(|_| is_pair).unwrap_or(0).to_string().len();
        let zoom = zoom.min(usize::from(width) / (4 * widest));
        let mut lines = Lines::new();
        for (place, Headline { label, value, tone, against }) in headlines.into_iter().enumerate() {
            let style = self.pen.tone(tone);
            let mut own = match pixels::number(value, tone, self.pen, width, zoom).filter(|_| place == 0 || is_pair) {
                Some(digits) => [vec![Line::styled(label, style)], digits].concat(),
                None => text::wrapped(&format!("{label} {value}"), style, width),
            };
            own.extend((against.width() > 0).then_some(against));
            if place == 0 || !is_pair || own.len() > lines.len() {
                lines.extend(own);
                continue;
            }
            for (left, right) in lines.iter_mut().zip(own) {
                left.push_span(" ".repeat(usize::from(width).saturating_sub(left.width())));
                left.extend(right.spans.into_iter().map(|span| Span { style: right.style.patch(span.style), ..span }));
            }
        }
        lines
    }

    /// The rules that are not the usual ones, and then the small numbers.
    fn facts(&self) -> Lines {
        let position = &self.scene.position;
        let is_solid = position.tail_rule() == TailRule::Solid;
        let rules = [(is_solid, " Solid tail "), (position.wraps(), " Edges wrap ")];
        let rule = |(applies, text)| Some(text).filter(|_| applies);
        let badge = |text| Line::from(Span::styled(text, self.pen.tone(Tone::Gold).reversed()));
        let mut lines = Lines::from_iter(rules.into_iter().filter_map(rule).map(badge));
        if is_solid && self.scene.crash == Some(position.tail()) && position.length() > 1 {
            let why = "Here the tail does not get out of the way.";
            lines.extend(text::wrapped(why, self.pen.tone(Tone::Alarm), self.area.width));
        }
        for (label, value) in self.small_numbers() {
            lines.push(Span::styled(format!("{label} "), self.pen.tone(Tone::Quiet)) + Span::raw(printable(&value)));
        }
        lines
    }

    fn small_numbers(&self) -> Vec<(&'static str, String)> {
        let position = &self.scene.position;
        let frame = ("Frame", self.scene.frame.to_string());
        let length = ("Length", position.length().to_string());
        let numbers = match self.app.top() {
            Screen::Replay(viewer) => vec![
                Some(frame),
                Some(("Last", self.game.last_frame().to_string())),
                Some(length),
                Some(("Speed", format!("{}x", (viewer.speed * 1000.0).round() / 1000.0))),
                Some(("Name", self.game.preferences.name.clone())).filter(|name| !name.1.is_empty()),
                (position.status() != Status::Playing).then(|| ("End:", position.status().to_string())),
            ],
            screen => {
                let tick_ms = self.game.tick_ms();
                let is_puzzle = tick_ms == TURN_BY_TURN && position.goal().is_some();
                let limit = screen.play().and_then(|play| play.attempt).map(|attempt| attempt.most_moves);
                vec![
                    screen.play().and_then(to_beat),
                    screen.play().and_then(standing),
                    Some(frame).filter(|_| !is_puzzle),
                    Some(length),
                    (tick_ms != TURN_BY_TURN).then(|| ("Tick", format!("{tick_ms} ms"))),
                    // A try seldom comes near its limit.
                    limit.filter(|limit| 2 * self.scene.frame >= *limit).map(|limit| ("Limit", limit.to_string())),
                ]
            }
        };
        numbers.into_iter().flatten().collect()
    }

    fn menu(&self) -> Lines {
        let is_start_screen = self.app.play().is_some_and(Play::is_start_screen);
        let mut hints = if is_start_screen { hints::menu(self.app) } else { Vec::new() };
        if self.app.shows_title {
            hints.insert(0, (Command::ARROWS, "Play"));
        }
        let row = |hint: hints::Hint| {
            let mut line = hints::spelled(self.app, hint)?.style(self.pen.tone(Tone::Strong));
            if let Command::Book(which) = hint.0
                && let Some(stars @ 1..) = self.app.books.stars(which)
            {
                let gap = " ".repeat(10_usize.saturating_sub(line.width()));
                line.push_span(Span::styled(
                    format!("{gap}{} {stars}", self.pen.stars()[0]),
                    self.pen.tone(Tone::Gold),
                ));
            }
            Some(line)
        };
        let rows = Vec::from_iter(hints.into_iter().filter_map(row).map(|line| vec![line]));
        if self.app.shows_title { stacked(&rows) } else { rows.concat() }
    }

    /// For a window with no room for a panel: as much as fits on the board's top edge.
    fn in_brief(&self, width: u16) -> String {
        let name = text::column(&self.name(), usize::from(width) / 3).trim_end().to_owned();
        let headlines = self.headlines().into_iter().map(|it| format!("{} {}", it.label, it.value));
        let par = self.game.preferences.par.map(|par| format!("Par {par}"));
        let others = self.small_numbers().into_iter().map(|(label, value)| format!("{label} {value}"));
        let parts = [name].into_iter().filter(|name| !name.is_empty()).chain(headlines).chain(par).chain(others);
        text::fitting(parts.map(|part| format!(" {} ", printable(&part))), "", width.into())
    }
}

/// The ghost's result in a race, and otherwise the best so far.
fn to_beat(play: &Play) -> Option<(&'static str, String)> {
    let Some(ghost) = &play.ghost else {
        let best = play.best.filter(|best| best.score > 0)?;
        return Some(("Best", best.to_string()));
    };
    let score = play.game().start().score() as usize + ghost.total();
    Some(("Ghost", ghost.won_in().map_or(score.to_string(), |moves| counted(moves, "move"))))
}

fn standing(play: &Play) -> Option<(&'static str, String)> {
    play.ghost.as_ref().filter(|_| !play.is_between_games()).map(|ghost| ghost.standing(play.game()))
}
