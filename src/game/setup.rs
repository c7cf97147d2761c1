//! An unchecked description of a position.

use super::{Cell, Direction, Position, Rules, Size};

/// The highest score that a game may start from. It leaves room to fill any board.
pub const MAX_SCORE: u32 = 1_000_000_000;

/// What a sheet or a journal says about a position. [`Setup::build`] checks it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub size: Size,
    /// Head first.
    pub snake: Vec<Cell>,
    pub walls: Vec<Cell>,
    /// In reading order. With none, the seed places one.
    pub foods: Vec<Cell>,
    /// `None`, or a direction into the neck, means straight on.
    pub direction: Option<Direction>,
    pub score: u32,
    pub rules: Rules,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("the board has no snake")]
    NoSnake,
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("{0} holds two things")]
    Overlap(Cell),
    #[error("the snake is broken between {0} and {1}; it can cross an edge only with wrap")]
    Broken(Cell, Cell),
    #[error("a score of {0} is past the limit of {MAX_SCORE}")]
    Score(u32),
    #[error("a goal is a score from 1 to {MAX_SCORE}, not {0}")]
    Goal(u32),
    #[error("a board with walls cannot be resized")]
    ResizeWithWalls,
}

impl Setup {
    pub fn build(&self) -> Result<Position, SetupError> {
        Position::new(self)
    }

    /// Turns the cells that walls seal off from the snake into walls, and returns them. Food there is lost.
    pub fn fill_unreachable(&mut self) -> Vec<Cell> {
        let size = self.size;
        let mut is_settled = vec![false; size.area()];
        self.walls.iter().filter(|&&cell| size.contains(cell)).for_each(|&cell| is_settled[size.index(cell)] = true);
        let mut reached: Vec<Cell> = self.snake.iter().copied().filter(|&cell| size.contains(cell)).collect();
        while let Some(cell) = reached.pop() {
            if !std::mem::replace(&mut is_settled[size.index(cell)], true) {
                reached.extend(Direction::ALL.into_iter().filter_map(|way| size.neighbour(cell, way, self.rules.wrap)));
            }
        }
        let sealed: Vec<Cell> = size.cells().filter(|&cell| !is_settled[size.index(cell)]).collect();
        self.foods.retain(|food| sealed.binary_search(food).is_err());
        self.walls.extend(&sealed);
        self.walls.sort();
        sealed
    }

    /// Whether `start` is this board as flags alone can make it: any size, seed, wrap and tail rule.
    pub fn can_give(&self, start: &Position) -> bool {
        let mut setup = Self { rules: start.rules(), ..self.clone() };
        setup.fill_unreachable();
        let sizes = [Ok(setup.clone()), setup.resized(start.size())];
        sizes.into_iter().flatten().any(|setup| setup.build().as_ref() == Ok(start))
    }

    /// The same game on another size of board, with the snake straight, centred and heading right.
    pub fn resized(self, size: Size) -> Result<Self, SetupError> {
        if !self.walls.is_empty() {
            return Err(SetupError::ResizeWithWalls);
        }
        // One cell stays free ahead, so that going straight on is not fatal at once.
        let length = self.snake.len().min(usize::from(size.width()) - 1) as u8;
        let tail = (size.width() - length) / 2 + 1;
        let row = size.height().div_ceil(2);
        let snake = (tail..tail + length).rev().map(|column| Cell::new(row, column)).collect();
        Ok(Self { size, snake, foods: Vec::new(), direction: Some(Direction::Right), ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::drawn;

    #[test]
    fn cells_that_walls_seal_off_become_walls_unless_wrap_leads_there() {
        let corner = drawn("ba.#* ...#. ...## ..... .....");
        let (mut closed, mut wrapped) = (corner.clone(), corner.wrap(true));
        assert_eq!(
            (closed.fill_unreachable(), wrapped.fill_unreachable()),
            (vec![Cell::new(1, 5), Cell::new(2, 5)], vec![])
        );
        assert_eq!(closed, drawn("ba.## ...## ...## ..... ....."));
    }

    #[test]
    fn the_snakes_own_body_seals_nothing_off() {
        assert_eq!(drawn("*a... cb... ..... ..... .....").fill_unreachable(), []);
    }
}
