//! Undo, redo and restart, in a game that is played turn by turn.
//!
//! Each gives the game to go on from, which is always the last one cut short or made longer, as a journal needs.

use crate::game::Direction;
use crate::recording::{Player, Recording, Step, TURN_BY_TURN};

#[derive(Default)]
pub struct Takebacks {
    /// The tries that restarts have ended, oldest first.
    earlier: Vec<Try>,
    /// What redo does again, last first.
    undone: Vec<Undone>,
    /// Whether a move of the autopilot's has been taken back in this try.
    hides_help: bool,
}

struct Try {
    steps: Vec<Step>,
    hides_help: bool,
}

enum Undone {
    Move(Step),
    Restart,
}

impl Takebacks {
    /// Takes note of a new move, and says whose it is. Help that was taken back is put down to the next move.
    pub fn note_move(&mut self, player: Player) -> Player {
        self.undone.clear();
        if std::mem::take(&mut self.hides_help) { Player::Autopilot } else { player }
    }

    pub fn hides_help(&self) -> bool {
        self.hides_help
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// For when an edit has changed the board that the moves were made on.
    pub fn forget_moves(&mut self) {
        *self = Self { hides_help: self.hides_help, ..Self::default() };
    }

    /// It stops at an edit, and at a move that was made against the clock.
    pub fn undo(&mut self, game: &Recording) -> Option<Recording> {
        let Some(step) = steps(game).next_back() else {
            let Try { steps, hides_help } = self.earlier.pop()?;
            self.undone.push(Undone::Restart);
            self.hides_help |= hides_help;
            return Some(longer(game, steps));
        };
        if step.tick_ms != TURN_BY_TURN {
            return None;
        }
        self.undone.push(Undone::Move(step));
        self.hides_help |= step.player == Player::Autopilot;
        Some(game.first_entries(game.entries() - 1))
    }

    /// Takes moves back until the snake is alive on this frame. Only a hint leads here, so the try has had help.
    pub fn go_back(&mut self, game: &Recording, frame: usize) -> Recording {
        let mut game = game.clone();
        while game.last_frame() > frame || game.is_over() {
            let Some(earlier) = self.undo(&game) else { break };
            game = earlier;
        }
        self.hides_help = true;
        game
    }

    pub fn redo(&mut self, game: &Recording) -> Option<Recording> {
        match self.undone.pop()? {
            Undone::Move(step) => {
                self.hides_help &= step.player != Player::Autopilot;
                Some(longer(game, [step]))
            }
            Undone::Restart => self.end_try(game),
        }
    }

    /// Goes back to the start, or to the last edit, for a try that has had no help.
    pub fn restart(&mut self, game: &Recording) -> Option<Recording> {
        self.undone.clear();
        self.end_try(game)
    }

    fn end_try(&mut self, game: &Recording) -> Option<Recording> {
        let ended = Try { steps: steps(game).collect(), hides_help: std::mem::take(&mut self.hides_help) };
        let start = (!ended.steps.is_empty()).then(|| game.first_entries(game.entries() - ended.steps.len()))?;
        self.earlier.push(ended);
        Some(start)
    }
}

/// The moves since the last edit, with any fatal one.
fn steps(game: &Recording) -> impl DoubleEndedIterator<Item = Step> {
    let fatal = |way: Direction| Step { way, player: Player::Human, tick_ms: TURN_BY_TURN };
    game.last_chapter().steps.iter().copied().chain(game.fatal_move().map(fatal))
}

fn longer(game: &Recording, steps: impl IntoIterator<Item = Step>) -> Recording {
    let mut game = game.clone();
    steps.into_iter().for_each(|step| game.apply(step));
    game
}
