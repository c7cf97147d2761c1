//! The scales at which a cell is a square of dots, with a gap between one coil and the next.
//!
//! ```text
//! ###.###.   Two cells of four dots each way. The last row and column
//! ###.###.   of a cell are its gap, which is filled in where the body
//! ###.###.   or a wall runs on.
//! ........
//! ```

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::cells::{half_blocks, plain, put};
use super::scene::{Painter, Piece};
use super::{cell_area, glyphs};
use crate::game::{Cell, Direction, Tile};
use crate::tui::screens::layout::Scale;

#[derive(Clone, Copy)]
struct Dot {
    piece: Piece,
    colour: Color,
}

struct Dots<'a> {
    painter: &'a Painter<'a>,
    scale: Scale,
    width: i32,
    height: i32,
    /// The dots across a cell, without its gap.
    side: i32,
    gap: i32,
    dots: Vec<Dot>,
}

pub fn draw(painter: &Painter, scale: Scale, inside: Rect, buffer: &mut Buffer) {
    let mut canvas = Dots::new(painter, scale);
    let cells = || painter.scene.position.size().cells();
    cells().for_each(|cell| canvas.lay_ground(cell));
    cells().for_each(|cell| canvas.lay_piece(cell));
    if let Scale::Fine(_) = scale {
        cells().for_each(|cell| canvas.swell(cell));
    }
    match scale {
        Scale::Coarse(_) => canvas.show_as_characters(inside, buffer),
        _ => canvas.show_as_half_blocks(inside, buffer),
    }
    if painter.fills() && canvas.side >= 3 {
        cells().for_each(|cell| {
            write_letter(painter, cell, cell_area(cell, scale, inside.outer(Margin::new(1, 1))), buffer)
        });
    }
}

fn write_letter(painter: &Painter, cell: Cell, area: Rect, buffer: &mut Buffer) {
    let Some(letter) = glyphs::letter(painter, cell) else { return };
    let paint = painter.paint(painter.piece(cell));
    let x = area.x + (area.width - 1) / 2;
    let middle_first = [area.height / 2, (area.height - 1) / 2, 0].map(|row| area.y + row);
    if let Some(y) = middle_first.into_iter().find(|&y| buffer[(x, y)].symbol() == " ") {
        let ink = if painter.piece(cell) == Piece::Tail { paint.ink } else { painter.seam };
        put(buffer, x, y, &[(letter, Style::new().fg(ink).bg(paint.colour))]);
    }
}

impl<'a> Dots<'a> {
    fn new(painter: &'a Painter, scale: Scale) -> Self {
        let (size, (pitch, gap, _)) = (painter.scene.position.size(), scale.pitch_gap_margin());
        let [width, height] = [size.width(), size.height()].map(|cells| i32::from(scale.dots(cells)));
        let empty = Dot { piece: Piece::Empty, colour: painter.paint(Piece::Empty).colour };
        let dots = vec![empty; (width * height) as usize];
        Self { painter, scale, width, height, side: (pitch - gap).into(), gap: gap.into(), dots }
    }

    /// Paints the dots of a rectangle, which counts from the top left of `cell`, for which `is_in` holds.
    fn fill(&mut self, cell: Cell, [xs, ys]: [Range<i32>; 2], dot: Dot, is_in: impl Fn(i32, i32) -> bool) {
        let (pitch, _, margin) = self.scale.pitch_gap_margin();
        let [left, top] = [cell.column, cell.row].map(|number| i32::from(margin + pitch * u16::from(number - 1)));
        for y in ys.filter(|y| (0..self.height).contains(&(top + y))) {
            for x in xs.clone().filter(|&x| (0..self.width).contains(&(left + x)) && is_in(x, y)) {
                self.dots[((top + y) * self.width + left + x) as usize] = dot;
            }
        }
    }

    fn dot(&self, piece: Piece) -> Dot {
        Dot { piece, colour: self.painter.paint(piece).colour }
    }

    fn square(&self, margin: i32) -> [Range<i32>; 2] {
        [-margin..self.side + margin, -margin..self.side + margin]
    }

    fn lay_ground(&mut self, cell: Cell) {
        if self.scale != Scale::Half {
            let square = [0..self.side + self.gap, 0..self.side + self.gap];
            self.fill(cell, square, Dot { piece: Piece::Empty, colour: self.painter.ground(cell) }, |_, _| true);
        }
    }

    fn lay_piece(&mut self, cell: Cell) {
        let (piece, position) = (self.painter.piece(cell), &self.painter.scene.position);
        match position.tile(cell) {
            Tile::Wall => self.lay_wall(cell),
            Tile::Snake => self.lay_segment(cell),
            _ => {}
        }
        match piece {
            Piece::Ghost | Piece::GhostHead => {
                let inset = (self.side - 1) / if piece == Piece::Ghost { 2 } else { 3 };
                self.fill(cell, self.square(-inset), self.dot(piece), |_, _| true);
            }
            Piece::Food | Piece::Head(_) | Piece::Crash if !matches!(self.scale, Scale::Fine(_)) => {
                self.fill(cell, self.square(0), self.dot(piece), |_, _| true);
            }
            _ => {}
        }
    }

