//! A position in the planner's head: open cells, a body that may turn any way, and the food.

use std::collections::VecDeque;

use crate::game::{Direction, Position, TailRule, Tile};
use crate::planner::table::{CellIndex, Table};

#[derive(Debug, Clone)]
pub struct Ground {
    /// The open neighbours of each slot. A wall or an edge gives the slot itself.
    around: Table<[CellIndex; 4]>,
    open: Vec<CellIndex>,
    /// From tail to head.
    body: VecDeque<CellIndex>,
    held: Table<bool>,
    /// In order. None takes the place of one that is eaten: where the next will fall is not known.
    foods: Vec<CellIndex>,
    eaten: usize,
    meals_to_win: usize,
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
        let (foods, meals_to_win) = (position.foods().map(slot).collect(), position.meals_to_win());
        Self { around, open, body, held, foods, eaten: 0, meals_to_win, tail_rule: position.tail_rule() }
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

    pub fn foods(&self) -> &[CellIndex] {
        &self.foods
    }

    #[inline]
    pub fn is_food(&self, slot: CellIndex) -> bool {
        self.foods.binary_search(&slot).is_ok()
    }

    pub fn has_eaten(&self) -> bool {
        self.eaten > 0
    }

    /// How many more meals win.
    pub fn meals_left(&self) -> usize {
        self.meals_to_win.saturating_sub(self.eaten)
    }

    /// Puts the food there, and says where it was.
    pub fn replace_foods(&mut self, foods: Vec<CellIndex>) -> Vec<CellIndex> {
        std::mem::replace(&mut self.foods, foods)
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

    /// Whether no meal is left to eat, or the head is beside the one free cell, where the food must fall.
    pub fn is_won(&self) -> bool {
        self.meals_left() == 0 || self.free_cells() == 1 && self.around(self.head()).any(|slot| self.is_free(slot))
    }

    pub fn step(&mut self, to: CellIndex) {
        if let Ok(index) = self.foods.binary_search(&to) {
            self.foods.remove(index);
            self.eaten += 1;
        } else if let Some(tail) = self.body.pop_front() {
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

    /// Each slot's moves from `start`, if the snake were not there.
    pub fn distances(&self, start: CellIndex) -> Table<usize> {
        let mut distances = self.by_slot(usize::MAX);
        self.flood(start, |_, _| true).reached.into_iter().for_each(|(slot, moves)| distances[slot] = moves);
        distances
    }

    /// A short route to the nearest food, which counts on the tail to move out of the way.
    pub fn route_to_food(&self) -> Option<Vec<CellIndex>> {
        let opens = self.openings();
        let flood = self.flood(self.head(), |slot, now| opens[slot] <= now);
        flood.reached.iter().find(|&&(slot, _)| self.is_food(slot)).map(|&(food, _)| flood.route(food))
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
