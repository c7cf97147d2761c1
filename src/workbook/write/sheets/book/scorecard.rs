//! `Scorecard`: the first sheet of a book, with how to play, the player's name, and a row for each level.

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, IgnoreError, Worksheet};

use crate::game::Status;
use crate::recording::Book;
use crate::workbook::layout::Label;
use crate::workbook::play::SCORECARD;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, all, or_else, phrase, quoted, when};
use crate::workbook::write::sheets::play::game::write_name;
use crate::workbook::write::sheets::play::level::{self, Standing};
use crate::workbook::write::sheets::play::{MOVES, STARS};
use crate::workbook::write::sheets::{board, paint, style};
use crate::workbook::{Address, Area};

const NAME_ROW: u32 = 2;
const TOTAL_ROW: u32 = 3;
const HEADING_ROW: u32 = 5;
const LEVEL: u16 = 1;
const TITLE: u16 = 2;
const PAR: u16 = 3;
const MADE: u16 = 4;
const EARNED: u16 = 5;
const STATUS: u16 = 6;
const NOTES: u16 = 8;
/// Of each column from A, in pixels.
const WIDTHS: [u32; 9] = [19, 56, 220, 56, 56, 76, 120, 28, 470];

const HOW_TO_PLAY: [&str; 13] = [
    "Each numbered tab below is a level of Snake. Take them in any order.",
    "Steer the snake to the food, and keep it off the walls and its own body.",
    "",
    "Type a move in a yellow cell beside the board, and press Enter:",
    "      U is up, D is down, L is left and R is right.",
    "      R5 is five moves right, and D3R2 is three down and two right.",
    "Clear a cell to take its moves back, even after a crash.",
    "",
    "★★★  a win in no more moves than par",
    "★★☆  a win in up to a quarter more",
    "★☆☆  any other win",
    "",
    "Save to keep your stars. In Protected View, choose Enable Editing first.",
];

pub fn write(book: &Book, standings: &[Standing]) -> Result<Worksheet> {
    let mut sheet = Worksheet::new();
    sheet.set_name(SCORECARD)?.set_screen_gridlines(false).set_default_row_height_pixels(style::CELL);
    // Without this, the library stores 0 as the result of every formula that gives "".
    sheet.set_formula_result_default("");
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width_pixels(column, width)?;
    }
    let title = if book.title.is_empty() { "Snake" } else { &book.title };
    sheet.set_row_height_pixels(0, 44)?;
    sheet.write_string_with_format(0, LEVEL, title, &style::title().set_font_size(22).set_font_color(style::ACCENT))?;
    sheet.write_column_with_format(NAME_ROW, LEVEL, [Label::Name.name(), "Total"], &style::aside())?;
    write_name(&mut sheet, Address::new(NAME_ROW, TITLE), &book.name)?;
    sheet.set_selection(NAME_ROW, TITLE, NAME_ROW, TITLE)?;

    let earned = write_table(&mut sheet, book, standings)?;
    let total = style::value().set_num_format(format!("0{}", quoted(format!(" of {} stars", book.most_stars()))));
    Computed::new(format!("SUM({earned})"), book.stars()).write(&mut sheet, Address::new(TOTAL_ROW, TITLE), &total)?;
    write_notes(&mut sheet, book)?;
    board::print_whole(&mut sheet);
    sheet.protect();
    Ok(sheet)
}

/// Returns the cells of the stars.
fn write_table(sheet: &mut Worksheet, book: &Book, standings: &[Standing]) -> Result<Area> {
    let heading = style::centred().set_bold().set_font_color(Color::White).set_background_color(style::ACCENT);
    let headings = ["Level", Label::Title.name(), Label::Par.name(), MOVES, STARS, Label::Status.name()];
    for (column, name) in (LEVEL..).zip(headings) {
        let align = if column == TITLE { FormatAlign::Left } else { FormatAlign::Center };
        sheet.write_string_with_format(HEADING_ROW, column, name, &heading.clone().set_align(align))?;
    }
    let ruled = |format: Format| format.set_border_bottom(FormatBorder::Thin).set_border_bottom_color(style::RULE);
    let plain = ruled(style::centred());
    for (number, (level, Standing { moves, stars, status })) in (1..).zip(book.levels.iter().zip(standings)) {
        let (row, title) = (HEADING_ROW + number as u32, level::title_of(level, number));
        let at = |column| Address::new(row, column);
        sheet.write_with_format(row, LEVEL, number as u32, &plain)?;
        sheet.write_url_with_format(row, TITLE, level::link(book, number).set_text(title), &ruled(style::link()))?;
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
    let [first, last] = [1, standings.len() as u32].map(|number| Address::new(HEADING_ROW + number, EARNED));
    paint::stars(sheet, Area { first, last })?;
    Ok(Area { first, last })
}

fn write_notes(sheet: &mut Worksheet, book: &Book) -> Result {
    let start = level::link(book, 1).set_text("Start with level 1 ▶");
    sheet.write_url_with_format(NAME_ROW, NOTES, start, &style::link().set_bold().set_font_size(12))?;
    sheet.write_string_with_format(HEADING_ROW, NOTES, "How to play", &style::title())?;
    sheet.write_column_with_format(HEADING_ROW + 1, NOTES, HOW_TO_PLAY, &style::text())?;
    let asides = [
        "In LibreOffice, hold Ctrl to follow a link.",
        "With sheetsnake, \"sheetsnake FILE\" plays this book in a terminal.",
    ];
    sheet.write_column_with_format(HEADING_ROW + 1 + HOW_TO_PLAY.len() as u32, NOTES, asides, &style::aside())?;
    Ok(())
}
