//! Play with no terminal, at full speed.

use super::Session;
use crate::autopilot::{Pilot, Stuck};
use crate::game::{Direction, Status};
use crate::recording::{MAX_FRAMES, Player, Recording};

/// Whatever chooses the moves.
pub trait Driver {
    /// The next move and who made it, or why there is none.
    fn next(&mut self, game: &Recording) -> Result<(Direction, Player), Stop>;
}

/// A list of moves.
impl Driver for std::vec::IntoIter<Direction> {
    fn next(&mut self, _: &Recording) -> Result<(Direction, Player), Stop> {
        Iterator::next(self).map(|way| (way, Player::Script)).ok_or(Stop::OutOfMoves)
    }
}

impl Driver for Pilot {
    fn next(&mut self, game: &Recording) -> Result<(Direction, Player), Stop> {
        Pilot::next(self, game).map(|way| (way, Player::Autopilot)).map_err(Stop::Stuck)
    }
}

/// Why a run stopped.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("{0}")]
    Ended(Status),
    #[error("reached the limit of {MAX_FRAMES} frames")]
    FrameLimit,
    #[error("made as many frames as were asked for")]
    MaxFrames,
    #[error("ran out of moves")]
    OutOfMoves,
    #[error("stopped: {0}")]
    Stuck(Stuck),
    #[error("interrupted")]
    Interrupted,
    #[error("stopped: the journal cannot be written")]
    JournalFailed,
    /// The driver was given something that is no move.
    #[error("stopped")]
    BadMove(String),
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

/// Plays until something stops it. `go_on` is told each frame's number, and may refuse the next.
pub fn run(
    session: &mut Session,
    driver: &mut dyn Driver,
    max_frames: Option<usize>,
    mut go_on: impl FnMut(usize) -> bool,
) -> Stop {
    let mut played = 0;
    loop {
        let game = session.recording();
        let next = match () {
            () if game.is_over() => Err(Stop::of(game)),
            () if max_frames == Some(played) => Err(Stop::MaxFrames),
            () if !go_on(game.last_frame()) => Err(Stop::Interrupted),
            () if session.is_at_risk() => Err(Stop::JournalFailed),
            () => driver.next(game),
        };
        match next {
            Ok((way, player)) => session.play(way, player),
            Err(stop) => return stop,
        }
        played += 1;
    }
}
