//! The changes that a hunt tries on its circuit before each move.

use super::circuit::{Circuit, Course};
use super::hunt::Hunt;
use super::rewire::Rewiring;
use crate::planner::table::CellIndex;

/// While the snake waits, it tries a turn at random on one move in this many.
const WHIM: u32 = 3;
/// From this lap on, such a turn may cost cells.
const LAPS_TO_STRAY: usize = 3;
/// The clearing round the food widens by a cell each lap, up to this far, and then begins again.
const CLEARING: usize = 8;
/// How often a change that matters is tried before it is given up.
const TRIES: usize = 4;

/// No change may leave the circuit shorter than the floor that patience sets, unless it is so already.
impl Hunt {
    /// Whether the slot is now on the circuit.
    pub(super) fn take_in(&mut self, circuit: &mut Circuit, slot: CellIndex) -> bool {
        let floor = self.patience.floor();
        !circuit.is_hole(slot) || circuit.attempt(Rewiring::TakeIn(slot), &mut self.effort, |new| new.length >= floor)
    }

    /// Whether the slot is now off the circuit.
    pub(super) fn leave_out(&mut self, circuit: &mut Circuit, slot: CellIndex, floor: usize) -> bool {
        (0..TRIES).any(|_| circuit.attempt(Rewiring::LeaveOut(slot), &mut self.effort, |new| new.length >= floor))
    }

    /// Takes in the holes that the head is about to pass, or that the tail has reached. Each either meets a hole of
    /// the other colour, and the circuit gains both, or is swept along with the gap, where food is easy to get.
    pub(super) fn sweep(&mut self, circuit: &mut Circuit) {
        if circuit.is_roomy() {
            return;
        }
        let ground = circuit.ground();
        for slot in ground.around(ground.head()).chain(ground.around(ground.body()[0])) {
            if circuit.is_hole(slot) {
                let old = circuit.shape(&mut self.effort);
                let keeps_food = |new: Course| new.meal.is_some() || old.meal.is_none();
                let is_no_later = |new: Course| old.meal.is_none() || new.meal <= old.meal;
                circuit.attempt(Rewiring::TakeIn(slot), &mut self.effort, |new| {
                    keeps_food(new) && (new.length > old.length || new.length == old.length && is_no_later(new))
                });
            }
        }
    }

    /// Turns wherever that brings the meal sooner, or as soon and the head nearer.
    pub(super) fn cut_short(&mut self, circuit: &mut Circuit) {
        for turn in turns(circuit) {
            let old = circuit.shape(&mut self.effort);
            let (floor, distance) = (self.patience.floor().min(old.length), self.distance[turn]);
            let best = (old.meal, self.distance[circuit.ahead()]);
            if old.meal <= Some(distance + 1) {
                continue;
            }
            circuit.attempt(Rewiring::Steer(turn), &mut self.effort, |new| {
                new.length >= floor && new.meal.is_some() && (new.meal, distance) < best
            });
        }
    }

    /// Food in a nook can be taken in only if both ways to it belong to one stretch of the circuit. So each stretch
    /// that cannot take it keeps clear, and leaves the cells round it to the next.
    pub(super) fn keep_clear(&mut self, circuit: &mut Circuit, laps: usize) {
        let ahead = circuit.ahead();
        if self.distance[ahead] <= 1 + laps % CLEARING {
            self.leave_out(circuit, ahead, self.patience.floor());
        }
    }

    /// Makes the next lap differ from this one.
    pub(super) fn stray(&mut self, circuit: &mut Circuit, laps: usize) {
        if self.effort.throw(WHIM) == 0 {
            let length = circuit.length();
            let floor = if laps >= LAPS_TO_STRAY { self.patience.floor().min(length) } else { length };
            if let Some(turn) = turns(circuit).into_iter().min_by_key(|_| self.effort.throw(u32::MAX)) {
                circuit.attempt(Rewiring::Divert(turn), &mut self.effort, |new| new.length >= floor);
            }
        }
    }
}

/// The free cells beside the head, other than the one that the circuit goes to.
fn turns(circuit: &Circuit) -> Vec<CellIndex> {
    let (ground, ahead) = (circuit.ground(), circuit.ahead());
    ground.around(ground.head()).filter(|&next| next != ahead && ground.is_free(next)).collect()
}
