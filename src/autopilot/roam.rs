//! Play with no tour to rely on.

use std::collections::VecDeque;

use super::lanes::Lanes;
use crate::game::{Cell, Direction, Position, TailRule, Tile};

pub fn plan(position: &Position, food: Cell, _lanes: Option<&Lanes>, hunger: usize) -> Vec<Cell> {
    let body: Vec<Cell> = position.snake().rev().collect();
    let room = |route: &[Cell]| {
        let trail = [&body, route].concat();
        flood(position, &trail[route.len() - usize::from(route.last() == Some(&food))..]).1
    };
    let (from, _) = flood(position, &body);
    let mut route: Vec<Cell> = std::iter::successors(Some(food), |&cell| from[position.size().index(cell)])
        .take_while(|&cell| cell != position.head())
        .collect();
    route.reverse();
    let starving = hunger > 8 * position.size().area();
    if from[position.size().index(food)].is_some() && (starving || room(&route) == usize::MAX) {
        return route;
    }
    let ways = Direction::ALL.into_iter().filter(|&way| position.is_safe(way));
    let cells = ways.filter_map(|way| position.neighbour(position.head(), way));
    let luck =
        |cell: Cell| ((hunger * 4099 + position.size().index(cell)) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    cells.max_by_key(|&cell| (room(&[cell]), luck(cell))).into_iter().collect()
}

fn flood(position: &Position, body: &[Cell]) -> (Vec<Option<Cell>>, usize) {
    let size = position.size();
    let mut opens = vec![0; size.area()];
    for (order, &cell) in body.iter().enumerate() {
        opens[size.index(cell)] = order + 1 + usize::from(position.tail_rule() == TailRule::Solid || body.len() == 2);
    }
    let mut from = vec![None; size.area()];
    let mut queue = VecDeque::from([(body[body.len() - 1], 0)]);
    let mut room = 0_usize;
    while let Some((cell, now)) = queue.pop_front() {
        for next in Direction::ALL.into_iter().filter_map(|way| position.neighbour(cell, way)) {
            let index = size.index(next);
            if position.tile(next) != Tile::Wall && from[index].is_none() && opens[index] <= now + 1 {
                from[index] = Some(cell);
                room = if opens[index] > 0 { usize::MAX } else { room.saturating_add(1) };
                queue.push_back((next, now + 1));
            }
        }
    }
    (from, room)
}
