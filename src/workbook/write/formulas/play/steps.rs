//! Formulas for the cell next to another, by their indexes in a picture.

use std::fmt::Display;

use super::text::letters;
use crate::game::{Direction, Size};
use crate::workbook::write::formulas::picture::NOWHERE;
use crate::workbook::write::formulas::pieces::{choose, find, when};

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
