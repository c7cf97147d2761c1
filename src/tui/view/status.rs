//! The line under the board: the state of things, and the keys that matter most.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::hints::{self, Hint};
use super::messages;
use crate::game::Status;
use crate::session::headless::Stop;
use crate::tui::screens::layout::{PanelPlace, ScreenLayout};
use crate::tui::screens::play::{Phase, Play};
use crate::tui::screens::state::{Screen, State};
use crate::tui::screens::viewer::Viewer;
use crate::tui::term::keys::Command;
use crate::tui::term::pen::{Pen, Tone};

const BAR_WIDTH: usize = 20;

pub fn draw(state: &State, layout: ScreenLayout, buffer: &mut Buffer) {
    let area = layout.status;
    let (pen, hint) = (state.themed_pen(), |command, does| Hint::of(&state.keys, command, does));
    let (lead, mut hints, leave) = match &state.screen {
        Screen::Play(play) => {
            let (word, tone, mut hints) = of_play(state, play, layout.panel);
            hints.extend(play.attempt.filter(|_| play.due().is_none()).map(|_| hint(Command::Escape, "map")));
            let leave = hint(Command::Quit, if play.is_start_screen() { "quit" } else { hints::quitting(state) });
            (Span::styled(word, pen.tone(tone)).into(), hints, leave)
        }
        Screen::Replay(viewer) => {
            let (word, first) = match viewer.due() {
                Some(_) => ("Replay", hint(Command::Pause, "pause")),
                None if viewer.is_at_end() => ("End", Hint::new("Left", "rewind")),
                None => ("Paused", hint(Command::Pause, "play")),
            };
            let leave =
                if state.behind.is_some() { hint(Command::Escape, "back") } else { hint(Command::Quit, "quit") };
            let take_over = hint(Command::Enter, "take over").filter(|_| messages::card(state).is_none());
            (progress(word, viewer, pen), vec![first, take_over], leave)
        }
    };
    hints.extend([hint(Command::Help, "keys"), leave]);
    let lines = hints::flow(&lead, hints.into_iter().flatten().collect(), pen, area.width, area.height);
    Text::from(lines).render(area, buffer);
}

fn of_play(state: &State, play: &Play, panel: PanelPlace) -> (String, Tone, Vec<Option<Hint>>) {
    let (keys, game) = (&state.keys, play.session.recording());
    let hint = |command, does| Hint::of(keys, command, does);
    let switch = hint(Command::Switch, if play.autopilot { "take over" } else { "autopilot" });
    let (pause, open) = (hint(Command::Pause, "pause"), hint(Command::Open, "open").filter(|_| state.has_workbook()));
    let speed = hints::speeds(state, play, "speed");
    // The word for a game that is waiting, and the key that sets it off.
    let waiting = |word: &str, person: &str, does| match play.autopilot {
        true => (format!("{word}, autopilot on"), hint(Command::Pause, does)),
        false => (word.into(), Hint::new(person, does)),
    };
    // A panel in the frame has no room for the start screen's menu.
    let menu = |hint: Option<Hint>| hint.filter(|_| panel == PanelPlace::OnFrame && play.attempt.is_none());
    let resume =
        menu(hint(Command::Continue, "continue")).filter(|_| play.is_between_games() && state.unfinished().is_some());
    let [boards, games, books] =
        [hint(Command::Boards, "boards"), hint(Command::Games, "games"), hint(Command::Books, "books")].map(menu);
    let [undo, restart] = [hint(Command::Undo, "undo"), hint(Command::Restart, "restart")];
    match play.phase {
        Phase::Thinking => {
            let word = format!("Thinking {}%", play.adviser.percent().unwrap_or(0));
            (word, Tone::Strong, vec![if play.autopilot { switch } else { Hint::new("Arrows", "move") }])
        }
        Phase::Over if play.takes_back() => {
            let word =
                if play.is_out_of_moves() { "Out of moves".into() } else { format!("Crashed: {}", Stop::of(game)) };
            (word, Tone::Alarm, vec![undo, restart])
        }
        Phase::Over if play.attempt.is_some() => {
            let (word, tone) =
                if game.stars().is_some() { ("You won", Tone::Gold) } else { ("Game over", Tone::Alarm) };
            (word.into(), tone, vec![hint(Command::Keep, "keep as a game"), open])
        }
        Phase::Ready | Phase::Paused if play.is_turn_by_turn() => {
            let word = if play.is_helped() { "Your move, with help" } else { "Your move" };
            let (redo, tip) =
                (hint(Command::Redo, "redo").filter(|_| play.takebacks.can_redo()), hint(Command::Switch, "hint"));
            let hints = match play.phase {
                Phase::Ready => vec![
                    Hint::new("Arrows", "move"),
                    undo.filter(|_| play.takebacks.has_restarted()),
                    redo,
                    tip,
                    boards,
                ],
                _ => vec![undo, redo, restart, tip, open.filter(|_| play.attempt.is_none())],
            };
            (word.into(), Tone::Strong, hints)
        }
        Phase::Ready => {
            let (word, start) =
                waiting(if play.ghost.is_some() { "Ready to race" } else { "Ready" }, "Arrows", "start");
            let mut hints =
                vec![start, menu(hints::own_speed(state, "own speed")), resume, boards, games, books, menu(speed)];
            hints.insert(if play.autopilot { 1 } else { hints.len() }, switch);
            (word, Tone::Strong, hints)
        }
        Phase::Running(_) if play.autopilot => ("Autopilot".into(), Tone::Strong, vec![switch, pause]),
        Phase::Running(_) => ("Playing".into(), Tone::Strong, vec![Hint::new("Arrows", "steer"), pause, switch]),
        Phase::Paused => {
            let person = keys.name(Command::Pause).map_or("Arrows".into(), |key| format!("{key} or arrows"));
            let again = hint(Command::NewGame, if play.attempt.is_some() { "try again" } else { "new game" });
            let (word, go_on) = waiting("Paused", &person, "go on");
            (word, Tone::Strong, vec![go_on, switch.filter(|_| play.autopilot), speed, open, again])
        }
        Phase::Over => {
            let race = if play.ghost.is_some() { "race again" } else { "race" };
            let [again, replay, race] = [
                hint(Command::NewGame, "new game"),
                hint(Command::Replay, "replay").filter(|_| !play.is_turn_by_turn()),
                hint(Command::Race, race),
            ];
            let is_won = game.position().status() == Status::Won;
            let (word, tone) = if is_won { ("You won", Tone::Gold) } else { ("Game over", Tone::Alarm) };
            (word.into(), tone, vec![again, replay, race, boards, games, books, resume, open])
        }
    }
}

fn progress(word: &str, viewer: &Viewer, pen: Pen) -> Line<'static> {
    let word = Span::styled(format!("{word:<7}"), pen.tone(Tone::Strong));
    [word].into_iter().chain(bar(viewer.frame, viewer.recording().last_frame(), BAR_WIDTH, pen)).collect()
}

pub fn bar(done: usize, whole: usize, width: usize, pen: Pen) -> [Span<'static>; 2] {
    let filled = (width as u64 * done.min(whole) as u64).checked_div(whole as u64).map_or(width, |it| it as usize);
    [
        Span::styled(pen.pick("━", "#").repeat(filled), pen.tone(Tone::Key)),
        Span::styled(pen.pick("─", "-").repeat(width - filled), pen.tone(Tone::Quiet)),
    ]
}
