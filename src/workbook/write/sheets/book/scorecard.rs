//! `Scorecard`: the first sheet of a book. On the left is its cover, and on the right a row for each level.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IgnoreError, Worksheet};

use super::cover;
use crate::game::Status;
use crate::recording::Book;
use crate::workbook::layout::Label;
use crate::workbook::play::SCORECARD;
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::helper::Calculation;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, all, item, or_else, phrase, quoted, when};
use crate::workbook::write::sheets::play::level::{self, Standing};
use crate::workbook::write::sheets::play::{MOVES, STARS};
use crate::workbook::write::sheets::{board, paint, style};
use crate::workbook::{Address, Area};

/// The table's columns. Its headings are in the first row, so a level's row is its number.
const CHAPTER: u16 = cover::COLUMNS + 1;
const LEVEL: u16 = CHAPTER + 1;
const TITLE: u16 = LEVEL + 1;
const PAR: u16 = TITLE + 1;
const MADE: u16 = PAR + 1;
const EARNED: u16 = MADE + 1;
const STATUS: u16 = EARNED + 1;
/// In pixels, from the gap before the table.
const WIDTHS: [u32; 8] = [19, 140, 48, 200, 48, 56, 76, 110];

pub fn write(book: &Book, standings: &[Standing]) -> Result<Worksheet> {
    let mut sheet = board::blank(SCORECARD)?;
    for (column, width) in (cover::COLUMNS..).zip(WIDTHS) {
        sheet.set_column_width_pixels(column, width)?;
    }
    write_table(&mut sheet, book, standings)?;
    write_chapters(&mut sheet, book)?;

    let levels = book.levels.len() as u32;
    let stars = Area::sized(Address::new(1, EARNED), levels, 1);
    paint::stars(&mut sheet, stars)?;
    let next = Computed::new(or_else(format!("MATCH(0,{stars},0)"), 0), book.next_level().map_or(0, |level| level + 1));
    let next = Calculation::hidden(&mut sheet, STATUS + 2)?.keep("Next level", next)?;
    let is_next = format!("ROW()-1={next}");
    let marked = Format::new().set_bold().set_background_color(style::PALE);
    paint::when(&mut sheet, Area::sized(Address::new(1, LEVEL), levels, 3), &is_next, marked)?;

    let total = Computed::new(format!("SUM({stars})"), book.stars());
    let name = cover::write(&mut sheet, book, &total, &invitation(book, &next))?;
    let whole = Area::up_to(Address::new(levels.max(cover::ROWS), STATUS));
    board::refuse_typing(&mut sheet, whole, &[name], "Type your name in the yellow cell, and play on a numbered tab.")?;
    sheet.protect();
    Ok(sheet)
}

/// A link to the first level that is not won. `next` is its number, or 0 if there is none.
fn invitation(book: &Book, next: &Computed<usize>) -> Computed<String> {
    let cells: String =
        (1..=book.levels.len()).map(|number| format!("{:4}", level::first_cell(book, number).to_string())).collect();
    let target = phrase("#'") + next + "'!" + &Computed::new(format!("TRIM(MID({},4*{next}-3,4))", quoted(cells)), "");
    // It takes in the heading, because INDEX over a single cell fails in some applications.
    let titles = Area::sized(Address::new(0, TITLE), book.levels.len() as u32 + 1, 1);
    let title = book.next_level().map(|index| level::title_of(&book.levels[index], index + 1));
    let title = Computed::new(item(titles, format!("{next}+1")), title.unwrap_or_default());
    let words = phrase("▶  Play ") + next + ": " + &title;
    let link = Computed::new(format!("HYPERLINK({target},{words})"), words.result);
    next.equals(0).picks(phrase("You have won them all!"), link)
}

fn ruled(format: Format) -> Format {
    format.set_border_bottom(FormatBorder::Thin).set_border_bottom_color(style::RULE)
}

fn write_table(sheet: &mut Worksheet, book: &Book, standings: &[Standing]) -> Result {
    let headings = ["Chapter", "Level", Label::Title.name(), Label::Par.name(), MOVES, STARS, Label::Status.name()];
    for (column, name) in (CHAPTER..).zip(headings) {
        let align = if column == TITLE { FormatAlign::Left } else { FormatAlign::Center };
        sheet.write_string_with_format(0, column, name, &style::heading().set_align(align))?;
    }
    let plain = ruled(style::centred());
    for (number, (level, Standing { moves, stars, status })) in (1..).zip(book.levels.iter().zip(standings)) {
        let row = number as u32;
        let at = |column| Address::new(row, column);
        let link = level::link(book, number).set_text(level::title_of(level, number));
        sheet.write_with_format(row, LEVEL, row, &plain)?;
        sheet.write_url_with_format(row, TITLE, link, &ruled(style::text().set_font_color(style::ACCENT)))?;
        sheet.ignore_error(row, TITLE, IgnoreError::NumberStoredAsText)?;
        sheet.write_with_format(row, PAR, level.game.preferences.par, &plain)?;
        // A level whose sheet was deleted costs only its own stars.
        Computed::new(or_else(moves, 0), moves.result).write(sheet, at(MADE), &plain.clone().set_num_format("0;;"))?;
        Computed::new(or_else(stars, 0), stars.result).write(sheet, at(EARNED), &style::stars(plain.clone()))?;
        let is_untried = all([moves.equals(0), status.says(Status::Playing.to_string())]);
        let shown = or_else(when(is_untried, NOTHING, status), phrase("no sheet"));
        let result = if level.game.entries() == 0 && !level.game.is_over() { "" } else { &status.result };
        Computed::new(shown, result).write(sheet, at(STATUS), &plain.clone().set_font_color(style::MUTED))?;
    }
    Ok(())
}

/// A chapter's name stands once, beside all of its levels.
fn write_chapters(sheet: &mut Worksheet, book: &Book) -> Result {
    let names: Vec<&str> = book.levels.iter().map(|level| level.game.preferences.chapter.as_str()).collect();
    if names.concat().is_empty() {
        sheet.set_column_hidden(CHAPTER)?;
    }
    let format = style::centred().set_bold().set_text_wrap().set_background_color(style::MEADOW);
    let format = format.set_border_bottom(FormatBorder::Medium).set_border_bottom_color(style::WHITE);
    let mut row = 1;
    for chapter in names.chunk_by(PartialEq::eq) {
        merge(sheet, Area::sized(Address::new(row, CHAPTER), chapter.len() as u32, 1), chapter[0], &format)?;
        row += chapter.len() as u32;
    }
    Ok(())
}
