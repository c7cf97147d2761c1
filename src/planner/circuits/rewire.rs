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

use super::effort::Budget;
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

type Thieves = Table<Option<CellIndex>>;

/// Makes the change if it can. Every slot is then on a ring or a hole, but rings may have come apart.
pub fn rewire(ground: &Ground, links: &mut Links, change: Rewiring, effort: &mut Budget) -> bool {
    let (first, wanted, reach, doublings) = match change {
        Rewiring::TakeIn(slot) => (slot, None, REACH, 7),
        Rewiring::LeaveOut(slot) => (slot, Some(slot), REACH, 7),
        Rewiring::Steer(slot) => (ground.head(), Some(slot), STEERING_REACH, 3),
        Rewiring::Divert(slot) => (ground.head(), Some(slot), REACH, 3),
    };
    // Two kinds of link are wasteful. A slot may take itself: when that is dear the search goes far for a second hole,
    // and gains both. Or it may take the one before it, which makes a ring of two. Their tolls differ from search to
    // search, so that a second try finds another way.
    let [hole, pair] = [doublings, 5].map(|most| 1 << effort.throw(most));
    let (mut robbed_by, mut queue) = (ground.by_slot(None), BinaryHeap::new());
    let (mut thief, mut cost) = (first, 0);
    for _ in 0..reach {
        effort.spend(40);
        for taken in ground.around(thief).chain([thief]) {
            let is_wanted = thief != first || wanted.is_none_or(|wanted| wanted == taken);
            if is_wanted && may_take(ground, links, &robbed_by, thief, taken) {
                let toll = if taken == thief { hole } else { pair * u32::from(taken == links.previous(thief)) };
                let cost = cost + toll + 1 + effort.throw(2);
                queue.push(Reverse(Theft { cost, robbed: links.previous(taken), by: thief }));
            }
        }
        let mut cheapest = std::iter::from_fn(|| queue.pop().map(|Reverse(theft)| theft));
        let Some(theft) = cheapest.find(|theft| robbed_by[theft.robbed].is_none()) else { break };
        robbed_by[theft.robbed] = Some(theft.by);
        if theft.robbed == first {
            carry_out(links, &robbed_by, first);
            return true;
        }
        (thief, cost) = (theft.robbed, theft.cost);
    }
    false
}

#[inline]
fn may_take(ground: &Ground, links: &Links, robbed_by: &Thieves, thief: CellIndex, taken: CellIndex) -> bool {
    let robbed = links.previous(taken);
    // A hole must not turn straight back, and the head must stay on a ring.
    let turns_back = links.is_hole(thief) && robbed_by[thief] == Some(taken);
    robbed != thief
        && robbed_by[robbed].is_none()
        && is_loose(ground, robbed)
        && !turns_back
        && (taken != thief || thief != ground.head())
}

/// Follows the thefts back from `first` round to `first`, and makes them.
fn carry_out(links: &mut Links, robbed_by: &Thieves, first: CellIndex) {
    let (mut robbed, mut taken) = (first, links.next(first));
    while let Some(thief) = robbed_by[robbed] {
        let given_up = links.next(thief);
        links.link(thief, taken);
        if thief == first {
            break;
        }
        (robbed, taken) = (thief, given_up);
    }
}
