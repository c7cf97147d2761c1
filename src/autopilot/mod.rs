//! A player that fills the board.

mod estimate;
mod lanes;
mod roam;
mod search;
mod walker;

use std::collections::VecDeque;

use crate::game::{Cell, Direction, Position, Status};
use lanes::{Lanes, Turn};

/// Plays the game.
#[derive(Debug, Clone, Default)]
pub struct Autopilot {
    /// The cells that the head is yet to enter.
    plan: VecDeque<Cell>,
    /// The position that the last choice leads to, unless that choice eats.
    expected: Option<Position>,
    /// The moves chosen since the last meal or surprise.
    hunger: usize,
}

impl Autopilot {
    /// An autopilot with no plan yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The move to make in this position.
    pub fn choose(&mut self, position: &Position) -> Direction {
        let Some(food) = position.food().filter(|_| position.status() == Status::Playing) else {
            return position.direction();
        };
        let mut expected = self.expected.take().filter(|expected| expected == position).unwrap_or_else(|| {
            *self = Self::new();
            position.clone()
        });
        if self.plan.is_empty() {
            self.plan = plan(position, food, self.hunger).into();
        }
        let next = self.plan.pop_front();
        let way = next.and_then(|next| position.size().step_between(position.head(), next, position.wraps()));
        let way = way.unwrap_or(position.direction());
        if next != Some(food) {
            expected.step(way);
            self.expected = Some(expected);
            self.hunger += 1;
        }
        way
    }
}

fn plan(position: &Position, food: Cell, hunger: usize) -> Vec<Cell> {
    let mut layouts: Vec<Lanes> = Turn::BOTH.into_iter().filter_map(|turn| Lanes::new(position, turn)).collect();
    layouts.sort_by_cached_key(|lanes| lanes.strays(position));
    let on_lanes = layouts.first().and_then(|lanes| {
        let body: Vec<usize> = position.snake().rev().map(|cell| lanes.slot(cell)).collect();
        let goal = lanes.slot(food);
        let route = search::route(lanes, &body, goal).or_else(|| lanes.tour_to(&body, goal))?;
        Some(route.into_iter().map(|slot| if slot == goal { food } else { lanes.cell(slot) }).collect())
    });
    on_lanes.unwrap_or_else(|| roam::plan(position, food, layouts.first(), hunger))
}
