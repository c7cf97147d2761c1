//! How soon the food can be reached at best, counting on the tail to move out of the way.

use super::network::Lanes;
use super::walker::{Visit, Walker};
use crate::planner::table::{CellIndex, Table};

/// A cap on the ways that are kept beyond each slot's shortest, which bounds the work on a large board.
const MAX_WAYS: usize = 30_000;

/// One way along the lanes from a slot to the food.
#[derive(Clone, Copy)]
struct Way {
    slot: CellIndex,
    steps: u16,
    /// The body blocks this way for any arrival before this move.
    opens: Visit,
    /// The next shorter way from the same slot, which opens later.
    shorter: Option<u16>,
}

/// For each slot, the ways to the food that no other beats in both length and opening time.
pub struct Estimate {
    ways: Vec<Way>,
    /// Where each slot's chain of ways begins.
    longest: Table<Option<u16>>,
}

impl Estimate {
    /// A breadth-first search back from the food, which takes a slot again if it finds a way that opens sooner.
    pub fn new(lanes: &Lanes, snake: &Walker, goal: CellIndex) -> Self {
        let mut ways = vec![Way { slot: goal, steps: 0, opens: Visit::START, shorter: None }];
        let mut longest = lanes.by_slot(None);
        longest[goal] = Some(0);
        let mut done = 0;
        while let Some(&Way { slot, steps, opens, .. }) = ways.get(done) {
            done += 1;
            let opens = opens.max(snake.stamp(slot) + 1 + steps);
            for slot in [lanes.at(slot).behind].into_iter().chain(lanes.at(slot).gate_in) {
                let shorter = longest[slot];
                if shorter.is_none_or(|way| opens < ways[usize::from(way)].opens && ways.len() < MAX_WAYS) {
                    longest[slot] = Some(ways.len() as u16);
                    ways.push(Way { slot, steps: steps + 1, opens, shorter });
                }
            }
        }
        Self { ways, longest }
    }

    /// The earliest move on which a head that is on `slot` after move `now` could eat. `None` if it is walled off.
    pub fn arrival(&self, slot: CellIndex, now: Visit) -> Option<Visit> {
        let way = |number: Option<u16>| number.map(|number| &self.ways[usize::from(number)]);
        let ways = std::iter::successors(way(self.longest[slot]), |longer| way(longer.shorter));
        ways.map(|way| way.opens.max(now + way.steps)).min()
    }
}
