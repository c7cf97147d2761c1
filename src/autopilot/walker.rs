//! A snake in the planner's head, which knows after every step how soon it could safely eat.

use super::lanes::Lanes;

/// Time is told by *stamps*. The body's cells are stamped from 1 at the tail up to the head, and each move stamps
/// one higher. So a cell is free for move `n`, under either tail rule, if its stamp is less than `n`, and a snake
/// that eats on move `n` is made of the cells stamped `n` or more.
#[derive(Default)]
pub struct Walker {
    head: usize,
    /// The first move by which the tail will have cleared every step that broke the rule of return.
    ready: u16,
    /// By slot: the latest stamp, or 0.
    stamps: Vec<u16>,
    /// By region: the stamp of the cell from which the walker last left it, or 0.
    left: Vec<u16>,
}

impl Walker {
    /// `body` runs from tail to head.
    pub fn new(lanes: &Lanes, body: &[usize]) -> Self {
        let (stamps, left) = (vec![0; lanes.slots()], vec![0; lanes.regions()]);
        let mut walker = Self { head: body[0], ready: 0, stamps, left };
        walker.stamps[walker.head] = 1;
        body[1..].iter().for_each(|&slot| walker.step(lanes, slot));
        // On a board that wraps, a body can break the rule and yet cut nothing off.
        if walker.ready > 0 && lanes.tour(body).is_some() {
            walker.ready = 0;
        }
        walker
    }

    /// Becomes a copy of `other` without allocating again.
    pub fn copy(&mut self, other: &Self) {
        (self.head, self.ready) = (other.head, other.ready);
        self.stamps.clone_from(&other.stamps);
        self.left.clone_from(&other.left);
    }

    pub fn head(&self) -> usize {
        self.head
    }

    pub fn stamp(&self, slot: usize) -> u16 {
        self.stamps[slot]
    }

    /// The first move on which the walker could eat, if it stepped to `to` now.
    pub fn ready_after(&self, lanes: &Lanes, to: usize) -> u16 {
        let lane = lanes.at(self.head);
        let (gate, region) = match lane.gate {
            Some(gate) if to == gate.to => (gate, lanes.at(to).block),
            Some(gate) if to == lane.stay => (gate, lanes.at(to).corner),
            None if to == lane.stay => return self.ready,
            // Only a body that was not laid by the planner leaves the lanes.
            _ => return self.stamps[self.head] + 1,
        };
        let left = self.left[region];
        if left == self.stamps[gate.partner] { self.ready } else { self.ready.max(left + 1) }
    }

    pub fn step(&mut self, lanes: &Lanes, to: usize) {
        let (lane, stamp) = (lanes.at(self.head), self.stamps[self.head]);
        self.ready = self.ready_after(lanes, to);
        if lane.gate.is_some() {
            self.left[if to == lane.stay { lane.corner } else { lane.block }] = stamp;
        }
        self.stamps[to] = stamp + 1;
        self.head = to;
    }

    /// How many sides of `slot` will touch a wall, or the body as it is on move `then`.
    pub fn contacts(&self, lanes: &Lanes, slot: usize, then: u16) -> u16 {
        // A cell that the tail will have left by then does nothing for the body's shape.
        if self.stamps[self.head] < then {
            return 0;
        }
        let sides = lanes.at(slot).around.map(usize::from);
        sides.into_iter().map(|side| u16::from(side == slot || self.stamps[side] >= then)).sum()
    }
}
