//! Cells, directions and board sizes.

use std::fmt;
use std::ops::RangeInclusive;

use strum::{Display, IntoStaticStr, VariantArray};

/// A cell of the board. Rows and columns count from 1 at the top left, and cells sort in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// 1 is the top row.
    pub row: u8,
    /// 1 is the leftmost column.
    pub column: u8,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// A way to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Toward row 1.
    Up,
    /// Away from row 1.
    Down,
    /// Toward column 1.
    Left,
    /// Away from column 1.
    Right,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Up => "U",
            Self::Down => "D",
            Self::Left => "L",
            Self::Right => "R",
        }
    }

    /// For one who looks this way: how far ahead a point is, and how far to either side.
    pub(crate) fn facing(self, right: i32, down: i32) -> (i32, i32) {
        match self {
            Self::Up => (-down, right.abs()),
            Self::Down => (down, right.abs()),
            Self::Left => (-right, down.abs()),
            Self::Right => (right, down.abs()),
        }
    }

    /// Reads `U`, `D`, `L` or `R`, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'U' => Some(Self::Up),
            'D' => Some(Self::Down),
            'L' => Some(Self::Left),
            'R' => Some(Self::Right),
            _ => None,
        }
    }

    /// Reads a string made of letters alone.
    pub(crate) fn from_letters(letters: &str) -> Option<Vec<Self>> {
        letters.chars().map(Self::from_letter).collect()
    }
}

/// A board's width and height, both within [`Size::SIDES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("a board is from {min}x{min} to {max}x{max} cells, not {width}x{height}", min = Size::SIDES.start(), max = Size::SIDES.end())]
pub struct SizeError {
    width: u32,
    height: u32,
}

impl Size {
    pub const SIDES: RangeInclusive<u32> = 5..=99;

    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        if Self::SIDES.contains(&width) && Self::SIDES.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError { width, height })
        }
    }

    pub fn width(self) -> u8 {
        self.width
    }

    pub fn height(self) -> u8 {
        self.height
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.height).contains(&cell.row) && (1..=self.width).contains(&cell.column)
    }

    /// The cell's number in reading order, from 0. The cell must be on the board.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row - 1) * usize::from(self.width) + usize::from(cell.column - 1)
    }

    /// The inverse of [`Size::index`].
    pub fn cell(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index / width) as u8 + 1, (index % width) as u8 + 1)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.height).flat_map(move |row| (1..=self.width).map(move |column| Cell::new(row, column)))
    }

    /// The next cell that way, or `None` off the board.
    pub fn neighbour(self, cell: Cell, way: Direction, wrap: bool) -> Option<Cell> {
        let back = |at: u8, last: u8| if at > 1 { Some(at - 1) } else { wrap.then_some(last) };
        let on = |at: u8, last: u8| if at < last { Some(at + 1) } else { wrap.then_some(1) };
        if !self.contains(cell) {
            return None;
        }
        Some(match way {
            Direction::Up => Cell { row: back(cell.row, self.height)?, ..cell },
            Direction::Down => Cell { row: on(cell.row, self.height)?, ..cell },
            Direction::Left => Cell { column: back(cell.column, self.width)?, ..cell },
            Direction::Right => Cell { column: on(cell.column, self.width)?, ..cell },
        })
    }

    /// The step that leads from one cell to the other, if they touch.
    pub fn step_between(self, from: Cell, to: Cell, wrap: bool) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.neighbour(from, way, wrap) == Some(to))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
