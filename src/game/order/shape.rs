//! A set of snake cells seen as a graph. A cell is known by its place in reading order.

use super::{BodyLink, OrderError};
use crate::game::{Cell, Direction, Size};

pub struct Shape<'a> {
    size: Size,
    wrap: bool,
    cells: &'a [Cell],
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Shape<'a> {
    pub fn new(size: Size, wrap: bool, cells: &'a [Cell]) -> Self {
        let mut shape = Self { size, wrap, cells, neighbours: Vec::new() };
        let around = |index| Direction::ALL.into_iter().filter_map(|way| shape.next(index, way)).collect();
        shape.neighbours = (0..cells.len()).map(around).collect();
        shape
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.cells[index]
    }

    pub fn find(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn next(&self, index: usize, way: Direction) -> Option<usize> {
        self.find(self.size.neighbour(self.cells[index], way, self.wrap)?)
    }

    pub fn neighbours(&self, index: usize) -> &[usize] {
        &self.neighbours[index]
    }

    pub fn touches_itself(&self) -> bool {
        self.neighbours.iter().map(Vec::len).sum::<usize>() >= 2 * self.len()
    }

    /// Walks `steps` over the board from `start`, and keeps those that stay on the shape.
    pub fn links_along(&self, start: Cell, steps: impl Iterator<Item = Direction>) -> Vec<BodyLink> {
        let walk = steps.scan(start, |at, way| {
            let from = std::mem::replace(at, self.size.neighbour(*at, way, self.wrap)?);
            Some(self.find(from).zip(self.find(*at)))
        });
        walk.flatten().collect()
    }

    /// Refuses the shapes that plainly are not one snake.
    pub fn check(&self) -> Result<(), OrderError> {
        let mut pieces = self.pieces();
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        match pieces.as_slice() {
            [] => Err(OrderError::NoSnake),
            [_] if self.can_end_at(&[]) => Ok(()),
            [_] => Err(OrderError::TooManyEnds(self.dead_ends().map(|index| self.cells[index]).collect())),
            [main, .., stray] => Err(OrderError::Pieces {
                stray: self.cells[stray[0]],
                main: self.cells[main[0]],
                wrap_would_join: Shape::new(self.size, true, self.cells).pieces().len() == 1,
            }),
        }
    }

    /// Whether these can be ends, given that every cell with one neighbour must be an end too.
    pub fn can_end_at(&self, ends: &[usize]) -> bool {
        ends.len() + self.dead_ends().filter(|end| !ends.contains(end)).count() <= 2
    }

    fn dead_ends(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.neighbours[index].len() == 1)
    }

    fn pieces(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.len()];
        let mut pieces = Vec::new();
        for start in 0..self.len() {
            let mut piece = Vec::new();
            let mut todo = vec![start];
            while let Some(index) = todo.pop() {
                if !std::mem::replace(&mut seen[index], true) {
                    piece.push(index);
                    todo.extend(&self.neighbours[index]);
                }
            }
            if !piece.is_empty() {
                pieces.push(piece);
            }
        }
        pieces
    }
}
