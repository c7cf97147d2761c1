//! A position as the planner foresees it. No food takes the place of one that is eaten, as the planner does not know
//! where it will fall.

use std::sync::Arc;

use crate::game::{CellIndex, Map, Position, Table, TailRule, Tile};

#[derive(Debug, Clone)]
pub struct Board {
    pub map: Arc<Map>,
    position: Position,
    /// How many more meals win.
    pub meals_left: usize,
}

/// The cells that the head can reach, and a shortest way to each.
pub struct Reach {
    /// Each with its number of moves, nearest first.
    pub cells: Vec<(CellIndex, usize)>,
    came_from: Table<Option<CellIndex>>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        Self { map: Arc::new(Map::new(position)), position: position.clone(), meals_left: position.meals_to_win() }
    }

    pub fn open_cells(&self) -> usize {
        self.map.open().len()
    }

    pub fn free_cells(&self) -> usize {
        self.open_cells() - self.length()
    }

    #[inline]
    pub fn is_free(&self, cell: CellIndex) -> bool {
        self.position.tiles()[cell.number()] != Tile::Snake
    }

    #[inline]
    pub fn is_food(&self, cell: CellIndex) -> bool {
        self.position.tiles()[cell.number()] == Tile::Food
    }

    pub fn head(&self) -> CellIndex {
        self.map.index(self.position.head())
    }

    /// From tail to head.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = CellIndex> {
        self.position.snake().rev().map(|cell| self.map.index(cell))
    }

    pub fn length(&self) -> usize {
        self.position.length()
    }

    /// The fewest cells in a loop that the snake can go round after so many more meals.
    pub fn shortest_loop(&self, meals: usize) -> usize {
        let length = self.length() + meals;
        // The tail of a snake of two cells is also its neck, so it is as good as solid.
        length + usize::from(self.position.tail_rule() == TailRule::Solid || length == 2)
    }

    /// Whether the free cells are enough for a loop that shares only the head with the body.
    pub fn has_room_for_another_loop(&self) -> bool {
        self.free_cells() + 1 >= self.shortest_loop(0)
    }

    /// Whether no meal is left to eat, or the head is beside the one free cell, where the food must fall.
    pub fn is_won(&self) -> bool {
        self.meals_left == 0 || self.free_cells() == 1 && self.map.around(self.head()).any(|cell| self.is_free(cell))
    }

    /// Moves the head into a cell that it may enter.
    pub fn step(&mut self, to: CellIndex) {
        let ate = self.position.enter(to.cell(self.position.size()));
        self.meals_left = self.meals_left.saturating_sub(usize::from(ate));
    }

    pub fn after(&self, route: &[CellIndex]) -> Self {
        let mut after = self.clone();
        route.iter().for_each(|&cell| after.step(cell));
        after
    }

    /// For each cell of the body, the first move that may enter it if the snake does not eat. For other cells, 0.
    pub fn opening_moves(&self) -> Table<usize> {
        let first = self.shortest_loop(0) - self.length() + 1;
        let mut opens = self.map.table(0);
        (first..).zip(self.body()).for_each(|(now, cell)| opens[cell] = now);
        opens
    }

    /// Spreads out from the head, a move at a time, into the cells that `may_enter` allows on that move.
    pub fn reach(&self, may_enter: impl Fn(CellIndex, usize) -> bool) -> Reach {
        let head = self.head();
        let mut reach = Reach { cells: vec![(head, 0)], came_from: self.map.table(None) };
        let mut done = 0;
        while let Some(&(cell, now)) = reach.cells.get(done) {
            done += 1;
            for next in self.map.around(cell) {
                if reach.came_from[next].is_none() && next != head && may_enter(next, now + 1) {
                    reach.came_from[next] = Some(cell);
                    reach.cells.push((next, now + 1));
                }
            }
        }
        reach
    }

    /// A short route to the nearest food, which counts on the tail to move out of the way.
    pub fn route_to_food(&self) -> Option<Vec<CellIndex>> {
        let opens = self.opening_moves();
        let reach = self.reach(|cell, now| opens[cell] <= now);
        reach.cells.iter().find(|&&(cell, _)| self.is_food(cell)).map(|&(food, _)| reach.route(food))
    }
}

impl Reach {
    /// The cells after the head, up to `goal`. There are none if it was not reached.
    pub fn route(&self, goal: CellIndex) -> Vec<CellIndex> {
        let mut route = Vec::from_iter(std::iter::successors(Some(goal), |&cell| self.came_from[cell]));
        route.pop();
        route.reverse();
        route
    }
}
