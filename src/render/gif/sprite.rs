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
        let (right, down) = (x as i32 - MIDDLE, y as i32 - MIDDLE);
        let is_on_cross = right.abs().abs_diff(down.abs()) <= 1 && right.abs() + down.abs() < 2 * (REACH - 1);
        let is_on_disc = right.pow(2) + down.pow(2) < (REACH + 1).pow(2) - 1;
        // A segment is a disc, with an arm out to each side where the body runs on.
        let is_on_arm = |(way, joins): (Direction, bool)| joins && matches!(way.facing(right, down), (0.., ..=REACH));
        let is_covered = is_on_disc || Direction::ALL.into_iter().zip(self.joins).any(is_on_arm);
        match self.mark {
            _ if self.is_crash && is_on_cross => Brush::Cross,
            _ if self.is_crash => Brush::Crash,
            Mark::Wall => Brush::Wall,
            Mark::Food if is_on_disc => Brush::Food,
            Mark::Empty | Mark::Food if x == CELL - 1 || y == CELL - 1 => Brush::Grid,
            Mark::Head(way) if matches!(way.facing(right, down), (1..=2, 2..=3)) => Brush::Eye,
            Mark::Head(_) if is_covered => Brush::Head,
            Mark::Body(_) if is_covered && self.is_tail => Brush::Tail,
            Mark::Body(_) if is_covered => Brush::Snake,
            _ => Brush::Board,
        }
    }
}
