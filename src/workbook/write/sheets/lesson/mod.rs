//! A lesson: a level that the player steers with a formula, filled down a table.
//!
//! ```text
//! title, links      | headline
//! note, goal, rules | advice
//! column letters    | a reminder
//! headings          | Show step         <- down to here it stays in sight
//! ------------------+-----------------
//! a row for each    | board
//! step              | spare cells
//! ```
//!
//! The table is on the left, so that its columns have the same short letters whatever the board's width.

mod banner;
mod table;

use std::fmt::Display;

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, ProtectionOptions, Workbook, Worksheet};

use super::board::{self, Squares};
use super::play::level::{self, Standing};
use super::scroll_bar::{self, ScrollBar};
use super::style::{self, CELL};
use super::{guide, live, paint};
use crate::game::TailRule;
use crate::recording::{Book, Recording};
use crate::render::theme::Look;
use crate::words::counted;
use crate::workbook::lesson::{self, FIRST_MOVE};
use crate::workbook::play::{MOVES_NAME, SCORECARD};
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::fill;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{Computed, any};
use crate::workbook::write::formulas::play::steered::{Steered, Stop};
use crate::workbook::write::package::{Patch, sheet_part};
use crate::workbook::{Address, Area};
use table::{LAST_COLUMN, STEP_COLUMN};

/// The heights of the rows above the table, in pixels.
const HEIGHTS: [u32; FIRST_MOVE.row as usize] = [30, 138, 20, 30];
/// The left side of the board's frame, where all that is beside the table begins.
const PANEL_COLUMN: u16 = LAST_COLUMN + 2;
/// The least width of that, in pixels.
const PANEL_WIDTH: u32 = 520;
/// So many rows of the table are in sight at first. A board has squares of two rows if it then fits beside them.
const ROWS_IN_SIGHT: u32 = 17;
const SPARE: Color = Color::RGB(0xFFFCF0);
const COMMAS: &str =
    "If your spreadsheet is in German, French or a language like them, write ; in place of each comma.";

type Line = Computed<String>;

/// Hidden copies of what the colouring rules need, since they can read only their own sheet.
struct Marks {
    stop: Computed<Stop>,
    step: Computed<u32>,
    shown: Computed<u32>,
    last_meal: Computed<u32>,
}

impl Marks {
    /// They stand unseen in the margin above the table. That is the same place in every lesson, because a cell that is
    /// copied from one to another takes its rules along.
    fn copy<T: Display + Copy>(sheet: &mut Worksheet, row: u32, value: &Computed<T>) -> Result<Computed<T>> {
        let at = Address::new(row, 0);
        value.write(sheet, at, &Format::new().set_num_format(";;;"))?;
        Ok(Computed::new(at.absolute(), value.result))
    }

    /// The conditions of a win, a crash and a mistake, each with its colour.
    fn alarms(&self) -> [(String, Color); 3] {
        let is = |stop| self.stop.says(stop).formula;
        let is_mistake = any(Stop::MISTAKES.map(is));
        [(is(Stop::Won), style::WON), (is(Stop::Lost), style::LOST), (is_mistake, style::MISTAKE)]
    }
}

/// Where the things beside the table stand.
struct Panel {
    squares: Squares,
    /// One more column than the board and its frame take, which makes up the width.
    last_column: u16,
    /// A cell for each square of the board, for the player's own tables.
    spare: Area,
    show_step: Area,
}

impl Panel {
    fn of(game: &Recording) -> Self {
        let size = game.start().size();
        let is_small = 2 * u32::from(size.height()) + 2 <= ROWS_IN_SIGHT && size.width() <= 12;
        let corner = Address::new(FIRST_MOVE.row + 1, PANEL_COLUMN + 1);
        let squares = Squares::merged(size, corner, if is_small { 2 } else { 1 });
        let last = squares.area().last;
        let spare = Area::sized(Address { row: last.row + 3, ..corner }, size.height().into(), size.width().into());
        // Its label takes as much room as it does, and the frame's column besides.
        let columns = 4 / squares.rows;
        let show_step = Area::sized(Address::new(FIRST_MOVE.row - 1, corner.column + columns as u16), 1, columns);
        Self { squares, last_column: last.column.max(show_step.last.column) + 2, spare, show_step }
    }

    fn row(&self, row: u32) -> Area {
        Area { first: Address::new(row, PANEL_COLUMN), last: Address::new(row, self.last_column) }
    }

    /// Sizes the rows and the columns, and zooms so that the board and the first rows fit a small screen together.
    fn fit(&self, sheet: &mut Worksheet) -> Result {
        for (row, height) in (0..).zip(HEIGHTS) {
            sheet.set_row_height_pixels(row, height)?;
        }
        for (column, width) in (0..).zip(table::WIDTHS.into_iter().chain([CELL])) {
            sheet.set_column_width_pixels(column, width)?;
        }
        let area = self.squares.area();
        let framed = self.squares.width();
        let rest = PANEL_WIDTH.saturating_sub(framed).max(1);
        sheet.set_column_range_width_pixels(area.last.column + 1, self.last_column - 1, CELL)?;
        sheet.set_column_width_pixels(self.last_column, rest)?;
        let width = table::WIDTHS.iter().sum::<u32>() + framed + rest;
        let rows = HEIGHTS.iter().sum::<u32>() / CELL + ROWS_IN_SIGHT.max(area.height() + 2);
        sheet.set_zoom(board::zoom(width, rows).max(50)).set_freeze_panes(FIRST_MOVE.row, 0)?;
        sheet.set_print_area(0, 0, self.spare.last.row.max(2 * ROWS_IN_SIGHT), self.last_column)?;
        Ok(())
    }
}

