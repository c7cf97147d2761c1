//! The pixels of one cell. The body is narrower than its cells, so a gap shows between coils that touch.

use crate::game::{Cell, Direction};
use crate::recording::Frame;
use crate::render::marks::{Mark, Marks};
use crate::render::theme::{Look, Rgb};

/// A cell's side in pixels, with the grid line on its right and below.
pub const CELL: usize = 14;
/// The pixel in the middle of the rest.
const MIDDLE: i32 = 6;
/// How far the body and the food reach from the middle.
const REACH: i32 = 5;

/// Places in the palette.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Brush {
    Board,
    Grid,
    Snake,
    Head,
    Tail,
    Food,
    Wall,
    Crash,
    Eye,
    Cross,
    Unchanged,
}

pub fn palette(look: &Look) -> Vec<u8> {
    let Look { board, grid, snake, head, tail, food, wall, crash, .. } = *look;
    [board, grid, snake, head, tail, food, wall, crash, head.ink(), crash.ink(), board].map(Rgb::channels).concat()
}

/// All that decides how a cell looks.
#[derive(Clone, Copy, PartialEq)]
pub struct Sprite {
    mark: Mark,
    /// Whether the body runs on through each side, in the order of [`Direction::ALL`].
    joins: [bool; 4],
    is_tail: bool,
    is_crash: bool,
}

impl Sprite {
    /// One for each cell, in reading order.
    pub fn all(frame: &Frame) -> Vec<Self> {
        let (marks, tail, crash) = (Marks::of(&frame.position), frame.position.tail(), frame.crash());
        let sprite = |cell: Cell| {
            let mark = marks.at(cell);
            let is_snake = matches!(mark, Mark::Head(_) | Mark::Body(_));
            let joins = Direction::ALL.map(|way| is_snake && marks.joins(cell, way));
            Self { mark, joins, is_tail: cell == tail, is_crash: Some(cell) == crash }
        };
        frame.position.size().cells().map(sprite).collect()
    }

    pub fn pixel(self, x: usize, y: usize) -> Brush {
        let at = Offset { right: x as i32 - MIDDLE, down: y as i32 - MIDDLE };
        match self.mark {
            _ if self.is_crash && at.is_on_cross() => Brush::Cross,
            _ if self.is_crash => Brush::Crash,
            Mark::Wall => Brush::Wall,
            Mark::Food if at.is_on_disc() => Brush::Food,
            Mark::Empty | Mark::Food if x == CELL - 1 || y == CELL - 1 => Brush::Grid,
            Mark::Head(way) if at.is_on_eye(way) => Brush::Eye,
            Mark::Head(_) if self.covers(at) => Brush::Head,
            Mark::Body(_) if self.covers(at) && self.is_tail => Brush::Tail,
            Mark::Body(_) if self.covers(at) => Brush::Snake,
            _ => Brush::Board,
        }
    }

    /// A disc, with an arm out to each side where the body runs on.
    fn covers(self, at: Offset) -> bool {
        let is_on_arm = |way| matches!(at.facing(way), (0.., across) if across <= REACH);
        at.is_on_disc() || Direction::ALL.into_iter().zip(self.joins).any(|(way, joins)| joins && is_on_arm(way))
    }
}

/// A pixel's place from the middle of its cell.
#[derive(Clone, Copy)]
struct Offset {
    right: i32,
    down: i32,
}

impl Offset {
    /// How far ahead it is for one who looks this way, and how far to either side.
    fn facing(self, way: Direction) -> (i32, i32) {
        match way {
            Direction::Up => (-self.down, self.right.abs()),
            Direction::Down => (self.down, self.right.abs()),
            Direction::Left => (-self.right, self.down.abs()),
            Direction::Right => (self.right, self.down.abs()),
        }
    }

    fn is_on_disc(self) -> bool {
        self.right.pow(2) + self.down.pow(2) < (REACH + 1).pow(2) - 1
    }

    fn is_on_eye(self, way: Direction) -> bool {
        matches!(self.facing(way), (1..=2, 2..=3))
    }

    fn is_on_cross(self) -> bool {
        let (across, along) = (self.right.abs(), self.down.abs());
        across.abs_diff(along) <= 1 && across + along < 2 * (REACH - 1)
    }
}
