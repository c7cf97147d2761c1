//! What is drawn in each cell, and how the snake's cells join.

use crate::game::{Cell, Direction, Position, Tile};

/// What is drawn in a cell. Snake cells carry the way that they are going.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Empty,
    Head(Direction),
    Body(Direction),
    Food,
    Wall,
}

impl Mark {
    pub fn is_snake(self) -> bool {
        matches!(self, Self::Head(_) | Self::Body(_))
    }
}

pub struct Marks<'a> {
    position: &'a Position,
    /// In reading order.
    pub cells: Vec<Mark>,
}

impl<'a> Marks<'a> {
    pub fn of(position: &'a Position) -> Self {
        let mark = |tile: &Tile| match tile {
            Tile::Empty => Mark::Empty,
            Tile::Snake => Mark::Head(position.direction()),
            Tile::Food => Mark::Food,
            Tile::Wall => Mark::Wall,
        };
        let mut cells: Vec<Mark> = position.tiles().iter().map(mark).collect();
        for (cell, way) in position.snake().rev().zip(position.trail()) {
            cells[position.size().index(cell)] = Mark::Body(way);
        }
        Self { position, cells }
    }

    pub fn at(&self, cell: Cell) -> Mark {
        self.cells[self.position.size().index(cell)]
    }

    /// Whether the body runs on from `cell` to the next one that way, across the edge too.
    pub fn joins(&self, cell: Cell, way: Direction) -> bool {
        let leads_back = |next| self.at(next) == Mark::Body(way.opposite());
        self.at(cell) == Mark::Body(way) || self.position.neighbour(cell, way).is_some_and(leads_back)
    }

    /// Whether two coils touch on this side of `cell`.
    pub fn has_seam(&self, cell: Cell, way: Direction) -> bool {
        let is_snake = |cell| self.position.tile(cell) == Tile::Snake;
        is_snake(cell)
            && self.position.size().neighbour(cell, way, false).is_some_and(is_snake)
            && !self.joins(cell, way)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::drawn;

    #[test]
    fn a_seam_lies_only_between_cells_that_touch_and_do_not_join() {
        let position = drawn("cba.. def.. ..... ..... ....*").build().unwrap();
        let marks = Marks::of(&position);
        let seams = |way| position.size().cells().filter(|&cell| marks.has_seam(cell, way)).collect::<Vec<_>>();
        assert_eq!([seams(Direction::Down), seams(Direction::Right)], [vec![Cell::new(1, 2), Cell::new(1, 3)], vec![]]);
    }
}
