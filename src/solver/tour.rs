//! The shortest way round the food for a snake with no body, by the method of Held and Karp. No win is shorter.

use std::collections::VecDeque;

use super::map::{FAR, Map, Spot};
use crate::game::Direction;

/// A bit for each of the foods that a tour takes in.
pub type Stops = u16;

/// An *arrival* is a stop and the way that the head enters it, and a *pose* is the same for any cell.
pub struct Tour {
    stops: Vec<Spot>,
    /// How many foods may be left uneaten.
    spare: u32,
    is_whole: bool,
    /// For each pose, the moves to each arrival.
    legs: Vec<u16>,
    /// For each set of stops and each arrival at one of them, the moves that the others then take.
    onward: Vec<u16>,
}

impl Tour {
    /// A tour of the foods, or of `most` of them that lie far apart.
    pub fn new(map: &Map, most: usize) -> Self {
        let spare = map.foods.len().saturating_sub(map.meals);
        let stops = if spare < most { far_apart(map, most) } else { Vec::new() };
        let arrivals = 4 * stops.len();
        let mut legs = vec![FAR; 4 * map.area() * arrivals];
        for arrival in 0..arrivals {
            let moves = moves_to(map, stops[arrival / 4], Direction::ALL[arrival % 4]);
            moves.into_iter().enumerate().for_each(|(pose, moves)| legs[pose * arrivals + arrival] = moves);
        }
        let is_whole = stops.len() == map.foods.len() && !map.is_seeded();
        let mut tour = Self { onward: vec![FAR; arrivals << stops.len()], stops, spare: spare as u32, is_whole, legs };
        for left in 0..tour.stops() {
            for stop in (0..tour.stops.len()).filter(|stop| left >> stop & 1 == 0) {
                for way in Direction::ALL {
                    let set = usize::from(left) | 1 << stop;
                    tour.onward[set * arrivals + 4 * stop + way as usize] = tour.moves(tour.stops[stop], way, left);
                }
            }
        }
        tour
    }

    /// Whether it takes in every meal of a win.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn stops(&self) -> Stops {
        ((1u32 << self.stops.len()) - 1) as Stops
    }

    /// The stops that are left after a meal at `spot`.
    pub fn without(&self, left: Stops, spot: Spot) -> Stops {
        self.stops.iter().position(|&stop| stop == spot).map_or(left, |stop| left & !(1 << stop))
    }

    /// The fewest moves through the stops that are `left`, if there is a way. A snake of one cell has no `heading`.
    pub fn rest(&self, head: Spot, heading: Option<Direction>, left: Stops) -> Option<u32> {
        let ways = heading.as_ref().map_or(&Direction::ALL[..], std::slice::from_ref);
        ways.iter().map(|&way| self.moves(head, way, left)).min().filter(|&moves| moves != FAR).map(u32::from)
    }

    fn moves(&self, head: Spot, heading: Direction, left: Stops) -> u16 {
        if left.count_ones() <= self.spare {
            return 0;
        }
        let arrivals = 4 * self.stops.len();
        let legs = &self.legs[pose(head, heading) * arrivals..][..arrivals];
        let onward = &self.onward[usize::from(left) * arrivals..][..arrivals];
        // Only what cannot be done is FAR: a tour that is merely too long to count stops one short of it.
        let sum = |(&leg, &rest): (&u16, &u16)| leg.saturating_add(rest).min(FAR - 1).max(leg).max(rest);
        legs.iter().zip(onward).map(sum).fold(FAR, u16::min)
    }
}

fn pose(spot: Spot, way: Direction) -> usize {
    4 * usize::from(spot) + way as usize
}

/// Up to `most` foods, each as far as can be from the head and those before it.
fn far_apart(map: &Map, most: usize) -> Vec<Spot> {
    let (mut chosen, mut others) = (Vec::new(), map.foods.clone());
    let mut gaps = map.distances(map.body[0], |_| false);
    while chosen.len() < most
        && let Some(farthest) = (0..others.len()).max_by_key(|&food| gaps[usize::from(others[food])])
    {
        let food = others.swap_remove(farthest);
        gaps.iter_mut().zip(map.distances(food, |_| false)).for_each(|(gap, moves)| *gap = moves.min(*gap));
        chosen.push(food);
    }
    chosen
}

/// The moves from each pose to this one.
fn moves_to(map: &Map, spot: Spot, way: Direction) -> Vec<u16> {
    let (mut moves, mut queue) = (vec![FAR; 4 * map.area()], VecDeque::from([(spot, way)]));
    moves[pose(spot, way)] = 0;
    while let Some((spot, way)) = queue.pop_front() {
        let Some(before) = map.next(spot, way.opposite()) else { continue };
        for heading in Direction::ALL {
            if heading != way.opposite() && moves[pose(before, heading)] == FAR {
                moves[pose(before, heading)] = moves[pose(spot, way)] + 1;
                queue.push_back((before, heading));
            }
        }
    }
    moves
}
