//! Signals, stopping for the shell, and noticing that the terminal has closed.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGSTOP, SIGTSTP, TERM_SIGNALS};
use signal_hook::iterator::Signals;

use super::App;
use super::term::events::Event;
use super::term::keys::Command;
use super::term::terminal::Terminal;

pub fn watch(sender: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP, SIGTSTP, SIGCONT]))?;
    let to_loop = sender.clone();
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGTSTP => to_loop.send(Event::Stop),
            SIGCONT => to_loop.send(Event::Continued),
            _ => to_loop.send(Event::Closed),
        })
    });
    // No SIGHUP comes if the terminal is not the controlling one, and crossterm only spins when it closes.
    let to_loop = sender.clone();
    thread::spawn(move || {
        let stdout = io::stdout();
        // macOS reports a hang-up only if it is asked for.
        let mut terminal = [PollFd::new(&stdout, PollFlags::HUP)];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        if terminal[0].revents().contains(PollFlags::HUP) {
            let _ = to_loop.send(Event::Closed);
        }
    });
    Ok(())
}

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