    /// Walls that touch each other, or the frame, are one solid shape.
    fn lay_wall(&mut self, cell: Cell) {
        let (position, side) = (&self.painter.scene.position, self.side);
        let toward = |number: u8, at: i32| number.wrapping_add_signed(i8::from(at >= side) - i8::from(at < 0));
        let is_wall = |row, column| position.tile(Cell::new(row, column)) == Tile::Wall;
        self.fill(cell, self.square(self.gap), self.dot(Piece::Wall), |x, y| {
            let (row, column) = (toward(cell.row, y), toward(cell.column, x));
            is_wall(row, column) && is_wall(cell.row, column) && is_wall(row, cell.column)
        });
    }

    /// A segment and its joins, with the outside of a bend and the tip of the tail rounded.
    fn lay_segment(&mut self, cell: Cell) {
        let (painter, last) = (self.painter, self.side - 1);
        let joins = Direction::ALL.map(|way| painter.marks.joins(cell, way));
        let piece = match painter.piece(cell) {
            Piece::Head(_) | Piece::Crash => Piece::Body(0),
            piece => piece,
        };
        self.fill(cell, self.square(self.gap), self.dot(piece), |x, y| {
            let sides = Direction::ALL.into_iter().zip(joins).map(|(way, joins)| (inset(way, x, y, last), joins));
            let open_edges = sides.clone().filter(|&((front, _), joins)| front == 0 && !joins).count();
            sides.clone().all(|((front, side), joins)| front >= 0 || (joins && side >= 0))
                && (last < 3 || open_edges < 2)
        });
    }

    /// The head, the food and a crash are discs that spread into the gaps.
    fn swell(&mut self, cell: Cell) {
        let (piece, last) = (self.painter.piece(cell), self.side - 1);
        if !matches!(piece, Piece::Head(_) | Piece::Food | Piece::Crash) {
            return;
        }
        // Foods side by side would run together.
        let position = &self.painter.scene.position;
        let is_food =
            |way| position.size().neighbour(cell, way, false).is_some_and(|next| position.tile(next) == Tile::Food);
        let spread = i32::from(piece != Piece::Food || !Direction::ALL.into_iter().any(is_food));
        let reach = (self.side + 2 * spread).pow(2);
        self.fill(cell, self.square(spread), self.dot(piece), |x, y| {
            (2 * x - last).pow(2) + (2 * y - last).pow(2) <= reach
        });
        let ink = Dot { piece, colour: self.painter.paint(piece).ink };
        match piece {
            Piece::Head(way) if last >= 2 => self.fill(cell, self.square(0), ink, |x, y| is_eye(way, x, y, last)),
            Piece::Crash => self.fill(cell, self.square(-(last / 5)), ink, |x, y| x == y || x + y == last),
            _ => {}
        }
    }

    fn show_as_half_blocks(&self, inside: Rect, buffer: &mut Buffer) {
        let mut rows = self.dots.chunks(self.width as usize);
        for y in inside.y.. {
            let (Some(upper), lower) = (rows.next(), rows.next()) else { return };
            for (x, (column, upper)) in (inside.x..).zip(upper.iter().enumerate()) {
                // Under an odd last row is the frame, which has left its colour there.
                let lower = lower.map_or(buffer[(x, y)].bg, |lower| lower[column].colour);
                put(buffer, x, y, &[half_blocks(upper.colour, lower)]);
            }
        }
    }

    fn show_as_characters(&self, inside: Rect, buffer: &mut Buffer) {
        for (y, row) in (inside.y..).zip(self.dots.chunks(self.width as usize)) {
            for (x, dot) in (inside.x..).step_by(2).zip(row) {
                let ground = if dot.piece == Piece::Empty { dot.colour } else { self.dot(Piece::Empty).colour };
                put(buffer, x, y, &plain(self.painter, dot.piece, ground));
            }
        }
    }
}

/// How far a dot lies inside the front and inside the nearer side of a cell that faces `way`, whose dots run from 0 to
/// `last`. In the gap, that is less than 0.
fn inset(way: Direction, x: i32, y: i32, last: i32) -> (i32, i32) {
    let (ahead, aside) = way.facing(2 * x - last, 2 * y - last);
    ((last - ahead) / 2, (last - aside) / 2)
}

fn is_eye(way: Direction, x: i32, y: i32, last: i32) -> bool {
    let ((from_nose, from_side), size) = (inset(way, x, y, last), 1 + last / 6);
    (last / 4..last / 4 + size).contains(&from_side) && (last / 3..last / 3 + size).contains(&from_nose)
}
