//! A position, and the moves made from it.

use super::{Player, TURN_BY_TURN};
use crate::game::{Direction, Position, Status};

/// A move that made a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The direction that took effect.
    pub way: Direction,
    pub player: Player,
    pub tick_ms: u16,
}

impl Step {
    /// How long the move takes in a replay. One that was made turn by turn has no time of its own.
    pub fn shown_ms(self) -> u16 {
        if self.tick_ms == TURN_BY_TURN { 200 } else { self.tick_ms }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chapter {
    /// The frame that shows `start`: 0, or that of an edit.
    pub first_frame: usize,
    pub start: Position,
    pub steps: Vec<Step>,
    pub fatal_move: Option<Direction>,
    /// The frames on which food was eaten.
    pub meals: Vec<usize>,
}

impl Chapter {
    pub(super) fn new(first_frame: usize, start: Position) -> Self {
        Self { first_frame, start, steps: Vec::new(), fatal_move: None, meals: Vec::new() }
    }

    pub fn last_frame(&self) -> usize {
        self.first_frame + self.steps.len()
    }

    /// A fatal move as a step. It makes no frame, so nothing keeps its player or its tick.
    pub(super) fn fatal_step(&self) -> Option<Step> {
        self.fatal_move.map(|way| Step { way, player: Player::Human, tick_ms: 1 })
    }

    /// The steps, and then any fatal move.
    pub(super) fn moves(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().copied().chain(self.fatal_step())
    }

    /// Makes a move on `position`, which is where this chapter has got to.
    pub(super) fn play(&mut self, step: Step, position: &mut Position) {
        let way = position.steer(step.way);
        let ate = position.make(way);
        match position.status() {
            Status::Playing | Status::Won => self.steps.push(Step { way, ..step }),
            Status::HitWall | Status::HitItself => self.fatal_move = Some(way),
        }
        self.meals.extend(ate.then_some(self.last_frame()));
    }
}
