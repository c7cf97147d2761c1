//! A live game, as a state machine that is fed commands and instants.

use std::path::Path;
use std::time::{Duration, Instant};

use super::turns::Turns;
use crate::autopilot::{Pilot, Stuck};
use crate::race::Ghost;
use crate::recording::Player;
use crate::session::Session;
use crate::session::link::Offer;
use crate::tui::term::keys::Command;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Nothing has moved yet.
    Ready,
    /// The next move is due at this instant.
    Running(Instant),
    Paused,
    Over,
}

pub struct Play {
    pub session: Session,
    pub phase: Phase,
    pub autopilot: bool,
    /// The game that this one is racing.
    pub ghost: Option<Ghost>,
    /// The branch that a workbook offers, until the game moves on.
    pub offer: Option<Box<Offer>>,
    pilot: Pilot,
    turns: Turns,
    /// Whether a move has been made on this screen.
    started: bool,
}

impl Play {
    pub fn new(session: Session, autopilot: bool) -> Self {
        let phase = match session.recording() {
            recording if recording.is_over() => Phase::Over,
            recording if recording.entries() > 0 => Phase::Paused,
            _ => Phase::Ready,
        };
        Self {
            session,
            phase,
            autopilot,
            ghost: None,
            offer: None,
            pilot: Pilot::default(),
            turns: Turns::default(),
            started: false,
        }
    }

    /// Whether this is a start screen: the game has not begun, or is over.
    pub fn is_between_games(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Over)
    }

    /// Whether the game is saved in this file.
    pub fn is_in(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        self.session.path().and_then(real).is_some_and(|own| Some(own) == real(path))
    }

    pub fn due(&self) -> Option<Instant> {
        if let Phase::Running(due) = self.phase { Some(due) } else { None }
    }

    pub fn handle(&mut self, command: Command, now: Instant) {
        match (command, self.phase) {
            (_, Phase::Over) => {}
            (Command::Steer(way), _) => {
                if !self.autopilot {
                    self.turns.push(way, self.session.recording().position());
                }
                self.go(now);
            }
            (Command::Pause, Phase::Running(_)) => self.pause(),
            (Command::Pause, _) => self.go(now),
            (Command::Switch, _) => {
                (self.autopilot, self.turns) = (!self.autopilot, Turns::default());
                if self.autopilot {
                    self.go(now);
                }
            }
            _ => {}
        }
    }

    /// The first move answers its key at once. After a pause, a whole tick gives time to look.
    pub fn go(&mut self, now: Instant) {
        self.offer = None;
        match self.phase {
            Phase::Ready => self.phase = Phase::Running(now),
            Phase::Paused => self.phase = Phase::Running(now + self.tick()),
            Phase::Running(_) | Phase::Over => {}
        }
    }

    pub fn pause(&mut self) {
        if self.due().is_some() {
            (self.phase, self.turns) = (Phase::Paused, Turns::default());
            self.session.save();
        }
    }

    /// Holds the game, which a change to its workbook may have ended or revived.
    pub fn stop_for_news(&mut self) {
        self.pause();
        self.phase = if self.session.recording().is_over() { Phase::Over } else { Phase::Paused };
    }

    /// Makes the move that is due, if one is, and says whether it did. An autopilot that gives up hands back.
    pub fn advance(&mut self, now: Instant) -> Result<bool, Stuck> {
        let Some(due) = self.due().filter(|&due| due <= now) else { return Ok(false) };
        let was_at_risk = self.session.is_at_risk();
        if self.autopilot {
            let way = self.pilot.next(self.session.recording()).inspect_err(|_| {
                self.pause();
                self.autopilot = false;
            })?;
            self.session.play(way, Player::Autopilot);
        } else {
            let way = self.turns.next(self.session.recording().position());
            self.session.play(way, Player::Human);
        }
        let is_over = self.session.recording().is_over();
        self.phase = if is_over { Phase::Over } else { Phase::Running(next_deadline(due, self.tick(), now)) };
        if is_over || !std::mem::replace(&mut self.started, true) {
            self.session.save();
        }
        if self.session.is_at_risk() && !was_at_risk {
            self.pause();
        }
        Ok(true)
    }

    fn tick(&self) -> Duration {
        Duration::from_millis(self.session.recording().tick_ms().into())
    }
}

/// Counting from the last deadline keeps ticks from drifting. After a stall it would make them burst.
pub fn next_deadline(last: Instant, interval: Duration, now: Instant) -> Instant {
    if now > last + interval / 2 { now + interval } else { last + interval }
}
