//! Boards that look drawn: a few plain shapes of wall, and the food, repeated by a symmetry.

use std::collections::BTreeSet;

use crate::game::{Cell, Direction, Goal, Rules, Setup, Size, free_cell_number};

/// How many shapes are tried on one board.
const MOST_SHAPES: usize = 60;

/// The rows and columns of each shape's cells, from its first.
const SHAPES: [&[(u8, u8)]; 10] = [
    &[(0, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 1), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
];

/// Chance that is the same on every platform and in every release, as the placing of food is.
pub struct Dice {
    seed: u64,
    throws: u32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, throws: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.throws += 1;
        choices.get(free_cell_number(self.seed, self.throws, choices.len())).copied()
    }
}

pub struct Recipe {
    /// Widths and heights to choose from.
    pub sizes: &'static [(u32, u32)],
    /// The snake's.
    pub length: usize,
    /// The fewest. A twin may make it one more.
    pub foods: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Mirror,
    TwoMirrors,
    HalfTurn,
}

impl Symmetry {
    fn twin(self, size: Size, cell: Cell) -> Cell {
        let across = Cell { column: size.width() + 1 - cell.column, ..cell };
        if self == Self::Mirror { across } else { Cell { row: size.height() + 1 - cell.row, ..across } }
    }

    /// A wall and its copies, some of which may be the same cell.
    fn copies(self, size: Size, cell: Cell) -> [Cell; 4] {
        let other = if self == Self::TwoMirrors { Self::Mirror.twin(size, cell) } else { cell };
        [cell, other, self.twin(size, cell), self.twin(size, other)]
    }

    /// Things that have this symmetry.
    fn likenesses(self) -> [&'static str; 8] {
        match self {
            Self::Mirror => ["Mask", "Moth", "Crest", "Beetle", "Lantern", "Owl", "Totem", "Urn"],
            Self::TwoMirrors => ["Court", "Garden", "Window", "Tile", "Plaza", "Brooch", "Carpet", "Buckle"],
            Self::HalfTurn => ["Eddy", "Twist", "Waltz", "Knot", "Breeze", "Tangle", "Ripple", "Swirl"],
        }
    }
}

/// A puzzle that may or may not be won.
#[derive(Clone)]
pub struct Sketch<'a> {
    recipe: &'a Recipe,
    symmetry: Symmetry,
    /// A word for what it looks like.
    pub likeness: &'static str,
    pub setup: Setup,
}

impl<'a> Sketch<'a> {
    pub fn new(recipe: &'a Recipe, dice: &mut Dice) -> Option<Self> {
        let symmetry = dice.pick(&[Symmetry::Mirror, Symmetry::Mirror, Symmetry::TwoMirrors, Symmetry::HalfTurn])?;
        let (width, height) = dice.pick(recipe.sizes)?;
        let size = Size::new(width, height).ok()?;
        let walls = walls(size, symmetry, dice)?;
        let rules = Rules { goal: Some(Goal::All), ..Rules::default() };
        let setup = Setup { size, snake: Vec::new(), walls, foods: Vec::new(), direction: None, score: 0, rules };
        let mut sketch =
            Self { recipe, symmetry, likeness: dice.pick(&symmetry.likenesses())?, setup }.completed(dice)?;
        sketch.setup.fill_unreachable().is_empty().then_some(sketch)
    }

    /// The same walls, with a pair of foods or one end of the snake drawn again.
    pub fn varied(&self, dice: &mut Dice) -> Option<Self> {
        let mut sketch = self.clone();
        let Setup { size, snake, foods, .. } = &mut sketch.setup;
        if dice.pick(&[true, false])? {
            let food = dice.pick(foods)?;
            foods.retain(|&cell| cell != food && cell != self.symmetry.twin(*size, food));
        } else {
            snake.truncate(dice.pick(&Vec::from_iter(0..=snake.len()))?);
            if dice.pick(&[true, false])? {
                snake.reverse();
            }
        }
        sketch.completed(dice)
    }

    fn completed(mut self, dice: &mut Dice) -> Option<Self> {
        while self.setup.snake.len() < self.recipe.length {
            self.setup.snake.push(dice.pick(&self.tail_spots())?);
        }
        while self.setup.foods.len() < self.recipe.foods {
            let food = dice.pick(&self.food_spots())?;
            self.setup.foods.extend(BTreeSet::from([food, self.symmetry.twin(self.setup.size, food)]));
        }
        Some(self)
    }

    fn is_free(&self, cell: &Cell) -> bool {
        [&self.setup.walls, &self.setup.snake, &self.setup.foods].iter().all(|cells| !cells.contains(cell))
    }

    /// Where the snake may go on. Straight on is there several times, so that it has few bends.
    fn tail_spots(&self) -> Vec<Cell> {
        let Setup { size, ref snake, .. } = self.setup;
        let Some(&tail) = snake.last() else { return size.cells().filter(|cell| self.is_free(cell)).collect() };
        let straight = snake.iter().nth_back(1).and_then(|&before| size.step_between(before, tail, false));
        let ways = Direction::ALL.into_iter().chain([straight; 5].into_iter().flatten());
        ways.filter_map(|way| size.neighbour(tail, way, false)).filter(|cell| self.is_free(cell)).collect()
    }

    /// Where a food and its twin may go, next to no other.
    fn food_spots(&self) -> Vec<Cell> {
        let Setup { size, ref foods, .. } = self.setup;
        let is_apart = |cell: &Cell| foods.iter().all(|&food| size.step_between(*cell, food, false).is_none());
        let has_room = |cell: &Cell| self.is_free(cell) && self.is_free(&self.symmetry.twin(size, *cell));
        size.cells().filter(has_room).filter(is_apart).collect()
    }
}

/// Shapes that cover at least a quarter of the board, and leave no blind alley.
fn walls(size: Size, symmetry: Symmetry, dice: &mut Dice) -> Option<Vec<Cell>> {
    let cells = Vec::from_iter(size.cells());
    let mut walls = BTreeSet::new();
    for _ in 0..MOST_SHAPES {
        let corner = dice.pick(&cells)?;
        let shape = dice.pick(&SHAPES)?;
        let shape = shape.iter().map(|(down, right)| Cell::new(corner.row + down, corner.column + right));
        let copies = shape.filter(|&cell| size.contains(cell)).flat_map(|cell| symmetry.copies(size, cell));
        let more = walls.iter().copied().chain(copies).collect();
        if is_tidy(size, &more) {
            walls = more;
        }
        if 4 * walls.len() >= size.area() {
            return Some(Vec::from_iter(walls));
        }
    }
    None
}

/// Whether every open cell has two ways out, no walls meet only at a corner, and none takes a whole side off the board.
fn is_tidy(size: Size, walls: &BTreeSet<Cell>) -> bool {
    let is_open = |cell: &Cell| !walls.contains(cell);
    let exits = |cell| Direction::ALL.into_iter().filter_map(move |way| size.neighbour(cell, way, false));
    let is_chequered = |Cell { row, column }| {
        let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell::new(row + down, column + right));
        matches!(square.map(|cell| is_open(&cell)), [true, false, false, true] | [false, true, true, false])
    };
    let open = || size.cells().filter(is_open);
    open().all(|cell| exits(cell).filter(is_open).count() >= 2)
        && !size.cells().any(is_chequered)
        && [1, size.height()].iter().all(|&row| open().any(|cell| cell.row == row))
        && open().any(|cell| cell.column == 1)
}
