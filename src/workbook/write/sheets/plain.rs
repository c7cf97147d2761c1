//! A board of plain values, as on `Game`, `Start` and `Edits`.
//!
//! Rules colour it by its values, so typing a 1 paints a cell. Seams are the cells' own borders, which move with
//! them when rows are inserted, and leave nothing on the sheet for a reader to mistake.

use rust_xlsxwriter::Worksheet;

use super::style::{self, colour};
use super::{board, check, paint};
use crate::game::{Cell, Direction, Position, Tile};
use crate::render::marks::Marks;
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout, WALL_SIGN, tile_code};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::write::formulas::pieces::{NOTHING, all, any, quoted};
use crate::workbook::{Address, Area};

pub struct PlainBoard<'a> {
    pub position: &'a Position,
    pub look: &'a Look,
    pub crash: Option<Cell>,
    /// How many rows below the usual place it stands.
    pub down: u32,
}

impl PlainBoard<'_> {
    /// Writes the cells whose tile is `wanted`, and the rules for all of them.
    pub fn draw(&self, sheet: &mut Worksheet, wanted: impl Fn(Tile) -> bool) -> Result {
        let (area, marks) = (self.area(), Marks::of(self.position));
        board::surround(sheet, area)?;
        for cell in self.position.size().cells().filter(|&cell| wanted(self.position.tile(cell))) {
            let tile = self.position.tile(cell);
            let [right, bottom] = [Direction::Right, Direction::Down].map(|way| match tile {
                Tile::Snake => marks.has_seam(cell, way).then_some(self.look.seam),
                _ => Some(self.look.grid),
            });
            let value = tile_code(tile).map_or(Value::Empty, |code| Value::Number(code.into()));
            put(sheet, area.address(cell), &value, &style::edged(style::centred(), right, bottom))?;
        }
        self.colour(sheet)
    }

    fn colour(&self, sheet: &mut Worksheet) -> Result {
        let (area, look) = (self.area(), self.look);
        let (here, [row_mark, column_mark]) = (area.first, board::ruler_marks(area));
        let is_at = |row, column| format!("{row_mark}={row},{column_mark}={column}");
        let side = |label| self.lowered(Layout(self.position.size()).side(label)).absolute();
        // Its grid lines cover any seam of a snake that was erased.
        let bare = style::edged(paint::solid(look.board), Some(look.grid), Some(look.grid));
        paint::when(sheet, area, &any([format!("{here}={NOTHING}"), format!("{here}=0")]), bare)?;
        paint::tile(sheet, area, Tile::Food, paint::solid(look.food))?;
        if let Some(crash) = self.crash {
            let still_there = paint::holds(here, self.position.tile(crash));
            let place = is_at(crash.row.to_string(), crash.column.to_string());
            paint::when(sheet, area, &all([still_there, place]), paint::solid(look.crash))?;
        }
        paint::tile(sheet, area, Tile::Wall, paint::solid(look.wall))?;
        let ends = [(Label::HEAD_ROW, Label::HEAD_COLUMN, look.head), (Label::TAIL_ROW, Label::TAIL_COLUMN, look.tail)];
        for (row, column, fill) in ends {
            let place = is_at(side(row), side(column));
            paint::when(sheet, area, &all([paint::holds(here, Tile::Snake), place]), paint::solid(fill))?;
        }
        paint::tile(sheet, area, Tile::Snake, paint::solid(look.snake))?;
        let is_letter = any(Direction::ALL.map(|way| format!("{here}={}", quoted(way.letter()))));
        paint::when(sheet, area, &is_letter, paint::solid(look.snake).set_font_color(colour(look.snake.ink())))?;
        paint::when(sheet, area, &format!("{here}={}", quoted(WALL_SIGN)), paint::solid(look.wall))?;
        paint::when(sheet, area, &check::is_stray(here), style::warning())
    }

    fn lowered(&self, at: Address) -> Address {
        Address { row: at.row + self.down, ..at }
    }

    fn area(&self) -> Area {
        let Area { first, last } = Layout(self.position.size()).board();
        Area { first: self.lowered(first), last: self.lowered(last) }
    }
}