/// Writes the lesson that has this number, counted from 1, and adds what its sheet needs to `patches`.
pub fn write(
    workbook: &mut Workbook,
    (book, number): (&Book, usize),
    helper: &mut Helper,
    patches: &mut Vec<Patch>,
) -> Result<(Worksheet, Standing)> {
    let level = &book.levels[number - 1];
    let moves = lesson::moves(level.most_moves());
    let panel = Panel::of(&level.game);
    workbook.define_name(format!("'{number}'!{MOVES_NAME}"), &format!("='{number}'!{}", moves.absolute()))?;
    let steered = Steered::write(number, level, LAST_COLUMN + 1, helper)?;
    let showing = steered.showing(&format!("'{number}'!{}", panel.show_step.first.absolute()), helper)?;

    let mut sheet = board::blank(number)?;
    panel.fit(&mut sheet)?;
    let marks = Marks {
        stop: Marks::copy(&mut sheet, 0, &steered.stop)?,
        step: Marks::copy(&mut sheet, 1, &steered.step)?,
        shown: Marks::copy(&mut sheet, 2, &showing.step)?,
        last_meal: Marks::copy(&mut sheet, 3, &steered.last_meal)?,
    };
    write_title(&mut sheet, book, number)?;
    write_note(&mut sheet, &level.game)?;
    table::write(&mut sheet, moves, &steered)?;
    table::colour(&mut sheet, moves, &marks)?;
    patches.extend(fill::patches(&sheet_part(number)));

    let advice = banner::advice(&steered, moves, number == book.levels.len());
    write_banner(&mut sheet, &panel, &banner::headline(&steered), &advice, &marks)?;
    patches.extend(write_show_step(&mut sheet, &panel, number, moves.height())?);
    let look = Look::of(level.game.preferences.theme);
    live::counted(&mut sheet, panel.squares, &look, &showing.view, Some(&showing.path), panel.last_column + 1, helper)?;
    // A formula speaks of rows and columns, so their numbers are clearer here than on other boards.
    let ruler =
        style::ruler(look.wall).set_bold().set_font_size(7 + 2 * panel.squares.rows).set_font_color(style::WHITE);
    for Area { first, last } in panel.squares.frame() {
        sheet.set_range_format(first.row, first.column, last.row, last.column, &ruler)?;
    }
    write_spare_cells(&mut sheet, panel.spare)?;
    protect(&mut sheet, &panel, moves)?;

    let status = banner::status(&steered);
    Ok((sheet, Standing { moves: steered.outcome.moves, stars: steered.outcome.stars, status }))
}

fn write_title(sheet: &mut Worksheet, book: &Book, number: usize) -> Result {
    let across = |first, columns| Area::sized(Address::new(0, first), 1, columns);
    let title = format!("{number}. {}", level::title_of(&book.levels[number - 1], number));
    let large = style::title().set_font_size(16).set_font_color(style::ACCENT).set_shrink();
    merge(sheet, across(STEP_COLUMN, 10), &title, &large)?;
    let back = guide::link(SCORECARD, Address::new(0, 0)).set_text(format!("◀ {SCORECARD}"));
    let on = (number < book.levels.len()).then(|| level::link(book, number + 1).set_text("Next lesson ▶"));
    let format = style::link().set_align(FormatAlign::Right);
    for (area, link) in [across(LAST_COLUMN - 5, 3), across(LAST_COLUMN - 2, 3)].into_iter().zip([Some(back), on]) {
        merge(sheet, area, "", &format)?;
        link.map(|link| sheet.write_url_with_format(0, area.first.column, link, &format)).transpose()?;
    }
    Ok(())
}

/// The note's first sentence is the task, and has a line of its own. A word that begins with `=` is a formula.
fn write_note(sheet: &mut Worksheet, game: &Recording) -> Result {
    let note = game.preferences.note.as_str();
    // The longest notes would not fit in the larger letters.
    let plain = style::text().set_font_size(if note.chars().count() > 480 { 10 } else { 11 });
    let bold = plain.clone().set_bold();
    let code = bold.clone().set_font_name("Courier New").set_font_color(style::ACCENT);
    let aside = style::aside();
    let note = if note.is_empty() { "Write a formula that steers the snake to the food." } else { note };
    let (task, rest) = note.split_at(note.find(". ").map_or(note.len(), |end| end + 2));
    let mut runs = vec![(&bold, format!("{task}\n"))];
    for word in rest.split_inclusive(' ') {
        let format = if word.starts_with('=') && word.trim_end().len() > 1 { &code } else { &plain };
        match runs.last_mut() {
            Some((last, text)) if *last == format => *text += word,
            _ => runs.push((format, word.into())),
        }
    }
    runs.extend([(&bold, format!("\n{}", terms(game))), (&aside, format!("\n{COMMAS}"))]);
    let runs: Vec<(&Format, &str)> = runs.iter().map(|(format, text)| (*format, text.as_str())).collect();
    let area = Area { first: Address::new(1, STEP_COLUMN), last: Address::new(1, LAST_COLUMN) };
    let format = plain.clone().set_text_wrap();
    merge(sheet, area, "", &format)?;
    sheet.write_rich_string_with_format(area.first.row, area.first.column, &runs, &format)?;
    Ok(())
}

