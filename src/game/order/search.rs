//! A bounded search for one path through every cell of a shape.
//!
//! Backtracking drowns in a long coiled snake. Instead the cells are always covered by separate paths, and
//! their loose ends wander: an end links to a neighbour, which gives up one of its own links in exchange.
//! Ends of different paths that meet are joined, until one path is left. A failure proves nothing.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::{BodyLink, Shape};

/// The most cells that the last attempt may visit.
const MAX_WORK: usize = 40_000_000;
const ATTEMPTS: u64 = 7;
/// Marks a link that is not in use.
const NONE: usize = usize::MAX;

#[derive(Clone)]
pub struct Cover<'a> {
    shape: &'a Shape<'a>,
    /// Cells that must be ends of the final path.
    ends: &'a [usize],
    links: Vec<[usize; 2]>,
    /// The links that may not be cut.
    fixed: Vec<[usize; 2]>,
    paths: usize,
    work: usize,
}

impl<'a> Cover<'a> {
    /// Starts from as many of `links` as make paths, any of which may be cut later.
    pub fn loose(shape: &'a Shape, links: &[BodyLink], ends: &'a [usize]) -> Self {
        let unlinked = vec![[NONE; 2]; shape.len()];
        let mut cover = Self { shape, ends, links: unlinked.clone(), fixed: unlinked, paths: shape.len(), work: 0 };
        // For each end of a path, its other end. Linking those two would close a loop.
        let mut far_ends: Vec<usize> = (0..shape.len()).collect();
        for &(a, b) in links {
            let (far_a, far_b) = (far_ends[a], far_ends[b]);
            if cover.has_room(a) && cover.has_room(b) && far_a != b {
                cover.link(a, b);
                (far_ends[far_a], far_ends[far_b]) = (far_b, far_a);
            }
        }
        cover
    }

    /// Starts from `links` and keeps them all, or gives `None` if they cannot all be kept.
    pub fn fixed(shape: &'a Shape, links: &[BodyLink], ends: &'a [usize]) -> Option<Self> {
        let cover = Self::loose(shape, links, ends);
        (cover.paths + links.len() == shape.len()).then(|| Self { fixed: cover.links.clone(), ..cover })
    }

    /// The ends can wander into a corner that they never leave, so it starts afresh a few times, with twice the work each time.
    pub fn join(&self) -> Option<Vec<usize>> {
        let movable = self.fixed.iter().filter(|links| links.contains(&NONE)).count();
        let budget = (200 * movable * movable * self.shape.len()).min(MAX_WORK);
        (0..ATTEMPTS).rev().find_map(|left| self.clone().attempt(left, budget >> left))
    }

    /// The seeds are fixed, so that a file always reads the same.
    fn attempt(mut self, seed: u64, budget: usize) -> Option<Vec<usize>> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut pick = move |count: usize| rng.next_u32() as usize % count;
        let mut loose: Vec<usize> = (0..self.shape.len()).filter(|&cell| self.has_room(cell)).collect();
        while self.paths > 1 {
            self.work += 10;
            if loose.is_empty() || self.work > budget {
                return None;
            }
            let slot = pick(loose.len());
            let end = loose[slot];
            if !self.has_room(end) {
                loose.swap_remove(slot);
            } else if let Some(freed) = self.wander(end, &mut pick) {
                loose.push(freed);
            }
        }
        let first = (0..self.shape.len()).find(|&cell| self.links[cell].contains(&NONE))?;
        Some(self.walk(first).collect())
    }

    /// Links `end` to a neighbour. Returns the cell that this turned into an end, if any.
    fn wander(&mut self, end: usize, pick: &mut impl FnMut(usize) -> usize) -> Option<usize> {
        let neighbours = self.shape.neighbours(end);
        for &other in neighbours {
            if self.has_room(other) && self.before(end, other).is_none() {
                self.link(end, other);
                return None;
            }
        }
        let other = neighbours[pick(neighbours.len())];
        // On the same path, only cutting the link on this side of `other` avoids a loop.
        let freed = self.before(end, other).unwrap_or_else(|| self.links[other][pick(2)]);
        if freed == NONE || freed == end || self.fixed[other].contains(&freed) {
            return None;
        }
        let was_loose = self.has_room(freed);
        self.replace(other, freed, NONE);
        self.replace(freed, other, NONE);
        self.paths += 1;
        self.link(end, other);
        (!was_loose).then_some(freed)
    }

    fn has_room(&self, cell: usize) -> bool {
        let unused = self.links[cell].iter().filter(|&&link| link == NONE).count();
        unused > usize::from(self.ends.contains(&cell))
    }

    fn link(&mut self, a: usize, b: usize) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
        self.paths -= 1;
    }

    fn replace(&mut self, cell: usize, old: usize, new: usize) {
        let links = &mut self.links[cell];
        links[usize::from(links[0] != old)] = new;
    }

    /// The cell just before `target` on the path that starts at `end`, or `None` if it is on another path.
    fn before(&mut self, end: usize, target: usize) -> Option<usize> {
        let mut visited = 0;
        let found = self.walk(end).inspect(|_| visited += 1).find(|&cell| self.links[cell].contains(&target));
        self.work += visited;
        found
    }

    fn walk(&self, end: usize) -> impl Iterator<Item = usize> {
        let steps = std::iter::successors(Some((NONE, end)), |&(from, at)| {
            let [a, b] = self.links[at];
            let next = if a == from { b } else { a };
            (next != NONE).then_some((at, next))
        });
        steps.map(|(_, at)| at)
    }
}
