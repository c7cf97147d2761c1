//! Keeps a spreadsheet from finishing an entry with an earlier one, which would turn `R` into the `R5` above it.
//!
//! Applications complete what is typed from the texts of the same column, as far as those agree. So under each
//! column of the block stands every short entry with a space after it, unseen. Then `R` matches both `R5` and `R `,
//! which agree no further, and the most that can be added to an entry is a space.

use rust_xlsxwriter::{Format, Worksheet};

use crate::game::Direction;
use crate::workbook::Area;
use crate::workbook::write::cell::Result;

/// Each further letter would take four times the cells.
const LONGEST: usize = 4;
/// More than the rows that they take.
pub const ROWS: u32 = 400;

pub fn write(sheet: &mut Worksheet, block: Area) -> Result {
    let (decoys, unseen) = (decoys(), Format::new().set_num_format(";;;"));
    for column in block.first.column..=block.last.column {
        sheet.write_column_with_format(block.last.row + 2, column, &decoys, &unseen)?;
    }
    Ok(())
}

fn decoys() -> Vec<String> {
    let letters = Direction::ALL.map(Direction::letter);
    let longer =
        |runs: &Vec<String>| Some(runs.iter().flat_map(|run| letters.map(|next| run.clone() + next)).collect());
    let runs = std::iter::successors(Some(letters.map(String::from).to_vec()), longer).take(LONGEST).flatten();
    let counted = letters.into_iter().flat_map(|letter| (1..=9).map(move |count| format!("{letter}{count}")));
    runs.chain(counted).map(|entry| entry + " ").collect()
}
