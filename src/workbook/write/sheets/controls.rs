//! How a person chooses the frame on `Replay`: the cell `Go to frame`, and the scroll bars.
//!
//! One bar sets `Go to frame`. A game with more frames than a bar can count is cut into equal parts, with one bar
//! for the part and one for the frame in it. `Go to frame` then starts empty, and a number there outranks both.

use rust_xlsxwriter::Worksheet;

use super::board::{self, Squares};
use super::scroll_bar::{self, MOST, ScrollBar};
use super::style;
use crate::game::Named;
use crate::recording::{Gauge, Recording};
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, clamped, when};
use crate::workbook::write::package::patch::Patch;
use crate::workbook::{Address, Area};

/// The side line of `Go to frame`, a gap below the gauges.
pub const GO_TO_LINE: usize = Gauge::ALL.len() + 1;
/// The side lines of the cells that a long game's bars set, below what `Replay` says of the frame.
const PART_LINE: usize = GO_TO_LINE + 6;
const IN_PART_LINE: usize = PART_LINE + 1;

pub struct Controls {
    layout: Layout,
    last_frame: u32,
    parts: u32,
    /// The frame that the sheet opens on.
    shown: u32,
}

impl Controls {
    pub fn of(recording: &Recording) -> Self {
        let last_frame = recording.last_frame() as u32;
        let parts = (last_frame + 1).div_ceil(MOST + 1);
        // At the start the snake is tiny, and at the end it may be dead or fill the board.
        Self { layout: Layout(recording.start().size()), last_frame, parts, shown: last_frame * 2 / 3 }
    }

    /// The chosen frame.
    pub fn frame(&self) -> Computed<u32> {
        let reference = |line| format!("{}!{}", Sheet::Replay, self.layout.side_line(line).absolute());
        let [typed, part, in_part] = [GO_TO_LINE, PART_LINE, IN_PART_LINE].map(reference);
        let chosen = match self.parts {
            1 => typed,
            _ => when(format!("{typed}={NOTHING}"), format!("({part}-1)*{}+{in_part}", self.part_length()), &typed),
        };
        Computed::new(clamped(chosen, self.last_frame), self.shown)
    }

    /// Returns the cells that a person or a bar may set.
    pub fn write(&self, sheet: &mut Worksheet) -> Result<Vec<Area>> {
        let go_to = board::side_label(sheet, self.layout, GO_TO_LINE, Label::GoToFrame.name())?;
        sheet.set_selection(go_to.row, go_to.column, go_to.row, go_to.column)?;
        let typed = (self.parts == 1).then_some(self.shown);
        // Excel lets a bar set only a cell that is unlocked.
        sheet.write_with_format(go_to.row, go_to.column, typed, &style::input().set_unlocked())?;
        let (first, width) = self.place();
        let mut inputs = vec![go_to.into()];
        for (row, bar) in (first.row..).zip(self.bars()) {
            bar.insert(sheet, Address { row, ..first }, width)?;
            if bar.link != go_to {
                let Address { row, column } = bar.link;
                sheet.write_string_with_format(row, column - 1, bar.description, &style::label())?;
                sheet.write_with_format(row, column, bar.value, &style::value().set_unlocked())?;
                inputs.push(bar.link.into());
            }
        }
        Ok(inputs)
    }

    pub fn patches(&self) -> Vec<Patch> {
        scroll_bar::patches(1, &self.bars())
    }

    /// How to use them, in lines for the guide.
    pub fn notes(&self) -> Vec<String> {
        let last = self.last_frame;
        if last == 0 {
            return vec!["This game has only its start, which is frame 0.".into()];
        }
        let mut notes = vec![
            "Hold an arrow of the bar to play. Let go to pause.".into(),
            "Click an arrow to step, or drag the bar to seek.".into(),
            format!("Or type a frame from 0 to {last} in the yellow cell."),
        ];
        if self.parts > 1 {
            notes.push("Empty that cell again to use the bars.".into());
            notes.push(format!("The lower bar chooses one of the game's {} parts.", self.parts));
        }
        notes.push("No bar? \"sheetsnake export\" makes a fresh copy.".into());
        notes
    }

    fn part_length(&self) -> u32 {
        (self.last_frame + 1).div_ceil(self.parts)
    }

    fn bars(&self) -> Vec<ScrollBar> {
        let bar = |description, line, least, most, value| {
            let link = self.layout.side_line(line);
            ScrollBar { description, sheet: Sheet::Replay.to_string(), link, least, most, value }
        };
        let length = self.part_length();
        match (self.last_frame, self.parts) {
            (0, _) => Vec::new(),
            (last, 1) => vec![bar("Frame", GO_TO_LINE, 0, last, self.shown)],
            (_, parts) => vec![
                bar("Frame in part", IN_PART_LINE, 0, length - 1, self.shown % length),
                bar("Part", PART_LINE, 1, parts, self.shown / length + 1),
            ],
        }
    }

    /// Where the first bar starts, and its width: under the board, or under the side cells if that is off the screen.
    fn place(&self) -> (Address, u32) {
        if board::fits_screen(self.layout) {
            (Address::new(self.layout.board().last.row + 1, 0), Squares::plain(self.layout.0).width())
        } else {
            (Address::new(self.layout.side_line(IN_PART_LINE).row + 2, self.layout.label_column()), style::PANEL_WIDTH)
        }
    }
}
