//! The sheet of the VBA tutorial that keeps its game in fill colours.

use super::{Grid, Side, largest_block};
use crate::game::{Size, TailRule, Tile};
use crate::recording::Theme;
use crate::render::theme::Rgb;
use crate::workbook::{Address, Area, Label, Value};

/// The tutorial's own colours. They are a fact about its sheets, whatever becomes of the `orchard` theme.
const FILLS: [(Rgb, Tile); 3] =
    [(Rgb(0x92D050), Tile::Empty), (Rgb(0x548235), Tile::Snake), (Rgb(0xFF0000), Tile::Food)];
/// Z2.
const SCORE: Address = Address::new(1, 25);
/// AA4:AA7 hold the head's and the tail's row and column, counted on the sheet.
const ENDS: Address = Address::new(3, 26);

/// What a cell's fill stands for, if it is one of the tutorial's.
pub fn tile(grid: &Grid, at: Address) -> Option<Tile> {
    let fill = grid.fills.get(&at)?;
    FILLS.iter().find(|(colour, _)| colour == fill).map(|&(_, tile)| tile)
}

/// The painted field, if it is big enough for a board and has a painted snake on it.
pub fn field(grid: &Grid) -> Option<Area> {
    let block = largest_block(grid.fills.keys().copied().filter(|&at| tile(grid, at).is_some()).collect());
    let has_snake = block.iter().any(|&at| tile(grid, at) == Some(Tile::Snake));
    Area::around(block).filter(|area| has_snake && area.width().min(area.height()) >= *Size::SIDES.start())
}

/// Gives the tutorial's unlabelled cells, and its rules, the labels that they would have.
pub fn label_cells(grid: &Grid, area: Area, side: &mut Side) {
    side.supply(Label::SCORE, SCORE, grid.get(SCORE).clone());
    side.supply(Label::Theme, SCORE, Value::named(Theme::Orchard));
    side.supply(Label::TailRule, SCORE, Value::named(TailRule::Solid));
    let ends = [Label::HEAD_ROW, Label::HEAD_COLUMN, Label::TAIL_ROW, Label::TAIL_COLUMN];
    let before_board = [area.first.row, area.first.column.into()].into_iter().cycle();
    for ((row, label), before_board) in (ENDS.row..).zip(ends).zip(before_board) {
        let at = Address { row, ..ENDS };
        if let Some(on_sheet) = grid.get(at).number() {
            side.supply(label, at, Value::Number(on_sheet - f64::from(before_board)));
        }
    }
}
