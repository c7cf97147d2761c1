//! The tour that proves a body safe on the lanes. Every body here runs from tail to head.

use super::network::Lanes;
use crate::planner::table::CellIndex;

impl Lanes {
    /// A closed walk through every slot that begins with `body`, if the lanes hold one.
    pub fn tour(&self, body: &[CellIndex]) -> Option<Vec<CellIndex>> {
        let mut tour = Vec::with_capacity(self.open().len());
        let mut next = self.by_slot(None);
        let mut entered = vec![false; self.regions];
        let mut slot = body[0];
        while next[slot].is_none() {
            let lane = self.at(slot);
            entered[lane.block] = true;
            tour.push(slot);
            let to = match (body.get(tour.len()), lane.gate) {
                (Some(&to), _) => lane.exits().find(|&exit| exit == to)?,
                // Into a block that is new, or back out by the gate that led in.
                (None, Some(gate)) if !entered[self.at(gate).block] => gate,
                (None, Some(gate)) if next[self.at(gate).behind] == Some(lane.stay) => gate,
                (None, _) => lane.stay,
            };
            next[slot] = Some(to);
            slot = to;
        }
        (slot == body[0] && tour.len() == self.open().len() && tour.len() >= body.len()).then_some(tour)
    }

    /// The slow, sure route: along the tour from the head to the first food.
    pub fn tour_to(&self, body: &[CellIndex], is_food: impl Fn(CellIndex) -> bool) -> Option<Vec<CellIndex>> {
        let mut route = self.tour(body).filter(|tour| tour.len() > body.len())?;
        route.rotate_left(body.len());
        route.truncate(route.iter().position(|&slot| is_food(slot))? + 1);
        Some(route)
    }
}
