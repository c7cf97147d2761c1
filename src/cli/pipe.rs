//! `--pipe`: another program plays, a line for each position and a line for each move.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::console::Console;
use super::{moves, show};
use crate::game::Direction;
use crate::recording::{Player, Recording};
use crate::session::headless::{Driver, Stop};
use crate::words::json;
use crate::workbook::Snapshot;

/// No more of a line is read. A move is one letter.
const MAX_LINE: u64 = 80;
/// How soon a signal is noticed while the other program thinks.
const SIGNAL_POLL: Duration = Duration::from_millis(100);
/// A first move that takes longer than this is most likely held up in the other program's buffer.
const FIRST_MOVE: Duration = Duration::from_secs(3);
/// After a signal, the other program has this long to take a line.
const LAST_CHANCE: Duration = Duration::from_secs(1);

pub struct Pipe {
    positions: Sender<String>,
    lines: Receiver<String>,
    lines_read: usize,
    quit: &'static AtomicBool,
}

impl Pipe {
    /// Neither writing nor reading can be interrupted, so they have a thread of their own.
    pub fn open(quit: &'static AtomicBool) -> Self {
        let (positions, to_write) = mpsc::channel::<String>();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            to_write.iter().try_for_each(|position| {
                // A program that has stopped listening may still have moves on their way.
                let _ = io::stdout().write_all(position.as_bytes());
                let mut line = Vec::new();
                io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
                sender.send(encoding_rs::UTF_8.decode(&line).0.trim().to_owned()).ok()
            })
        });
        Self { positions, lines, lines_read: 0, quit }
    }

    fn read_line(&mut self) -> Result<String, Stop> {
        self.lines_read += 1;
        let mut remind_at = (self.lines_read == 1 && io::stderr().is_terminal()).then(|| Instant::now() + FIRST_MOVE);
        loop {
            match self.lines.recv_timeout(SIGNAL_POLL) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::OutOfMoves),
                Err(RecvTimeoutError::Timeout) if self.quit.load(Ordering::Relaxed) => return Err(Stop::Interrupted),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if remind_at.take_if(|&mut at| at <= Instant::now()).is_some() {
                let _ = writeln!(io::stderr(), "waiting for the first move; a bot must end each line and flush it");
            }
        }
    }
}

/// Prints a line, unless a signal comes while nobody is reading.
pub fn print(line: String, quit: &AtomicBool) -> anyhow::Result<()> {
    let (sender, printed) = mpsc::channel();
    thread::spawn(move || sender.send(Console::default().print(line)));
    loop {
        let is_last = quit.load(Ordering::Relaxed);
        match printed.recv_timeout(if is_last { LAST_CHANCE } else { SIGNAL_POLL }) {
            Err(RecvTimeoutError::Timeout) if !is_last => {}
            result => return result.unwrap_or(Ok(())),
        }
    }
}

impl Driver for Pipe {
    fn next(&mut self, game: &Recording) -> Result<(Direction, Player), Stop> {
        let _ = self.positions.send(position_line(game) + "\n");
        let line = self.read_line()?;
        let wrong = || format!("line {} of the input is {line:?}; {}", self.lines_read, moves::advice(&line));
        let way = line.parse().ok().and_then(Direction::from_letter).ok_or_else(|| Stop::BadMove(wrong()))?;
        Ok((way, Player::Script))
    }
}

pub fn position_line(game: &Recording) -> String {
    show::as_json(Snapshot::latest(game), game.last_frame())
}

pub fn last_line(saved: Option<&Path>) -> String {
    format!("{{\"saved\": {}}}", json(&saved.map(Path::to_string_lossy)))
}
