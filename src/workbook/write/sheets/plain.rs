//! A board of plain values, as on `Game`, `Start` and `Edits`.
//!
//! Rules draw it by its values, so typing a 3 builds a wall. A cell's own format draws nothing, since a sheet that is
//! saved as CSV would then hold the glyphs.

use rust_xlsxwriter::Worksheet;

use super::board::Squares;
use super::paint::{self, Painter, Piece};
use super::{check, style};
use crate::game::{Cell, Direction, Position, Tile};
use crate::render::theme::Look;
use crate::workbook::layout::{ORIGIN, WALL_SIGN, tile_code};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{all, any, quoted};
use crate::workbook::{Address, Area};

/// Draws it so many rows `down` from the usual place. It writes no empty cell, so that a thousand edits stay cheap.
pub fn draw(sheet: &mut Worksheet, position: &Position, look: &Look, crash: Option<Cell>, down: u32) -> Result {
    let squares = Squares { corner: Address { row: ORIGIN.row + down, ..ORIGIN }, ..Squares::plain(position.size()) };
    squares.surround(sheet, look.wall)?;
    let format = style::square(squares.pixels);
    for (cell, code) in squares.size.cells().filter_map(|cell| Some((cell, tile_code(position.tile(cell))?))) {
        let at = squares.address(cell);
        sheet.write_with_format(at.row, at.column, code, &format)?;
    }

    let here = squares.corner;
    let painter = Painter { area: squares.area(), look, is_dark: squares.is_dark(), draws_glyphs: true };
    let still_there = |cell| all([paint::holds(here, position.tile(cell)), squares.is_at(cell)]);
    let is_wall = any([paint::holds(here, Tile::Wall), format!("{here}={}", quoted(WALL_SIGN))]);
    let is_letter = any(Direction::ALL.map(|way| format!("{here}={}", quoted(way.letter()))));
    painter.paint(sheet, crash.map(|cell| (Piece::Crash, still_there(cell))))?;
    let rules = [
        (Piece::Floor, paint::holds(here, Tile::Empty)),
        (Piece::Food, paint::holds(here, Tile::Food)),
        (Piece::Wall, is_wall),
        // A number format leaves a typed letter as it is.
        (Piece::Body(Direction::Up), is_letter),
    ];
    painter.paint(sheet, rules)?;
    paint::when(sheet, painter.area, &check::is_stray(here), style::warning())?;
    draw_snake(sheet, squares, &painter, position, crash)
}

/// A 1 does not say which part of the snake it is, so each part has a rule for the cells that it is in now. No two of
/// these rules share a cell, because applications differ on which would come first.
fn draw_snake(
    sheet: &mut Worksheet,
    squares: Squares,
    painter: &Painter,
    position: &Position,
    crash: Option<Cell>,
) -> Result {
    let (size, pieces) = (squares.size, Piece::all_in(position));
    let runs = |cells: Vec<Cell>, way| -> Vec<Area> {
        let runs = cells.chunk_by(|&cell, &next| size.neighbour(cell, way, false) == Some(next));
        runs.filter_map(|run| Area::around(run.iter().map(|&cell| squares.address(cell)))).collect()
    };
    let snake = tile_code(Tile::Snake).unwrap_or_default();
    for (piece, way) in Direction::ALL.into_iter().flat_map(|way| Piece::SNAKE.map(|part| (part(way), way))) {
        let cells = position.snake().rev().filter(|&cell| pieces[size.index(cell)] == piece && Some(cell) != crash);
        paint::equal_to(sheet, &runs(cells.collect(), way), snake, painter.format(piece, false))?;
    }
    // A 1 that is typed anywhere else has no arrow.
    let others = size.cells().filter(|&cell| position.tile(cell) != Tile::Snake);
    let plain = Piece::Floor.drawn(painter.format(Piece::Body(Direction::Up), false));
    paint::equal_to(sheet, &runs(others.collect(), Direction::Right), snake, plain)
}
