//! The moves to the next meal, from whichever planner suits the position.

use std::cell::LazyCell;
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
    /// `None` if there is no food.
    pub fn new(position: &Position) -> Option<Self> {
        let (mut foods, slot) = (Vec::from_iter(position.foods()), |cell| CellIndex::of(cell, position.size()));
        let ground = LazyCell::new(|| Ground::new(position));
        if foods.len() > 1 {
            let distances = ground.distances(ground.head());
            foods.sort_by_key(|&food| distances[slot(food)]);
        }
        Some(match lanes::route(position, *foods.first()?) {
            Some(route) => Self::Lanes(route.into()),
            None => Self::Circuits(Box::new(Hunt::new(&ground, &Vec::from_iter(foods.into_iter().map(slot))))),
        })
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

    /// Roughly the work that went into a new plan, and that [`work`](Self::work) leaves out.
    pub fn outlay(&self, area: usize) -> usize {
        match self {
            Self::Lanes(route) => 60 * area + lanes::search_work(route.len(), area),
            Self::Circuits(_) => 20 * area,
        }
    }

    /// The work that has been done. A route on the lanes is made at once, and following it costs nothing.
    pub fn work(&self) -> usize {
        match self {
            Self::Lanes(_) => 0,
            Self::Circuits(hunt) => hunt.work(),
        }
    }
}
