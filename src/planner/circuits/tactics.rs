//! The changes that a hunt tries on its circuit before each move.

use super::circuit::{Circuit, Course};
use super::effort::Effort;
use super::rewire::Rewiring;
use crate::planner::table::{CellIndex, Table};

/// While the snake waits, it tries a turn at random on one move in this many.
const WHIM: u32 = 3;
/// From this lap on, such a turn may cost cells.
const LAPS_TO_STRAY: usize = 3;
/// The clearing round the food widens by a cell each lap, up to this far, and then begins again.
const CLEARING: usize = 8;
/// How often a change that matters is tried before it is given up.
const TRIES: usize = 4;

pub struct Tactics<'a> {
    pub circuit: &'a mut Circuit,
    pub effort: &'a mut Effort,
    /// Each slot's moves from the food that is sought, if the snake were not there.
    pub distance: &'a Table<CellIndex, usize>,
    /// No change may leave the circuit shorter than this, unless it is so already.
    pub floor: usize,
}

impl Tactics<'_> {
    /// Whether the slot is now on the circuit.
    pub fn take_in(&mut self, slot: CellIndex) -> bool {
        let floor = self.floor;
        !self.circuit.is_hole(slot)
            || self.circuit.attempt(Rewiring::TakeIn(slot), self.effort, |new| new.length >= floor)
    }

    /// Whether the slot is now off the circuit.
    pub fn leave_out(&mut self, slot: CellIndex) -> bool {
        let floor = self.floor;
        (0..TRIES).any(|_| self.circuit.attempt(Rewiring::LeaveOut(slot), self.effort, |new| new.length >= floor))
    }

    /// Takes in the holes that the head is about to pass, or that the tail has reached. Each either meets a hole of
    /// the other colour, and the circuit gains both, or is swept along with the gap, where food is easy to get.
    pub fn sweep(&mut self) {
        if self.circuit.is_roomy() {
            return;
        }
        let ground = self.circuit.ground();
        for slot in ground.around(ground.head()).chain(ground.around(ground.body()[0])) {
            if self.circuit.is_hole(slot) {
                let old = self.circuit.shape(self.effort);
                let keeps_food = |new: Course| new.meal.is_some() || old.meal.is_none();
                let is_no_later = |new: Course| old.meal.is_none() || new.meal <= old.meal;
                self.circuit.attempt(Rewiring::TakeIn(slot), self.effort, |new| {
                    keeps_food(new) && (new.length > old.length || new.length == old.length && is_no_later(new))
                });
            }
        }
    }

    /// Turns wherever that brings the meal sooner, or as soon and the head nearer.
    pub fn cut_short(&mut self) {
        for turn in self.turns() {
            let old = self.circuit.shape(self.effort);
            let (floor, distance) = (self.floor.min(old.length), self.distance[turn]);
            let best = (old.meal, self.distance[self.circuit.ahead()]);
            if old.meal <= Some(distance + 1) {
                continue;
            }
            self.circuit.attempt(Rewiring::Steer(turn), self.effort, |new| {
                new.length >= floor && new.meal.is_some() && (new.meal, distance) < best
            });
        }
    }

    /// Food in a nook can be taken in only if both ways to it belong to one stretch of the circuit. So each stretch
    /// that cannot take it keeps clear, and leaves the cells round it to the next.
    pub fn keep_clear(&mut self, laps: usize) {
        let ahead = self.circuit.ahead();
        if self.distance[ahead] <= 1 + laps % CLEARING {
            self.leave_out(ahead);
        }
    }

    /// Makes the next lap differ from this one.
    pub fn stray(&mut self, laps: usize) {
        if self.effort.throw(WHIM) == 0 {
            let length = self.circuit.length();
            let floor = if laps >= LAPS_TO_STRAY { self.floor.min(length) } else { length };
            if let Some(turn) = self.turns().into_iter().min_by_key(|_| self.effort.throw(u32::MAX)) {
                self.circuit.attempt(Rewiring::Divert(turn), self.effort, |new| new.length >= floor);
            }
        }
    }

    /// The free cells beside the head, other than the one that the circuit goes to.
    fn turns(&self) -> Vec<CellIndex> {
        let (ground, ahead) = (self.circuit.ground(), self.circuit.ahead());
        ground.around(ground.head()).filter(|&next| next != ahead && ground.is_free(next)).collect()
    }
}
