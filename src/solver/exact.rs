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

use super::map::{Distances, Spot};
use super::tree::{Digest, NodeId, Tree};
use crate::game::Direction;

pub enum Proof<Win = Vec<Direction>> {
    Shortest(Win),
    Lost,
    /// The work ran out. No win has fewer moves than this.
    AtLeast(u32),
}

pub fn search(tree: &mut Tree) -> Proof {
    let map = tree.map;
    let mut game = EasierGame { is_solid: vec![map.is_seeded(); map.area()], reach: Distances::in_tail_moves(map) };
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
        for spot in crossings.into_iter().flat_map(|spot| map.neighbours(spot).chain([spot])) {
            game.is_solid[usize::from(spot)] = true;
        }
    }
}

/// The cells where the head passes through the body on its way to this node.
fn crossings(tree: &mut Tree, id: NodeId) -> Vec<Spot> {
    let (line, mut body): (Vec<NodeId>, _) = (tree.line(id).chain([Tree::ROOT]).collect(), Vec::new());
    let crossing = |pair: &[NodeId]| {
        let entered = tree.node(pair[0]).head;
        tree.body(pair[1], &mut body);
        body[..tree.map.fatal(body.len())].contains(&entered).then_some(entered)
    };
    line.windows(2).filter_map(crossing).collect()
}

struct EasierGame<'a> {
    is_solid: Vec<bool>,
    reach: Distances<'a>,
}

impl EasierGame<'_> {
    fn search(&mut self, tree: &mut Tree) -> Proof<NodeId> {
        tree.clear();
        // The most promising first, then the deepest, then the newest.
        let mut open = BinaryHeap::from_iter(tree.fewest(Tree::ROOT).map(|moves| (Reverse(moves), 0, Tree::ROOT)));
        // A pair takes less room than a digest, which is aligned to 16 bytes.
        let mut best: HashMap<(u64, u64), NodeId> = HashMap::new();
        let (mut is_bettered, mut body) = (vec![false], Vec::new());
        while let Some((Reverse(fewest), depth, id)) = open.pop() {
            if tree.is_won(id) {
                return Proof::Shortest(id);
            } else if !tree.meter.is_running() {
                return Proof::AtLeast(fewest);
            } else if is_bettered[id as usize] {
                continue;
            }
            let exits = tree.exits(id, &mut body, |spot| self.is_solid[usize::from(spot)]);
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
    fn digest(&mut self, tree: &mut Tree, id: NodeId, before: &[Spot]) -> Digest {
        let (head, length) = (tree.node(id).head, tree.map.body.len() + tree.pantry(id).eaten);
        tree.meter.spend(length);
        let reach = (!tree.map.is_seeded()).then(|| self.reach.from(head, &mut tree.meter));
        let fatal = tree.map.fatal(length);
        let matters = |&(behind, &spot): &(usize, &Spot)| {
            let index = usize::from(spot);
            behind == 1 || self.is_solid[index] && reach.is_none_or(|reach| usize::from(reach[index]) + behind <= fatal)
        };
        let segments = (1..length).zip(before).filter(matters).chain([(0, &head)]);
        segments.fold(tree.pantry(id).digest, |sum, (behind, &spot)| sum.wrapping_add(tree.segment(spot, behind)))
    }
}
