//! A board as one text, with a character for each cell in reading order. That is how formulas hold a position.
//!
//! ```text
//! . . * .
//! R R D #     is  "..*.RRD#..H."
//! . . H .
//! ```
//!
//! A body cell is `U`, `D`, `L` or `R`, pointing to the next one toward the head. A cell's *index* is its place in
//! the text, counted from 1.

use std::fmt::Display;

use super::pieces::{Computed, character};
use crate::game::{Cell, Position, Size, Tile};
use crate::recording::Gauge;

pub const EMPTY: &str = ".";
pub const FOOD: &str = "*";
pub const WALL: &str = "#";
pub const HEAD: &str = "H";
/// The index of no cell.
pub const NOWHERE: u32 = 0;

pub fn of(position: &Position) -> String {
    let character = |tile: &Tile| match tile {
        Tile::Empty => EMPTY,
        Tile::Snake => HEAD,
        Tile::Food => FOOD,
        Tile::Wall => WALL,
    };
    let mut characters: Vec<&str> = position.tiles().iter().map(character).collect();
    for (cell, way) in position.snake().rev().zip(position.trail()) {
        characters[position.size().index(cell)] = way.letter();
    }
    characters.concat()
}

pub fn index(size: Size, cell: Cell) -> u32 {
    size.index(cell) as u32 + 1
}

/// A formula for the index of a row and a column.
pub fn index_at(size: Size, row: impl Display, column: impl Display) -> String {
    format!("({row}-1)*{}+{column}", size.width())
}

pub fn row_of(size: Size, index: &Computed<u32>) -> Computed<u32> {
    let width = u32::from(size.width());
    Computed::new(format!("INT(({index}-1)/{width})+1"), (index.result - 1) / width + 1)
}

pub fn column_of(size: Size, index: &Computed<u32>) -> Computed<u32> {
    let width = u32::from(size.width());
    Computed::new(format!("MOD({index}-1,{width})+1"), (index.result - 1) % width + 1)
}

/// One frame, as formulas give it.
#[derive(Clone)]
pub struct View {
    pub frame: Computed<u32>,
    pub score: Computed<u32>,
    pub length: Computed<u32>,
    pub picture: Computed<String>,
    /// Indexes. `crash` is [`NOWHERE`] unless the snake died on this frame.
    pub head: Computed<u32>,
    pub tail: Computed<u32>,
    pub crash: Computed<u32>,
}

impl View {
    /// Whether the snake last went this way, so that the cell behind its head points to it.
    pub fn is_heading(&self, size: Size, way: Direction) -> Computed<bool> {
        let Self { picture, head, .. } = self;
        let behind = format!("{head}+{}", offset(size, head, way.opposite(), None));
        let neck =
            size.cells().nth(head.result as usize - 1).and_then(|head| size.neighbour(head, way.opposite(), true));
        let found = neck.map_or("", |neck| &picture.result[size.index(neck)..][..1]);
        Computed::new(character(picture, behind), found).says(way.letter())
    }

    pub fn gauge(&self, size: Size, gauge: Gauge) -> Computed<u32> {
        match gauge {
            Gauge::Frame => self.frame.clone(),
            Gauge::Score => self.score.clone(),
            Gauge::Length => self.length.clone(),
            Gauge::HeadRow => row_of(size, &self.head),
            Gauge::HeadColumn => column_of(size, &self.head),
            Gauge::TailRow => row_of(size, &self.tail),
            Gauge::TailColumn => column_of(size, &self.tail),
        }
    }
}
