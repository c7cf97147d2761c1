//! The column beside each board that says what the sheet is for and links to the others.

use rust_xlsxwriter::{Url, Worksheet};

use super::controls::GO_TO_LINE;
use super::style;
use crate::game::{Named, Status};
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

/// Leaves a gap at `gap`, and links to each of the other sheets below it.
pub fn links(sheet: &mut Worksheet, layout: Layout, gap: Address, sheets: &[Sheet]) -> Result {
    let own = sheet.name();
    for (row, &to) in (gap.row + 1..).zip(sheets.iter().filter(|to| to.name() != own)) {
        // A link selects the cell that it leads to, which should be the one to type in.
        let landing = match to {
            Sheet::Play => play::block(layout).first,
            Sheet::Replay => layout.side_line(GO_TO_LINE),
            _ => Address::new(0, 0),
        };
        sheet.write_url_with_format(row, gap.column, link(to, landing).set_text(caption(to)), &style::link())?;
    }
    Ok(())
}

pub fn link(to: impl std::fmt::Display, at: Address) -> Url {
    Url::new(format!("internal:'{to}'!{at}"))
}

pub fn caption(sheet: Sheet) -> String {
    let purpose = match sheet {
        Sheet::Game => "the latest position",
        Sheet::Play => "play here, by typing moves",
        Sheet::Replay => "watch any frame",
        Sheet::Frames => "the film strip",
        Sheet::Log => "one row for each frame",
        Sheet::Stats => "totals, chart and heat map",
        Sheet::Start => "how the game began",
        Sheet::Edits => "what each edit made",
        Sheet::Helper => "workings",
    };
    format!("{sheet}: {purpose}")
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
