//! `Edits`: the position that each edit made, one below the other.

use rust_xlsxwriter::Worksheet;

use super::guide::Guide;
use super::plain::PlainBoard;
use super::{board, position};
use crate::game::{Change, Position, Tile};
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::write::cell::Result;

pub fn write(recording: &Recording, links: &[Sheet]) -> Result<Worksheet> {
    let (layout, look) = (Layout(recording.start().size()), &Look::of(recording.preferences.theme));
    let (edits, pitch) = (recording.edits() as u32, layout.edit_pitch());
    let mut sheet = Worksheet::new();
    board::prepare(&mut sheet, Sheet::Edits, layout)?;
    board::print_strip(&mut sheet, layout, pitch, edits * pitch - 1)?;
    sheet.set_page_breaks(&Vec::from_iter((1..edits).map(|edit| edit * pitch)))?;

    let mut cursor = recording.cursor();
    for (above, chapter) in (0..).zip(&recording.chapters()[1..]) {
        let (down, frame) = (above * pitch, chapter.first_frame);
        // Empty cells are left to the rules, so that a thousand edits stay cheap.
        PlainBoard { position: &chapter.start, look, crash: None, down }
            .draw(&mut sheet, |tile| tile != Tile::Empty)?;
        position::side_cells(&mut sheet, Snapshot::of(recording, &chapter.start, frame), down as usize)?;
        let title = format!("Edit {} of {edits}, at frame {frame}", above + 1);
        let changes = changes(&cursor.advance_to(frame - 1).position, &chapter.start);
        let mut notes: Vec<&str> = changes.iter().map(String::as_str).collect();
        if above == 0 {
            notes.extend([
                "",
                "Each board is what an edit made of the game.",
                "Leave them as they are: the sheet to edit is Game.",
            ]);
        }
        let links = if above == 0 { links } else { &[] };
        Guide::new(Sheet::Edits, &title, &notes, links).lowered(down).write(&mut sheet, layout)?;
    }
    Ok(sheet)
}

/// What an edit did, two things to a line, so that the longest list leaves the guide clear of the next board's.
fn changes(before: &Position, after: &Position) -> Vec<String> {
    let words = Change::between(&before.to_setup(), &after.to_setup()).to_string();
    let things: Vec<&str> = words.split_inclusive(", ").collect();
    things.chunks(2).map(|pair| pair.concat().trim_end().to_owned()).collect()
}
