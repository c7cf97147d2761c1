//! The positions that a search has reached. Each holds only its last move: its body is the way that it came.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::map::{Distances, Map, Spot};
use super::meter::Meter;
use super::tour::{Stops, Tour};
use crate::game::{Direction, Tile, free_cell_number};

pub type NodeId = u32;

/// A random 128-bit sum that stands for a set of cells. That two in one search agree by chance is less likely than 1 in
/// 2^60.
pub type Digest = u128;

#[derive(Clone, Copy)]
pub struct Node {
    parent: NodeId,
    pantry: u32,
    pub depth: u32,
    pub head: Spot,
    pub way: Direction,
}

/// What changes only at a meal.
pub struct Pantry {
    foods: Vec<Spot>,
    stops: Stops,
    pub eaten: usize,
    pub digest: Digest,
}

pub struct Tree<'a> {
    pub map: &'a Map<'a>,
    pub tour: &'a Tour,
    pub meter: Meter<'a>,
    distances: Distances<'a>,
    salts: Vec<Digest>,
    nodes: Vec<Node>,
    pantries: Vec<Pantry>,
}

impl<'a> Tree<'a> {
    pub const ROOT: NodeId = 0;

    pub fn new(map: &'a Map, tour: &'a Tour, meter: Meter<'a>) -> Self {
        let salts = ChaCha8Rng::seed_from_u64(0).random_iter().take(map.area()).collect();
        let way = map.start.trail().last().unwrap_or(map.start.direction());
        let nodes = vec![Node { parent: Self::ROOT, pantry: 0, depth: 0, head: map.body[0], way }];
        let distances = Distances::in_moves(map);
        let mut tree = Self { map, tour, meter, distances, salts, nodes, pantries: Vec::new() };
        tree.stock(map.foods.clone(), tour.stops(), 0);
        tree
    }

    /// Forgets all but the root.
    pub fn clear(&mut self) {
        self.nodes.truncate(1);
        self.pantries.truncate(1);
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    pub fn pantry(&self, id: NodeId) -> &Pantry {
        &self.pantries[self.node(id).pantry as usize]
    }

    pub fn is_won(&self, id: NodeId) -> bool {
        self.pantry(id).eaten == self.map.meals
    }

    /// What a cell adds to a [`Digest`] as the segment that is so far behind the head.
    pub fn segment(&self, spot: Spot, behind: usize) -> Digest {
        self.salts[usize::from(spot)].wrapping_mul(behind as Digest + 1)
    }

    /// This node and those before it, but for the root.
    pub fn line(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.node(id).parent)).take_while(|&id| id != Self::ROOT)
    }

    pub fn moves(&self, id: NodeId) -> Vec<Direction> {
        let mut moves: Vec<Direction> = self.line(id).map(|id| self.node(id).way).collect();
        moves.reverse();
        moves
    }

    /// Puts the node's snake in `body`, head first.
    pub fn body(&mut self, id: NodeId, body: &mut Vec<Spot>) {
        let length = self.map.body.len() + self.pantry(id).eaten;
        body.clear();
        body.extend(self.line(id).take(length).map(|id| self.node(id).head));
        self.meter.spend(2 * body.len() + length / 2);
        body.extend(&self.map.body[..length - body.len()]);
    }

    /// Puts the node's snake in `body`, and gives the moves from it. Only cells that are `solid` stop the head.
    pub fn exits(&mut self, id: NodeId, body: &mut Vec<Spot>, solid: impl Fn(Spot) -> bool) -> [Option<Spot>; 4] {
        self.body(id, body);
        let fatal = &body[..self.map.fatal(body.len())];
        let is_open = |next: &Spot| body.get(1) != Some(next) && !(solid(*next) && fatal.contains(next));
        Direction::ALL.map(|way| self.map.next(body[0], way).filter(is_open))
    }

    /// The node after a move to `head` from `parent`, whose snake is `body`.
    pub fn grow(&mut self, parent: NodeId, body: &[Spot], way: Direction, head: Spot) -> NodeId {
        let (Node { depth, mut pantry, .. }, before) = (self.node(parent), self.pantry(parent));
        if let Ok(index) = before.foods.binary_search(&head) {
            let (mut foods, stops, eaten) = (before.foods.clone(), before.stops, before.eaten + 1);
            if eaten + foods.len() <= self.map.meals {
                let food = self.seeded_food(body, &foods, eaten);
                foods.remove(index);
                foods.insert(foods.partition_point(|&other| other < food), food);
            } else {
                foods.remove(index);
            }
            pantry = self.stock(foods, self.tour.without(stops, head), eaten);
        }
        self.meter.spend(100);
        self.nodes.push(Node { parent, pantry, depth: depth + 1, head, way });
        self.nodes.len() as NodeId - 1
    }

    /// Takes back the last [`grow`](Self::grow).
    pub fn prune(&mut self) {
        if self.nodes.pop().is_some_and(|node| node.pantry != self.node(node.parent).pantry) {
            self.pantries.pop();
        }
    }

    /// No win from this node has fewer moves. `None` if there is no win.
    pub fn fewest(&mut self, id: NodeId) -> Option<u32> {
        let (tour, eaten) = (self.toured(id)?, self.pantry(id).eaten);
        if self.tour.is_whole() || self.is_won(id) {
            return Some(tour);
        }
        Some(tour.max(self.nearest(id)? + (self.map.meals - eaten - 1) as u32))
    }

    /// The moves that the rest of the tour takes from this node, if it can be made.
    pub fn toured(&self, id: NodeId) -> Option<u32> {
        let (Node { head, way, .. }, &Pantry { stops, eaten, .. }) = (self.node(id), self.pantry(id));
        self.tour.rest(head, (self.map.body.len() + eaten > 1).then_some(way), stops)
    }

    /// The moves to the nearest food, round the walls.
    pub fn nearest(&mut self, id: NodeId) -> Option<u32> {
        let Node { head, pantry, .. } = self.node(id);
        self.distances.nearest(head, &self.pantries[pantry as usize].foods, &mut self.meter).map(u32::from)
    }

    fn stock(&mut self, foods: Vec<Spot>, stops: Stops, eaten: usize) -> u32 {
        self.meter.spend(300 + 10 * foods.len());
        // No segment is as far behind the head as the board is large.
        let digest = foods.iter().fold(0, |sum, &food| self.segment(food, self.map.area()).wrapping_add(sum));
        self.pantries.push(Pantry { foods, stops, eaten, digest });
        self.pantries.len() as u32 - 1
    }

    /// Where food falls when `body` eats one of `foods`.
    fn seeded_food(&mut self, body: &[Spot], foods: &[Spot], eaten: usize) -> Spot {
        let start = self.map.start;
        self.meter.spend(200 + self.map.area());
        let mut is_free: Vec<bool> = start.tiles().iter().map(|&tile| tile != Tile::Wall).collect();
        body.iter().chain(foods).for_each(|&spot| is_free[usize::from(spot)] = false);
        let mut free = (0..).zip(&is_free).filter_map(|(spot, &is_free)| is_free.then_some(spot));
        let number = free_cell_number(start.seed(), start.score() + eaten as u32, free.clone().count());
        free.nth(number).expect("a win needs no more meals than there are free cells")
    }
}
