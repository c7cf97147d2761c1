//! `Start` and `Edits`: the positions that the moves in `Log` are played from, one below the other.

use rust_xlsxwriter::Worksheet;

use super::{board, guide, plain, position};
use crate::game::Change;
use crate::recording::{Chapter, Recording};
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::{Address, Area};

const LEAVE_IT: &str = "Leave it as it is: the sheet to edit is Game.";

pub fn start(recording: &Recording) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let mut sheet = positions(Sheet::Start, recording, &recording.chapters()[..1])?;
    let notes = ["The Log's moves are played from this position.", LEAVE_IT];
    guide::write(&mut sheet, layout, 0, "How the game began", &notes)?;
    Ok(sheet)
}

pub fn edits(recording: &Recording) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let chapters = &recording.chapters()[1..];
    let mut sheet = positions(Sheet::Edits, recording, chapters)?;
    let mut cursor = recording.cursor();
    for (above, Chapter { first_frame, start, .. }) in (0..).zip(chapters) {
        let title = format!("Edit {} of {}, at frame {first_frame}", above + 1, chapters.len());
        let before = &cursor.advance_to(first_frame - 1).position;
        let change = Change::between(&before.to_setup(), &start.to_setup()).to_string();
        let notes: Vec<&str> = change.split(", ").chain(["", LEAVE_IT]).collect();
        guide::write(&mut sheet, layout, above * layout.edit_pitch(), &title, &notes)?;
    }
    Ok(sheet)
}

/// Each prints on a page of its own.
fn positions(name: Sheet, recording: &Recording, chapters: &[Chapter]) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let look = Look::of(recording.preferences.theme);
    let mut sheet = board::prepare(name, layout)?;
    let tops: Vec<u32> = (0..).step_by(layout.edit_pitch() as usize).take(chapters.len()).collect();
    for (&down, Chapter { first_frame, start, .. }) in tops.iter().zip(chapters) {
        plain::draw(&mut sheet, start, &look, None, down)?;
        position::side_cells(&mut sheet, Snapshot::of(recording, start, *first_frame), down as usize)?;
    }
    let last = Address::new(chapters.len() as u32 * layout.edit_pitch() - 1, layout.value_column());
    board::print_strip(sheet.set_page_breaks(&tops[1..])?, layout, layout.edit_pitch(), last.row)?;
    board::refuse_typing(&mut sheet, Area::up_to(last), &[], LEAVE_IT)?;
    Ok(sheet)
}
