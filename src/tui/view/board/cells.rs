//! The scales at which a cell is one or two characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::glyphs::{self, Pair};
use super::scene::{Painter, Piece};
use crate::game::{Cell, Direction};
use crate::tui::screens::layout::Scale;

/// A character and how it is drawn.
pub type Stroke = (char, Style);

pub fn draw(painter: &Painter, scale: Scale, inside: Rect, buffer: &mut Buffer) {
    for cell in painter.scene.position.size().cells() {
        let (x, y) = scale.place(u16::from(cell.column - 1), u16::from(cell.row - 1));
        let (x, y, piece) = (inside.x + x, inside.y + y, painter.piece(cell));
        match piece {
            _ if scale == Scale::Narrow => put(buffer, x, y, &[narrow(painter, cell)]),
            Piece::Body(_) | Piece::Tail if painter.fills() => put(buffer, x, y, &seamed(painter, cell)),
            Piece::Body(_) | Piece::Tail => {
                put(buffer, x, y, &written(painter, piece, painter.ground(cell), glyphs::on_path(painter, cell)));
            }
            _ => put(buffer, x, y, &plain(painter, piece, painter.ground(cell))),
        }
    }
}

pub fn put(buffer: &mut Buffer, x: u16, y: u16, strokes: &[Stroke]) {
    for (x, &(character, style)) in (x..).zip(strokes) {
        buffer[(x, y)].set_char(character).set_style(style);
    }
}

/// Two dots, one above the other. Many fonts leave a gap above `▀`, so only the lower block is used.
pub fn half_blocks(upper: Color, lower: Color) -> Stroke {
    match lower {
        _ if upper == lower => (' ', Style::new().bg(upper)),
        Color::Reset => ('▄', Style::new().fg(upper).bg(lower).reversed()),
        _ => ('▄', Style::new().fg(lower).bg(upper)),
    }
}

/// A piece with no sign of how it joins its neighbours.
pub fn plain(painter: &Painter, piece: Piece, ground: Color) -> [Stroke; 2] {
    match piece {
        Piece::Empty => [(' ', Style::new().bg(ground)); 2],
        _ if painter.fills() && !is_ghost(piece) => filled(painter, piece, glyphs::on_fill(piece)),
        _ => written(painter, piece, ground, glyphs::alone(painter, piece)),
    }
}

fn is_ghost(piece: Piece) -> bool {
    matches!(piece, Piece::Ghost | Piece::GhostHead)
}

fn filled(painter: &Painter, piece: Piece, text: Pair) -> [Stroke; 2] {
    let paint = painter.paint(piece);
    text.map(|character| (character, Style::new().fg(paint.ink).bg(paint.colour)))
}

fn written(painter: &Painter, piece: Piece, ground: Color, text: Pair) -> [Stroke; 2] {
    let style = Style::new().fg(painter.paint(piece).colour).bg(ground);
    let style = match piece {
        Piece::Crash => style.reversed(),
        Piece::Head(_) | Piece::Food => style.bold(),
        Piece::Body(_) | Piece::Tail if painter.scene.look.ascii.is_some() => style.bold(),
        _ => style,
    };
    text.map(|character| (character, style))
}

fn narrow(painter: &Painter, cell: Cell) -> Stroke {
    let (piece, text) = (painter.piece(cell), [glyphs::narrow(painter, cell); 2]);
    match piece {
        Piece::Wall if painter.fills() => filled(painter, piece, [' '; 2])[0],
        _ if painter.fills() && piece != Piece::Empty && !is_ghost(piece) => filled(painter, piece, text)[0],
        _ => written(painter, piece, painter.paint(Piece::Empty).colour, text)[0],
    }
}

/// A filled segment, with a line along its right and its bottom where another coil lies against it.
fn seamed(painter: &Painter, cell: Cell) -> [Stroke; 2] {
    let [right, bottom] = [Direction::Right, Direction::Down].map(|way| painter.marks.has_seam(cell, way));
    let paint = painter.paint(painter.piece(cell));
    let style = Style::new().fg(painter.seam).bg(paint.colour);
    let style = if bottom { style.underlined() } else { style };
    let first = match glyphs::letter(painter, cell) {
        Some(letter) if painter.piece(cell) == Piece::Tail => (letter, style.fg(paint.ink)),
        letter => (letter.unwrap_or(' '), style),
    };
    [first, (if right { painter.pen.pick('▕', '|') } else { ' ' }, style)]
}
