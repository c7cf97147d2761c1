//! What each thing on a board looks like, and the conditional formats that draw it.
//!
//! A rule gives a cell its colours, and a number format that shows a glyph in place of the cell's 1, 2 or 3. The first
//! rule that holds for a cell is the only one applied. Google Sheets keeps only a rule's colours.

use rust_xlsxwriter::{ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatFormula, Format, Worksheet};

use super::style::{self, colour};
use crate::game::{Direction, Position, Tile};
use crate::render::sprite::Mark;
use crate::render::theme::Look;
use crate::workbook::layout::tile_code;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{NOTHING, all, quoted, separated};
use crate::workbook::{Address, Area};

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Floor,
    Food,
    Wall,
    /// It faces the way that the snake last went.
    Head(Direction),
    /// These two point to the next cell toward the head.
    Body(Direction),
    Tail(Direction),
    /// The cell that the snake ran into.
    Crash,
}

impl Piece {
    pub const SNAKE: [fn(Direction) -> Self; 3] = [Self::Head, Self::Tail, Self::Body];

    /// What is in each cell, in reading order.
    pub fn all_in(position: &Position) -> Vec<Self> {
        let piece = |(cell, mark)| match mark {
            Mark::Empty => Self::Floor,
            Mark::Food => Self::Food,
            Mark::Wall => Self::Wall,
            Mark::Head(way) => Self::Head(way),
            Mark::Body(way) if cell == position.tail() => Self::Tail(way),
            Mark::Body(way) => Self::Body(way),
        };
        position.size().cells().zip(Mark::all(position)).map(piece).collect()
    }

    /// A square has one font, which suits the food, and shrinks whatever is too wide. So spaces make a glyph smaller.
    /// They are no-break spaces, because LibreOffice trims plain ones off the saved result of a formula.
    ///
    /// A wall's cross has the wall's own colour, and shows only once the snake has run into it.
    pub fn glyph(self) -> String {
        let (glyph, spaces) = match self {
            Self::Floor => ("", 0),
            Self::Food => ("●", 0),
            Self::Wall | Self::Crash => ("×", 0),
            // In the order of `Direction::ALL`.
            Self::Head(way) => (["•^•", "•v•", "‹:", ":›"][way as usize], 1),
            Self::Body(way) | Self::Tail(way) => (["↑", "↓", "←", "→"][way as usize], 2),
        };
        format!("{0}{glyph}{0}", "\u{A0}".repeat(spaces))
    }

    /// `format` in this piece's colours, on a light or a dark square of the floor.
    pub fn coloured(self, format: Format, look: &Look, is_dark: bool) -> Format {
        let floor = if is_dark { look.grid } else { look.board };
        // A tail in its pure colour would not look like a part of the snake.
        let tail = look.snake.mixed(look.tail, 35);
        let (fill, ink) = match self {
            Self::Floor => (floor, floor.mixed(look.snake, 45)),
            Self::Food => (floor, look.food),
            Self::Wall => (look.wall, look.wall),
            Self::Head(_) => (look.head, look.head.ink()),
            Self::Body(_) => (look.snake, look.snake.mixed(look.snake.ink(), 85)),
            Self::Tail(_) => (tail, look.snake.ink()),
            Self::Crash => (look.crash, look.crash.ink()),
        };
        format.set_background_color(colour(fill)).set_font_color(colour(ink))
    }

    /// `format`, showing this piece's glyph in place of a number.
    pub fn drawn(self, format: Format) -> Format {
        format.set_num_format(quoted(self.glyph()))
    }
}

/// Adds the rules of one board. Its conditions are written for the area's first cell.
pub struct Painter<'a> {
    pub area: Area,
    pub look: &'a Look,
    /// The condition that a cell is one of the floor's dark squares.
    pub is_dark: String,
    /// If not, the rules only colour, and the cells draw their own glyphs.
    pub draws_glyphs: bool,
}

impl Painter<'_> {
    /// Each piece is drawn where its condition is the first to hold, so the common ones should come first.
    pub fn paint(&self, sheet: &mut Worksheet, rules: impl IntoIterator<Item = (Piece, String)>) -> Result {
        for (piece, condition) in rules {
            if matches!(piece, Piece::Floor | Piece::Food) {
                when(sheet, self.area, &all([&condition, &self.is_dark]), self.format(piece, true))?;
            }
            when(sheet, self.area, &condition, self.format(piece, false))?;
        }
        Ok(())
    }

    pub fn format(&self, piece: Piece, is_dark: bool) -> Format {
        let format = piece.coloured(Format::new(), self.look, is_dark);
        if self.draws_glyphs { piece.drawn(format) } else { format }
    }
}

/// `condition` is written for the area's first cell.
pub fn when(sheet: &mut Worksheet, area: Area, condition: &str, format: Format) -> Result {
    all_when(sheet, &[area], condition, format)
}

/// The same, with one rule for several areas.
pub fn all_when(sheet: &mut Worksheet, areas: &[Area], condition: &str, format: Format) -> Result {
    let rule = ConditionalFormatFormula::new().set_rule(condition).set_format(format).set_stop_if_true(true);
    let Area { first, last } = areas[0];
    let rule = rule.set_multi_range(separated(areas, " "));
    sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}

/// A rule for those cells of the areas that hold `value`. There may be no areas.
pub fn equal_to(sheet: &mut Worksheet, areas: &[Area], value: u8, format: Format) -> Result {
    let Some(Area { first, last }) = areas.first() else { return Ok(()) };
    let rule = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::EqualTo(value));
    let rule = rule.set_format(format).set_multi_range(separated(areas, " "));
    sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}

/// Completes [`style::stars`].
pub fn stars(sheet: &mut Worksheet, area: Area) -> Result {
    let shown = |stars: u8| Format::new().set_num_format(quoted(style::starred(stars.into())));
    [1, 2].into_iter().try_for_each(|stars| equal_to(sheet, &[area], stars, shown(stars)))
}

/// The condition that a cell shows `tile`. An empty one may also hold 0.
pub fn holds(cell: Address, tile: Tile) -> String {
    tile_code(tile).map_or(format!("OR({cell}={NOTHING},{cell}=0)"), |code| format!("{cell}={code}"))
}
