//! The yellow cells that moves are typed in.

use rust_xlsxwriter::{DataValidation, Format, FormatAlign, FormatBorder, Formula, Worksheet};

use super::banner::{self, Signals};
use crate::game::Direction;
use crate::workbook::play::{UNTYPED, entry_cells, entry_text};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::all;
use crate::workbook::write::formulas::play::typed::is_entry;
use crate::workbook::write::sheets::{paint, style};
use crate::workbook::{Address, Area};

/// In pixels, however many columns it has. It fits a small screen beside the default board.
pub const WIDTH: u32 = 380;

/// More than the rows that the decoys take.
pub const DECOY_ROWS: u32 = 400;

pub fn write(sheet: &mut Worksheet, block: Area, typed: &[Vec<Direction>], signals: &Signals) -> Result {
    let Area { first, last } = block;
    sheet.set_column_range_width_pixels(first.column, last.column, WIDTH / block.width())?;
    let format = style::input().set_indent(0).set_align(FormatAlign::Center).set_shrink().set_num_format("@");
    let format = format.set_unlocked();
    for (number, at) in entry_cells(block).enumerate() {
        let entry = typed.get(number).map_or(UNTYPED.into(), |moves| entry_text(moves));
        sheet.write_string_with_format(at.row, at.column, entry, &format)?;
    }
    let margin = style::centred().set_font_size(8).set_font_color(style::MUTED).set_background_color(style::RULE);
    sheet.write_column_with_format(first.row, first.column - 1, 1..=block.height(), &margin)?;
    sheet.write_row_with_format(last.row + 1, first.column - 1, vec![UNTYPED; block.width() as usize + 1], &margin)?;
    let next = entry_cells(block).nth(typed.len()).unwrap_or(last);
    sheet.set_selection(next.row, next.column, next.row, next.column)?;
    refuse_bad_entries(sheet, block)?;
    mark_where_play_stopped(sheet, block, signals)
}

/// The first cell also says what to type, in a note that keeps its size however far the sheet is zoomed out.
fn refuse_bad_entries(sheet: &mut Worksheet, Area { first, last }: Area) -> Result {
    let validation = |at: Address| {
        let rule = DataValidation::new().allow_custom(Formula::new(is_entry(at)));
        rule.set_error_title("That is not a move")?.set_error_message(banner::WHAT_TO_TYPE)
    };
    let prompted =
        validation(first)?.set_input_title("Your moves")?.set_input_message("Type U, D, L\nor R, and\npress Enter.")?;
    let (below, beside) = (Address { row: first.row + 1, ..first }, Address { column: first.column + 1, ..first });
    sheet.add_data_validation(first.row, first.column, first.row, first.column, &prompted)?;
    sheet.add_data_validation(below.row, below.column, last.row, below.column, &validation(below)?)?;
    sheet.add_data_validation(beside.row, beside.column, last.row, last.column, &validation(beside)?)?;
    Ok(())
}

/// That entry takes the banner's colour, and any that are typed after it turn grey.
fn mark_where_play_stopped(sheet: &mut Worksheet, block: Area, signals: &Signals) -> Result {
    let here = format!("(COLUMN()-{})*{}+ROW()-{}", block.first.column + 1, block.height(), block.first.row);
    let ignored = Format::new().set_background_color(style::RULE).set_font_color(style::MUTED);
    let ignored = ignored.set_border(FormatBorder::Thin).set_border_color(style::WHITE);
    let is_typed = format!("LEN(TRIM({}))>0", block.first);
    paint::when(sheet, block, &all([signals.has_stopped(), format!("{here}>{}", signals.entry), is_typed]), ignored)?;
    for (condition, format) in signals.alarms() {
        paint::when(sheet, block, &all([condition, format!("{here}={}", signals.entry)]), format)?;
    }
    Ok(())
}

/// Keeps a spreadsheet from finishing an entry with an earlier one, which would turn `R` into the `R5` above it.
///
/// Applications complete what is typed from the texts of the same column, as far as those agree. So under each
/// column of the block stands every short entry with a space after it, unseen. Then `R` matches both `R5` and `R `,
/// which agree no further, and the most that can be added to an entry is a space.
///
/// An application may read the whole column, or only as far as an empty cell. So no cell between the block's top and
/// the decoys is empty: see [`UNTYPED`].
///
/// They cover entries of up to `longest` letters, which is at most 4. Each letter takes four times the cells.
pub fn write_decoys(sheet: &mut Worksheet, block: Area, longest: usize) -> Result {
    let (decoys, unseen) = (decoys(longest), Format::new().set_num_format(";;;"));
    for column in block.first.column..=block.last.column {
        sheet.write_column_with_format(block.last.row + 2, column, &decoys, &unseen)?;
    }
    Ok(())
}

fn decoys(longest: usize) -> Vec<String> {
    let letters = Direction::ALL.map(Direction::letter);
    let longer =
        |runs: &Vec<String>| Some(runs.iter().flat_map(|run| letters.map(|next| run.clone() + next)).collect());
    let runs = std::iter::successors(Some(letters.map(String::from).to_vec()), longer).take(longest).flatten();
    let counted = letters.into_iter().flat_map(|letter| (1..=9).map(move |count| format!("{letter}{count}")));
    runs.chain(counted).map(|entry| entry + " ").collect()
}
