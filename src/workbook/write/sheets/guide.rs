//! The column beside each board that says what the sheet is for. On `Game` it links to the others.

use rust_xlsxwriter::{Url, Worksheet};

use super::replay::GO_TO_LINE;
use super::style;
use crate::game::Status;
use crate::recording::Recording;
use crate::words::counted;
use crate::workbook::layout::{Layout, ORIGIN, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::{Address, play};

/// Writes a title and some lines, so many rows `down` from the usual place. Returns the cell below them.
pub fn write(sheet: &mut Worksheet, layout: Layout, down: u32, title: &str, notes: &[&str]) -> Result<Address> {
    let top = Address::new(ORIGIN.row + down, layout.guide_column());
    sheet.write_string_with_format(top.row, top.column, title, &style::title())?;
    sheet.write_column_with_format(top.row + 1, top.column, notes.iter().copied(), &style::text())?;
    Ok(Address { row: top.row + 1 + notes.len() as u32, ..top })
}

/// Links to each of the sheets, from `first` down.
pub fn links(sheet: &mut Worksheet, layout: Layout, first: Address, sheets: &[Sheet]) -> Result {
    for (row, &to) in (first.row..).zip(sheets) {
        // A link selects the cell that it leads to, which should be the one to type in.
        let top = Address::new(0, 0);
        let (purpose, landing) = match to {
            Sheet::Play => ("play here, by typing moves", play::block(layout).first),
            Sheet::Replay => ("watch any frame", layout.side_line(GO_TO_LINE)),
            Sheet::Frames => ("the film strip", top),
            Sheet::Log => ("one row for each frame", top),
            Sheet::Stats => ("totals, chart and heat map", top),
            Sheet::Start => ("how the game began", top),
            Sheet::Edits => ("what each edit made", top),
            Sheet::Game | Sheet::Helper => continue,
        };
        let link = link(to, landing).set_text(format!("{to}: {purpose}"));
        sheet.write_url_with_format(row, first.column, link, &style::link())?;
    }
    Ok(())
}

pub fn link(to: impl std::fmt::Display, at: Address) -> Url {
    Url::new(format!("internal:'{to}'!{at}"))
}

pub fn result(status: Status) -> &'static str {
    match status {
        Status::Playing => "unfinished",
        Status::Won => "won",
        Status::HitWall => "hit a wall",
        Status::HitItself => "hit itself",
    }
}

/// Until it is, a game is a level, with nothing to watch or to count.
pub fn is_played(recording: &Recording) -> bool {
    recording.moves().next().is_some()
}

/// How the game stands, in a few words.
pub fn outcome(recording: &Recording) -> String {
    if !is_played(recording) {
        return "not played yet".into();
    }
    let end = result(recording.position().status());
    format!("{end} at frame {}, {}", recording.last_frame(), counted(recording.position().score() as usize, "point"))
}
