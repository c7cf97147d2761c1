//! Stopping for the shell, and carrying on.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::SIGSTOP;

use super::App;
use crate::tui::term::keys::Command;
use crate::tui::term::terminal::Terminal;

/// Does what Ctrl-Z does outside raw mode, so that a script that started the game stops with it.
pub fn ask_job_to_stop(app: &mut App, terminal: &mut Terminal) {
    app.pause();
    terminal.leave();
    let _ = kill_current_process_group(Signal::TSTP);
}

/// Stops until the game is in the foreground again, or is told to quit.
pub fn stop(app: &mut App, terminal: &mut Terminal, quit: &AtomicBool) {
    app.pause();
    terminal.leave();
    while signal_hook::low_level::raise(SIGSTOP).is_ok() && !is_in_foreground() {
        // `kill %1` sends SIGTERM and SIGCONT together, and another thread may be handling the first.
        thread::sleep(Duration::from_millis(50));
        if quit.load(Ordering::Relaxed) {
            return;
        }
    }
}

/// Whatever stopped the game, the shell has had the terminal since, so it is taken over afresh.
pub fn carry_on(app: &mut App, terminal: &mut Terminal) {
    app.pause();
    if is_in_foreground() {
        terminal.leave();
        match terminal.take_over() {
            Ok(()) => app.resize(terminal.size(), Instant::now()),
            Err(_) => app.handle(Command::Quit, Instant::now()),
        }
    }
}

/// True too where there is no job control to say otherwise.
fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdout()).ok().is_none_or(|group| group == getpgrp())
}
