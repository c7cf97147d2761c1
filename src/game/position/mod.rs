//! A legal position, and what a move does to it.

use std::collections::VecDeque;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Cell, Direction, Goal, MAX_SCORE, Rules, Setup, SetupError, Size, TailRule, food};

/// Whether a game goes on, and if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Playing,
    /// The goal is reached, or no food is left.
    Won,
    /// The snake ran into a wall or off the board.
    #[strum(to_string = "hit wall")]
    HitWall,
    /// The snake ran into its own body.
    #[strum(to_string = "hit itself")]
    HitItself,
}

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// Part of the snake, its head included.
    Snake,
    /// Food.
    Food,
    /// A wall, which kills with or without wrap.
    Wall,
}

/// A board, its rules, a seed and a score: all that is needed to play on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    size: Size,
    tiles: Vec<Tile>,
    /// Head first, never empty.
    snake: VecDeque<Cell>,
    /// In reading order.
    foods: Vec<Cell>,
    direction: Direction,
    score: u32,
    status: Status,
    rules: Rules,
}

impl Position {
    pub(super) fn new(setup: &Setup) -> Result<Self, SetupError> {
        let Setup { size, rules, score, .. } = *setup;
        if setup.snake.is_empty() {
            return Err(SetupError::NoSnake);
        }
        // Score less length never changes, so a game that starts within the limit stays within it.
        if score.saturating_sub(setup.snake.len() as u32) > MAX_SCORE {
            return Err(SetupError::Score(score));
        }
        let mut tiles = vec![Tile::Empty; size.area()];
        let layers = [
            (setup.walls.as_slice(), Tile::Wall),
            (setup.snake.as_slice(), Tile::Snake),
            (setup.foods.as_slice(), Tile::Food),
        ];
        for (cells, tile) in layers {
            for &cell in cells {
                if !size.contains(cell) {
                    return Err(SetupError::OffBoard(cell));
                }
                if std::mem::replace(&mut tiles[size.index(cell)], tile) != Tile::Empty {
                    return Err(SetupError::Overlap(cell));
                }
            }
        }
        let mut straight_on = None;
        for pair in setup.snake.windows(2) {
            let step = size.step_between(pair[1], pair[0], rules.wrap);
            straight_on.get_or_insert(step.ok_or(SetupError::Broken(pair[0], pair[1]))?);
        }
        let mut position = Self {
            size,
            tiles,
            snake: setup.snake.iter().copied().collect(),
            foods: setup.foods.clone(),
            direction: straight_on.unwrap_or(Direction::Right),
            score,
            status: Status::Playing,
            rules,
        };
        if let Some(way) = setup.direction {
            position.direction = position.steer(way);
        }
        position.foods.sort();
        if position.foods.is_empty() {
            position.place_food();
        }
        position.note_win();
        Ok(position)
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.size.height()
    }

