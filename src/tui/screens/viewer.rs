//! A replay, as a state machine that is fed commands and instants.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::play::next_deadline;
use crate::game::{Change, Direction};
use crate::recording::{Frame, Recording, Timeline};
use crate::tui::term::keys::{Command, Toward};

/// The slowest and the fastest replay.
pub const SPEEDS: (f64, f64) = (0.01, 10_000.0);
/// A fast replay passes over frames rather than draw more often than this.
const MIN_INTERVAL: Duration = Duration::from_millis(16);
/// How long a looping replay shows its last frame.
const LOOP_HOLD: Duration = Duration::from_secs(1);
/// An edit has no tick. Its frame, and the one before, each stay this long.
const EDIT_HOLD: Duration = Duration::from_millis(800);
/// PgUp and PgDn move by one part in this many.
const PAGES: usize = 10;

pub struct Viewer {
    timeline: Timeline,
    /// The workbook that the game is in.
    pub source: Option<PathBuf>,
    /// Whether this is what a formula did in a lesson, which nobody takes over or races.
    pub is_lesson: bool,
    pub frame: usize,
    pub speed: f64,
    looping: bool,
    /// When to show which frame next, unless paused.
    next: Option<(Instant, usize)>,
}

impl Viewer {
    /// Starts paused.
    pub fn new(recording: Recording, source: Option<PathBuf>, frame: usize, speed: f64, looping: bool) -> Self {
        let timeline = Timeline::new(recording);
        Self { timeline, source, is_lesson: false, frame, speed, looping, next: None }
    }

    pub fn recording(&self) -> &Recording {
        self.timeline.recording()
    }

    pub fn shown(&self) -> Frame {
        self.timeline.at(self.frame)
    }

    pub fn is_at_edit(&self) -> bool {
        self.frame > 0 && self.recording().step_to(self.frame).is_none()
    }

    /// What was changed, if the frame on show is an edit.
    pub fn edit(&self) -> Option<Change> {
        let before = self.frame.checked_sub(1).filter(|_| self.is_at_edit())?;
        let [old, new] = [before, self.frame].map(|frame| self.timeline.at(frame).position.to_setup());
        Some(Change::between(&old, &new))
    }

    pub fn is_at_end(&self) -> bool {
        self.frame == self.recording().last_frame()
    }

    pub fn due(&self) -> Option<Instant> {
        self.next.map(|(due, _)| due)
    }

    pub fn pause(&mut self) {
        self.next = None;
    }

    pub fn go(&mut self, now: Instant) {
        self.next = self.plan().map(|(wait, frame)| (now + wait, frame));
    }

    pub fn handle(&mut self, command: Command, now: Instant) {
        let (frame, last, meals) = (self.frame, self.recording().last_frame(), self.timeline.meals());
        let was_playing = self.next.is_some();
        let (frame, playing) = match command {
            Command::Pause if !was_playing && self.is_at_end() => (0, true),
            Command::Pause => (frame, !was_playing),
            Command::Steer(Direction::Left) => (frame.saturating_sub(1), false),
            Command::Steer(Direction::Right) => (frame + 1, false),
            Command::Page(Toward::Start) => (frame.saturating_sub(last.div_ceil(PAGES)), was_playing),
            Command::Page(Toward::End) => (frame + last.div_ceil(PAGES), was_playing),
            Command::Edge(Toward::Start) => (0, was_playing),
            Command::Edge(Toward::End) => (last, was_playing),
            // Pausing lets a second press reach the meal before, rather than the same one again.
            Command::Meal(Toward::Start) => (meals.iter().copied().rfind(|&meal| meal < frame).unwrap_or(0), false),
            Command::Meal(Toward::End) => (meals.iter().copied().find(|&meal| meal > frame).unwrap_or(last), false),
            Command::Faster | Command::Slower => {
                self.speed =
                    (self.speed * if command == Command::Faster { 2.0 } else { 0.5 }).clamp(SPEEDS.0, SPEEDS.1);
                (frame, was_playing)
            }
            _ => return,
        };
        self.frame = frame.min(last);
        if playing { self.go(now) } else { self.pause() }
    }

    pub fn advance(&mut self, now: Instant) {
        if let Some((due, frame)) = self.next.filter(|&(due, _)| due <= now) {
            self.frame = frame;
            self.next = self.plan().map(|(wait, frame)| (next_deadline(due, wait, now), frame));
        }
    }

    /// The next frame to draw and how long until then, or `None` to hold on the last.
    fn plan(&self) -> Option<(Duration, usize)> {
        if self.is_at_end() {
            return (self.looping && self.frame > 0).then_some((LOOP_HOLD, 0));
        }
        let (mut wait, mut frame) = (Duration::ZERO, self.frame);
        while frame < self.recording().last_frame() && wait < MIN_INTERVAL {
            frame += 1;
            let is_after_edit = frame > 1 && self.recording().step_to(frame - 1).is_none();
            let step = self.recording().step_to(frame).filter(|_| !is_after_edit);
            let tick = step.map_or(EDIT_HOLD, |step| Duration::from_millis(step.shown_ms().into()));
            wait += tick.div_f64(self.speed);
        }
        Some((wait, frame))
    }
}
