//! Signals, and noticing that the terminal has closed.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGTSTP, TERM_SIGNALS};
use signal_hook::iterator::Signals;

use super::events::Event;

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
