//! A position in the planner's head: open cells, a body that may turn any way, and the food.

use std::collections::VecDeque;

use crate::autopilot::table::{CellIndex, Table};
use crate::game::{Direction, Position, TailRule, Tile};

#[derive(Debug, Clone)]
pub struct Ground {
    /// The open neighbours of each slot. A wall or an edge gives the slot itself.
    around: Table<[CellIndex; 4]>,
    open: Vec<CellIndex>,
    /// From tail to head.
    body: VecDeque<CellIndex>,
    held: Table<bool>,
    /// `None` once it is eaten: where the next will fall is not known.
    food: Option<CellIndex>,
    tail_rule: TailRule,
}

impl Ground {
    pub fn new(position: &Position) -> Self {
        let (size, area) = (position.size(), position.size().area());
        let slot = |cell| CellIndex::of(cell, size);
        let is_open = |cell: &_| position.tile(*cell) != Tile::Wall;
        let (mut around, mut held) = (vec![[CellIndex::default(); 4]; area], vec![false; area]);
        for cell in size.cells() {
            around[slot(cell)] =
                Direction::ALL.map(|way| slot(position.neighbour(cell, way).filter(is_open).unwrap_or(cell)));
        }
        let body: VecDeque<CellIndex> = position.snake().rev().map(slot).collect();
        body.iter().for_each(|&slot| held[slot] = true);
        let open = size.cells().filter(is_open).map(slot).collect();
        Self { around, open, body, held, food: position.food().map(slot), tail_rule: position.tail_rule() }
    }

    pub fn by_slot<T: Clone>(&self, value: T) -> Table<T> {
        vec![value; self.held.len()]
    }

    /// Every slot but the walls.
    pub fn open(&self) -> &[CellIndex] {
        &self.open
    }

    #[inline]
    pub fn around(&self, slot: CellIndex) -> impl Iterator<Item = CellIndex> + use<> {
        self.around[slot].into_iter().filter(move |&next| next != slot)
    }

    #[inline]
    pub fn touch(&self, one: CellIndex, other: CellIndex) -> bool {
        one != other && self.around[one].contains(&other)
    }

    #[inline]
    pub fn is_free(&self, slot: CellIndex) -> bool {
        !self.held[slot]
    }

    /// From tail to head.
    pub fn body(&self) -> &VecDeque<CellIndex> {
        &self.body
    }

    #[inline]
    pub fn head(&self) -> CellIndex {
        self.body[self.body.len() - 1]
    }

    pub fn food(&self) -> Option<CellIndex> {
        self.food
    }

    /// Puts the food there, and says where it was.
    pub fn replace_food(&mut self, food: Option<CellIndex>) -> Option<CellIndex> {
        std::mem::replace(&mut self.food, food)
    }

    /// The fewest cells in a loop that this snake can go round.
    pub fn shortest_loop(&self) -> usize {
        self.loop_for(self.body.len())
    }

    /// The same after one more meal.
    pub fn shortest_loop_fed(&self) -> usize {
        self.loop_for(self.body.len() + 1)
    }

    fn loop_for(&self, length: usize) -> usize {
        // The tail of a snake of two cells is also its neck.
        length + usize::from(self.tail_rule == TailRule::Solid || length == 2)
    }

    pub fn free_cells(&self) -> usize {
        self.open.len() - self.body.len()
    }

    /// Whether the free cells are enough for a loop of their own.
    pub fn could_move_house(&self) -> bool {
        self.free_cells() + 1 >= self.shortest_loop()
    }

    /// Whether the board is full, or the head is beside the one free cell, where the food must fall.
    pub fn is_won(&self) -> bool {
        match self.free_cells() {
            0 => true,
            1 => self.around(self.head()).any(|slot| self.is_free(slot)),
            _ => false,
        }
    }

    pub fn step(&mut self, to: CellIndex) {
        if self.food.take_if(|food| *food == to).is_none()
            && let Some(tail) = self.body.pop_front()
        {
            self.held[tail] = false;
        }
        self.body.push_back(to);
        self.held[to] = true;
    }

    pub fn after(&self, route: &[CellIndex]) -> Self {
        let mut after = self.clone();
        route.iter().for_each(|&slot| after.step(slot));
        after
    }

    /// For each cell of the body, the first move that may enter it if the snake does not eat. For other cells, 0.
    pub fn openings(&self) -> Table<usize> {
        let first = self.shortest_loop() - self.body.len() + 1;
        let mut opens = self.by_slot(0);
        (first..).zip(&self.body).for_each(|(now, &slot)| opens[slot] = now);
        opens
    }

    /// Spreads out from `start`, a move at a time, into the cells that `may_enter` allows on that move.
    pub fn flood(&self, start: CellIndex, may_enter: impl Fn(CellIndex, usize) -> bool) -> Flood {
        let mut flood = Flood { reached: vec![(start, 0)], from: self.by_slot(None) };
        let mut done = 0;
        while let Some(&(slot, now)) = flood.reached.get(done) {
            done += 1;
            for next in self.around(slot) {
                if flood.from[next].is_none() && next != start && may_enter(next, now + 1) {
                    flood.from[next] = Some(slot);
                    flood.reached.push((next, now + 1));
                }
            }
        }
        flood
    }

    /// A short route to the food, which counts on the tail to move out of the way.
    pub fn route_to_food(&self) -> Option<Vec<CellIndex>> {
        let opens = self.openings();
        Some(self.flood(self.head(), |slot, now| opens[slot] <= now).route(self.food?))
            .filter(|route| !route.is_empty())
    }
}

pub struct Flood {
    /// Each slot with its number of moves from the start, nearest first.
    pub reached: Vec<(CellIndex, usize)>,
    from: Table<Option<CellIndex>>,
}

impl Flood {
    /// The slots after the start, up to `goal`. There are none if it was not reached.
    pub fn route(&self, goal: CellIndex) -> Vec<CellIndex> {
        let mut route: Vec<CellIndex> = std::iter::successors(Some(goal), |&slot| self.from[slot]).collect();
        route.pop();
        route.reverse();
        route
    }
}
