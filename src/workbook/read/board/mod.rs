//! A board's cells as they are on the sheet, before any sense is made of them.
//!
//! A sheet is read as a [`Grid`], and its labelled cells as a [`Side`]. `outline` finds the board's edges on it, and
//! `locate` chooses among the sheets.

mod grid;
pub mod locate;
mod outline;
mod painted;
mod side;

use crate::diagnostic::{Error, Notice, Problem};
use crate::game::{Cell, Direction, Size, Tile};
use crate::workbook::{Area, Place};
pub use grid::{Grid, largest_block};
pub use side::Side;

#[derive(Clone)]
pub struct Board {
    pub sheet: String,
    pub area: Area,
    pub size: Size,
    /// In reading order.
    pub tiles: Vec<Tile>,
    /// The snake cells that hold a direction letter.
    pub letters: Vec<(Cell, Direction)>,
    /// The cell that is marked as the head, if only one is.
    pub head: Option<Cell>,
    pub side: Side,
    /// Doubts about where the board's edges are.
    pub doubts: Vec<Notice>,
    pub has_snake_outside: bool,
}

impl Board {
    pub fn read(grid: &Grid, mut side: Side, area: Area) -> Result<Self, Error> {
        grid.check_whole(area)?;
        let is_painted = side.panel.is_none() && painted::field(grid) == Some(area);
        let (doubts, has_snake_outside) =
            if is_painted { (Vec::new(), false) } else { outline::doubts(grid, &side, area) };
        let size = Size::new(area.width(), area.height());
        let size = size.map_err(|error| Error::on_sheet(&grid.sheet, area, error).given(&doubts))?;
        if is_painted {
            painted::label_cells(grid, area, &mut side);
        }
        let mut tiles = Vec::with_capacity(size.area());
        let mut letters = Vec::new();
        for cell in size.cells() {
            let at = area.address(cell);
            let value = grid.get(at);
            let stray = || Error::on_sheet(&grid.sheet, at, Problem::Stray { found: value.clone(), board: area });
            let tile = match (value.tile().ok_or_else(stray)?, painted::tile(grid, at).filter(|_| is_painted)) {
                (Tile::Empty, Some(painted)) => painted,
                // A letter on bare grass is only where the snake once was.
                (_, Some(painted)) if value.letter().is_some() => painted,
                (typed, _) => typed,
            };
            letters.extend(value.letter().filter(|_| tile == Tile::Snake).map(|way| (cell, way)));
            tiles.push(tile);
        }
        let mut heads = size.cells().filter(|&cell| grid.get(area.address(cell)).is_head());
        let head = heads.next().filter(|_| heads.next().is_none());
        Ok(Self { sheet: grid.sheet.clone(), area, size, tiles, letters, head, side, doubts, has_snake_outside })
    }

    /// For edges that a person gave, about which there is nothing to say.
    pub fn without_doubts(self) -> Self {
        Self { doubts: Vec::new(), has_snake_outside: false, ..self }
    }

    /// The cells that hold `tile`, in reading order.
    pub fn cells(&self, tile: Tile) -> Vec<Cell> {
        self.size.cells().filter(|&cell| self.tile(cell) == tile).collect()
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.size.index(cell)]
    }

    pub fn place(&self, cell: Cell) -> Place {
        Place::new(&self.sheet, self.area.address(cell))
    }

    pub fn fault(&self, cell: Cell, problem: Problem) -> Error {
        Error::on_sheet(&self.sheet, self.area.address(cell), problem)
    }
}
