//! Conditional formats, which alone colour a board. The first rule that holds for a cell is the only one applied.

use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatFormula, Format, Formula, Worksheet,
};

use super::style::{self, colour};
use crate::game::Tile;
use crate::render::theme::Rgb;
use crate::workbook::layout::tile_code;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{NOTHING, quoted, separated};
use crate::workbook::{Address, Area};

/// The digit takes its fill's colour. A number format that hid it would empty a CSV export.
pub fn solid(fill: Rgb) -> Format {
    Format::new().set_background_color(colour(fill)).set_font_color(colour(fill))
}

/// `condition` is written for the area's first cell.
pub fn when(sheet: &mut Worksheet, area: Area, condition: &str, format: Format) -> Result {
    all_when(sheet, &[area], condition, format)
}

/// The same, with one rule for several areas.
pub fn all_when(sheet: &mut Worksheet, areas: &[Area], condition: &str, format: Format) -> Result {
    let rule = ConditionalFormatFormula::new().set_rule(condition).set_format(format).set_stop_if_true(true);
    let rule = if areas.len() > 1 { rule.set_multi_range(separated(areas, " ")) } else { rule };
    let Area { first, last } = areas[0];
    sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}

/// Colours the cells that show `tile`. LibreOffice draws such a rule faster than one with a condition.
pub fn tile(sheet: &mut Worksheet, Area { first, last }: Area, tile: Tile, format: Format) -> Result {
    let rule = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::EqualTo(Formula::new(code(tile))));
    let rule = rule.set_format(format).set_stop_if_true(true);
    sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}

/// Completes [`style::stars`].
pub fn stars(sheet: &mut Worksheet, area: Area) -> Result {
    let shown = |stars| Format::new().set_num_format(quoted(style::starred(stars)));
    [1, 2].into_iter().try_for_each(|stars| when(sheet, area, &format!("{}={stars}", area.first), shown(stars)))
}

/// The condition that a cell shows `tile`.
pub fn holds(cell: Address, tile: Tile) -> String {
    format!("{cell}={}", code(tile))
}

fn code(tile: Tile) -> String {
    tile_code(tile).map_or(NOTHING.into(), |code| code.to_string())
}
