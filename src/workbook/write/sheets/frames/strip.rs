//! Which frames are on the film strip.

use crate::game::{Named, Position};
use crate::recording::{Film, Recording};
use crate::workbook::Address;
use crate::workbook::address::MAX_ROWS;
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::write::sheets::guide::is_played;

/// The budget of `--film auto`: frames after the start, and filled board cells.
const AUTO_FRAMES: usize = 10_000;
const AUTO_CELLS: usize = 1_500_000;
/// Google Sheets opens no workbook of this many cells, counting each sheet's whole rectangle.
const WORKBOOK_CELLS: usize = 10_000_000;
/// It makes no sheet smaller than this.
const PADDED_ROWS: usize = 1_000;
const PADDED_COLUMNS: usize = 26;
/// More than any sheet has besides those of a board. `Helper` has the most.
const OTHER_COLUMNS: usize = 70;

/// A film strip that leaves some frames out.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the film strip is thinned to {shown} of {frames} frames, evenly spaced. Log and Replay hold every frame")]
pub struct Thinned {
    shown: usize,
    frames: usize,
    pub film: Film,
}

impl Thinned {
    pub(super) fn caption(&self) -> String {
        format!("Thinned: {} of {} frames, evenly spaced.", self.shown, self.frames)
    }
}

#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub recording: &'a Recording,
    pub layout: Layout,
    /// How many frames it shows, the first and the last among them.
    count: usize,
}

impl<'a> Strip<'a> {
    pub fn plan(recording: &'a Recording) -> Option<Self> {
        let layout = Layout(recording.start().size());
        let count = (recording.last_frame() + 1).min((MAX_ROWS / layout.film_pitch()) as usize);
        let mut strip = Self { recording, layout, count };
        match recording.preferences.film {
            _ if !is_played(recording) => return None,
            Film::None => return None,
            Film::All => {}
            Film::Auto => {
                if recording.last_frame() > AUTO_FRAMES {
                    strip.count = AUTO_FRAMES;
                }
                strip.count = strip.count.min(strip.most_frames().unwrap_or(usize::MAX));
                while let cells = strip.filled_cells()
                    && cells > AUTO_CELLS
                {
                    strip.count = (strip.count as u64 * AUTO_CELLS as u64 / cells as u64) as usize;
                }
            }
        }
        Some(strip)
    }

    /// How many frames keep the workbook under its limit, by a generous count of the other sheets. `None` if those
    /// leave no room for even the smallest sheet, since nothing would be gained.
    fn most_frames(&self) -> Option<usize> {
        let Self { recording, layout, .. } = self;
        let columns = PADDED_COLUMNS.max(usize::from(layout.guide_column()) + 1);
        let log = (recording.last_frame() + 2) * PADDED_COLUMNS;
        let edits = recording.edits() * layout.edit_pitch() as usize * columns;
        // `Helper` has a row for each meal, edit and crash, and then every sheet is padded.
        let other_rows = recording.meals().len() + 2 * recording.edits() + Sheet::ALL.len() * PADDED_ROWS;
        let others = other_rows * (usize::from(layout.0.width()) + OTHER_COLUMNS);
        let rows = WORKBOOK_CELLS.checked_sub(log + edits + others)? / columns;
        (rows >= PADDED_ROWS).then_some(rows / layout.film_pitch() as usize)
    }

    pub fn thinned(&self) -> Option<Thinned> {
        let (frames, film) = (self.recording.last_frame() + 1, self.recording.preferences.film);
        (self.count < frames).then_some(Thinned { shown: self.count, frames, film })
    }

    /// The bottom right corner of the sheet.
    pub fn last_cell(&self) -> Address {
        Address::new(self.count as u32 * self.layout.film_pitch() - 1, self.layout.guide_column())
    }

    pub fn frames(&self) -> impl Iterator<Item = usize> + use<> {
        let (last, gaps) = (self.recording.last_frame() as u64, self.count.max(2) as u64 - 1);
        (0..self.count as u64).map(move |place| (place * last / gaps) as usize)
    }

    pub fn filled_cells(&self) -> usize {
        let walls: Vec<usize> = self.recording.chapters().iter().map(|chapter| chapter.start.walls().count()).collect();
        let mut cursor = self.recording.cursor();
        let moving = |position: &Position| position.length() + position.foods().len();
        let filled = |frame| walls[self.recording.chapter_at(frame)] + moving(&cursor.advance_to(frame).position);
        self.frames().map(filled).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::{edited, recorded};

    fn pacing(board: &str, frames: usize, film: Film) -> Recording {
        let mut recording = recorded(board, &"RL".repeat(frames)[..frames]);
        recording.preferences.film = film;
        recording
    }

    const OPEN: &str = "a.... ..... ..... ..... ....*";

    #[test]
    fn auto_keeps_every_frame_up_to_the_budget_and_then_both_ends() {
        assert_eq!(Strip::plan(&pacing(OPEN, AUTO_FRAMES, Film::Auto)).unwrap().thinned(), None);
        let long = pacing(OPEN, 25_000, Film::Auto);
        let frames: Vec<usize> = Strip::plan(&long).unwrap().frames().collect();
        assert_eq!((frames.len(), frames[0], frames[frames.len() - 1]), (AUTO_FRAMES, 0, 25_000));
        assert!(frames.windows(2).all(|pair| matches!(pair[1] - pair[0], 2 | 3)));
    }

    #[test]
    fn walls_and_food_count_toward_the_cell_budget() {
        for rest in ["#", "*"] {
            let board = format!("a.*{} {}", rest.repeat(47), format!("{} ", rest.repeat(50)).repeat(19));
            assert_eq!(Strip::plan(&pacing(&board, 2_000, Film::Auto)).unwrap().count, AUTO_CELLS / 999);
        }
    }

    #[test]
    fn so_do_walls_that_an_edit_added() {
        let board = |rest: &str| format!("a.*{} {}", rest.repeat(47), format!("{} ", rest.repeat(50)).repeat(19));
        let game = edited(recorded(&board("."), ""), &board("#"), &"RL".repeat(1_000));
        assert!((AUTO_CELLS - 2_000..=AUTO_CELLS).contains(&Strip::plan(&game).unwrap().filled_cells()));
    }

    #[test]
    fn auto_gives_way_to_the_workbooks_limit_only_if_that_helps() {
        let count = |frames, film| Strip::plan(&pacing(OPEN, frames, film)).unwrap().count;
        assert!((111..AUTO_FRAMES).contains(&count(300_000, Film::Auto)));
        assert_eq!(count(390_000, Film::Auto), AUTO_FRAMES);
    }

    #[test]
    fn all_stops_only_at_the_last_row_of_a_sheet() {
        assert_eq!(Strip::plan(&pacing(OPEN, 25_000, Film::All)).unwrap().count, 25_001);
        assert_eq!(Strip::plan(&pacing(OPEN, 200_000, Film::All)).unwrap().count, 1_048_576 / 9);
        assert!(Strip::plan(&pacing(OPEN, 1, Film::None)).is_none());
    }
}
