//! The moves to the next meal, from whichever planner suits the position.

use std::collections::VecDeque;

use super::circuits::{Ground, Hunt};
use super::lanes;
use super::table::CellIndex;
use crate::game::{Cell, Direction, Position};

/// The work after which one move stops planning ahead: a few milliseconds.
pub const SLICE: usize = 1_200_000;

#[derive(Debug, Clone)]
pub enum Plan {
    /// The cells that the head is yet to enter.
    Lanes(VecDeque<Cell>),
    Circuits(Box<Hunt>),
}

impl Plan {
    pub fn new(position: &Position, food: Cell) -> Self {
        match lanes::route(position, food) {
            Some(route) => Self::Lanes(route.into()),
            None => Self::Circuits(Box::new(Hunt::new(&Ground::new(position), CellIndex::of(food, position.size())))),
        }
    }

    /// The move from `position`, which is where the plan has led so far. `None` calls for a new plan.
    pub fn next(&mut self, position: &Position) -> Option<Direction> {
        let cell = match self {
            Self::Lanes(route) => route.pop_front()?,
            Self::Circuits(hunt) => hunt.next(SLICE)?.cell(position.size()),
        };
        position.size().step_between(position.head(), cell, position.wraps())
    }

    pub fn gave_up(&self) -> bool {
        matches!(self, Self::Circuits(hunt) if hunt.gave_up())
    }

    /// The work that has been done. A route on the lanes is made at once, and following it costs nothing.
    pub fn work(&self) -> usize {
        match self {
            Self::Lanes(_) => 0,
            Self::Circuits(hunt) => hunt.work(),
        }
    }
}
