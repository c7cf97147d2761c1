//! `Frames`: the film strip, one board below another.

#[cfg(test)]
mod tests;

use std::io;

use rust_xlsxwriter::{Format, FormatBorder, Worksheet};

use super::board::{self, Squares};
use super::guide::{self, is_played};
use super::paint::{self, Painter, Piece};
use super::style;
use crate::game::{Direction, Named, Position, Tile};
use crate::recording::{Film, Frame, Gauge, Recording};
use crate::render::theme::Look;
use crate::workbook::address::MAX_ROWS;
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet, tile_code};
use crate::workbook::value::Value;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{all, any, item};
use crate::workbook::write::package::Additions;
use crate::workbook::write::package::rows::{Rows, Sampler, Stream};
use crate::workbook::{Address, Area};

/// The schema allows no more manual page breaks on a sheet. The library allows one more.
const MAX_PAGE_BREAKS: usize = 1_022;
/// A frame with a crash has one more side cell, below the gauges. It holds 514 for row 5, column 14, for a rule to read.
const CRASH_LINE: usize = Gauge::ALL.len();
const CRASH_ROW_FACTOR: u32 = 100;
const CRASH_FORMAT: &str = "\"the bright cell\"";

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

pub fn write<'a>(strip: Strip<'a>, additions: &mut Additions<'a>) -> Result<Worksheet> {
    let layout = strip.layout;
    let look = Look::of(strip.recording.preferences.theme);
    let mut sheet = board::prepare(Sheet::Frames, layout)?;
    sheet.set_default_row_height_pixels(Squares::plain(layout.0).pixels);
    sheet.write_row_with_format(ORIGIN.row - 1, ORIGIN.column, 1..=layout.0.width(), &style::ruler(look.wall))?;
    colour_strip(&mut sheet, strip, &look)?;
    paginate(&mut sheet, strip)?;

    let note = strip.thinned().map_or("Shows every frame.".into(), |thinned| thinned.caption());
    let notes = [note.as_str(), "Scroll down to watch, or print it as a flip book."];
    guide::write(&mut sheet, layout, 0, "The film strip", &notes)?;
    // The first row stays in sight.
    sheet.write_string_with_format(0, layout.guide_column(), "Your game, one frame below another", &style::aside())?;

    let painter = painter(&mut Sampler::new(&mut sheet), layout)?;
    let fill = Box::new(move |rows: &mut Rows| {
        let (mut cursor, tops) = (strip.recording.cursor(), (ORIGIN.row..).step_by(layout.film_pitch() as usize));
        strip.frames().zip(tops).try_for_each(|(frame, top)| painter(rows, cursor.advance_to(frame), top))
    });
    additions.streams.push(Stream {
        sheet: Sheet::Frames,
        last: strip.last_cell(),
        weight: strip.filled_cells(),
        fill,
    });
    Ok(sheet)
}

/// One set of rules colours every frame and its surround, so that an empty cell costs nothing.
fn colour_strip(sheet: &mut Worksheet, strip: Strip, look: &Look) -> Result {
    let (layout, pitch) = (strip.layout, strip.layout.film_pitch());
    let last = Address { column: layout.board().last.column + 1, ..strip.last_cell() };
    let area = Area::up_to(last);
    let in_values = |at: Address| Address { column: layout.value_column(), ..at };
    let values = Area { first: in_values(area.first), last: in_values(last) }.absolute();

    // How far a row is below the top of its frame's board.
    let line = format!("MOD(ROW()-{},{pitch})", ORIGIN.row + 1);
    let (row, column) = (format!("({line}+1)"), "COLUMN()-1");
    let side = |place: usize| item(&values, format!("MAX(1,ROW()-{line}+{place})"));
    let is_end = |labels: [Label; 2]| {
        let [its_row, its_column] = labels.map(|label| side(label.place_in(&Label::SIDE)));
        all([paint::holds(area.first, Tile::Snake), format!("{row}={its_row}"), format!("{column}={its_column}")])
    };
    let outside = any([
        format!("{line}>={}", layout.0.height()),
        format!("{column}=0"),
        format!("{column}>{}", layout.0.width()),
    ]);
    let hedge = Format::new().set_background_color(style::colour(look.wall));
    let parting = hedge.clone().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(style::WHITE);
    paint::when(sheet, area, &format!("{line}={}", pitch - 2), parting)?;
    paint::when(sheet, area, &outside, hedge)?;
    let holds = |tile| paint::holds(area.first, tile);
    let rules = [
        (Piece::Floor, holds(Tile::Empty)),
        (Piece::Food, holds(Tile::Food)),
        (Piece::Crash, format!("{row}*{CRASH_ROW_FACTOR}+{column}={}", side(CRASH_LINE))),
        (Piece::Wall, holds(Tile::Wall)),
        (Piece::Head(Direction::Up), is_end([Label::HEAD_ROW, Label::HEAD_COLUMN])),
        (Piece::Tail(Direction::Up), is_end([Label::TAIL_ROW, Label::TAIL_COLUMN])),
        (Piece::Body(Direction::Up), holds(Tile::Snake)),
    ];
    Painter { area, look, is_dark: format!("MOD({row}+{column},2)=1"), draws_glyphs: false }.paint(sheet, rules)
}

