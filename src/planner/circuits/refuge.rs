//! Finding a circuit from nothing but a position.

use super::circuit::Circuit;
use super::effort::Budget;
use super::escape::escape;
use super::ground::Ground;
use super::rooms::{Room, rooms};
use crate::planner::table::CellIndex;

/// A circuit that is long enough for the snake, and the moves that come before it.
pub struct Refuge {
    pub approach: Vec<CellIndex>,
    pub circuit: Circuit,
}

impl Refuge {
    /// Where the snake is, if it can be, and otherwise in the largest room.
    pub fn find(ground: &Ground, effort: &mut Budget) -> Option<Self> {
        Self::after(ground, Vec::new(), effort).or_else(|| Self::in_room(ground, |_| true, effort))
    }

    /// In the largest of the rooms that `suits` accepts.
    pub fn in_room(ground: &Ground, suits: impl Fn(&Room) -> bool, effort: &mut Budget) -> Option<Self> {
        if !ground.could_move_house() {
            return None;
        }
        effort.spend(20 * ground.open().len());
        let rooms = rooms(ground, |slot| ground.is_free(slot)).into_iter().filter(suits);
        let room = rooms.max_by_key(|room| room.size).filter(|room| room.size >= ground.shortest_loop())?;
        let approach = ground.flood(ground.head(), |slot, _| ground.is_free(slot)).route(room.threshold);
        Self::after(ground, approach, effort)
    }

    /// On the loop that [`escape`] closes. The error is the longest route of a snake that has no way out.
    pub fn by_escape(ground: &Ground, may_eat: bool, effort: &mut Budget) -> Result<Self, Vec<CellIndex>> {
        let approach = escape(ground, may_eat, effort)?;
        let after = ground.after(&approach);
        let ring = ground.body().iter().chain(&approach).copied().skip_while(|&slot| slot != after.head()).collect();
        Ok(Self { approach, circuit: Circuit::along(after, ring, effort) })
    }

    fn after(ground: &Ground, approach: Vec<CellIndex>, effort: &mut Budget) -> Option<Self> {
        let circuit = Circuit::close(ground.after(&approach), effort)?;
        (circuit.length() >= circuit.ground().shortest_loop()).then_some(Self { approach, circuit })
    }
}

/// Whether the meal at the end of `route` wins, or leaves the snake with a circuit of at least `floor` cells. The next
/// hunt begins with this very search, so it will find the circuit again.
pub fn is_safe_meal(ground: &Ground, route: &[CellIndex], floor: usize, effort: &mut Budget) -> bool {
    let after = ground.after(route);
    // New food may fall in the approach, where there is no way round it.
    let is_ample =
        |refuge: Refuge| refuge.circuit.length() >= floor.max(after.shortest_loop() + refuge.approach.len().min(2));
    after.is_won() || effort.afresh(|effort| Refuge::find(&after, effort)).is_some_and(is_ample)
}
