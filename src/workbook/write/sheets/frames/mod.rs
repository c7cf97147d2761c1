//! `Frames`: the film strip, one board below another.

mod strip;
#[cfg(test)]
mod tests;

use std::io;

use rust_xlsxwriter::{Format, FormatBorder, Worksheet};

use super::board::{self, Squares};
use super::paint::{self, Painter, Piece};
use super::{guide, style};
use crate::game::{Direction, Named, Tile};
use crate::recording::{Frame, Gauge};
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet, tile_code};
use crate::workbook::value::Value;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{all, any, item};
use crate::workbook::write::package::Additions;
use crate::workbook::write::package::rows::{Rows, Sampler, Stream};
use crate::workbook::{Address, Area};
pub use strip::{Strip, Thinned};

/// The schema allows no more manual page breaks on a sheet. The library allows one more.
const MAX_PAGE_BREAKS: usize = 1_022;
/// A frame with a crash has one more side cell, below the gauges. It holds 514 for row 5, column 14, for a rule to read.
const CRASH_LINE: usize = Gauge::ALL.len();
const CRASH_ROW_FACTOR: u32 = 100;
const CRASH_FORMAT: &str = "\"the bright cell\"";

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
