//! A board of formulas that shows a [picture](picture), with its head, tail, seams and crash.

use rust_xlsxwriter::{Format, IgnoreError, Worksheet};

use super::{board, paint, style};
use crate::game::{Cell, Direction, Named, Size, Tile};
use crate::recording::Gauge;
use crate::render::theme::Look;
use crate::workbook::layout::{Layout, ORIGIN, tile_code};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, HEAD, View, WALL};
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, all, character, choose, find, quoted};
use crate::workbook::{Address, Area};

/// References to the copies of a view that the board and its rules read. Before Excel 2010's extensions, a
/// conditional format can read only its own sheet.
struct Copies {
    picture: String,
    head: String,
    tail: String,
    crash: String,
}

/// A board whose squares are each so many rows high, and as wide. The rows keep their height for what is beside them.
#[derive(Clone, Copy)]
pub struct Squares {
    pub layout: Layout,
    pub rows: u32,
}

impl Squares {
    pub fn area(self) -> Area {
        let Area { first, last } = self.layout.board();
        Area { first, last: Address { row: first.row + self.layout.board().height() * self.rows - 1, ..last } }
    }

    /// The top one of the sheet's cells that make up a square.
    pub fn address(self, cell: Cell) -> Address {
        Address { row: ORIGIN.row + (u32::from(cell.row) - 1) * self.rows, ..self.layout.board().address(cell) }
    }

    /// A formula for the index of the square that a rule is looking at.
    fn index(self) -> String {
        let [row, column] = board::ruler_marks(self.area());
        let row = if self.rows == 1 { row } else { format!("INT((ROW()-{})/{})+1", ORIGIN.row + 1, self.rows) };
        picture::index_at(self.layout.0, row, column)
    }
}

/// Draws the board and the seven side cells of `view`. It takes `spare_column` and the next one, and hides them.
pub fn draw(sheet: &mut Worksheet, layout: Layout, look: &Look, view: &View, spare_column: u16) -> Result {
    draw_squares(sheet, Squares { layout, rows: 1 }, look, view, spare_column)
}

/// The same, with squares of any size.
pub fn draw_squares(sheet: &mut Worksheet, squares: Squares, look: &Look, view: &View, spare_column: u16) -> Result {
    let layout = squares.layout;
    let copies = Copies::write(sheet, view, spare_column)?;
    write_cells(sheet, squares, look, &Computed::new(&copies.picture, &view.picture.result))?;
    for (line, &gauge) in Gauge::ALL.iter().enumerate() {
        let at = board::side_label(sheet, layout, line, gauge.name())?;
        view.gauge(layout.0, gauge).write(sheet, at, &style::value())?;
    }
    let last = Address::new(squares.area().last.row.max(Gauge::ALL.len() as u32), layout.value_column());
    sheet.ignore_error_range(ORIGIN.row, ORIGIN.column, last.row, last.column, IgnoreError::FormulaDiffers)?;
    copies.colour(sheet, squares, look)
}

fn write_cells(sheet: &mut Worksheet, squares: Squares, look: &Look, picture: &Computed<&String>) -> Result {
    let body = Direction::ALL.map(|way| (way.letter(), Tile::Snake));
    let key = [[(EMPTY, Tile::Empty), (FOOD, Tile::Food), (WALL, Tile::Wall), (HEAD, Tile::Snake)], body].concat();
    let characters: String = key.iter().map(|&(character, _)| character).collect();
    let codes: Vec<Option<String>> = key.iter().map(|&(_, tile)| Some(tile_code(tile)?.to_string())).collect();
    let choices: Vec<&str> = codes.iter().map(|code| code.as_deref().unwrap_or(NOTHING)).collect();
    let (area, upper, lowest) =
        (squares.area(), style::edged(style::centred(), Some(look.grid), None), style::square(look));
    sheet.set_column_range_width_pixels(area.first.column, area.last.column, style::CELL * squares.rows)?;
    board::surround_tall(sheet, area, squares.rows)?;
    for ((index, cell), shown) in (1..).zip(squares.layout.0.cells()).zip(picture.result.chars()) {
        let (top, formula) =
            (squares.address(cell), choose(find(character(picture, index), quoted(&characters)), &choices));
        let code = characters.find(shown).and_then(|place| codes[place].as_deref()).unwrap_or_default();
        for down in 0..squares.rows {
            let part = if down == 0 { Computed::new(&formula, code) } else { Computed::new(top, code) };
            let format = if down + 1 == squares.rows { &lowest } else { &upper };
            part.write(sheet, Address { row: top.row + down, ..top }, format)?;
        }
    }
    Ok(())
}

