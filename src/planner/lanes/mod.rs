//! Sure and quick play on a board that divides into 2x2 blocks, by the cell-tree idea of twanvl/snake.
//!
//! # Lanes and tours
//!
//! Traffic goes one way round each *block*. From any cell the snake may stay in its block or, at a *gate*, cross into
//! the next. Taking every gate instead leads round a *corner*, where blocks meet.
//!
//! ```text
//!    four blocks       their gates         a tour
//!
//!    o < o   o < o     o   o < o   o     o < o < o < o
//!    v   ^   v   ^                       v           ^
//!    o > o   o > o     o   o > o   o     o   o > o > o
//!                      v   ^ C v   ^     v   ^
//!    o < o   o < o     o   o < o   o     o   o < o < o       C is a corner
//!    v   ^   v   ^                       v           ^
//!    o > o   o > o     o   o > o   o     o > o > o > o
//! ```
//!
//! If the snake enters only unused blocks and leaves each by the gate that it came in by, the used blocks form a tree,
//! and a walk round a tree of all the blocks is a *tour*: a loop through every cell. An odd side gets one band of
//! blocks that are three cells across.
//!
//! # Why it is safe
//!
//! A snake that lies along a tour can follow it to any food, under either tail rule, and still lies along it after
//! eating. So a quicker route is taken only after building a tour for the body that the meal will leave. A route ends
//! at its first food, so nothing can spoil the route. Once the snake has a tour it always has one, and wins wherever
//! the food falls. A board with an odd number of cells is toured but for one cell, so with a solid tail its last
//! meals are left to the other planner.
//!
//! # Why it is quick
//!
//! Each cell lies between a block and a corner, and at a gate the snake leaves one of the two. The *rule of return* is
//! that it comes back to a block or a corner only by the gate that it left by: otherwise it closes a loop of blocks, or
//! cuts free cells off. A route may break the rule if the tail clears the breach before the meal. A beam search looks
//! for the earliest such meal, and breaks ties toward a compact body.
//!
//! Where a person left the body across the lanes, the same search looks for a route that is long enough to lay it
//! afresh.

mod estimate;
mod network;
mod search;
#[cfg(test)]
mod tests;
mod walker;

use crate::game::{Cell, CellIndex, Map, Position, TailRule};
use network::Lanes;
pub use search::work;

/// A route along the lanes to the nearest food, or to another that lies on the way, after which the snake has a tour.
pub fn route(position: &Position) -> Option<Vec<CellIndex>> {
    if position.foods().len() == 1 {
        return route_to(position, position.food());
    }
    let map = Map::new(position);
    let distances = map.distances(&[map.index(position.head())], |_| true);
    route_to(position, position.foods().min_by_key(|&food| distances[map.index(food)]))
}

/// Once round the whole board, if the snake has a tour.
pub fn lap(position: &Position) -> Option<Vec<CellIndex>> {
    route_to(position, None)
}

/// A quick route to `food`, or a lap if there is no such food or no such route.
fn route_to(position: &Position, food: Option<Cell>) -> Option<Vec<CellIndex>> {
    // Across the edges the rule of return is stricter than it need be, and costs a long snake more than wrap saves.
    let keeps_inside = position.wraps() && position.length() * 3 > position.size().area();
    let inside = if keeps_inside { route_with(position, food, false) } else { None };
    inside.or_else(|| route_with(position, food, position.wraps()))
}

fn route_with(position: &Position, food: Option<Cell>, wrap: bool) -> Option<Vec<CellIndex>> {
    let lanes = Lanes::best_fit(position, wrap)?;
    // With a solid tail, a snake that fills its tour has no way on, unless that is the whole board.
    if position.tail_rule() == TailRule::Solid && lanes.has_twins() && position.length() + 1 >= lanes.open().len() {
        return None;
    }
    let body = Vec::from_iter(position.snake().rev().map(|cell| lanes.index(cell)));
    // Where two cells share an index, the route takes the one with food.
    let mut foods = lanes.table(None);
    position.foods().for_each(|food| foods[lanes.index(food)] = Some(CellIndex::of(food, position.size())));
    let quick = food.and_then(|food| search::route(&lanes, &body, lanes.index(food), |cell| foods[cell].is_some()));
    let route = quick.or_else(|| lanes.lap(&body))?;
    Some(route.into_iter().map(|cell| foods[cell].unwrap_or(cell)).collect())
}
