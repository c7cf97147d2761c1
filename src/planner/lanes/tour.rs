//! The tour that proves a body safe on the lanes. Every body here runs from tail to head.

use super::network::Lanes;
use crate::game::CellIndex;

impl Lanes {
    /// A closed walk through every cell that begins with `body`, if the lanes hold one.
    pub fn tour(&self, body: &[CellIndex]) -> Option<Vec<CellIndex>> {
        let mut tour = Vec::with_capacity(self.open().len());
        let mut next = self.table(None);
        let mut entered = vec![false; self.regions];
        let mut cell = body[0];
        while next[cell].is_none() {
            let lane = self.at(cell);
            entered[lane.block] = true;
            tour.push(cell);
            let to = match (body.get(tour.len()), lane.gate) {
                (Some(&to), _) => lane.exits().find(|&exit| exit == to)?,
                // Into a block that is new, or back out by the gate that led in.
                (None, Some(gate)) if !entered[self.at(gate).block] => gate,
                (None, Some(gate)) if next[self.at(gate).behind] == Some(lane.stay) => gate,
                (None, _) => lane.stay,
            };
            next[cell] = Some(to);
            cell = to;
        }
        (cell == body[0] && tour.len() == self.open().len() && tour.len() >= body.len()).then_some(tour)
    }

    /// The slow, sure route: once round the tour, from the cell after the head.
    pub fn lap(&self, body: &[CellIndex]) -> Option<Vec<CellIndex>> {
        let mut lap = self.tour(body).filter(|tour| tour.len() > body.len())?;
        lap.rotate_left(body.len());
        Some(lap)
    }
}
