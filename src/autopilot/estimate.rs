//! How soon the food can be reached, counting on the tail to move out of the way.

use super::lanes::Lanes;

/// One way from a slot to the food.
#[derive(Clone, Copy)]
struct Way {
    slot: u16,
    steps: u16,
    /// The body blocks this way for any arrival before this move.
    opens: u16,
    /// The next shorter way from the same slot.
    shorter: Option<u32>,
}

/// For each slot, the ways to the food that no other beats in both length and opening time.
pub struct Estimate {
    ways: Vec<Way>,
    longest: Vec<Option<u32>>,
}

impl Estimate {
    pub fn new(lanes: &Lanes, stamps: &[u16], goal: usize) -> Self {
        let mut entries = vec![[None; 2]; lanes.slots()];
        for &slot in lanes.open() {
            for (kind, exit) in lanes.at(slot).exits().enumerate() {
                entries[exit][kind] = Some(slot as u16);
            }
        }
        let mut ways = vec![Way { slot: goal as u16, steps: 0, opens: 0, shorter: None }];
        let mut longest = vec![None; lanes.slots()];
        longest[goal] = Some(0);
        let mut done = 0;
        while let Some(&Way { slot, steps, opens, .. }) = ways.get(done) {
            done += 1;
            let opens = opens.max(stamps[usize::from(slot)] + 1 + steps);
            for slot in entries[usize::from(slot)].into_iter().flatten() {
                let shorter = longest[usize::from(slot)];
                if shorter.is_none_or(|way| opens < ways[way as usize].opens) {
                    longest[usize::from(slot)] = Some(ways.len() as u32);
                    ways.push(Way { slot, steps: steps + 1, opens, shorter });
                }
            }
        }
        Self { ways, longest }
    }

    /// The earliest move on which a head that is on `slot` after move `now` could eat.
    pub fn arrival(&self, slot: usize, now: u16) -> Option<u16> {
        let way = |number: Option<u32>| number.map(|number| &self.ways[number as usize]);
        let ways = std::iter::successors(way(self.longest[slot]), |longer| way(longer.shorter));
        ways.map(|way| way.opens.max(now + way.steps)).min()
    }
}
