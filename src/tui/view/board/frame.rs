//! The edge of the board, and the numbers of its rows and columns.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::cell_area;
use super::cells::{Stroke, half_blocks, put};
use super::scene::{Painter, Piece};
use crate::game::{Cell, Size};
use crate::tui::screens::layout::Scale;
use crate::tui::term::pen::{Pen, Tone};

/// An edge that kills has the colour of a wall, and one that the snake can pass through is dotted.
pub fn draw(painter: &Painter, scale: Scale, area: Rect, buffer: &mut Buffer) {
    let (pen, position) = (painter.pen, &painter.scene.position);
    let wall = painter.paint(Piece::Wall).colour;
    let (line, solid) = (Style::new().fg(wall), (' ', Style::new().bg(wall)));
    let lines = |characters: [char; 8]| characters.map(|character| (character, line));
    let (dot, has_half_row) = (half_blocks(Color::Reset, wall), scale.has_half_row(position.size()));
    let [top_left, top, top_right, left, right, bottom_left, bottom, bottom_right] = match position.wraps() {
        false if painter.fills() && pen.ascii => [solid; 8],
        false if painter.fills() => {
            let bottom = if has_half_row { solid } else { half_blocks(wall, Color::Reset) };
            [dot, dot, dot, solid, solid, bottom, bottom, bottom]
        }
        _ if pen.ascii => {
            let [corner, across, down] = painter.scene.look.glyphs().border_of(position);
            let ground = painter.paint(Piece::Empty).colour;
            [corner, across, corner, down, down, corner, across, corner].map(|character| (character, line.bg(ground)))
        }
        false => lines(['╭', '─', '╮', '│', '│', '╰', '─', '╯']),
        // A line cannot share a character with the board's last row, but a dot can.
        true if has_half_row => [dot, dot, dot, dot, dot, dot, solid, dot],
        true => lines(['╭', '╌', '╮', '╎', '╎', '╰', '╌', '╯']),
    };
    let mut row = |y, [first, middle, last]: [Stroke; 3]| {
        let between = if position.wraps() && has_half_row { (' ', Style::new()) } else { middle };
        let middle = [between, middle].into_iter().cycle().take(usize::from(area.width) - 2);
        put(buffer, area.x, y, &[first].into_iter().chain(middle).chain([last]).collect::<Vec<_>>());
    };
    row(area.y, [top_left, top, top_right]);
    row(area.bottom() - 1, [bottom_left, bottom, bottom_right]);
    for y in area.y + 1..area.bottom() - 1 {
        put(buffer, area.x, y, &[left]);
        put(buffer, area.right() - 1, y, &[right]);
    }
}

/// Above and to the left of a board drawn in `area`. Only every fifth column is numbered, or they would run together.
pub fn draw_rulers(size: Size, scale: Scale, pen: Pen, area: Rect, buffer: &mut Buffer) {
    let style = pen.tone(Tone::Quiet);
    let is_numbered = |number: &u8| *number == 1 || number.is_multiple_of(5);
    for column in (1..=size.width()).filter(is_numbered) {
        let cell = cell_area(Cell::new(1, column), scale, area);
        buffer.set_string(cell.x + (cell.width - 1) / 2, area.y - 1, column.to_string(), style);
    }
    for row in (1..=size.height()).filter(|row| scale == Scale::Full || is_numbered(row)) {
        let cell = cell_area(Cell::new(row, 1), scale, area);
        buffer.set_string(area.x - 2, cell.y + cell.height / 2, format!("{row:>2}"), style);
    }
}
