//! Play that plans one meal at a time, and never asks the seed where the next food will be.
//!
//! There are two methods. [`lanes`] is the quicker and is sure to win, but needs a board that divides into 2x2 blocks.
//! [`circuits`] takes on everything else.

mod circuits;
mod lanes;
#[cfg(test)]
pub mod testing;

use crate::game::{CellIndex, Direction, Position, Status};
use circuits::Plan;
pub use lanes::lap;

#[derive(Debug, Clone, Default)]
pub struct Planner {
    plan: Plan,
    /// The position that the last choice leads to, unless that choice eats.
    expected: Option<Position>,
    /// The work of the plans before this one.
    earlier_work: usize,
}

impl Planner {
    /// The move to make. If the position is not the one that the last choice led to, it plans afresh.
    pub fn choose(&mut self, position: &Position) -> Direction {
        let expected = self.expected.take().filter(|expected| expected == position);
        let planned = expected.as_ref().and_then(|_| self.plan.next());
        let cell = planned.or_else(|| self.plan_afresh(position));
        let way = cell.and_then(|cell| position.way_to(cell.cell(position.size()))).unwrap_or(position.direction());
        let mut next = expected.unwrap_or_else(|| position.clone());
        self.expected = (!next.make(way)).then_some(next);
        way
    }

    /// Roughly how many looks at a cell all of its choices have taken.
    pub fn work(&self) -> usize {
        self.earlier_work + self.plan.work
    }

    /// Whether the last choice only bides time, as no safe way to the food was found.
    pub fn gave_up(&self) -> bool {
        self.plan.gave_up
    }

    /// Makes a new plan, and gives its first cell.
    fn plan_afresh(&mut self, position: &Position) -> Option<CellIndex> {
        self.earlier_work = self.work();
        self.plan = if position.status() != Status::Playing {
            Plan::default()
        } else if let Some(route) = lanes::route(position) {
            let work = lanes::work(route.len(), position.size().area());
            Plan::along(route, work)
        } else {
            Plan::on_circuits(position)
        };
        self.plan.next()
    }
}
