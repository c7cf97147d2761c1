//! What is said when a game is won or lost.

use ratatui::text::Line;

use super::card::{Card, HIDE};
use super::pixels;
use super::text::{self, Lines};
use crate::race::won_in;
use crate::recording::{Player, Recording};
use crate::results;
use crate::session::headless::Stop;
use crate::tui::app::App;
use crate::tui::screens::books::WinOutcome;
use crate::tui::screens::play::Play;
use crate::tui::term::pen::Tone;
use crate::words::counted;

pub fn card(app: &App, play: &Play) -> Card {
    let (title, tone) = match Stop::of(play.game()) {
        _ if play.game().stars().is_some() => ("You won".into(), tone_of_win(play)),
        _ if play.is_out_of_moves() => ("Game over: out of moves".into(), Tone::Alarm),
        stop => (format!("Game over: {stop}"), Tone::Alarm),
    };
    let lines = lines(app, play, Card::width(app)).into_iter().map(Line::centered).collect();
    // In a try, Enter goes on.
    Card { title, tone, lines, hints: Vec::from_iter(play.attempt.is_none().then_some(HIDE)) }
}

/// Gold is for what a player has done alone.
pub fn tone_of_win(play: &Play) -> Tone {
    if play.is_helped() { Tone::Quiet } else { Tone::Gold }
}

pub fn lines(app: &App, play: &Play, width: u16) -> Lines {
    let pen = app.pen();
    let game = play.game();
    let is_new_best = play.is_new_best() && !app.saved_games.is_reading();
    let mut lines = Vec::new();
    if let Some(stars) = won_in(game).and(game.stars()) {
        let stars = if play.is_helped() { 0 } else { stars };
        lines = pixels::stars(stars, pen, width).unwrap_or_else(|| vec![text::stars(stars, Tone::Gold, pen)]);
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
        WinOutcome::NoBetter(moves) => format!("The book keeps your win in {}.", counted(moves, "move")),
        WinOutcome::NotSaved if play.is_helped() => "You had help. Win it alone for the stars.".into(),
        WinOutcome::NotSaved => "Not saved.".into(),
    })
}

fn line_to_share(app: &App, play: &Play) -> Option<String> {
    play.attempt?.outcome?;
    app.books.shown()?.open.line_to_share(app.pen().stars())
}
