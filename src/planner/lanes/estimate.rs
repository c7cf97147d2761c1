//! How soon the food can be reached at best, counting on the tail to move out of the way.

use super::network::Lanes;
use super::walker::{Time, Walker};
use crate::game::{CellIndex, Table};

/// A cap on the ways that are kept beyond each cell's shortest, which bounds the work on a large board.
const MAX_WAYS: usize = 30_000;

/// One way along the lanes from a cell to the food.
#[derive(Clone, Copy)]
struct Way {
    cell: CellIndex,
    steps: u16,
    /// The body blocks this way for any arrival before this move.
    opens: Time,
    /// The next shorter way from the same cell, which opens later.
    shorter: Option<u16>,
}

/// For each cell, the ways to the food that no other beats in both length and opening time.
pub struct Estimate {
    ways: Vec<Way>,
    /// Where each cell's chain of ways begins.
    longest: Table<Option<u16>>,
}

impl Estimate {
    /// A breadth-first search back from the food, which takes a cell again if it finds a way that opens sooner.
    pub fn new(lanes: &Lanes, snake: &Walker, goal: CellIndex) -> Self {
        let mut ways = vec![Way { cell: goal, steps: 0, opens: 0, shorter: None }];
        let mut longest = lanes.table(None);
        longest[goal] = Some(0);
        let mut done = 0;
        while let Some(&Way { cell, steps, opens, .. }) = ways.get(done) {
            done += 1;
            let opens = opens.max(snake.stamp(cell) + 1 + steps);
            for cell in [lanes.at(cell).behind].into_iter().chain(lanes.at(cell).gate_in) {
                let shorter = longest[cell];
                if shorter.is_none_or(|way| opens < ways[usize::from(way)].opens && ways.len() < MAX_WAYS) {
                    longest[cell] = Some(ways.len() as u16);
                    ways.push(Way { cell, steps: steps + 1, opens, shorter });
                }
            }
        }
        Self { ways, longest }
    }

    /// The earliest move on which a head that is on `cell` after move `now` could eat. `None` if it is walled off.
    pub fn arrival(&self, cell: CellIndex, now: Time) -> Option<Time> {
        let way = |number: Option<u16>| number.map(|number| &self.ways[usize::from(number)]);
        let ways = std::iter::successors(way(self.longest[cell]), |longer| way(longer.shorter));
        ways.map(|way| way.opens.max(now + way.steps)).min()
    }
}
