//! A live game, as a state machine that is fed commands and instants.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::adviser::{Adviser, NoMove};
use super::books::{BookTry, WinOutcome};
use super::saved_games::Record;
use super::takebacks::Takebacks;
use crate::game::{Direction, Position};
use crate::race::Ghost;
use crate::recording::{Player, Recording, Step, TURN_BY_TURN};
use crate::results;
use crate::session::Session;
use crate::session::link::Offer;
use crate::tui::term::keys::Command;

/// How long the head glows after a meal.
const MEAL_GLOW: Duration = Duration::from_millis(160);
/// How long the glow of a crash or a win takes to run from head to tail.
const END_GLOW: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Nothing has moved yet.
    Ready,
    /// The next move is due at this instant.
    Running(Instant),
    /// The next move is a hint or the autopilot's, and waits for a search.
    Thinking,
    /// Turn by turn, this is where the game is between moves.
    Paused,
    Over,
}

pub struct Play {
    pub session: Session,
    pub phase: Phase,
    pub autopilot: bool,
    /// The game that this one is racing.
    pub ghost: Option<Ghost>,
    pub attempt: Option<BookTry>,
    /// What there is to beat.
    pub best: Option<Record>,
    /// The frame that a hint has offered to go back to.
    pub way_back: Option<usize>,
    /// So many segments, from the head, are lit up by a meal, a crash or a win.
    pub glow: usize,
    glow_began: Option<Instant>,
    /// The branch that a workbook offers, until the game moves on.
    pub offer: Option<Box<Offer>>,
    /// The file that was made for this game, unless a person has named or opened it.
    pub unasked_file: Option<PathBuf>,
    pub adviser: Adviser,
    pub takebacks: Takebacks,
    /// How many moves have been made since the app last counted them.
    pub uncounted: usize,
    /// Whether a move has been made on this screen.
    pub started: bool,
    turns: Turns,
}

impl Play {
    pub fn new(session: Session, autopilot: bool) -> Self {
        let mut play = Self {
            session,
            phase: Phase::Ready,
            autopilot,
            ghost: None,
            attempt: None,
            best: None,
            way_back: None,
            glow: 0,
            glow_began: None,
            offer: None,
            unasked_file: None,
            adviser: Adviser::default(),
            takebacks: Takebacks::default(),
            uncounted: 0,
            turns: Turns::default(),
            started: false,
        };
        play.rest();
        play
    }

    pub fn game(&self) -> &Recording {
        self.session.recording()
    }

