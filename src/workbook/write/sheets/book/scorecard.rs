//! `Scorecard`: the first sheet of a book. On the left is its cover, and on the right a row for each level.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IgnoreError, Worksheet};

use crate::game::{Direction, Status};
use crate::recording::{Book, Theme};
use crate::render::theme::Look;
use crate::workbook::layout::Label;
use crate::workbook::play::SCORECARD;
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::helper::Calculation;
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, all, item, or_else, phrase, quoted, when};
use crate::workbook::write::sheets::board;
use crate::workbook::write::sheets::paint::{self, Piece};
use crate::workbook::write::sheets::play::game::write_name;
use crate::workbook::write::sheets::play::level::{self, Standing};
use crate::workbook::write::sheets::play::{MOVES, STARS};
use crate::workbook::write::sheets::style::{self, CELL};
use crate::workbook::{Address, Area};

/// The table's columns. Its headings are in the first row, so a level's row is its number.
const CHAPTER: u16 = COVER_COLUMNS + 1;
const LEVEL: u16 = CHAPTER + 1;
const TITLE: u16 = LEVEL + 1;
const PAR: u16 = TITLE + 1;
const MADE: u16 = PAR + 1;
const EARNED: u16 = MADE + 1;
const STATUS: u16 = EARNED + 1;
/// In pixels, from the gap before the table.
const WIDTHS: [u32; 8] = [19, 140, 48, 200, 48, 56, 76, 110];

/// A letter is a cell of the body, `T` the tail and `H` the head. Each square is two rows high.
const PICTURE: [&str; 5] = [
    "..*..RRRD....", //
    ".....U..D....",
    "TRD..U..RRH.*",
    "..RRRU.......",
    ".........*...",
];
const SQUARES: u32 = PICTURE[0].len() as u32;
/// With a margin on each side of the picture.
const COVER_COLUMNS: u16 = SQUARES as u16 + 2;
/// The reader takes the first text on the sheet for the title, and finds the name by its label.
const BOOK_TITLE: Address = Address::new(0, 1);
const NAME: Address = Address::new(2, 2);
const TOTAL: Address = Address::new(3, 2);
const BUTTON: Address = Address::new(2, 7);
const PICTURE_ROW: u32 = 5;
const NOTES_ROW: u32 = PICTURE_ROW + 2 * PICTURE.len() as u32 + 2;
const COVER_ROWS: u32 = NOTES_ROW + HOW_TO_PLAY.len() as u32;

const HOW_TO_PLAY: [&str; 8] = [
    "Each numbered tab is a level. Eat the food, and keep off the walls and your own body.",
    "Type a move in a yellow cell beside the board, and press Enter:",
    "      U is up, D is down, L is left and R is right. D3R2 is three down and two right.",
    "Clear a cell to take its moves back, even after a crash.",
    "A win earns ★★★ within par, ★★ in up to a quarter more moves, and ★ otherwise.",
    "",
    "Save to keep your stars. In Protected View, choose Enable Editing first.",
    "In LibreOffice, hold Ctrl to follow a link. In a terminal, run \"sheetsnake FILE\".",
];

/// In a book of lessons, these take the place of the first lines.
const HOW_TO_STEER: [&str; 6] = [
    "Each numbered tab is a lesson, in which you steer the snake to its food with a formula.",
    "Type your name above. Then go to tab 1, and do what the note at its top says.",
    "Take the lessons in order, and type only in the yellow cells. Nothing can break.",
    "The snake's head has eyes, and the numbers on its body count up from its tail.",
    "Par is the number of moves that a good formula needs. A win in no more earns ★★★,",
    "a win in up to a quarter more earns ★★, and any other win earns ★.",
];

