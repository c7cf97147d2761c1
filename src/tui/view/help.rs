//! The list of keys.

use ratatui::text::{Line, Span};

use super::card::Card;
use super::hints::{self, Hint};
use crate::game::Direction::{Down, Left, Right, Up};
use crate::tui::screens::play::Play;
use crate::tui::screens::state::State;
use crate::tui::term::keys::{Command, Keys, Toward};
use crate::tui::term::pen::Tone;
use crate::words::printable;

pub fn card(state: &State) -> Card {
    let pen = state.themed_pen();
    let mut rows = state.play().map_or_else(|| of_replay(state), |play| of_play(state, play));
    rows.retain(|(keys, _)| !keys.is_empty());
    let width = rows.iter().map(|(keys, _)| Span::raw(keys).width()).max().unwrap_or(0);
    let line = |(keys, does): (String, &'static str)| {
        let gap = " ".repeat(width + 2 - Span::raw(&keys).width());
        Line::from(vec![Span::styled(keys, pen.tone(Tone::Key)), gap.into(), does.into()])
    };
    let paragraphs = rows.into_iter().map(line).collect();
    Card { title: "Keys".into(), tone: Tone::Quiet, paragraphs, hints: vec![Hint::new("Enter", "hides this")] }
}

/// Every key of these commands.
fn all(keys: &Keys, commands: &[Command]) -> String {
    printable(&commands.iter().flat_map(|&command| keys.names(command)).collect::<Vec<_>>().join(" "))
}

/// It has no key where there is no workbook.
fn open(state: &State) -> (String, &'static str) {
    (all(&state.keys, if state.has_workbook() { &[Command::Open] } else { &[] }), "open the workbook")
}

fn of_play(state: &State, play: &Play) -> Vec<(String, &'static str)> {
    let keys = &state.keys;
    let row = |command, does| (all(keys, &[command]), does);
    let mut rows = vec![
        row(Command::Steer(Up), "steer up"),
        row(Command::Steer(Down), "steer down"),
        row(Command::Steer(Left), "steer left"),
        row(Command::Steer(Right), "steer right"),
    ];
    rows.extend(match play.is_turn_by_turn() {
        true => vec![
            row(Command::Undo, "take back a move, or a restart"),
            row(Command::Redo, "make it again"),
            row(Command::Restart, "restart"),
            row(Command::Switch, "a hint: the autopilot makes one move"),
        ],
        false => vec![row(Command::Pause, "pause"), row(Command::Switch, "autopilot on or off")],
    });
    if play.attempt.is_some() {
        rows.extend([
            row(Command::Enter, "at the end: the next level, or again"),
            row(Command::Keep, "keep this try as a game of its own"),
            row(Command::Open, "open the book"),
            (all(keys, &[Command::Books, Command::Escape]), "the map"),
            row(Command::Quit, "quit"),
        ]);
        return rows;
    }
    if !play.is_turn_by_turn() {
        rows.extend([
            (printable(&keys.levels().unwrap_or_default()), "speed, while stopped"),
            row(Command::Undo, "take back a change from the workbook"),
            row(Command::Replay, "at the end: watch the replay"),
        ]);
    }
    rows.extend([
        row(Command::Level(None), "the board's own speed"),
        open(state),
        row(Command::Continue, "continue the newest unfinished game"),
        row(Command::Boards, "choose a board"),
        row(Command::Books, "books of levels"),
        row(Command::Games, "saved games"),
        row(Command::NewGame, "a new game, while stopped"),
        row(
            Command::Race,
            if play.ghost.is_some() { "at the end: race again" } else { "at the end: race this game's ghost" },
        ),
        (all(keys, &[Command::Quit, Command::Escape]), hints::quitting(state)),
    ]);
    rows
}

fn of_replay(state: &State) -> Vec<(String, &'static str)> {
    let keys = &state.keys;
    let row = |command, does| (all(keys, &[command]), does);
    let both = |command: fn(Toward) -> Command, does| (all(keys, &[Toward::Start, Toward::End].map(command)), does);
    vec![
        row(Command::Pause, "pause"),
        row(Command::Steer(Left), "a frame back"),
        row(Command::Steer(Right), "a frame on"),
        both(Command::Page, "a tenth of the game"),
        both(Command::Edge, "the start, the end"),
        both(Command::Meal, "the last meal, the next"),
        row(Command::Faster, "faster"),
        row(Command::Slower, "slower"),
        row(Command::Enter, "take over from here"),
        row(Command::Race, "race this game's ghost"),
        row(Command::NewGame, "a new game on this board"),
        row(Command::Games, "saved games"),
        open(state),
        row(Command::Quit, "quit"),
    ]
}
