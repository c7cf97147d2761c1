//! What the card says: the end of a game, an edit, or notices.

use ratatui::text::{Line, Span};

use super::card::Card;
use super::hints::Hint;
use super::stars;
use crate::game::Status;
use crate::race::won_in;
use crate::recording::{Player, Recording};
use crate::results;
use crate::session::headless::Stop;
use crate::tui::screens::books::{BookTry, WinOutcome};
use crate::tui::screens::play::{Phase, Play};
use crate::tui::screens::state::{Screen, State, Topic};
use crate::tui::screens::viewer::Viewer;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::Tone;
use crate::words::{counted, printable};

/// A running game has none.
pub fn card(state: &State) -> Option<Card> {
    match &state.screen {
        _ if state.messages.is_put_away => None,
        Screen::Play(play) if play.due().is_some() => None,
        Screen::Play(play) if state.messages.topic != Topic::General => Some(of_edit(state, play)),
        Screen::Play(play) if play.phase == Phase::Over && !play.takes_back() => Some(of_end(state, play)),
        Screen::Play(_) => plain(state),
        Screen::Replay(viewer) => plain(state).or_else(|| of_frame(viewer)),
    }
}

/// The messages alone, if there are any.
pub fn plain(state: &State) -> Option<Card> {
    let card = Card { title: String::new(), tone: Tone::Quiet, paragraphs: texts(state), hints: vec![hide()] };
    Some(card).filter(|card| !card.paragraphs.is_empty())
}

fn texts(state: &State) -> Vec<Line<'static>> {
    state.messages.texts.iter().map(|text| printable(text).into()).collect()
}

fn hide() -> Option<Hint> {
    Hint::new("Enter", "hides this")
}

fn of_edit(state: &State, play: &Play) -> Card {
    let (mut paragraphs, hint) = (texts(state), |command, does| Hint::of(&state.keys, command, does));
    // The first message is the news, and any others are about saving it.
    for (number, paragraph) in paragraphs.iter_mut().enumerate() {
        paragraph.style = state.themed_pen().tone(if number == 0 { Tone::Strong } else { Tone::Quiet });
    }
    let (title, tone, answer) = match (state.messages.topic, &play.offer) {
        (Topic::EditTaken, _) => ("From the workbook", Tone::Key, hint(Command::Undo, "takes it back")),
        (_, None) => ("The change was not taken", Tone::Alarm, None),
        (_, Some(offer)) => {
            let frame = offer.game.last_frame();
            paragraphs.push(format!("You can go back and play the sheet as it is, from frame {frame}.").into());
            ("The change was not taken", Tone::Alarm, hint(Command::Accept, "plays the sheet"))
        }
    };
    Card { title: title.into(), tone, paragraphs, hints: vec![answer, hide()] }
}

fn of_end(state: &State, play: &Play) -> Card {
    let (game, pen) = (play.session.recording(), state.themed_pen());
    let points = counted(game.position().score() as usize, "point");
    let points = game.position().goal().map_or(points, |goal| format!("{} of {goal} points", game.position().score()));
    let result = match (won_in(game).zip(game.stars()), state.is_new_best()) {
        (Some((moves, stars)), _) => of_win(state, moves, stars),
        (None, true) => vec![Line::styled(format!("New best: {points}!"), pen.tone(Tone::Gold))],
        (None, false) => vec![Line::styled(points, pen.tone(Tone::Strong))],
    };
    let race = play.ghost.as_ref().map(|ghost| Line::styled(printable(&ghost.verdict(game)), pen.tone(Tone::Strong)));
    let saved = match play.session.saved_path() {
        Some(path) => format!("Saved to {}", printable(&path.to_string_lossy())),
        None if play.session.is_saving() => "Saving...".into(),
        None => "Not saved.".into(),
    };
    let notes = match play.attempt {
        Some(attempt) => of_try(state, attempt),
        None => {
            why_no_record(game).map(|why| format!("Not counted for Best: {why}.")).into_iter().chain([saved]).collect()
        }
    };
    let share = play
        .attempt
        .filter(|it| it.outcome.is_some())
        .and_then(|it| state.books.maps[it.book].open.line_to_share(pen.stars()));
    let notes = notes.into_iter().map(|note| Line::styled(note, pen.tone(Tone::Quiet)));
    let lines = result.into_iter().chain(race).chain(notes).chain(share.map(Line::from));
    let (title, tone) = ending(play);
    let tone = if state.is_new_best() { Tone::Gold } else { tone };
    Card {
        title,
        tone,
        paragraphs: lines.map(Line::centered).chain(texts(state)).collect(),
        hints: what_next(state, play),
    }
}

