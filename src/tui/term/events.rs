//! Everything that wakes the loop, each from a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as Input, KeyCode};

use super::keys::{Command, Keys};

/// How long the rest of an escape sequence may lag behind its first byte.
const ESCAPE_LAG: Duration = Duration::from_millis(50);

pub enum Event {
    Key(Command),
    Resized,
    FocusLost,
    /// Work in the background has something to show.
    Wake,
    #[cfg(unix)]
    Stop,
    #[cfg(unix)]
    Continued,
    /// The terminal is gone, or the program was told to end.
    Closed,
}

/// The way to wake the loop from another thread. Until the loop runs, there is none.
#[derive(Default)]
pub struct Wake(pub Option<Sender<Event>>);

impl Wake {
    pub fn callback(&self) -> impl Fn() + Send + use<> {
        let sender = self.0.clone();
        move || sender.iter().for_each(|sender| _ = sender.send(Event::Wake))
    }
}

/// Waits for an event, until `deadline` if there is one.
pub fn next(events: &Receiver<Event>, deadline: Option<Instant>) -> Result<Event, RecvTimeoutError> {
    let event = match deadline {
        Some(deadline) => events.recv_timeout(deadline.saturating_duration_since(Instant::now()))?,
        None => events.recv()?,
    };
    // The loop takes in the background's work after any event, so wakes that have piled up must not hold back a key.
    let is_urgent = |event: &Event| !matches!(event, Event::Wake);
    Ok(if is_urgent(&event) { event } else { events.try_iter().find(is_urgent).unwrap_or(event) })
}

/// Reading can block on half an escape sequence, so it must not share a thread with the ticks.
pub fn read_keys(keys: Keys, sender: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(input) = event::read() {
            let is_escape = input.as_key_press_event().is_some_and(|key| key.code == KeyCode::Esc);
            let inputs = if is_escape { after_escape(input) } else { [Some(input), None] };
            let mut events = inputs.into_iter().flatten().filter_map(|input| match input {
                Input::Key(key) => keys.command(key).map(Event::Key),
                Input::Resize(..) => Some(Event::Resized),
                Input::FocusLost => Some(Event::FocusLost),
                _ => None,
            });
            if events.any(|event| sender.send(event).is_err()) {
                return;
            }
        }
        let _ = sender.send(Event::Closed);
    });
}

/// A slow connection can split an arrow key after its first byte, which alone would mean Esc and quit the game.
fn after_escape(escape: Input) -> [Option<Input>; 2] {
    let next = || event::poll(ESCAPE_LAG).ok().filter(|&ready| ready).and_then(|_| event::read().ok());
    let letter = |input: &Option<Input>| input.as_ref()?.as_key_press_event()?.code.as_char();
    let second = next();
    if !matches!(letter(&second), Some('[' | 'O')) {
        return [Some(escape), second];
    }
    let arrows = [('A', KeyCode::Up), ('B', KeyCode::Down), ('C', KeyCode::Right), ('D', KeyCode::Left)];
    let last = letter(&next());
    [arrows.into_iter().find(|arrow| Some(arrow.0) == last).map(|arrow| Input::Key(arrow.1.into())), None]
}