pub fn write(book: &Book, standings: &[Standing]) -> Result<Worksheet> {
    let mut sheet = board::blank(SCORECARD)?;
    for (column, width) in (COVER_COLUMNS..).zip(WIDTHS) {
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
    let name = write_cover(&mut sheet, book, &total, &invitation(book, &next))?;
    let whole = Area::up_to(Address::new(levels.max(COVER_ROWS), STATUS));
    board::refuse_typing(&mut sheet, whole, &[name], "Type your name in the yellow cell, and play on a numbered tab.")?;
    sheet.protect();
    Ok(sheet)
}

/// A link to the first level that is not won. `next` is its number, or 0 if there is none.
fn invitation(book: &Book, next: &Computed<usize>) -> Computed<String> {
    // Each level's first cell takes four characters of one text. LibreOffice's CHOOSE has room for only 30 choices.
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

/// The book's title, the player's name and stars, a snake, and how to play.
///
/// `button` leads to the next level. Returns the yellow cells for the name.
fn write_cover(sheet: &mut Worksheet, book: &Book, total: &Computed<usize>, button: &Computed<String>) -> Result<Area> {
    let look = Look::of(Theme::Garden);
    let hedge = style::on(look.wall);
    sheet.set_column_range_width_pixels(0, COVER_COLUMNS - 1, CELL)?;
    sheet.set_column_range_width_pixels(1, COVER_COLUMNS - 2, 2 * CELL)?;
    sheet.set_range_format(0, 0, NOTES_ROW - 2, COVER_COLUMNS - 1, &hedge)?;

    let title = if book.title.is_empty() { "Snake" } else { &book.title };
    let large = hedge.clone().set_bold().set_font_size(22).set_shrink();
    merge(sheet, Area::sized(BOOK_TITLE, 2, SQUARES - 4), title, &large)?;
    let brand = large.set_font_size(14).set_font_color(style::colour(look.board)).set_align(FormatAlign::Right);
    merge(sheet, Area::sized(Address { column: COVER_COLUMNS - 5, ..BOOK_TITLE }, 2, 4), "sheetsnake", &brand)?;
    sheet.write_column_with_format(NAME.row, NAME.column - 1, [Label::Name.name(), "Total"], &hedge)?;
    let name = Area::sized(NAME, 1, 4);
    write_name(sheet, name, &book.name)?;
    sheet.set_selection(NAME.row, NAME.column, NAME.row, NAME.column)?;
    let of_most = format!("0{}", quoted(format!(" of {} stars", book.most_stars())));
    let stars = hedge.set_bold().set_align(FormatAlign::Left).set_indent(1).set_num_format(of_most);
    total.write_over(sheet, Area::sized(TOTAL, 1, 4), &stars)?;
    let bright = style::on(look.crash).set_bold().set_font_size(13).set_align(FormatAlign::Center).set_shrink();
    button.write_over(sheet, Area::sized(BUTTON, 2, SQUARES + 1 - u32::from(BUTTON.column)), &bright)?;

    draw_picture(sheet, &look)?;
    sheet.write_column_with_format(NOTES_ROW, 1, HOW_TO_PLAY, &style::text())?;
    if book.has_formulas {
        sheet.write_column_with_format(NOTES_ROW, 1, HOW_TO_STEER, &style::text())?;
    }
    Ok(name)
}

fn draw_picture(sheet: &mut Worksheet, look: &Look) -> Result {
    for (row, line) in (0..).zip(PICTURE) {
        for (column, character) in (1..).zip(line.chars()) {
            let way = Direction::from_letter(character);
            let piece = match character {
                '*' => Piece::Food,
                'H' => Piece::Head(Direction::Right),
                'T' => Piece::Tail(Direction::Right),
                _ => way.map_or(Piece::Floor, Piece::Body),
            };
            let format = piece.coloured(style::square(2 * CELL), look, (row + u32::from(column)) % 2 == 0);
            merge(sheet, Area::sized(Address::new(PICTURE_ROW + 2 * row, column), 2, 1), &piece.glyph(), &format)?;
        }
    }
    Ok(())
}
