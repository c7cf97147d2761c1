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
mod tour;
mod walker;

use super::table::CellIndex;
use crate::game::{Cell, Position, TailRule};
use network::Lanes;
pub use search::work as search_work;

/// A route along the lanes to `food`, or to another that lies on the way, after which the snake has a tour.
pub fn route(position: &Position, food: Cell) -> Option<Vec<Cell>> {
    // Across the edges the rule of return is stricter than it need be, and costs a long snake more than wrap saves.
    let keeps_inside = position.wraps() && position.length() * 3 > position.size().area();
    let inside = if keeps_inside { route_with(position, food, false) } else { None };
    inside.or_else(|| route_with(position, food, position.wraps()))
}

fn route_with(position: &Position, food: Cell, wrap: bool) -> Option<Vec<Cell>> {
    let lanes = Lanes::best_fit(position, wrap)?;
    // With a solid tail, a snake that fills its tour has no way on, unless that is the whole board.
    if position.tail_rule() == TailRule::Solid && lanes.has_twins() && position.length() + 1 >= lanes.open().len() {
        return None;
    }
    let body: Vec<CellIndex> = position.snake().rev().map(|cell| lanes.slot(cell)).collect();
    let mut foods = lanes.by_slot(None);
    position.foods().for_each(|food| foods[lanes.slot(food)] = Some(food));
    let is_food = |slot: CellIndex| foods[slot].is_some();
    let route = search::route(&lanes, &body, lanes.slot(food), is_food).or_else(|| lanes.tour_to(&body, is_food))?;
    Some(route.into_iter().map(|slot| foods[slot].unwrap_or(lanes.cell(slot))).collect())
}
