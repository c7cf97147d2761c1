//! Play that plans one meal at a time, and never asks the seed where the next food will be.
//!
//! There are two methods. [`lanes`] is the quicker and is sure to win, but needs a board that divides into 2x2 blocks.
//! [`circuits`] takes on everything else.

mod circuits;
mod lanes;
mod plan;
mod table;
#[cfg(test)]
pub mod testing;

use crate::game::{Direction, Position, Status};
pub use plan::{Plan, SLICE};

#[derive(Debug, Clone, Default)]
pub struct Planner {
    plan: Option<Plan>,
    /// The position that the last choice leads to, unless that choice eats.
    expected: Option<Position>,
    work: usize,
}

impl Planner {
    /// One that has followed `plan` as far as `position`.
    pub fn midway(plan: Plan, position: Position) -> Self {
        Self { plan: Some(plan), expected: Some(position), work: 0 }
    }

    /// The move to make. If the position is not the one that the last choice led to, it plans afresh.
    pub fn choose(&mut self, position: &Position) -> Direction {
        let expected = self.expected.take().filter(|expected| expected == position);
        self.plan = self.plan.take().filter(|_| expected.is_some());
        if position.status() != Status::Playing {
            return position.direction();
        }
        let before = self.plan.as_ref().map_or(0, Plan::work);
        let followed = self.plan.as_mut().and_then(|plan| plan.next(position));
        let way = followed.or_else(|| self.plan.insert(Plan::new(position)?).next(position));
        let area = position.size().area();
        self.work = match (&self.plan, followed) {
            (Some(plan), Some(_)) => plan.work() - before + area,
            (Some(plan), None) => plan.work() + plan.outlay(area),
            (None, _) => 0,
        };
        let way = way.unwrap_or(position.direction());
        let mut next = expected.unwrap_or_else(|| position.clone());
        self.expected = (!next.make(way)).then_some(next);
        way
    }

    /// Roughly how many looks at a cell the last choice took.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether the last choice only bides time, as no safe way to the food was found.
    pub fn gave_up(&self) -> bool {
        self.plan.as_ref().is_some_and(Plan::gave_up)
    }
}