    /// What the cell holds. Anything off the board counts as wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.size.contains(cell) { self.tiles[self.size.index(cell)] } else { Tile::Wall }
    }

    /// The snake's cells, head first.
    pub fn snake(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + '_ {
        self.snake.iter().copied()
    }

    /// The snake's first cell.
    pub fn head(&self) -> Cell {
        self.snake[0]
    }

    /// The first of the [`foods`](Self::foods), or `None` if none is left.
    pub fn food(&self) -> Option<Cell> {
        self.foods.first().copied()
    }

    /// Every food, in reading order.
    pub fn foods(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + '_ {
        self.foods.iter().copied()
    }

    /// The score that wins. With `None`, the game is won when the board is full.
    pub fn goal(&self) -> Option<u32> {
        self.rules.goal.map(|goal| match goal {
            Goal::Score(score) => score,
            Goal::All => self.score + self.foods.len() as u32,
        })
    }

    /// The way the snake goes if it is not steered.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The score, which each food raises by one.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The next cell that way: across the edge if the board wraps, and otherwise `None` at the edge.
    pub fn neighbour(&self, cell: Cell, way: Direction) -> Option<Cell> {
        self.size.neighbour(cell, way, self.rules.wrap)
    }

    /// Whether the head can enter the next cell that way. The neck is never safe.
    pub fn is_safe(&self, way: Direction) -> bool {
        !self.is_neck(way) && self.destination(way).is_ok()
    }

    /// Makes one move. A turn back into the neck goes straight on instead, a fatal move changes only the
    /// status, and a finished game stays as it is.
    pub fn step(&mut self, way: Direction) {
        self.make(way);
    }

    /// As [`Position::step`], and says whether the move ate.
    pub(crate) fn make(&mut self, way: Direction) -> bool {
        let way = self.steer(way);
        match self.destination(way) {
            _ if self.status != Status::Playing => {}
            Ok(head) => return self.advance(head, way),
            Err(status) => self.status = status,
        }
        false
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether the snake may leave by one edge and enter by the opposite one.
    ///
    /// ```
    /// assert!(sheetsnake::new_game("maze", 1)?.position().wraps());
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn wraps(&self) -> bool {
        self.rules.wrap
    }

    /// Whether the head may enter the cell that the tail is leaving.
    ///
    /// ```
    /// assert_eq!(sheetsnake::new_game("orchard", 1)?.position().tail_rule(), sheetsnake::TailRule::Solid);
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn tail_rule(&self) -> TailRule {
        self.rules.tail_rule
    }

    /// The number that decides where the food appears.
    ///
    /// ```
    /// assert_eq!(sheetsnake::new_game("classic", 42)?.position().seed(), 42);
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn seed(&self) -> u64 {
        self.rules.seed
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn length(&self) -> usize {
        self.snake.len()
    }

    pub(crate) fn tail(&self) -> Cell {
        self.snake[self.snake.len() - 1]
    }

    /// Every cell's tile, in reading order.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.tile(cell) == Tile::Wall)
    }

    /// The steps along the body, from tail to head.
    pub(crate) fn trail(&self) -> impl Iterator<Item = Direction> + '_ {
        let pairs = self.snake().rev().zip(self.snake().rev().skip(1));
        pairs.filter_map(|(from, to)| self.size.step_between(from, to, self.rules.wrap))
    }

    /// The cell that a move would enter, or the head's own if that is off the board.
    pub(crate) fn aim(&self, way: Direction) -> Cell {
        self.neighbour(self.head(), way).unwrap_or(self.head())
    }

    /// The move that takes the head to this cell, if the two touch.
    pub(crate) fn way_to(&self, cell: Cell) -> Option<Direction> {
        self.size.step_between(self.head(), cell, self.rules.wrap)
    }

    /// The move that takes effect when the player asks for `way`.
    pub(crate) fn steer(&self, way: Direction) -> Direction {
        if self.is_neck(way) { self.direction } else { way }
    }

    pub(crate) fn to_setup(&self) -> Setup {
        Setup {
            size: self.size,
            snake: self.snake().collect(),
            walls: self.walls().collect(),
            foods: self.foods.clone(),
            direction: Some(self.direction),
            score: self.score,
            rules: self.rules,
        }
    }

    /// The same board under another seed. Food moves with the seed, unless a person placed it.
    pub(crate) fn reseeded(&self, seed: u64) -> Self {
        let mut position = Self { rules: Rules { seed, ..self.rules }, ..self.clone() };
        if self.has_seeded_food() {
            position.foods.drain(..).for_each(|food| position.tiles[self.size.index(food)] = Tile::Empty);
            position.place_food();
        }
        position
    }

    /// Whether the food is what the seed would put on this board if it had none.
    pub(crate) fn has_seeded_food(&self) -> bool {
        self.rules.goal != Some(Goal::All)
            && self.foods == self.seeded_cell(|tile| matches!(tile, Tile::Empty | Tile::Food)).as_slice()
    }

    /// Whether a meal is followed by a new food: not if those on the board are enough for the goal.
    pub(crate) fn wants_food(&self) -> bool {
        self.goal().is_none_or(|goal| self.score + (self.foods.len() as u32) < goal)
    }

    /// Whether the seed is yet to place a food that a win needs.
    pub(crate) fn awaits_food(&self) -> bool {
        self.meals_to_win() > self.foods.len()
    }

    /// How many more meals win: those that reach the goal, or else those that fill the board.
    pub(crate) fn meals_to_win(&self) -> usize {
        let room = self.tiles.iter().filter(|tile| matches!(tile, Tile::Empty | Tile::Food)).count();
        self.goal().map_or(room, |goal| room.min(goal.saturating_sub(self.score) as usize))
    }

    fn is_neck(&self, way: Direction) -> bool {
        self.snake.get(1).is_some_and(|&neck| self.neighbour(self.head(), way) == Some(neck))
    }

    /// The cell that the head would enter, or the way it would die.
    fn destination(&self, way: Direction) -> Result<Cell, Status> {
        let cell = self.neighbour(self.head(), way).ok_or(Status::HitWall)?;
        match self.tile(cell) {
            Tile::Wall => Err(Status::HitWall),
            Tile::Snake if self.rules.tail_rule == TailRule::Solid || cell != self.tail() => Err(Status::HitItself),
            _ => Ok(cell),
        }
    }

    /// Moves the body so that the head is on this cell, which must be safe, and says whether it ate. No new food comes,
    /// and the game does not end.
    pub(crate) fn enter(&mut self, head: Cell) -> bool {
        let eats = self.tile(head) == Tile::Food;
        if !eats && let Some(tail) = self.snake.pop_back() {
            self.tiles[self.size.index(tail)] = Tile::Empty;
        }
        self.snake.push_front(head);
        self.tiles[self.size.index(head)] = Tile::Snake;
        if eats {
            self.score += 1;
            self.foods.retain(|&food| food != head);
        }
        eats
    }

    fn advance(&mut self, head: Cell, way: Direction) -> bool {
        self.direction = way;
        let eats = self.enter(head);
        if eats {
            self.place_food();
            self.note_win();
        }
        eats
    }

    fn seeded_cell(&self, is_free: impl Fn(Tile) -> bool) -> Option<Cell> {
        let free = || (0..self.tiles.len()).filter(|&index| is_free(self.tiles[index]));
        let number = food::free_cell_number(self.rules.seed, self.score, free().count());
        free().nth(number).map(|index| self.size.cell(index))
    }

    fn place_food(&mut self) {
        if self.wants_food()
            && let Some(cell) = self.seeded_cell(|tile| tile == Tile::Empty)
        {
            self.tiles[self.size.index(cell)] = Tile::Food;
            self.foods.insert(self.foods.partition_point(|&food| food < cell), cell);
        }
    }

    fn note_win(&mut self) {
        if self.foods.is_empty() || self.goal().is_some_and(|goal| self.score >= goal) {
            self.status = Status::Won;
        }
    }
}

#[cfg(test)]
mod tests;