fn what_next(state: &State, play: &Play) -> Vec<Option<Hint>> {
    let hint = |command, does| Hint::of(&state.keys, command, does);
    match (play.attempt, won_in(play.game())) {
        (Some(attempt), Some(_)) => {
            let is_last = attempt.level + 1 == state.books.maps[attempt.book].open.book.levels.len();
            vec![
                hint(Command::Enter, if is_last { "the map" } else { "next level" }),
                hint(Command::Restart, "try again"),
            ]
        }
        (Some(_), None) => vec![hint(Command::Enter, "try again")],
        (None, Some(_)) => {
            let again = if play.ghost.is_some() { Command::Race } else { Command::NewGame };
            vec![hint(again, "play again"), hint(Command::Boards, "boards"), hide()]
        }
        (None, None) => vec![hide()],
    }
}

/// What a win has done to its book.
fn of_try(state: &State, attempt: BookTry) -> Vec<String> {
    let book = &state.books.maps[attempt.book].open.book;
    let total = format!("{} of {} stars", book.stars(), book.most_stars());
    Vec::from_iter(attempt.outcome.map(|outcome| match outcome {
        WinOutcome::Written if book.next_level().is_none() => format!("Saved. Every level is won, with {total}."),
        WinOutcome::Written => format!("Saved in the book, which has {total}."),
        WinOutcome::NoBetter(moves) => format!("The book keeps your win in {}.", counted(moves, "move")),
        WinOutcome::Helped => "Not written in the book: the autopilot helped.".into(),
        WinOutcome::NotSaved => "Not saved.".into(),
    }))
}

/// The stars, and the moves against par.
fn of_win(state: &State, moves: usize, count: u8) -> Vec<Line<'static>> {
    let (pen, made) = (state.themed_pen(), counted(moves, "move"));
    let against_par = match state.recording().preferences.par.map(|par| par as usize) {
        None => made,
        Some(par) if moves == par => format!("{made}, right on par"),
        Some(par) if moves < par => format!("{made}, {} under par {par}", par - moves),
        Some(par) => format!("{made}, {} over par {par}", moves - par),
    };
    let mut lines = Vec::new();
    if pen.has_half_blocks() {
        lines.extend([Line::default()].into_iter().chain(stars::large(count, pen)).chain([Line::default()]));
    }
    let result = Span::styled(format!("  {against_par}"), pen.tone(Tone::Strong));
    lines.push(stars::small(count, pen).into_iter().chain([result]).collect());
    lines.extend(state.is_new_best().then(|| Line::styled("New best!", pen.tone(Tone::Gold))));
    lines
}

/// Nobody expects a record of a game that no person had a hand in.
fn why_no_record(game: &Recording) -> Option<&'static str> {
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

/// In a replay, an edit says what it was.
fn of_frame(viewer: &Viewer) -> Option<Card> {
    let change = viewer.edit()?;
    let what = if change.is_empty() { "the game was revived".into() } else { change.to_string() };
    Some(Card {
        title: "Edited here".into(),
        tone: Tone::Key,
        paragraphs: vec![Line::from(what).centered()],
        hints: vec![hide()],
    })
}

fn ending(play: &Play) -> (String, Tone) {
    match Stop::of(play.game()) {
        _ if play.is_out_of_moves() => ("Game over: out of moves".into(), Tone::Alarm),
        Stop::Ended(Status::Won) => ("You won".into(), Tone::Gold),
        stop => (format!("Game over: {stop}"), Tone::Alarm),
    }
}
