//! The two characters of a cell, where there is no fill to tell one thing from another.

use super::scene::{Painter, Piece};
use crate::game::{Cell, Direction};
use crate::render::marks::Mark;

pub type Pair = [char; 2];

const CRASH: Pair = ['>', '<'];

/// A piece by itself, with no line to its neighbours.
pub fn alone(painter: &Painter, piece: Piece) -> Pair {
    let (pen, look) = (painter.pen, &painter.scene.look);
    let themed = |mark| look.glyphs().text(mark);
    match piece {
        Piece::Empty => [' '; 2],
        Piece::GhostHead => [pen.pick('°', ':'); 2],
        Piece::Ghost => [pen.pick('·', '.'); 2],
        Piece::Wall => pen.pick(['▒'; 2], themed(Mark::Wall)),
        Piece::Food => themed(Mark::Food),
        Piece::Head(way) => themed(Mark::Head(way)),
        Piece::Body(_) if look.ascii.is_some() => [themed(Mark::Body(Direction::Right))[0]; 2],
        Piece::Body(_) => pen.pick(['█'; 2], ['o'; 2]),
        Piece::Tail => pen.pick(['▓'; 2], ['~'; 2]),
        Piece::Crash => CRASH,
    }
}

/// A cell of a board whose body is a line: drawn, or in ASCII a string of beads.
pub fn on_path(painter: &Painter, cell: Cell) -> Pair {
    let (piece, pen) = (painter.piece(cell), painter.pen);
    if !matches!(piece, Piece::Body(_) | Piece::Tail) {
        return alone(painter, piece);
    }
    let joins = Direction::ALL.map(|way| painter.marks.joins(cell, way));
    let first = match joins {
        // Beside the bold beads of a theme made of characters, a bar is faint and looks like the border.
        [true, true, ..] if pen.ascii && painter.scene.look.ascii.is_none() => '|',
        _ if pen.ascii => alone(painter, piece)[0],
        _ if piece == Piece::Tail => '•',
        [true, true, ..] => '┃',
        [true, _, true, _] => '┛',
        [true, _, _, true] => '┗',
        [_, true, true, _] => '┓',
        [_, true, _, true] => '┏',
        _ => '━',
    };
    [first, if painter.marks.joins(cell, Direction::Right) { pen.pick('━', '-') } else { ' ' }]
}

/// The one character of a cell at the narrow scale.
pub fn narrow(painter: &Painter, cell: Cell) -> char {
    let runs = |way: Direction| painter.marks.joins(cell, way) && painter.marks.joins(cell, way.opposite());
    match painter.piece(cell) {
        Piece::Head(way) => painter.scene.look.glyphs().text(Mark::Head(way))[usize::from(way != Direction::Left)],
        Piece::Food if painter.scene.look.ascii.is_none() => '*',
        Piece::Body(_) if painter.pen.ascii && runs(Direction::Left) => '-',
        Piece::Crash => '!',
        _ => on_path(painter, cell)[0],
    }
}

/// What is written on a piece that its fill already tells apart.
pub fn on_fill(piece: Piece) -> Pair {
    match piece {
        Piece::Head(Direction::Up) => ['/', '\\'],
        Piece::Head(Direction::Down) => ['\\', '/'],
        Piece::Head(Direction::Left) => ['<', ':'],
        Piece::Head(Direction::Right) => [':', '>'],
        // Red on green is the one pair of fills that many people cannot tell apart.
        Piece::Food => ['(', ')'],
        Piece::Crash => CRASH,
        _ => [' '; 2],
    }
}

/// The way that a segment goes, in the theme that shows it.
pub fn letter(painter: &Painter, cell: Cell) -> Option<char> {
    match painter.marks.at(cell) {
        Mark::Body(way) if painter.scene.look.letters && painter.piece(cell) != Piece::Crash => {
            way.letter().chars().next()
        }
        _ => None,
    }
}