fn paginate(sheet: &mut Worksheet, strip: Strip) -> Result {
    let (pitch, last_row) = (strip.layout.film_pitch(), strip.last_cell().row);
    let breaks: Vec<u32> = (pitch..last_row).step_by(pitch as usize).take(MAX_PAGE_BREAKS).collect();
    sheet.set_page_breaks(&breaks)?.set_freeze_panes(ORIGIN.row, 0)?;
    board::print_strip(sheet, strip.layout, pitch, last_row)
}

/// What writes a frame whose board begins on a given row. An edit is marked on the row above.
///
/// Each cell's own number format draws its glyph, which every application keeps.
fn painter(sampler: &mut Sampler, layout: Layout) -> Result<impl Fn(&mut Rows, &Frame, u32) -> io::Result<()> + use<>> {
    let snake = Piece::SNAKE.into_iter().rev().flat_map(|part| Direction::ALL.map(part));
    let pieces = [Piece::Wall].into_iter().chain(snake).chain([Piece::Food]);
    let format = style::square(Squares::plain(layout.0).pixels);
    let square = |piece: Piece| Ok((piece, sampler.number(&piece.drawn(format.clone()))?));
    let squares = pieces.map(square).collect::<Result<Vec<_>>>()?;
    let mut side_cell =
        |label, format| Ok((sampler.add(&Value::word(label), &style::label())?, sampler.number(&format)?));
    let gauges = Gauge::ALL.iter().map(|&gauge| (gauge.name(), style::gauge(gauge)));
    let side_cells = gauges.chain([("Crash", style::value().set_num_format(CRASH_FORMAT))]);
    let side_cells = side_cells.map(|(label, format)| side_cell(label, format)).collect::<Result<Vec<_>>>()?;
    let edited = sampler.add(&Value::word("Edited"), &style::value().set_font_color(style::ACCENT))?;

    Ok(move |rows: &mut Rows, frame: &Frame, top: u32| {
        if frame.is_edit {
            rows.row(top - 1, |rows| rows.copy(layout.label_column(), edited))?;
        }
        let position = &frame.position;
        let pieces = Piece::all_in(position);
        let width = position.width().into();
        let mut board_rows = position.tiles().chunks(width).zip(pieces.chunks(width));
        let crash = frame.crash().map(|cell| u32::from(cell.row) * CRASH_ROW_FACTOR + u32::from(cell.column));
        let readings = Gauge::ALL.iter().map(|gauge| gauge.read(position, frame.number)).chain(crash);
        let mut side_cells = side_cells.iter().zip(readings);
        (top..top + layout.film_pitch() - 1).try_for_each(|row| {
            rows.row(row, |rows| {
                let (tiles, pieces) = board_rows.next().unwrap_or_default();
                for (column, (&tile, &piece)) in (ORIGIN.column..).zip(tiles.iter().zip(pieces)) {
                    if let Some(code) = tile_code(tile)
                        && let Some(&(_, sample)) = squares.iter().find(|(known, _)| *known == piece)
                    {
                        rows.number(column, sample, code.into());
                    }
                }
                if let Some((&(label, sample), reading)) = side_cells.next() {
                    rows.copy(layout.label_column(), label);
                    rows.number(layout.value_column(), sample, reading.into());
                }
            })
        })
    })
}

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

/// Which frames are on the film strip.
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
