//! A snake in the planner's head, which knows after every step how soon it could safely eat.

use super::network::Lanes;
use crate::game::{CellIndex, Table};

/// What it is worth to lie against a wall, the tail and the head. Two cells that the tail leaves at about the same
/// time open up together, whereas a cell beside the tail soon has nothing to lie against.
const WALL_CONTACT: u32 = 8;
const TAIL_CONTACT: u32 = 4;
const HEAD_CONTACT: u32 = 12;

/// A time, in moves. The body's cells are stamped from 1 at the tail up to the head, and each move stamps one higher.
/// A cell that the snake has not been on has the stamp 0.
///
/// ```text
///   now            1 2 3 4 . .      A cell is free for move n, under either tail rule, if its stamp is less than n.
///   after move 2   1 2 3 4 5 6      A snake that eats on move n is made of the cells stamped n or more.
///                      -------
/// ```
pub type Time = u16;

#[derive(Clone)]
pub struct Walker {
    head: CellIndex,
    /// The first move by which the tail will have cleared every step that broke the rule of return.
    ready: Time,
    /// Each cell's latest stamp.
    stamps: Table<Time>,
    /// For each region, the stamp of the cell from which the walker last left it.
    left: Vec<Time>,
}

impl Walker {
    /// `body` runs from tail to head.
    pub fn new(lanes: &Lanes, body: &[CellIndex]) -> Self {
        let mut walker = Self { head: body[0], ready: 0, stamps: lanes.table(0), left: vec![0; lanes.regions] };
        walker.stamps[walker.head] = 1;
        body[1..].iter().for_each(|&cell| walker.step(lanes, cell));
        // On a board that wraps, a body can break the rule and yet cut nothing off.
        if walker.ready > 0 && lanes.tour(body).is_some() {
            walker.ready = 0;
        }
        walker
    }

    pub fn head(&self) -> CellIndex {
        self.head
    }

    pub fn stamp(&self, cell: CellIndex) -> Time {
        self.stamps[cell]
    }

    /// The first move on which the walker could eat, if it stepped to `to` now.
    pub fn ready_after(&self, lanes: &Lanes, to: CellIndex) -> Time {
        let lane = lanes.at(self.head);
        let (gate, region) = match lane.gate {
            Some(gate) if to == gate => (gate, lanes.at(to).block),
            Some(gate) if to == lane.stay => (gate, lanes.at(to).corner),
            None if to == lane.stay => return self.ready,
            // Only a body that was not laid by the planner leaves the lanes.
            _ => return self.stamps[self.head] + 1,
        };
        let left = self.left[region];
        if left == self.stamps[lanes.at(gate).behind] { self.ready } else { self.ready.max(left + 1) }
    }

    pub fn step(&mut self, lanes: &Lanes, to: CellIndex) {
        let lane = lanes.at(self.head);
        let stamp = self.stamps[self.head];
        self.ready = self.ready_after(lanes, to);
        if lane.gate.is_some() {
            self.left[if to == lane.stay { lane.corner } else { lane.block }] = stamp;
        }
        self.stamps[to] = stamp + 1;
        self.head = to;
    }

    /// How snugly `cell` will lie against walls, and against the body as it is on move `then`.
    pub fn contacts(&self, lanes: &Lanes, cell: CellIndex, then: Time) -> u32 {
        // A cell that the tail will have left by then does nothing for the body's shape.
        let from_tail = |cell: CellIndex| self.stamps[cell].checked_sub(then).map(u32::from);
        let Some(length) = from_tail(self.head) else { return 0 };
        let against_body = |place| TAIL_CONTACT + (HEAD_CONTACT - TAIL_CONTACT) * place / length.max(1);
        let worth = |side: CellIndex| {
            if side == cell { WALL_CONTACT } else { from_tail(side).map_or(0, against_body) }
        };
        lanes.at(cell).around.into_iter().map(worth).sum()
    }
}
