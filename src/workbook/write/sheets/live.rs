//! A board of formulas, which shows a [`View`]. Each painter hides `spare_column` and the next one, for its own use.

use rust_xlsxwriter::{Format, IgnoreError, Worksheet};

use super::board::Squares;
use super::paint::{Painter, Piece};
use super::style;
use crate::game::{Direction, Tile};
use crate::render::theme::Look;
use crate::workbook::Area;
use crate::workbook::layout::tile_code;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::countdown::Countdown;
use crate::workbook::write::formulas::helper::{Calculation, Helper};
use crate::workbook::write::formulas::picture::{EMPTY, FOOD, HEAD, View, WALL};
use crate::workbook::write::formulas::pieces::{Computed, all, character, first_of, look_up, or_else, phrase, quoted};

/// The characters of a picture that are no part of the snake.
const GROUND: [(&str, Piece); 3] = [(EMPTY, Piece::Floor), (FOOD, Piece::Food), (WALL, Piece::Wall)];

/// Its cells hold 1, 2 and 3, like those on `Game`, and rules draw the rest.
pub fn coded(sheet: &mut Worksheet, squares: Squares, look: &Look, view: &View, spare_column: u16) -> Result {
    let (picture, _) = paint(sheet, squares, look, view, spare_column, true)?;
    let code = |tile| tile_code(tile).map_or(phrase(""), |code| Computed::fixed(code).shown());
    let others = [(EMPTY, Tile::Empty), (FOOD, Tile::Food), (WALL, Tile::Wall), (HEAD, Tile::Snake)];
    let key = [others, Direction::ALL.map(|way| (way.letter(), Tile::Snake))].concat();
    let key: Vec<_> = key.into_iter().map(|(character, tile)| (character, code(tile))).collect();
    // Where a rule's number format is dropped, this still draws the food, and spots on the snake.
    let format = style::square(squares.pixels).set_num_format("[=2]\"●\";[=1]\"  •  \";;");
    fill(sheet, squares, look, &format, |index| look_up(&picture, index, &key))
}

/// Its cells hold what they show, and each cell of the body has the moves that it takes to clear.
///
/// `path` is as long as the picture. Where it has a move's letter, an empty square shows that arrow.
pub fn counted(
    sheet: &mut Worksheet,
    squares: Squares,
    look: &Look,
    view: &View,
    path: Option<&Computed<String>>,
    spare_column: u16,
    helper: &mut Helper,
) -> Result {
    let (picture, face) = paint(sheet, squares, look, view, spare_column, false)?;
    let countdown = Countdown::write(squares.size, view, helper)?;
    let arrows = Direction::ALL.map(|way| (way.letter(), phrase(Piece::Body(way).glyph())));
    // The spaces make the digits smaller, and those of one figure as large as those of two.
    let format = style::square(squares.pixels).set_num_format("[<10]\"   \"0\"   \";\"  \"0\"  \"");
    fill(sheet, squares, look, &format, |index| {
        let mut key = GROUND.map(|(character, piece)| (character, phrase(piece.glyph()))).to_vec();
        key.push((HEAD, face.clone()));
        if let Some(path) = path {
            let arrow = look_up(path, index, &arrows);
            key[0].1 = Computed::new(or_else(&arrow, phrase("")), arrow.result);
        }
        let (glyph, count) = (look_up(&picture, index, &key), countdown.at(index));
        Computed::new(or_else(&glyph, &count), glyph.result + &count.result)
    })
}

/// `square` gives the formula for each index of the picture.
fn fill(
    sheet: &mut Worksheet,
    squares: Squares,
    look: &Look,
    format: &Format,
    square: impl Fn(usize) -> Computed<String>,
) -> Result {
    let Area { first, last } = squares.area();
    sheet.set_column_range_width_pixels(first.column, last.column, squares.pixels)?;
    squares.surround(sheet, look.wall)?;
    for (index, cell) in (1..).zip(squares.size.cells()) {
        square(index).write_over(sheet, squares.square(cell), format)?;
    }
    sheet.ignore_error_range(first.row, first.column, last.row, last.column, IgnoreError::FormulaDiffers)?;
    Ok(())
}

/// Adds the rules, and returns this sheet's copies of the picture and of the head's glyph.
fn paint(
    sheet: &mut Worksheet,
    squares: Squares,
    look: &Look,
    view: &View,
    spare_column: u16,
    draws_glyphs: bool,
) -> Result<(Computed<String>, Computed<String>)> {
    let mut copies = Calculation::hidden(sheet, spare_column)?;
    let picture = copies.keep("Picture", view.picture.clone())?;
    let tail = copies.keep("Tail index", view.tail.clone())?;
    let crash = copies.keep("Crash index", view.crash.clone())?;
    let face_for = |way| phrase(Piece::Head(way).glyph());
    // A snake of one cell has no neck, and may go any way. It looks at the player.
    let faces = Direction::ALL.map(|way| (view.is_heading(squares.size, way), face_for(way)));
    let face = copies.keep("Face", first_of(faces, face_for(Direction::Down)))?;

    let here = squares.index();
    let shows = |wanted: &str| format!("{}={}", character(&picture, &here), quoted(wanted));
    let [floor, food, wall] = GROUND.map(|(character, piece)| (piece, shows(character)));
    let painter = Painter { area: squares.area(), look, is_dark: squares.is_dark(), draws_glyphs };
    painter.paint(sheet, [floor, food, (Piece::Crash, format!("{here}={crash}")), wall])?;
    let ways = Direction::ALL.map(|way| (way, face.says(face_for(way).result).formula, shows(way.letter())));
    // With no glyphs to draw, one rule for each part serves for every way.
    let ways = if draws_glyphs { &ways[..] } else { &[(Direction::Up, "TRUE".into(), "TRUE".into())] };
    for (way, faces, points) in ways {
        let conditions = [all([faces, &shows(HEAD)]), all([points, &format!("{here}={tail}")]), points.clone()];
        painter.paint(sheet, Piece::SNAKE.map(|part| part(*way)).into_iter().zip(conditions))?;
    }
    Ok((picture, face))
}
