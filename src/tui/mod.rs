//! Play and replay in a terminal. Each folder imports only from those after it: `view` draws, `app` does what a
//! command asks, `screens` holds what is on show, and `term` is the terminal itself.

mod app;
mod screens;
mod term;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod unix;
mod view;

use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

pub use app::{App, Options};
pub use screens::viewer::{SPEEDS, Viewer};
use term::events::{self, Event, Wake};
pub use term::pen::Pen;
use term::terminal::Terminal;

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Runs `app` until it quits. However that comes about, its last save has begun and the terminal is restored.
///
/// `quit` is raised by the signals that end a program.
pub fn run(app: &mut App, quit: &AtomicBool) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    unix::watch(&sender)?;
    let mut terminal = Terminal::enter()?;
    events::read_keys(app.keys.clone(), sender.clone());
    // The first turn of the loop begins the watch on the workbooks, once the first screen is drawn.
    let _ = sender.send(Event::Wake);
    app.connect(Wake(Some(sender)));
    let outcome = catch_unwind(AssertUnwindSafe(|| event_loop(app, &mut terminal, &events, quit)));
    // Restoring can block on a terminal that has stopped reading, so the save comes first.
    app.stop();
    terminal.leave();
    outcome.map_err(|panic| resume_unwind(panic))
}

fn event_loop(app: &mut App, terminal: &mut Terminal, events: &Receiver<Event>, quit: &AtomicBool) {
    // Lets the tests prove that a panic loses nothing.
    #[cfg(debug_assertions)]
    let panic_at = std::env::var("SHEETSNAKE_PANIC_AT_FRAME").ok().and_then(|frame| frame.parse().ok());
    app.resize(terminal.size(), Instant::now());
    while !app.done && !quit.load(Ordering::Relaxed) && terminal.draw(|buffer| view::draw(app, buffer)).is_ok() {
        match events::next(events, app.deadline(Instant::now())) {
            #[cfg(unix)]
            Ok(Event::Key(term::keys::Command::Suspend)) => unix::ask_job_to_stop(app, terminal),
            #[cfg(unix)]
            Ok(Event::Stop) => unix::stop(app, terminal, quit),
            #[cfg(unix)]
            Ok(Event::Continued) => unix::carry_on(app, terminal),
            Ok(Event::Key(command)) => app.handle(command, Instant::now()),
            Ok(Event::Resized) => app.resize(terminal.size(), Instant::now()),
            Ok(Event::FocusLost) => app.pause(),
            Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(Event::Wake) | Err(RecvTimeoutError::Timeout) => {}
        }
        app.advance(Instant::now());
        #[cfg(debug_assertions)]
        assert!(panic_at.is_none() || panic_at != app.top().game().map(|game| game.last_frame()), "asked to panic");
    }
}
