//! A game from a program's own board, with no file.

use crate::diagnostic::{Error, Problem};
use crate::game::{Cell, Goal, Rules, Setup, SetupError, Size, TailRule};
use crate::recording::{Preferences, Recording};

/// Starts a game from a size, a snake, walls and rules.
///
/// ```
/// use sheetsnake::{Cell, Direction, GameBuilder, Player, Status, TailRule};
///
/// // . . . . .
/// // 1 1 . # .
/// // . . . # .
/// let mut game = GameBuilder::new(5, 5, [Cell::new(2, 2), Cell::new(2, 1)])
///     .walls([Cell::new(2, 4), Cell::new(3, 4)])
///     .wrap(true)
///     .tail_rule(TailRule::Solid)
///     .seed(7)
///     .build()?;
/// game.play(Direction::Right, Player::Script);
/// game.play(Direction::Right, Player::Script);
/// assert_eq!(game.position().status(), Status::HitWall);
/// # Ok::<(), sheetsnake::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct GameBuilder {
    width: u8,
    height: u8,
    snake: Vec<Cell>,
    walls: Vec<Cell>,
    foods: Vec<Cell>,
    rules: Rules,
}

impl GameBuilder {
    /// A board with this snake, head first. It has no walls, no wrap, a tail that moves, and the seed 0.
    pub fn new(width: u8, height: u8, snake: impl IntoIterator<Item = Cell>) -> Self {
        let snake = snake.into_iter().collect();
        Self { width, height, snake, walls: Vec::new(), foods: Vec::new(), rules: Rules::default() }
    }

    /// Adds walls. Cells that they seal off from the snake become walls too.
    pub fn walls(mut self, walls: impl IntoIterator<Item = Cell>) -> Self {
        self.walls.extend(walls);
        self
    }

    /// Adds food. With none, the seed places the first.
    pub fn foods(mut self, foods: impl IntoIterator<Item = Cell>) -> Self {
        self.foods.extend(foods);
        self
    }

    /// The score that wins. No food is placed beyond it, so a goal of as many as there are foods makes a puzzle.
    ///
    /// ```
    /// use sheetsnake::{Cell, Direction, GameBuilder, Player, Status};
    ///
    /// let mut game = GameBuilder::new(5, 5, [Cell::new(1, 1)]).foods([Cell::new(1, 2)]).goal(1).build()?;
    /// game.play(Direction::Right, Player::Script);
    /// assert_eq!((game.position().status(), game.position().foods().len()), (Status::Won, 0));
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn goal(self, score: u32) -> Self {
        Self { rules: Rules { goal: Some(Goal::Score(score)), ..self.rules }, ..self }
    }

    /// Whether the snake may leave by one edge and enter by the opposite one.
    pub fn wrap(self, wrap: bool) -> Self {
        Self { rules: Rules { wrap, ..self.rules }, ..self }
    }

    /// Whether the head may enter the cell that the tail is leaving.
    pub fn tail_rule(self, tail_rule: TailRule) -> Self {
        Self { rules: Rules { tail_rule, ..self.rules }, ..self }
    }

    /// Decides where the food appears.
    pub fn seed(self, seed: u64) -> Self {
        Self { rules: Rules { seed, ..self.rules }, ..self }
    }

    /// The game at frame 0.
    ///
    /// # Errors
    ///
    /// A side is not from 5 to 99, a cell is off the board or holds two things, the snake is not one line, the goal
    /// is not from 1 to 1,000,000,000, or the goal is all the food and there is none that the snake can get to.
    pub fn build(self) -> Result<Recording, Error> {
        let Self { width, height, snake, mut walls, mut foods, rules } = self;
        let size = Size::new(width.into(), height.into()).map_err(|error| Error::from(Problem::from(error)))?;
        walls.sort();
        walls.dedup();
        foods.sort();
        foods.dedup();
        if let Some(Goal::Score(score)) = rules.goal {
            Goal::score(score).map_err(|_| Error::from(Problem::from(SetupError::Goal(score))))?;
        }
        let mut setup = Setup { size, snake, walls, foods, direction: None, score: 0, rules };
        setup.fill_unreachable();
        if rules.goal == Some(Goal::All) && setup.foods.is_empty() {
            return Err(Problem::NothingToEat.into());
        }
        let start = setup.build().map_err(|error| Error::from(Problem::from(error)))?;
        Ok(Recording::new(start, Preferences::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Tile};

    #[test]
    fn a_bad_board_is_an_error_and_a_sealed_cell_a_wall() {
        let (head, far) = (Cell::new(3, 3), Cell::new(0, 200));
        let bad = [
            (GameBuilder::new(4, 5, [head]), "not 4x5"),
            (GameBuilder::new(5, 5, []), "no snake"),
            (GameBuilder::new(5, 5, [far]), "row 0, column 200 is off the board"),
            (GameBuilder::new(5, 5, [head]).walls([far]), "row 0, column 200 is off the board"),
            (GameBuilder::new(5, 5, [head]).walls([head]), "row 3, column 3 holds two things"),
            (GameBuilder::new(5, 5, [head, Cell::new(1, 1)]), "the snake is broken"),
        ];
        for (builder, words) in bad {
            let error = builder.build().unwrap_err();
            assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(words), "{error}");
        }
        let corner = GameBuilder::new(5, 5, [head]).walls([Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 1)]);
        assert_eq!(corner.build().unwrap().position().tile(Cell::new(1, 1)), Tile::Wall);
    }
}
