//! The positions that a search has reached. Each holds only its last move: its body is the way that it came.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::distances::Distances;
use super::meter::Meter;
use super::tour::{Stops, Tour};
use crate::game::{CellIndex, Direction, Map, Position, Table, TailRule, free_cell_number};

pub type NodeId = u32;

/// A random 128-bit sum that stands for a set of cells. That two in one search agree by chance is less likely than 1 in
/// 2^60.
pub type Digest = u128;

#[derive(Clone, Copy)]
pub struct Node {
    parent: NodeId,
    /// Its place in [`Tree::meals`].
    meals: u32,
    pub depth: u32,
    pub head: CellIndex,
    pub way: Direction,
}

/// What changes only at a meal.
pub struct Meals {
    pub foods: Vec<CellIndex>,
    stops: Stops,
    pub eaten: usize,
    pub digest: Digest,
}

pub struct Tree<'a> {
    pub start: &'a Position,
    pub map: &'a Map,
    /// The snake at the start, head first.
    first_body: Vec<CellIndex>,
    pub meals_to_win: usize,
    pub tour: &'a Tour,
    pub meter: Meter<'a>,
    distances: Distances<'a>,
    salts: Table<Digest>,
    nodes: Vec<Node>,
    meals: Vec<Meals>,
}

impl<'a> Tree<'a> {
    pub const ROOT: NodeId = 0;

    pub fn new(start: &'a Position, map: &'a Map, tour: &'a Tour, meter: Meter<'a>) -> Self {
        let way = start.trail().last().unwrap_or(start.direction());
        let mut tree = Self {
            start,
            map,
            first_body: start.snake().map(|cell| map.index(cell)).collect(),
            meals_to_win: start.meals_to_win(),
            tour,
            meter,
            distances: Distances::new(map, Vec::new()),
            salts: ChaCha8Rng::seed_from_u64(0).random_iter().take(start.size().area()).collect(),
            nodes: vec![Node { parent: Self::ROOT, meals: 0, depth: 0, head: map.index(start.head()), way }],
            meals: Vec::new(),
        };
        tree.add_meals(start.foods().map(|cell| map.index(cell)).collect(), tour.stops(), 0);
        tree
    }

    /// Forgets all but the root.
    pub fn clear(&mut self) {
        self.nodes.truncate(1);
        self.meals.truncate(1);
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    pub fn meals(&self, id: NodeId) -> &Meals {
        &self.meals[self.node(id).meals as usize]
    }

    pub fn length(&self, id: NodeId) -> usize {
        self.first_body.len() + self.meals(id).eaten
    }

    /// How many cells of a snake this long, from its head, are fatal to enter.
    pub fn fatal(&self, length: usize) -> usize {
        length - usize::from(self.start.tail_rule() == TailRule::Moves)
    }

    pub fn is_won(&self, id: NodeId) -> bool {
        self.meals(id).eaten == self.meals_to_win
    }

    /// What a cell adds to a [`Digest`] as the segment that is so far behind the head.
    pub fn segment(&self, cell: CellIndex, behind: usize) -> Digest {
        self.salts[cell].wrapping_mul(behind as Digest + 1)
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
    pub fn body(&mut self, id: NodeId, body: &mut Vec<CellIndex>) {
        let length = self.length(id);
        body.clear();
        body.extend(self.line(id).take(length).map(|id| self.node(id).head));
        self.meter.spend(2 * body.len() + length / 2);
        body.extend(&self.first_body[..length - body.len()]);
    }

    /// Puts the node's snake in `body`, and gives the moves from it. Only cells that are `solid` stop the head.
    pub fn exits(
        &mut self,
        id: NodeId,
        body: &mut Vec<CellIndex>,
        solid: impl Fn(CellIndex) -> bool,
    ) -> [Option<CellIndex>; 4] {
        self.body(id, body);
        let fatal = &body[..self.fatal(body.len())];
        let is_open = |next: &CellIndex| body.get(1) != Some(next) && !(solid(*next) && fatal.contains(next));
        Direction::ALL.map(|way| self.map.next(body[0], way).filter(is_open))
    }

    /// The node after a move to `head` from `parent`, whose snake is `body`.
    pub fn grow(&mut self, parent: NodeId, body: &[CellIndex], way: Direction, head: CellIndex) -> NodeId {
        let Node { depth, mut meals, .. } = self.node(parent);
        let before = self.meals(parent);
        if before.foods.binary_search(&head).is_ok() {
            let mut foods = before.foods.clone();
            let stops = before.stops & !self.tour.stop_at(head);
            let eaten = before.eaten + 1;
            if eaten + foods.len() <= self.meals_to_win {
                let food = self.seeded_food(body, &foods, eaten);
                foods.insert(foods.partition_point(|&other| other < food), food);
            }
            foods.retain(|&food| food != head);
            meals = self.add_meals(foods, stops, eaten);
        }
        self.meter.spend(100);
        self.nodes.push(Node { parent, meals, depth: depth + 1, head, way });
        self.nodes.len() as NodeId - 1
    }

    /// Takes back the last [`grow`](Self::grow).
    pub fn prune(&mut self) {
        if self.nodes.pop().is_some_and(|node| node.meals != self.node(node.parent).meals) {
            self.meals.pop();
        }
    }

    /// No win from this node has fewer moves. `None` if there is no win.
    pub fn fewest(&mut self, id: NodeId) -> Option<u32> {
        let tour = self.toured(id)?;
        if self.tour.is_whole || self.is_won(id) {
            return Some(tour);
        }
        Some(tour.max(self.nearest(id)? + (self.meals_to_win - self.meals(id).eaten - 1) as u32))
    }

    /// The moves that the rest of the tour takes from this node, if it can be made.
    pub fn toured(&self, id: NodeId) -> Option<u32> {
        let Node { head, way, .. } = self.node(id);
        self.tour.rest(head, (self.length(id) > 1).then_some(way), self.meals(id).stops)
    }

    /// The moves to the nearest food, round the walls.
    pub fn nearest(&mut self, id: NodeId) -> Option<u32> {
        let Node { head, meals, .. } = self.node(id);
        self.distances.nearest(head, &self.meals[meals as usize].foods, &mut self.meter).map(u32::from)
    }

    fn add_meals(&mut self, foods: Vec<CellIndex>, stops: Stops, eaten: usize) -> u32 {
        self.meter.spend(300 + 10 * foods.len());
        // No segment is as far behind the head as the board is large.
        let digest = foods.iter().fold(0, |sum, &food| self.segment(food, self.start.size().area()).wrapping_add(sum));
        self.meals.push(Meals { foods, stops, eaten, digest });
        self.meals.len() as u32 - 1
    }

    /// Where food falls when `body` eats one of `foods`.
    fn seeded_food(&mut self, body: &[CellIndex], foods: &[CellIndex], eaten: usize) -> CellIndex {
        self.meter.spend(200 + self.start.size().area());
        let mut is_taken = self.map.table(false);
        body.iter().chain(foods).for_each(|&cell| is_taken[cell] = true);
        let free_cells = self.map.open().len() - body.len() - foods.len();
        let number = free_cell_number(self.start.seed(), self.start.score() + eaten as u32, free_cells);
        let mut free = self.map.open().iter().copied().filter(|&cell| !is_taken[cell]);
        free.nth(number).expect("a win needs no more meals than there are free cells")
    }
}
