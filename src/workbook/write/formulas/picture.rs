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

use super::pieces::{Computed, character, choose, find, letters, when};
use crate::game::{Cell, Direction, Position, Size, Tile};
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
        let neck = size.neighbour(size.cell(head.result as usize - 1), way.opposite(), true);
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

/// The cell beside `at` in the way that a formula for a letter gives, across the board if need be.
pub fn toward(size: Size, at: impl Display, letter: impl Display) -> String {
    format!("{at}+{}", offset_toward(size, &at, letter, None))
}

/// The same, but past an edge it is [`NOWHERE`] unless the board `wraps`.
pub fn toward_or_off(size: Size, at: impl Display, letter: impl Display, wraps: &str) -> String {
    format!("MAX({NOWHERE},{at}+{})", offset_toward(size, &at, letter, Some(wraps)))
}

/// The same again, in a way that is known.
pub fn beside_or_off(size: Size, at: impl Display, way: Direction, wraps: &str) -> String {
    format!("MAX({NOWHERE},{at}+{})", offset(size, &at, way, Some(wraps)))
}

fn offset_toward(size: Size, at: impl Display, letter: impl Display, wraps: Option<&str>) -> String {
    choose(find(letter, letters()), Direction::ALL.map(|way| offset(size, &at, way, wraps)))
}

/// What a step adds to an index. Where an edge stops it, that is enough to leave the board from anywhere.
fn offset(size: Size, at: impl Display, way: Direction, wraps: Option<&str>) -> String {
    let (width, area) = (i32::from(size.width()), size.area() as i32);
    let (is_inside, step, across) = match way {
        Direction::Up => (format!("{at}>{width}"), -width, area - width),
        Direction::Down => (format!("{at}<={}", area - width), width, width - area),
        Direction::Left => (format!("MOD({at},{width})<>1"), -1, width - 1),
        Direction::Right => (format!("MOD({at},{width})>0"), 1, 1 - width),
    };
    when(is_inside, step, wraps.map_or(across.to_string(), |wraps| when(wraps, across, -area)))
}
