//! The column beside each board that says what the sheet is for and links to the others.

use rust_xlsxwriter::{Url, Worksheet};

use super::check::Diagnosis;
use super::controls::GO_TO_LINE;
use super::{check, style};
use crate::game::Status;
use crate::recording::Recording;
use crate::words::counted;
use crate::workbook::layout::{Layout, ORIGIN, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::{Address, play};

const KEY: &str = "On the board, 1 is snake, 2 is food and 3 is wall.";

pub struct Guide {
    top: u32,
    title: String,
    notes: Vec<String>,
    /// What the check of the board says as written, if there is one. It comes right after the notes.
    verdict: Option<Diagnosis>,
    links: Vec<Sheet>,
}

impl Guide {
    /// An empty note leaves a gap.
    pub fn new(own: Sheet, title: &str, notes: &[&str], links: &[Sheet]) -> Self {
        let notes = notes.iter().map(|&note| note.into()).collect();
        let links = links.iter().copied().filter(|&sheet| sheet != own).collect();
        Self { top: ORIGIN.row, title: title.into(), notes, verdict: None, links }
    }

    /// Moves it down, to stand beside a later board.
    pub fn lowered(self, rows: u32) -> Self {
        Self { top: self.top + rows, ..self }
    }

    pub fn write(self, sheet: &mut Worksheet, layout: Layout) -> Result {
        let (column, below) = (layout.guide_column(), self.top + 1 + self.notes.len() as u32);
        sheet.write_string_with_format(self.top, column, self.title, &style::title())?;
        sheet.write_column_with_format(self.top + 1, column, self.notes, &style::text())?;
        let gap = below + u32::from(self.verdict.is_some());
        if let Some(verdict) = self.verdict {
            check::write(sheet, Address::new(below, column), layout, verdict)?;
        }
        sheet.write_string_with_format(gap, column, "", &style::text())?;
        for (row, to) in (gap + 1..).zip(self.links) {
            let url = link(to, landing(to, layout)).set_text(caption(to));
            sheet.write_url_with_format(row, column, url, &style::link())?;
        }
        Ok(())
    }
}

pub fn link(to: Sheet, at: Address) -> Url {
    Url::new(format!("internal:'{to}'!{at}"))
}

/// A link selects the cell that it leads to, which should be the one to type in.
fn landing(sheet: Sheet, layout: Layout) -> Address {
    match sheet {
        Sheet::Play => play::block(layout).first,
        Sheet::Replay => layout.side_line(GO_TO_LINE),
        _ => Address::new(0, 0),
    }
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

pub fn for_game(recording: &Recording, links: &[Sheet]) -> Guide {
    let resume = if recording.is_over() {
        "To resume: run \"sheetsnake resume FILE\" and rewind."
    } else {
        "To resume: run \"sheetsnake resume FILE\"."
    };
    let last = recording.last_frame();
    let first = if is_played(recording) && last > 0 {
        "To watch: open Replay and use its scroll bar."
    } else {
        "To play: open Play and type your moves."
    };
    let try_it = if play::usual_frame(recording) == last {
        "type all beside Goal, and turn to Play.".into()
    } else {
        format!("type all beside Goal, and use Play from frame {last}.")
    };
    let notes = [
        first,
        resume,
        "",
        KEY,
        "Edit it or the yellow cells, save, and play on.",
        "To make a puzzle right here: draw walls and food,",
        &try_it,
    ];
    let title = Some(recording.preferences.title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Snake");
    Guide {
        verdict: Some(Diagnosis::Fine),
        ..Guide::new(Sheet::Game, &format!("{title}: {}", outcome(recording)), &notes, links)
    }
}

pub fn for_start(links: &[Sheet]) -> Guide {
    let notes = ["The Log's moves are played from this position.", "Leave it as it is: the sheet to edit is Game."];
    Guide::new(Sheet::Start, "How the game began", &notes, links)
}

pub fn for_template(verdict: Diagnosis) -> Guide {
    let notes = [
        "Edit, save, and run \"sheetsnake --template FILE\".",
        "\"sheetsnake export\" adds a sheet to play it on.",
        "",
        KEY,
        "Draw the snake in one piece. Food is optional.",
        "For a puzzle, draw food and type all beside Goal.",
        "The yellow cells set the rules. Seed is optional.",
    ];
    Guide { verdict: Some(verdict), ..Guide::new(Sheet::Game, "Snake: draw your own board", &notes, &[]) }
}
