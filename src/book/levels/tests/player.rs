//! A stand-in for a good human player, by whose tries the journey's pars are set.
//!
//! It takes a shortest way to the food round walls and body, and keeps straight where it can. It cannot foresee food.
//! It goes straight on for three moves before it notices a new food, and is late for one turn in four, though never so
//! as to crash or to shut itself off from the food.

use std::collections::VecDeque;

use crate::game::{Direction, Position, Status, Tile, free_cell_number};

const MOVES_TO_NOTICE: usize = 3;
const LATE_ONCE_IN: usize = 4;

/// The moves of a win, if this try is one.
pub fn play(start: &Position, most_moves: usize, luck: u64) -> Option<usize> {
    let (mut position, mut last_meal) = (start.clone(), 0);
    for made in 0..most_moves {
        let is_late = made < last_meal + MOVES_TO_NOTICE || free_cell_number(luck, made as u32, LATE_ONCE_IN) == 0;
        let way = choose(&position, is_late)?;
        if position.make(way) {
            last_meal = made + 1;
        }
        if position.status() == Status::Won {
            return Some(made + 1);
        }
    }
    None
}

/// Any safe move, if the body shuts the food off.
fn choose(position: &Position, is_late: bool) -> Option<Direction> {
    let (size, food) = (position.size(), position.food()?);
    let (mut distances, mut queue) = (vec![usize::MAX; size.area()], VecDeque::from([food]));
    distances[size.index(food)] = 0;
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.into_iter().filter_map(|way| position.neighbour(cell, way)) {
            if position.tile(next) == Tile::Empty && distances[size.index(next)] == usize::MAX {
                distances[size.index(next)] = distances[size.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    let rank = |&way: &Direction| {
        let (distance, is_turn) = (distances[size.index(position.aim(way))], way != position.direction());
        (distance == usize::MAX, is_late && is_turn, distance, is_turn)
    };
    Direction::ALL.into_iter().filter(|&way| position.is_safe(way)).min_by_key(rank)
}