/// Under it stands a reminder, since no formula can tell that the rows below the first still hold an old one.
fn write_banner(sheet: &mut Worksheet, panel: &Panel, headline: &Line, advice: &Line, marks: &Marks) -> Result {
    let large = style::value().set_font_size(12).set_font_color(style::WHITE).set_shrink();
    headline.write_over(sheet, panel.row(0), &large.set_background_color(style::ACCENT))?;
    let plain = style::value().set_font_size(12).set_background_color(style::PALE);
    advice.write_over(sheet, panel.row(1), &plain.clone().unset_bold().set_text_wrap())?;
    let reminder = format!("A change to {FIRST_MOVE} counts only once you fill it down again!");
    merge(sheet, panel.row(2), &reminder, &plain.set_font_color(style::MISTAKE).set_align(FormatAlign::Top))?;
    let framed = [[panel.row(0)].as_slice(), &panel.squares.frame()].concat();
    let mut alarms = marks.alarms().into_iter();
    alarms.try_for_each(|(holds, colour)| paint::all_when(sheet, &framed, &holds, style::filled(colour)))
}

/// As `Eat 3 foods. Three stars for 8 moves or fewer.`, with any rule that is not the usual one.
fn terms(game: &Recording) -> String {
    let start = game.start();
    let terms = [
        Some(format!("Eat {}.", counted(start.meals_to_win(), "food"))),
        game.preferences.par.map(|par| format!("Three stars for {} or fewer.", counted(par as usize, "move"))),
        start.wraps().then(|| "The edges wrap.".into()),
        (start.tail_rule() == TailRule::Solid).then(|| "The tail is solid.".into()),
    ];
    terms.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

/// Returns what makes a scroll bar of the button beside it.
fn write_show_step(sheet: &mut Worksheet, panel: &Panel, number: usize, steps: u32) -> Result<Vec<Patch>> {
    let Area { first, last } = panel.show_step;
    let label = Area { last: Address { column: first.column - 1, ..first }, ..panel.row(first.row) };
    merge(sheet, label, "Show step", &style::label())?;
    // Excel lets a bar set only a cell that is unlocked.
    let format = style::input().set_num_format("0;;\"off\"").set_unlocked();
    merge(sheet, panel.show_step, "", &format)?;
    sheet.write_number_with_format(first.row, first.column, 0, &format)?;
    let bar =
        ScrollBar { description: "Step", sheet: format!("'{number}'"), link: first, value: 0, least: 0, most: steps };
    bar.insert(sheet, Address { column: last.column + 1, ..last }, (HEIGHTS[3] - CELL) / 2, PANEL_WIDTH - 9 * CELL)?;
    Ok(scroll_bar::patches(number, &[bar]))
}

fn spare_cell() -> Format {
    let edged = style::centred().set_border(FormatBorder::Thin).set_border_color(style::RULE);
    edged.set_background_color(SPARE).set_unlocked()
}

/// They stand under the board's columns, and their rows are numbered as its rows are, so that they can be a map of it.
fn write_spare_cells(sheet: &mut Worksheet, spare: Area) -> Result {
    let Area { first, last } = spare;
    let small = style::aside().set_font_size(9);
    let label = format!("Spare cells for your own tables: {spare}");
    sheet.write_string_with_format(first.row - 1, first.column, label, &small)?;
    let numbers = small.set_align(FormatAlign::Center);
    sheet.write_column_with_format(first.row, first.column - 1, 1..=spare.height(), &numbers)?;
    sheet.set_range_format(first.row, first.column, last.row, last.column, &spare_cell())?;
    Ok(())
}

/// There is no password. Locked cells can still be selected, since a click on one puts its address in a formula.
fn protect(sheet: &mut Worksheet, panel: &Panel, moves: Area) -> Result {
    let whole = Area::up_to(Address::new(moves.last.row.max(panel.spare.last.row), panel.last_column));
    let open = [table::open_cells(moves), panel.spare, panel.show_step];
    board::refuse_typing(sheet, whole, &open, &format!("Your formula goes in {FIRST_MOVE}, the first yellow cell."))?;
    sheet.set_selection(FIRST_MOVE.row, FIRST_MOVE.column, FIRST_MOVE.row, FIRST_MOVE.column)?;
    sheet.protect_with_options(&ProtectionOptions { edit_objects: true, ..ProtectionOptions::default() });
    Ok(())
}
