//! The position that a search starts from, with its cells by number, and distances round its walls.

use std::collections::VecDeque;

use super::meter::Meter;
use crate::game::{Cell, Direction, Position, TailRule, Tile};

/// A cell's number in reading order.
pub type Spot = u16;

/// The distance to what cannot be reached.
pub const FAR: u16 = u16::MAX;

/// Among more goals than this, it is quicker to search for the nearest than to look each one up.
const FEW: usize = 48;

pub struct Map<'a> {
    pub start: &'a Position,
    /// For each cell and each of [`Direction::ALL`], the next cell if that is no wall.
    around: Vec<[Option<Spot>; 4]>,
    /// Head first.
    pub body: Vec<Spot>,
    pub foods: Vec<Spot>,
    /// How many meals win.
    pub meals: usize,
}

impl<'a> Map<'a> {
    pub fn new(start: &'a Position) -> Self {
        let spot = |cell: Cell| start.size().index(cell) as Spot;
        let next = |cell, way| start.neighbour(cell, way).filter(|&next| start.tile(next) != Tile::Wall).map(spot);
        let around = start.size().cells().map(|cell| Direction::ALL.map(|way| next(cell, way))).collect();
        let (body, foods) = (start.snake().map(spot).collect(), start.foods().map(spot).collect());
        Self { start, around, body, foods, meals: start.meals_to_win() }
    }

    pub fn area(&self) -> usize {
        self.around.len()
    }

    pub fn next(&self, spot: Spot, way: Direction) -> Option<Spot> {
        self.around[usize::from(spot)][way as usize]
    }

    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        self.around[usize::from(spot)].into_iter().flatten()
    }

    /// Whether the seed is yet to place food.
    pub fn is_seeded(&self) -> bool {
        self.meals > self.foods.len()
    }

    /// How many cells of a snake this long, from its head, are fatal to enter.
    pub fn fatal(&self, length: usize) -> usize {
        length - usize::from(self.start.tail_rule() == TailRule::Moves)
    }

    /// The moves from one cell to each, not counting those into a cell that `is_free`.
    pub fn distances(&self, from: Spot, is_free: impl Fn(usize) -> bool) -> Vec<u16> {
        let (mut moves, mut queue) = (vec![FAR; self.area()], VecDeque::from([from]));
        moves[usize::from(from)] = 0;
        while let Some(spot) = queue.pop_front() {
            let so_far = moves[usize::from(spot)];
            for next in self.neighbours(spot) {
                let index = usize::from(next);
                if moves[index] == FAR {
                    moves[index] = so_far + u16::from(!is_free(index));
                    if is_free(index) { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        moves
    }
}

/// Distances between cells, worked out as they are asked for.
pub struct Distances<'a> {
    map: &'a Map<'a>,
    rows: Vec<Vec<u16>>,
    counts_meals: bool,
    /// All false between searches.
    is_seen: Vec<bool>,
}

impl<'a> Distances<'a> {
    pub fn in_moves(map: &'a Map) -> Self {
        Self { map, rows: vec![Vec::new(); map.area()], counts_meals: true, is_seen: vec![false; map.area()] }
    }

    /// In moves of the tail, which rests while the head eats.
    pub fn in_tail_moves(map: &'a Map) -> Self {
        Self { counts_meals: false, ..Self::in_moves(map) }
    }

    pub fn from(&mut self, spot: Spot, meter: &mut Meter) -> &[u16] {
        let (row, tiles) = (&mut self.rows[usize::from(spot)], self.map.start.tiles());
        if row.is_empty() {
            meter.spend(10 * self.map.area());
            *row = self.map.distances(spot, |index| !self.counts_meals && tiles[index] == Tile::Food);
        }
        row
    }

    /// The moves from `spot` to the nearest of `goals`, which are in order.
    pub fn nearest(&mut self, spot: Spot, goals: &[Spot], meter: &mut Meter) -> Option<u16> {
        if goals.len() <= FEW {
            meter.spend(2 * goals.len());
            return goals
                .iter()
                .map(|&goal| self.from(goal, meter)[usize::from(spot)])
                .min()
                .filter(|&moves| moves != FAR);
        }
        let (mut reached, mut done) = (vec![(spot, 0)], 0);
        self.is_seen[usize::from(spot)] = true;
        while let Some(&(spot, moves)) = reached.get(done).filter(|(spot, _)| goals.binary_search(spot).is_err()) {
            done += 1;
            let new = self
                .map
                .neighbours(spot)
                .filter(|&next| !std::mem::replace(&mut self.is_seen[usize::from(next)], true));
            reached.extend(new.map(|next| (next, moves + 1)));
        }
        meter.spend(12 * reached.len());
        reached.iter().for_each(|&(spot, _)| self.is_seen[usize::from(spot)] = false);
        reached.get(done).map(|&(_, moves)| moves)
    }
}
