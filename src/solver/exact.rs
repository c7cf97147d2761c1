//! A* on an easier game, which is made harder until its shortest win is a real one.
//!
//! Most of the shapes that a body can take make no difference, and there are too many to search. So the head may pass
//! through the body except in *solid* cells, and positions count as one if they differ only in other cells, or in
//! segments that will be gone before the head can get there. Every real win is a win of this game too. So if it has
//! none, the level is lost, and if its shortest never crosses the body, that is the shortest real one. Otherwise the
//! crossings become solid, and the search begins again.
//!
//! Where the seed places food, every cell of the body has a say in where, and all are solid from the start.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::distances::Distances;
use super::tree::{Digest, NodeId, Tree};
use crate::game::{CellIndex, Direction, Table};

pub enum Proof<Win = Vec<Direction>> {
    Shortest(Win),
    Lost,
    /// The work ran out. No win has fewer moves than this.
    AtLeast(u32),
}

pub fn search(tree: &mut Tree) -> Proof {
    let map = tree.map;
    let is_seeded = tree.start.awaits_food();
    // The tail rests while the head eats, so a move onto food brings no segment nearer to being gone.
    let reach = Distances::new(map, tree.start.foods().map(|food| map.index(food)).collect());
    let mut game = EasierGame { is_solid: map.table(is_seeded), reach: (!is_seeded).then_some(reach) };
    let mut fewest = 0;
    loop {
        let win = match game.search(tree) {
            Proof::Shortest(win) => win,
            Proof::Lost => return Proof::Lost,
            Proof::AtLeast(moves) => return Proof::AtLeast(moves.max(fewest)),
        };
        let crossings = crossings(tree, win);
        if crossings.is_empty() {
            return Proof::Shortest(tree.moves(win));
        }
        fewest = tree.node(win).depth;
        // The next try would most likely cross one cell further on.
        for cell in crossings.into_iter().flat_map(|cell| map.around(cell).chain([cell])) {
            game.is_solid[cell] = true;
        }
    }
}

/// The cells where the head passes through the body on its way to this node.
fn crossings(tree: &mut Tree, id: NodeId) -> Vec<CellIndex> {
    let line = Vec::from_iter(tree.line(id).chain([Tree::ROOT]));
    let mut body = Vec::new();
    let crossing = |pair: &[NodeId]| {
        let entered = tree.node(pair[0]).head;
        tree.body(pair[1], &mut body);
        body[..tree.fatal(body.len())].contains(&entered).then_some(entered)
    };
    line.windows(2).filter_map(crossing).collect()
}

struct EasierGame<'a> {
    is_solid: Table<bool>,
    /// How far the tail moves while the head goes from one cell to another, unless every segment matters.
    reach: Option<Distances<'a>>,
}

impl EasierGame<'_> {
    fn search(&mut self, tree: &mut Tree) -> Proof<NodeId> {
        tree.clear();
        // The most promising first, then the deepest, then the newest.
        let mut open = BinaryHeap::from_iter(tree.fewest(Tree::ROOT).map(|moves| (Reverse(moves), 0, Tree::ROOT)));
        // A pair takes less room than a digest, which is aligned to 16 bytes.
        let mut best: HashMap<(u64, u64), NodeId> = HashMap::new();
        let mut is_bettered = vec![false];
        let mut body = Vec::new();
        while let Some((Reverse(fewest), depth, id)) = open.pop() {
            if tree.is_won(id) {
                return Proof::Shortest(id);
            } else if !tree.meter.is_running() {
                return Proof::AtLeast(fewest);
            } else if is_bettered[id as usize] {
                continue;
            }
            let exits = tree.exits(id, &mut body, |cell| self.is_solid[cell]);
            for (way, head) in Direction::ALL.into_iter().zip(exits) {
                let Some(head) = head else { continue };
                let child = tree.grow(id, &body, way, head);
                let digest = self.digest(tree, child, &body);
                let key = (digest as u64, (digest >> 64) as u64);
                let rival = best.get(&key).copied();
                if rival.is_none_or(|rival| tree.node(rival).depth > depth + 1)
                    && let Some(rest) = tree.fewest(child)
                {
                    tree.meter.spend(250);
                    rival.into_iter().for_each(|rival| is_bettered[rival as usize] = true);
                    is_bettered.push(false);
                    best.insert(key, child);
                    open.push((Reverse(depth + 1 + rest), depth + 1, child));
                } else {
                    tree.prune();
                }
            }
        }
        Proof::Lost
    }

    /// All that matters about a node, whose parent's snake is `before`.
    fn digest(&mut self, tree: &mut Tree, id: NodeId, before: &[CellIndex]) -> Digest {
        let head = tree.node(id).head;
        let length = tree.length(id);
        tree.meter.spend(length);
        let reach = self.reach.as_mut().map(|reach| reach.from(head, &mut tree.meter));
        let fatal = tree.fatal(length);
        let matters = |&(behind, &cell): &(usize, &CellIndex)| {
            behind == 1 || self.is_solid[cell] && reach.is_none_or(|reach| usize::from(reach[cell]) + behind <= fatal)
        };
        let segments = (1..length).zip(before).filter(matters).chain([(0, &head)]);
        segments.fold(tree.meals(id).digest, |sum, (behind, &cell)| sum.wrapping_add(tree.segment(cell, behind)))
    }
}