impl Copies {
    fn write(sheet: &mut Worksheet, view: &View, column: u16) -> Result<Self> {
        sheet.set_column_range_hidden(column, column + 1)?;
        let mut rows = ORIGIN.row..;
        let mut copy = |name: &str, formula: &str, result: &dyn ToString| -> Result<String> {
            let at = Address::new(rows.next().unwrap_or_default(), column + 1);
            // The word beside it also tells the reader that a small index is no cell of a board.
            sheet.write_string(at.row, column, name)?;
            Computed::new(formula, result.to_string()).write(sheet, at, &Format::new())?;
            Ok(at.absolute())
        };
        Ok(Self {
            picture: copy("Picture", &view.picture.formula, &view.picture.result)?,
            head: copy("Head index", &view.head.formula, &view.head.result)?,
            tail: copy("Tail index", &view.tail.formula, &view.tail.result)?,
            crash: copy("Crash index", &view.crash.formula, &view.crash.result)?,
        })
    }

    /// The first rule that holds colours a cell, so the cheap and common ones come first.
    fn colour(&self, sheet: &mut Worksheet, squares: Squares, look: &Look) -> Result {
        let (area, size, here) = (squares.area(), squares.layout.0, squares.index());
        paint::tile(sheet, area, Tile::Empty, paint::solid(look.board))?;
        paint::tile(sheet, area, Tile::Food, paint::solid(look.food))?;
        paint::when(sheet, area, &format!("{here}={}", self.crash), paint::solid(look.crash))?;
        paint::tile(sheet, area, Tile::Wall, paint::solid(look.wall))?;

        let [right, below] = [Direction::Right, Direction::Down].map(|way| self.seam(size, &here, way));
        let is_lowest = format!("MOD(ROW()-{},{})=0", ORIGIN.row, squares.rows);
        let below = if squares.rows == 1 { below } else { format!("{is_lowest},{below}") };
        let parts = [
            (format!("{here}<>{},{here}<>{}", self.head, self.tail), look.snake),
            (format!("{here}={}", self.head), look.head),
            (format!("{here}={}", self.tail), look.tail),
        ];
        for (is_part, fill) in &parts {
            // LibreOffice applies only one rule to a cell, so each way to have seams needs its own.
            for seams in [[Some(&right), Some(&below)], [Some(&right), None], [None, Some(&below)], [None, None]] {
                let [right, bottom] = seams.map(|seam| Some(if seam.is_some() { look.seam } else { *fill }));
                let condition = all([is_part].into_iter().chain(seams.into_iter().flatten()));
                paint::when(sheet, area, &condition, style::edged(paint::solid(*fill), right, bottom))?;
            }
        }
        Ok(())
    }

    /// The conditions for a seam on the right or below: there is snake beyond it, and neither cell points to the other.
    fn seam(&self, size: Size, here: &str, way: Direction) -> String {
        let (beyond, offset) = match way {
            Direction::Right => (Address { column: ORIGIN.column + 1, ..ORIGIN }, 1),
            _ => (Address { row: ORIGIN.row + 1, ..ORIGIN }, size.width()),
        };
        let leads_elsewhere =
            |index: &str, way: Direction| format!("{}<>{}", character(&self.picture, index), quoted(way.letter()));
        let there = format!("{here}+{offset}");
        [paint::holds(beyond, Tile::Snake), leads_elsewhere(here, way), leads_elsewhere(&there, way.opposite())]
            .join(",")
    }
}
