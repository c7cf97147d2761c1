//! Distances round the walls, worked out as they are asked for.

use super::meter::Meter;
use crate::game::{CellIndex, FAR, Map, Table};

/// Among more goals than this, it is quicker to search for the nearest than to look each one up.
const FEW: usize = 48;

pub struct Distances<'a> {
    map: &'a Map,
    /// For each cell, its distance to every other, or nothing if that has not been asked yet.
    rows: Table<Table<u16>>,
    /// A move into one of these cells does not count. They are in order.
    uncounted: Vec<CellIndex>,
    /// All false between searches.
    is_seen: Table<bool>,
}

impl<'a> Distances<'a> {
    pub fn new(map: &'a Map, uncounted: Vec<CellIndex>) -> Self {
        Self { map, rows: map.table(Vec::new()), uncounted, is_seen: map.table(false) }
    }

    pub fn from(&mut self, cell: CellIndex, meter: &mut Meter) -> &Table<u16> {
        let row = &mut self.rows[cell];
        if row.is_empty() {
            *row = self.map.distances(&[cell], |next| self.uncounted.binary_search(&next).is_err());
            meter.spend(10 * row.len());
        }
        row
    }

    /// The moves from `start` to the nearest of `goals`, which are in order.
    pub fn nearest(&mut self, start: CellIndex, goals: &[CellIndex], meter: &mut Meter) -> Option<u16> {
        if goals.len() <= FEW {
            meter.spend(2 * goals.len());
            let moves = goals.iter().map(|&goal| self.from(goal, meter)[start]);
            return moves.min().filter(|&moves| moves != FAR);
        }
        let mut reached = vec![(start, 0)];
        let mut done = 0;
        self.is_seen[start] = true;
        while let Some(&(cell, moves)) = reached.get(done).filter(|(cell, _)| goals.binary_search(cell).is_err()) {
            done += 1;
            let new = self.map.around(cell).filter(|&next| !std::mem::replace(&mut self.is_seen[next], true));
            reached.extend(new.map(|next| (next, moves + 1)));
        }
        meter.spend(12 * reached.len());
        reached.iter().for_each(|&(cell, _)| self.is_seen[cell] = false);
        reached.get(done).map(|&(_, moves)| moves)
    }
}
