//! Rings of cells, with changes that can be taken back.

use super::ground::Ground;
use crate::planner::table::{CellIndex, Table};

/// Each slot's next and previous slot. A *hole* is on no ring, and is linked to itself.
#[derive(Debug, Clone)]
pub struct Links {
    next: Table<CellIndex>,
    previous: Table<CellIndex>,
    linked: usize,
    /// The links that were replaced since [`Links::keep`], oldest first.
    replaced: Vec<(CellIndex, CellIndex)>,
}

impl Links {
    /// Nothing but holes.
    pub fn new(ground: &Ground) -> Self {
        let mut next = ground.by_slot(CellIndex::default());
        ground.open().iter().for_each(|&slot| next[slot] = slot);
        Self { previous: next.clone(), next, linked: 0, replaced: Vec::new() }
    }

    #[inline]
    pub fn next(&self, slot: CellIndex) -> CellIndex {
        self.next[slot]
    }

    #[inline]
    pub fn previous(&self, slot: CellIndex) -> CellIndex {
        self.previous[slot]
    }

    #[inline]
    pub fn is_hole(&self, slot: CellIndex) -> bool {
        self.next[slot] == slot
    }

    /// How many slots are not holes.
    pub fn linked(&self) -> usize {
        self.linked
    }

    /// Once round the ring, from `start`.
    pub fn ring(&self, start: CellIndex) -> impl Iterator<Item = CellIndex> {
        std::iter::successors(Some(start), move |&slot| Some(self.next[slot]).filter(|&next| next != start))
    }

    pub fn link(&mut self, from: CellIndex, to: CellIndex) {
        self.replaced.push((from, self.next[from]));
        self.set(from, to);
    }

    /// Links each slot to the one after it.
    pub fn chain(&mut self, slots: &[CellIndex]) {
        slots.windows(2).for_each(|pair| self.link(pair[0], pair[1]));
    }

    /// The slots whose links have changed. Some may come twice.
    pub fn changed(&self) -> Vec<CellIndex> {
        self.replaced.iter().map(|&(slot, _)| slot).collect()
    }

    pub fn keep(&mut self) {
        self.replaced.clear();
    }

    pub fn undo(&mut self) {
        while let Some((from, to)) = self.replaced.pop() {
            self.set(from, to);
        }
    }

    fn set(&mut self, from: CellIndex, to: CellIndex) {
        self.linked = self.linked + usize::from(self.is_hole(from)) - usize::from(from == to);
        self.next[from] = to;
        self.previous[to] = from;
    }
}
