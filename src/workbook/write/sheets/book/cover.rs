//! The left half of `Scorecard`: the book's title, the player's name and stars, a snake, and how to play.

use rust_xlsxwriter::{FormatAlign, Worksheet};

use crate::game::Direction;
use crate::recording::{Book, Theme};
use crate::render::theme::Look;
use crate::workbook::layout::Label;
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::pieces::{Computed, quoted};
use crate::workbook::write::sheets::paint::Piece;
use crate::workbook::write::sheets::play::game::write_name;
use crate::workbook::write::sheets::style::{self, CELL};
use crate::workbook::{Address, Area};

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
pub const COLUMNS: u16 = SQUARES as u16 + 2;
/// The reader takes the first text on the sheet for the title, and finds the name by its label.
const TITLE: Address = Address::new(0, 1);
const NAME: Address = Address::new(2, 2);
const TOTAL: Address = Address::new(3, 2);
const BUTTON: Address = Address::new(2, 7);
const PICTURE_ROW: u32 = 5;
const NOTES_ROW: u32 = PICTURE_ROW + 2 * PICTURE.len() as u32 + 2;
pub const ROWS: u32 = NOTES_ROW + HOW_TO_PLAY.len() as u32;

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
const HOW_TO_STEER: [&str; 4] = [
    "Each numbered tab is a lesson, in which you steer the snake to its food with a formula.",
    "Type your name above. Then go to tab 1, and do what the note at its top says.",
    "Nothing can break. When a formula goes wrong, the sheet shows you where and why.",
    "Each lesson builds on the one before, so take them in order.",
];

/// `button` leads to the next level. Returns the yellow cells for the name.
pub fn write(sheet: &mut Worksheet, book: &Book, total: &Computed<usize>, button: &Computed<String>) -> Result<Area> {
    let look = Look::of(Theme::Garden);
    let hedge = style::on(look.wall);
    sheet.set_column_range_width_pixels(0, COLUMNS - 1, CELL)?;
    sheet.set_column_range_width_pixels(1, COLUMNS - 2, 2 * CELL)?;
    sheet.set_range_format(0, 0, NOTES_ROW - 2, COLUMNS - 1, &hedge)?;

    let title = if book.title.is_empty() { "Snake" } else { &book.title };
    let large = hedge.clone().set_bold().set_font_size(22).set_shrink();
    merge(sheet, Area::sized(TITLE, 2, SQUARES - 4), title, &large)?;
    let brand = large.set_font_size(14).set_font_color(style::colour(look.board)).set_align(FormatAlign::Right);
    merge(sheet, Area::sized(Address { column: COLUMNS - 5, ..TITLE }, 2, 4), "sheetsnake", &brand)?;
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
            let way = Direction::ALL.into_iter().find(|way| way.letter().starts_with(character));
            let piece = match character {
                '*' => Piece::Food,
                'H' => Piece::Head(Direction::Right),
                'T' => Piece::Tail(Direction::Right),
                _ => way.map_or(Piece::Floor, Piece::Body),
            };
            let format = piece.coloured(style::square(2 * CELL), look, (row + u32::from(column)) % 2 == 0);
            merge(sheet, Area::sized(Address::new(PICTURE_ROW + 2 * row, column), 2, 1), piece.glyph(), &format)?;
        }
    }
    Ok(())
}
