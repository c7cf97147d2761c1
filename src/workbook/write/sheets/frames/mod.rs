//! `Frames`: the film strip, one board below another.

mod strip;
#[cfg(test)]
mod tests;

use std::io;

use rust_xlsxwriter::{Format, Worksheet};

use super::guide::Guide;
use super::{board, paint, style};
use crate::game::{Cell, Direction, Named, Tile};
use crate::recording::{Frame, Gauge};
use crate::render::marks::Marks;
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet, tile_code};
use crate::workbook::value::Value;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{NOTHING, all, any, item};
use crate::workbook::write::package::Additions;
use crate::workbook::write::package::rows::{Rows, Sampler, Stream};
use crate::workbook::{Address, Area};
pub use strip::{Strip, Thinned};

/// The schema allows no more manual page breaks on a sheet. The library allows one more.
const MAX_PAGE_BREAKS: usize = 1_022;
/// A frame with a crash has one more side cell, below the gauges. It holds 514 for row 5, column 14.
const CRASH_LINE: usize = Gauge::ALL.len();
const CRASH_ROW_FACTOR: u32 = 100;
const CRASH_FORMAT: &str = "\"row \"0\", col \"00";

pub fn write<'a>(strip: Strip<'a>, links: &[Sheet], additions: &mut Additions<'a>) -> Result<Worksheet> {
    let (mut sheet, layout) = (Worksheet::new(), strip.layout);
    let look = Look::of(strip.recording.preferences.theme);
    board::prepare(&mut sheet, Sheet::Frames, layout)?;
    sheet.write_row_with_format(ORIGIN.row - 1, ORIGIN.column, 1..=layout.0.width(), &style::ruler())?;
    colour_strip(&mut sheet, strip, &look)?;
    paginate(&mut sheet, strip)?;

    let note = strip.thinned().map_or("Shows every frame.".into(), |thinned| thinned.caption());
    let notes = [note.as_str(), "Scroll down to watch, or print it as a flip book."];
    Guide::new(Sheet::Frames, "The film strip", &notes, links).write(&mut sheet, layout)?;

    let painter = painter(&mut Sampler::new(&mut sheet), layout, &look)?;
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

/// One set of rules draws every frame's surround, grid, head, tail and crash, so that an empty cell costs nothing.
fn colour_strip(sheet: &mut Worksheet, strip: Strip, look: &Look) -> Result {
    let (layout, pitch) = (strip.layout, strip.layout.film_pitch());
    let last = Address { column: layout.board().last.column + 1, ..strip.last_cell() };
    let area = Area { first: Address::new(0, 0), last };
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
    // Seams are the cells' own borders, which a rule with borders would cover.
    let ruled = |fill| style::edged(paint::solid(fill), Some(look.grid), Some(look.grid));
    paint::when(sheet, area, &outside, Format::new().set_background_color(style::MUTED))?;
    paint::when(sheet, area, &any([NOTHING, "0"].map(|bare| format!("{}={bare}", area.first))), ruled(look.board))?;
    paint::tile(sheet, area, Tile::Food, ruled(look.food))?;
    let is_crash = format!("{row}*{CRASH_ROW_FACTOR}+{column}={}", side(CRASH_LINE));
    paint::when(sheet, area, &is_crash, paint::solid(look.crash))?;
    paint::tile(sheet, area, Tile::Wall, ruled(look.wall))?;
    paint::when(sheet, area, &is_end([Label::HEAD_ROW, Label::HEAD_COLUMN]), paint::solid(look.head))?;
    paint::when(sheet, area, &is_end([Label::TAIL_ROW, Label::TAIL_COLUMN]), paint::solid(look.tail))?;
    paint::tile(sheet, area, Tile::Snake, paint::solid(look.snake))
}

fn paginate(sheet: &mut Worksheet, strip: Strip) -> Result {
    let (pitch, last_row) = (strip.layout.film_pitch(), strip.last_cell().row);
    let breaks: Vec<u32> = (pitch..last_row).step_by(pitch as usize).take(MAX_PAGE_BREAKS).collect();
    sheet.set_page_breaks(&breaks)?.set_freeze_panes(ORIGIN.row, 0)?;
    board::print_strip(sheet, strip.layout, pitch, last_row)
}

/// What writes a frame whose board begins on a given row. An edit is marked on the row above.
fn painter(
    sampler: &mut Sampler,
    layout: Layout,
    look: &Look,
) -> Result<impl Fn(&mut Rows, &Frame, u32) -> io::Result<()> + use<>> {
    let (label, seam) = (style::label(), Some(look.seam));
    let mut tile = |right, below| sampler.number(&style::edged(Format::new(), right, below));
    // By whether the cell has a seam on its right, and whether it has one below.
    let squares = [[tile(None, None)?, tile(None, seam)?], [tile(seam, None)?, tile(seam, seam)?]];
    let gauges =
        Gauge::ALL.iter().map(|&gauge| sampler.add(&Value::named(gauge), &label)).collect::<Result<Vec<_>>>()?;
    let reading = sampler.number(&style::value())?;
    let crash = sampler.add(&Value::word("Crash"), &label)?;
    let place = sampler.number(&style::value().set_num_format(CRASH_FORMAT))?;
    let edited = sampler.add(&Value::word("Edited"), &style::value().set_font_color(style::ACCENT))?;
    let side_cell = move |frame: &Frame, line: usize| match Gauge::ALL.get(line) {
        Some(gauge) => Some((gauges[line], reading, gauge.read(&frame.position, frame.number))),
        None => (frame.crash().filter(|_| line == CRASH_LINE))
            .map(|cell| (crash, place, u32::from(cell.row) * CRASH_ROW_FACTOR + u32::from(cell.column))),
    };
    Ok(move |rows: &mut Rows, frame: &Frame, top: u32| {
        if frame.is_edit {
            rows.row(top - 1, |rows| rows.copy(layout.label_column(), edited))?;
        }
        let (position, marks) = (&frame.position, Marks::of(&frame.position));
        let mut board_rows = position.tiles().chunks(position.width().into());
        (0..layout.film_pitch() - 1).try_for_each(|line| {
            rows.row(top + line, |rows| {
                let tiles = (1..).zip(board_rows.next().unwrap_or_default());
                for (column, code) in tiles.filter_map(|(column, &tile)| Some((column, tile_code(tile)?))) {
                    let has_seam = |way| usize::from(marks.has_seam(Cell::new(line as u8 + 1, column), way));
                    let sample = squares[has_seam(Direction::Right)][has_seam(Direction::Down)];
                    rows.number(ORIGIN.column + u16::from(column) - 1, sample, code.into());
                }
                if let Some((label, sample, value)) = side_cell(frame, line as usize) {
                    rows.copy(layout.label_column(), label);
                    rows.number(layout.value_column(), sample, value.into());
                }
            })
        })
    })
}
