//! A box of text that lies over the screen, and what it says.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::hints::{self, Hint};
use super::text::{self, Lines};
use crate::race::won_in;
use crate::recording::{Player, Recording};
use crate::results;
use crate::session::headless::Stop;
use crate::tui::app::App;
use crate::tui::screens::books::WinOutcome;
use crate::tui::screens::play::Play;
use crate::tui::screens::{Screen, Topic};
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::words::counted;

/// A card is as wide as the board under it, within these bounds.
const WIDTHS: (u16, u16) = (40, 58);
/// The border and the padding, at both sides.
const SIDES: u16 = 4;
const HIDE: Hint = (Command::Enter, "hides this");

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
            _ => left_over,
        };
        let own = own.filter(|_| !app.messages.is_put_away);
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

/// What is said when a game is won or lost.
pub fn of_ending(app: &App, play: &Play) -> Card {
    let (title, tone) = match Stop::of(play.game()) {
        _ if play.game().stars().is_some() => ("You won".into(), tone_of_win(play)),
        _ if play.is_out_of_moves() => ("Game over: out of moves".into(), Tone::Alarm),
        stop => (format!("Game over: {stop}"), Tone::Alarm),
    };
    let lines = ending(app, play, Card::width(app)).into_iter().map(Line::centered).collect();
    // In a try, Enter goes on.
    Card { title, tone, lines, hints: Vec::from_iter(play.attempt.is_none().then_some(HIDE)) }
}

/// Gold is for what a player has done alone.
pub fn tone_of_win(play: &Play) -> Tone {
    if play.is_helped() { Tone::Quiet } else { Tone::Gold }
}

pub fn ending(app: &App, play: &Play, width: u16) -> Lines {
    let pen = app.pen();
    let game = play.game();
    let is_new_best = play.is_new_best() && !app.saved_games.is_reading();
    let mut lines = Vec::new();
    if let Some(stars) = won_in(game).and(game.stars()) {
        let stars = if play.is_helped() { 0 } else { stars };
        let marks = [1, 2, 3].map(|star| pen.stars()[usize::from(star > stars)]).join("  ");
        let plaque = pen.tone(if stars > 0 { Tone::Star } else { Tone::Quiet }).reversed().bold();
        lines.extend(["", &marks, ""].map(|row| Line::from(Span::styled(format!("{row:^15}"), plaque))));
        lines.push(Line::default());
    }
    let said = [
        (Some(result(game)), Tone::Strong),
        (is_new_best.then(|| "New best!".into()), Tone::Gold),
        (play.ghost.as_ref().map(|ghost| ghost.verdict(game)), Tone::Strong),
        (why_no_record(play).map(|why| format!("Not counted for Best: {why}.")), Tone::Quiet),
        (where_it_is(app, play), Tone::Quiet),
        (line_to_share(app, play), Tone::Plain),
    ];
    for (text, tone) in said {
        lines.extend(text::wrapped(&text.unwrap_or_default(), pen.tone(tone), width));
    }
    lines
}

/// The moves against par, or else the score.
fn result(game: &Recording) -> String {
    let score = game.position().score();
    let Some(moves) = won_in(game) else {
        let goal = game.position().goal();
        return goal.map_or(counted(score as usize, "point"), |goal| format!("{score} of {goal} points"));
    };
    let made = counted(moves, "move");
    match game.preferences.par.map(|par| par as usize) {
        None => made,
        Some(par) if moves == par => format!("{made}, right on par"),
        Some(par) if moves < par => format!("{made}, {} under par", par - moves),
        Some(par) => format!("{made}, {} over par", moves - par),
    }
}

/// Nobody expects a record of a game that no person had a hand in.
fn why_no_record(play: &Play) -> Option<&'static str> {
    let game = play.attempt.is_none().then(|| play.game())?;
    let players = game.players();
    let reasons = [
        (game.edits() > 0, "the game was edited"),
        (game.rewound, "the game was rewound"),
        (players.contains(&Player::Autopilot), "the autopilot helped"),
        (players.contains(&Player::Script), "a script helped"),
        (!results::counts_for_best(game), "the speed was changed"),
    ];
    let (_, why) = reasons.into_iter().find(|reason| reason.0)?;
    players.into_iter().any(Player::is_person).then_some(why)
}

/// The file that a game has gone to, or what a try's win has done to its book.
fn where_it_is(app: &App, play: &Play) -> Option<String> {
    let Some(attempt) = play.attempt else {
        let unsaved = if play.session.is_saving() { "Saving..." } else { "Not saved." };
        return Some(play.session.saved_path().map_or(unsaved.into(), |path| format!("Saved to {}", path.display())));
    };
    let book = &app.books.shown()?.open.book;
    let total = format!("{} of {} stars", book.stars(), book.most_stars());
    Some(match attempt.outcome? {
        WinOutcome::Written if book.next_level().is_none() => format!("Every level is won!\n{total}"),
        WinOutcome::Written => format!("Saved in the book.\n{total}"),
        WinOutcome::NoBetter(moves) => format!("Your best is still {}.", counted(moves, "move")),
        WinOutcome::NotSaved if play.is_helped() => "You had help. Win it alone for the stars.".into(),
        WinOutcome::NotSaved => "Not saved.".into(),
    })
}

fn line_to_share(app: &App, play: &Play) -> Option<String> {
    play.attempt?.outcome?;
    app.books.shown()?.open.line_to_share(app.pen().stars())
}
