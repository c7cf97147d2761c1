//! Play with no terminal, at full speed.

use std::fmt;

use super::Session;
use crate::game::{Direction, Status};
use crate::recording::{MAX_FRAMES, Player, Recording};

pub enum Driver {
    Script(Vec<Direction>),
    Autopilot,
}

/// Why a run stopped.
#[derive(Debug, PartialEq)]
pub enum Stop {
    Ended(Status),
    FrameLimit,
    MaxFrames,
    OutOfMoves,
    Starved(usize),
    Interrupted,
    JournalFailed,
}

impl Stop {
    /// Why a game that is over takes no more moves.
    pub fn of(recording: &Recording) -> Self {
        match recording.position().status() {
            Status::Playing => Self::FrameLimit,
            status => Self::Ended(status),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(status) => write!(f, "{status}"),
            Self::FrameLimit => write!(f, "reached the limit of {MAX_FRAMES} frames"),
            Self::MaxFrames => f.write_str("stopped by --max-frames"),
            Self::OutOfMoves => f.write_str("ran out of moves"),
            Self::Starved(frames) => write!(f, "stopped: the autopilot could not reach the food in {frames} frames"),
            Self::Interrupted => f.write_str("interrupted"),
            Self::JournalFailed => f.write_str("stopped: the journal cannot be written"),
        }
    }
}

/// How many frames the autopilot may go without a meal: ten times round the whole board.
pub(super) fn patience(recording: &Recording) -> usize {
    10 * recording.start().size().area()
}

/// Plays until something stops it. `go_on` is told each frame's number, and may refuse the next.
pub fn run(
    session: &mut Session,
    driver: &Driver,
    max_frames: Option<usize>,
    mut go_on: impl FnMut(usize) -> bool,
) -> Stop {
    let (mut played, mut hungry) = (0, 0);
    loop {
        let recording = session.recording();
        let score = recording.position().score();
        match driver {
            _ if recording.is_over() => return Stop::of(recording),
            _ if max_frames == Some(played) => return Stop::MaxFrames,
            _ if !go_on(recording.last_frame()) => return Stop::Interrupted,
            _ if session.is_at_risk() => return Stop::JournalFailed,
            Driver::Script(moves) if played == moves.len() => return Stop::OutOfMoves,
            Driver::Script(moves) => session.play(moves[played], Player::Script),
            Driver::Autopilot if hungry == patience(recording) => return Stop::Starved(hungry),
            Driver::Autopilot => session.play_autopilot(),
        }
        played += 1;
        hungry = if session.recording().position().score() > score { 0 } else { hungry + 1 };
    }
}