    /// Whether the game has not begun, or is over.
    pub fn is_between_games(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Over)
    }

    /// Whether other games are on offer. After a crash that can be taken back, this one is not done with.
    pub fn is_start_screen(&self) -> bool {
        self.attempt.is_none() && (self.phase == Phase::Ready || self.has_ended())
    }

    /// Whether the game is over, with no way to take that back.
    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Over && !self.takes_back()
    }

    /// Whether a try has made all the moves that its book allows, and would otherwise go on.
    pub fn is_out_of_moves(&self) -> bool {
        !self.game().is_over() && self.attempt.is_some_and(|attempt| self.game().move_count() >= attempt.most_moves)
    }

    /// Whether a key makes one move.
    pub fn is_turn_by_turn(&self) -> bool {
        self.game().tick_ms() == TURN_BY_TURN && !self.autopilot
    }

    /// Whether moves can be taken back. A win stands.
    pub fn takes_back(&self) -> bool {
        self.is_turn_by_turn() && self.game().stars().is_none()
    }

    /// Whether the autopilot has had a hand in this try.
    pub fn is_helped(&self) -> bool {
        self.takebacks.hides_help() || self.game().steps().any(|step| step.player == Player::Autopilot)
    }

    /// Whether the game is over, and has beaten [`Play::best`].
    pub fn is_new_best(&self) -> bool {
        if let Some(attempt) = self.attempt {
            return attempt.outcome == Some(WinOutcome::Written) && self.best.is_some();
        }
        let game = self.game();
        self.has_ended()
            && game.food_eaten() > 0
            && Some(Record::of(game)) > self.best
            && results::counts_for_best(game)
    }

    /// Whether the game is saved in this file.
    pub fn is_in(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        self.session.path().and_then(real).is_some_and(|own| Some(own) == real(path))
    }

    pub fn due(&self) -> Option<Instant> {
        if let Phase::Running(due) = self.phase { Some(due) } else { None }
    }

    /// Says whether the game has moved on, or is about to.
    pub fn handle(&mut self, command: Command, now: Instant) -> bool {
        if self.is_turn_by_turn() {
            return self.take_turn(command, now);
        }
        match (command, self.phase) {
            (_, Phase::Over) => {}
            (Command::Steer(way), _) => {
                if !self.autopilot {
                    self.turns.push(way, self.session.recording().position());
                }
                self.go(now);
            }
            (Command::Pause, Phase::Running(_) | Phase::Thinking) => self.pause(),
            (Command::Pause, _) => self.go(now),
            (Command::Switch, _) => {
                (self.autopilot, self.turns) = (!self.autopilot, Turns::default());
                self.adviser.stand_down();
                if self.autopilot {
                    self.go(now);
                } else if self.phase == Phase::Thinking || self.is_turn_by_turn() {
                    self.pause();
                }
            }
            _ => {}
        }
        self.due().is_some()
    }

    fn take_turn(&mut self, command: Command, now: Instant) -> bool {
        let game = self.session.recording();
        let can_move = !game.is_over() && !self.is_out_of_moves();
        let has_crashed_short_of_goal = game.is_over() && game.position().goal().is_some();
        let other = match (command, self.way_back) {
            (Command::Steer(way), _) if can_move && game.position().steer(way) == way => {
                self.make(way, Player::Human, now);
                None
            }
            _ if !self.takes_back() => return false,
            (Command::Switch, Some(frame)) => Some(self.takebacks.go_back(game, frame)),
            (Command::Switch, None) if can_move || has_crashed_short_of_goal => {
                self.phase = Phase::Thinking;
                return true;
            }
            (Command::Undo, _) => self.takebacks.undo(game),
            (Command::Redo, _) => self.takebacks.redo(game),
            (Command::Restart, _) => self.takebacks.restart(game),
            _ => return false,
        };
        if let Some(game) = other {
            self.session.go_to(game);
            self.started = true;
            self.glow_began = None;
        }
        self.offer = None;
        self.rest();
        true
    }

    /// The first move answers its key at once. After a pause, a whole tick gives time to look.
    pub fn go(&mut self, now: Instant) {
        self.offer = None;
        match self.phase {
            _ if self.is_turn_by_turn() => {}
            Phase::Ready => self.phase = Phase::Running(now),
            Phase::Paused => self.phase = Phase::Running(now + self.tick()),
            Phase::Running(_) | Phase::Thinking | Phase::Over => {}
        }
    }

    /// Stops the snake, and brings the workbook up to date.
    pub fn pause(&mut self) {
        let is_moving = matches!(self.phase, Phase::Running(_) | Phase::Thinking);
        if is_moving {
            self.rest();
            if self.phase == Phase::Ready {
                self.phase = Phase::Paused;
            }
        }
        if is_moving || self.is_turn_by_turn() {
            self.session.save();
        }
    }

    /// Holds the game, which a change to its workbook may have ended or revived.
    pub fn stop_for_news(&mut self) {
        self.pause();
        self.rest();
        self.takebacks.forget_moves();
    }

    /// Stops the snake in the phase that suits its game.
    pub fn rest(&mut self) {
        self.way_back = None;
        self.adviser.stand_down();
        self.turns = Turns::default();
        self.phase = match self.game() {
            game if game.is_over() || self.is_out_of_moves() => Phase::Over,
            game if game.entries() > 0 => Phase::Paused,
            _ => Phase::Ready,
        };
    }

    /// Makes the move that is due, if one is, and brings the glow up to date.
    pub fn advance(&mut self, now: Instant) -> Result<(), NoMove> {
        let moved = self.move_if_due(now);
        let length = self.game().position().length() as f64;
        self.glow = match self.glow_began.map(|began| now - began) {
            Some(age) if self.game().is_over() && age < END_GLOW => {
                1 + (age.div_duration_f64(END_GLOW) * length) as usize
            }
            age => usize::from(age.is_some_and(|age| age < MEAL_GLOW)),
        };
        moved
    }

    /// An autopilot that gives up hands back.
    fn move_if_due(&mut self, now: Instant) -> Result<(), NoMove> {
        let due = match self.phase {
            Phase::Running(due) if due <= now => due,
            Phase::Thinking => now,
            _ => return Ok(()),
        };
        let (is_hint, game) = (self.is_turn_by_turn(), self.session.recording());
        let (way, player) = match (is_hint, self.autopilot) {
            (true, _) => (self.adviser.hint(game), Player::Autopilot),
            (_, true) => (self.adviser.autopilot(game), Player::Autopilot),
            _ => (Ok(Some(self.turns.next(game.position()))), Player::Human),
        };
        let way = way.inspect_err(|why| {
            self.pause();
            self.way_back = if let NoMove::Lost(frame) = why { *frame } else { None };
            self.autopilot = false;
        })?;
        let Some(way) = way else {
            self.phase = Phase::Thinking;
            return Ok(());
        };
        let was_at_risk = self.session.is_at_risk();
        self.make(way, player, now);
        self.phase = Phase::Running(next_deadline(due, self.tick(), now));
        if is_hint || self.game().is_over() || self.is_out_of_moves() {
            self.rest();
        } else if self.session.is_at_risk() && !was_at_risk {
            self.pause();
        }
        Ok(())
    }

    /// The workbook is saved at the first move and at the end. A crash that can be taken back is no end.
    fn make(&mut self, way: Direction, player: Player, now: Instant) {
        let score = self.game().position().score();
        self.session.play(way, self.takebacks.note_move(player));
        if self.game().is_over() || self.game().position().score() > score {
            self.glow_began = Some(now);
        }
        self.uncounted += 1;
        if !std::mem::replace(&mut self.started, true) || (self.game().is_over() && !self.takes_back()) {
            self.session.save();
        }
    }

    fn tick(&self) -> Duration {
        let next = Step { way: Direction::Up, player: Player::Autopilot, tick_ms: self.game().tick_ms() };
        Duration::from_millis(next.shown_ms().into())
    }
}

/// Counting from the last deadline keeps ticks from drifting. After a stall it would make them burst.
pub fn next_deadline(last: Instant, interval: Duration, now: Instant) -> Instant {
    if now > last + interval / 2 { now + interval } else { last + interval }
}

/// Enough for a U-turn and one turn more. A longer queue would feel like lag.
const MOST_TURNS: usize = 3;

/// Turns that were typed faster than the snake moves.
#[derive(Default)]
struct Turns(VecDeque<Direction>);

impl Turns {
    /// Queues `way`, unless it would do nothing: a held key repeats, and the neck is no way to go.
    fn push(&mut self, way: Direction, position: &Position) {
        let turns = match self.0.back() {
            Some(&last) => way != last && (way != last.opposite() || position.length() == 1),
            None => position.steer(way) != position.direction(),
        };
        if turns && self.0.len() < MOST_TURNS {
            self.0.push_back(way);
        }
    }

    /// The way to go on this tick.
    fn next(&mut self, position: &Position) -> Direction {
        self.0.pop_front().unwrap_or(position.direction())
    }
}
