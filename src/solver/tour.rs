//! The shortest way round the food for a snake that passes through its own body, by the method of Held and Karp. No win
//! is shorter. That snake still has a neck, so it pays for turning round, and never leaves a dead end.

use std::collections::VecDeque;

use crate::game::{CellIndex, Direction, FAR, Map, Position};

/// A bit for each of the foods that a tour takes in.
pub type Stops = u16;

/// An *arrival* is a stop and the way that the head enters it, and a *pose* is the same for any cell.
pub struct Tour {
    stops: Vec<CellIndex>,
    /// How many foods may be left uneaten.
    spare: u32,
    /// Whether it takes in every meal of a win.
    pub is_whole: bool,
    /// For each pose, the moves to each arrival.
    legs: Vec<u16>,
    /// For each set of stops and each arrival at one of them, the moves that the others then take.
    onward: Vec<u16>,
}

impl Tour {
    /// A tour of the foods, or of `most` of them that lie far apart.
    pub fn new(start: &Position, map: &Map, most: usize) -> Self {
        let spare = start.foods().len().saturating_sub(start.meals_to_win());
        let stops = if spare < most { far_apart(start, map, most) } else { Vec::new() };
        let arrivals = 4 * stops.len();
        let poses = 4 * start.size().area();
        let mut legs = vec![FAR; poses * arrivals];
        for arrival in 0..arrivals {
            let moves = moves_to(map, poses, stops[arrival / 4], Direction::ALL[arrival % 4]);
            moves.into_iter().enumerate().for_each(|(pose, moves)| legs[pose * arrivals + arrival] = moves);
        }
        let is_whole = stops.len() == start.foods().len() && !start.awaits_food();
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

    pub fn stops(&self) -> Stops {
        ((1u32 << self.stops.len()) - 1) as Stops
    }

    /// The bit of the stop at this cell, or 0 if there is none.
    pub fn stop_at(&self, cell: CellIndex) -> Stops {
        self.stops.iter().position(|&stop| stop == cell).map_or(0, |stop| 1 << stop)
    }

    /// The fewest moves through the stops that are `left`, if there is a way. A snake of one cell has no `heading`.
    pub fn rest(&self, head: CellIndex, heading: Option<Direction>, left: Stops) -> Option<u32> {
        let ways = heading.as_ref().map_or(&Direction::ALL[..], std::slice::from_ref);
        ways.iter().map(|&way| self.moves(head, way, left)).min().filter(|&moves| moves != FAR).map(u32::from)
    }

    fn moves(&self, head: CellIndex, heading: Direction, left: Stops) -> u16 {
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

fn pose(cell: CellIndex, way: Direction) -> usize {
    4 * cell.number() + way as usize
}

/// Up to `most` foods, each as far as can be from the head and those before it.
fn far_apart(start: &Position, map: &Map, most: usize) -> Vec<CellIndex> {
    let mut chosen = vec![map.index(start.head())];
    for _ in 0..most.min(start.foods().len()) {
        let gaps = map.distances(&chosen, |_| true);
        chosen.extend(start.foods().map(|food| map.index(food)).max_by_key(|&food| gaps[food]));
    }
    chosen.split_off(1)
}

/// The moves from each pose to this one.
fn moves_to(map: &Map, poses: usize, cell: CellIndex, way: Direction) -> Vec<u16> {
    let mut moves = vec![FAR; poses];
    moves[pose(cell, way)] = 0;
    let mut queue = VecDeque::from([(cell, way)]);
    while let Some((cell, way)) = queue.pop_front() {
        let Some(before) = map.next(cell, way.opposite()) else { continue };
        for heading in Direction::ALL {
            if heading != way.opposite() && moves[pose(before, heading)] == FAR {
                moves[pose(before, heading)] = moves[pose(cell, way)] + 1;
                queue.push_back((before, heading));
            }
        }
    }
    moves
}
