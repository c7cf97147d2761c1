//! Keeps a spreadsheet from finishing an entry with an earlier one, which would turn `R` into the `R5` above it.
//!
//! Applications complete what is typed from the texts of the same column, as far as those agree. So under each
//! column of the block stands every short entry with a space after it, unseen. Then `R` matches both `R5` and `R `,
//! which agree no further, and the most that can be added to an entry is a space.
//!
//! An application may read the whole column, or only as far as an empty cell. So no cell between the block's top and
//! the decoys is empty: see [`UNTYPED`](crate::workbook::play::UNTYPED).

use rust_xlsxwriter::{Format, Worksheet};

use crate::game::Direction;
use crate::workbook::Area;
use crate::workbook::write::cell::Result;

/// More than the rows that they take.
pub const ROWS: u32 = 400;

/// They cover entries of up to `longest` letters, which is at most 4. Each letter takes four times the cells.
pub fn write(sheet: &mut Worksheet, block: Area, longest: usize) -> Result {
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
