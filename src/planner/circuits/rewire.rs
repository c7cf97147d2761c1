//! Changing one link of a circuit, and as few others as that calls for.
//!
//! When a slot takes a new next slot, the slot that led there needs another, and so on until one takes the next slot
//! that the first gave up. A slot may take itself, and become a hole. This is an alternating cycle of a matching, and
//! Dijkstra's search finds a cheap one.
//!
//! ```text
//!       *   b >         * > b >       The hole * takes b, which x led to.
//!           ^           ^             x takes itself, which a led to.
//!     > a > x         > a   x         a takes *, which closes the cycle.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::effort::Effort;
use super::ground::Ground;
use super::links::Links;
use super::splice::is_loose;
use crate::planner::table::{CellIndex, Table};

/// The most slots that one search looks at. Steering is tried on every move, and does better by staying near.
const REACH: usize = 1_500;
const STEERING_REACH: usize = 32;

#[derive(Clone, Copy)]
pub enum Rewiring {
    TakeIn(CellIndex),
    LeaveOut(CellIndex),
    /// The head is to go to this slot next, with little else changed.
    Steer(CellIndex),
    /// The same, however much else must change.
    Divert(CellIndex),
}

impl Rewiring {
    pub fn is_made(self, ground: &Ground, links: &Links) -> bool {
        match self {
            Self::TakeIn(slot) => !links.is_hole(slot),
            Self::LeaveOut(slot) => links.is_hole(slot),
            Self::Steer(slot) | Self::Divert(slot) => links.next(ground.head()) == slot,
        }
    }
}

/// `by` took the next slot of `robbed`, at this cost for the whole chain so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Theft {
    cost: u32,
    robbed: CellIndex,
    by: CellIndex,
}

/// The search's memory, kept so that a small search on a large board is cheap.
#[derive(Debug, Clone)]
pub struct Rewirer {
    robbed_by: Table<CellIndex, Option<CellIndex>>,
    seen: Vec<CellIndex>,
    queue: BinaryHeap<Reverse<Theft>>,
}

impl Rewirer {
    pub fn new(ground: &Ground) -> Self {
        Self { robbed_by: ground.by_slot(None), seen: Vec::new(), queue: BinaryHeap::new() }
    }

    /// Makes the change if it can. Every slot is then on a ring or a hole, but rings may have come apart.
    pub fn rewire(&mut self, ground: &Ground, links: &mut Links, change: Rewiring, effort: &mut Effort) -> bool {
        self.seen.drain(..).for_each(|slot| self.robbed_by[slot] = None);
        self.queue.clear();
        let (first, wanted, reach) = match change {
            Rewiring::TakeIn(slot) => (slot, None, REACH),
            Rewiring::LeaveOut(slot) => (slot, Some(slot), REACH),
            Rewiring::Steer(slot) => (ground.head(), Some(slot), STEERING_REACH),
            Rewiring::Divert(slot) => (ground.head(), Some(slot), REACH),
        };
        let tolls = Tolls::new(change, effort);
        let (mut thief, mut cost) = (first, 0);
        while self.seen.len() < reach {
            effort.spend(40);
            for taken in ground.around(thief).chain([thief]) {
                let robbed = links.previous(taken);
                let is_wanted = thief != first || wanted.is_none_or(|wanted| wanted == taken);
                if is_wanted && self.may_take(ground, links, thief, taken) {
                    let cost = cost + tolls.of(links, thief, taken) + 1 + effort.throw(2);
                    self.queue.push(Reverse(Theft { cost, robbed, by: thief }));
                }
            }
            let Some(theft) = self.cheapest() else { break };
            if theft.robbed == first {
                self.carry_out(links, first);
                return true;
            }
            (thief, cost) = (theft.robbed, theft.cost);
        }
        false
    }

    #[inline]
    fn may_take(&self, ground: &Ground, links: &Links, thief: CellIndex, taken: CellIndex) -> bool {
        let robbed = links.previous(taken);
        // A hole must not turn straight back, and the head must stay on a ring.
        let turns_back = links.is_hole(thief) && self.robbed_by[thief] == Some(taken);
        robbed != thief
            && self.robbed_by[robbed].is_none()
            && is_loose(ground, robbed)
            && !turns_back
            && (taken != thief || thief != ground.head())
    }

    fn cheapest(&mut self) -> Option<Theft> {
        let mut thefts = std::iter::from_fn(|| self.queue.pop().map(|Reverse(theft)| theft));
        let theft = thefts.find(|theft| self.robbed_by[theft.robbed].is_none())?;
        self.robbed_by[theft.robbed] = Some(theft.by);
        self.seen.push(theft.robbed);
        Some(theft)
    }

    /// Follows the thefts back from `first` round to `first`, and makes them.
    fn carry_out(&self, links: &mut Links, first: CellIndex) {
        let (mut robbed, mut taken) = (first, links.next(first));
        while let Some(thief) = self.robbed_by[robbed] {
            let given_up = links.next(thief);
            links.link(thief, taken);
            if thief == first {
                break;
            }
            (robbed, taken) = (thief, given_up);
        }
    }
}

/// What the two wasteful kinds of link cost. They differ from search to search, so that a second try finds another way.
struct Tolls {
    /// A slot that takes itself. When this is dear the search goes far for a second hole, and gains both.
    hole: u32,
    /// A slot that takes the one before it, which makes a ring of two.
    pair: u32,
}

impl Tolls {
    fn new(change: Rewiring, effort: &mut Effort) -> Self {
        let doublings = if matches!(change, Rewiring::Steer(_) | Rewiring::Divert(_)) { 3 } else { 7 };
        Self { hole: 1 << effort.throw(doublings), pair: 1 << effort.throw(5) }
    }

    #[inline]
    fn of(&self, links: &Links, thief: CellIndex, taken: CellIndex) -> u32 {
        match taken {
            _ if taken == thief => self.hole,
            _ if taken == links.previous(thief) => self.pair,
            _ => 0,
        }
    }
}
