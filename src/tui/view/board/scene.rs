//! What lies in each cell of a board that is on show, and its colour.

use ratatui::style::Color;

use crate::game::{Cell, Direction, Position, Tile};
use crate::recording::{Recording, Theme};
use crate::render::marks::Marks;
use crate::render::theme::{Look, Rgb};
use crate::tui::screens::layout::Scale;
use crate::tui::term::pen::{Palette, Pen};

/// The body fades in this many steps. Every step moves on every tick, so more of them would be more to draw.
const BANDS: usize = 3;
/// A short snake keeps its theme's colour.
const SHORTEST_BAND: usize = 8;
/// The cells in one stripe of a body at half scale. Shorter ones make a chequer, in which no coil can be followed.
const STRIPE: usize = 5;

pub struct Scene {
    pub position: Position,
    pub frame: usize,
    pub theme: Theme,
    pub look: Look,
    /// The cell that the snake ran into.
    pub crash: Option<Cell>,
    /// The snake of the game that is being raced.
    pub ghost: Vec<Cell>,
}

impl Scene {
    pub fn new(position: Position, theme: Theme) -> Self {
        Self { position, frame: 0, theme, look: Look::of(theme), crash: None, ghost: Vec::new() }
    }

    /// The latest frame of a game.
    pub fn at_end(game: &Recording) -> Self {
        let crash = game.fatal_move().map(|way| game.position().aim(way));
        Self { crash, frame: game.last_frame(), ..Self::new(game.position().clone(), game.preferences.theme) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    Empty,
    GhostHead,
    Ghost,
    Wall,
    Food,
    Head(Direction),
    /// With its shade: a step of the fade from 0 at the neck, or at half scale a stripe.
    Body(usize),
    Tail,
    Crash,
}

/// A colour as the terminal shows it, and a colour that reads on it.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Color,
    pub ink: Color,
}

/// A scene, ready to be drawn with one pen.
pub struct Painter<'a> {
    pub scene: &'a Scene,
    pub pen: Pen,
    pub marks: Marks<'a>,
    pub seam: Color,
    pieces: Vec<Piece>,
    /// The light and the dark squares.
    ground: [Color; 2],
    shades: Vec<Paint>,
    others: [Paint; 8],
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene, scale: Scale, pen: Pen) -> Self {
        let look = &if pen.palette == Palette::Indexed { Look::in_256(scene.theme) } else { Look::of(scene.theme) };
        let paint = |rgb: Rgb| Paint { colour: pen.colour(rgb), ink: pen.colour(rgb.ink()) };
        // No two of 256 colours are near enough to make squares that stay in the background.
        let has_squares = pen.palette == Palette::True && pen.fills(look);
        let square = if has_squares { look.board.mixed(Rgb(0), 3) } else { look.board };
        // The ghost is small marks, except at half scale, where it can only be pale.
        let [ghost_head, ghost] =
            if scale == Scale::Half { [40, 20] } else { [90, 65] }.map(|percent| look.board.mixed(look.head, percent));
        // A hairline in the board's colour is lost among letters.
        let seam = if look.letters { look.tail } else { look.seam };
        let tail = if look.ascii.is_some() { look.snake } else { look.tail };
        let fade = |band| paint(look.snake.mixed(look.fade, (100 * band / (BANDS - 1)) as u32));
        Self {
            scene,
            pen,
            marks: Marks::of(&scene.position),
            seam: pen.colour(seam),
            pieces: pieces(scene, scale),
            ground: [look.board, square].map(|rgb| pen.colour(rgb)),
            shades: if scale == Scale::Half { look.stripes.map(paint).into() } else { (0..BANDS).map(fade).collect() },
            others: [look.board, ghost_head, ghost, look.wall, look.food, look.head, tail, look.crash].map(paint),
        }
    }

    pub fn piece(&self, cell: Cell) -> Piece {
        self.pieces[self.scene.position.size().index(cell)]
    }

    pub fn ground(&self, cell: Cell) -> Color {
        self.ground[usize::from((cell.row + cell.column) % 2)]
    }

    pub fn paint(&self, piece: Piece) -> Paint {
        let [empty, ghost_head, ghost, wall, food, head, tail, crash] = self.others;
        match piece {
            Piece::Empty => empty,
            Piece::GhostHead => ghost_head,
            Piece::Ghost => ghost,
            Piece::Wall => wall,
            Piece::Food => food,
            Piece::Head(_) => head,
            Piece::Body(shade) => self.shades[shade],
            Piece::Tail => tail,
            Piece::Crash => crash,
        }
    }

    pub fn fills(&self) -> bool {
        self.pen.fills(&self.scene.look)
    }
}

/// In reading order. The ghost shows only where there is nothing real.
fn pieces(scene: &Scene, scale: Scale) -> Vec<Piece> {
    let (position, size) = (&scene.position, scene.position.size());
    let still = |tile: &Tile| match tile {
        Tile::Wall => Piece::Wall,
        Tile::Food => Piece::Food,
        Tile::Empty | Tile::Snake => Piece::Empty,
    };
    let mut pieces: Vec<Piece> = position.tiles().iter().map(still).collect();
    for (number, &cell) in scene.ghost.iter().enumerate().filter(|&(_, &cell)| position.tile(cell) == Tile::Empty) {
        pieces[size.index(cell)] = if number == 0 { Piece::GhostHead } else { Piece::Ghost };
    }
    let (band, lap) = (position.length().div_ceil(BANDS).max(SHORTEST_BAND), STRIPE * scene.look.stripes.len());
    for (number, cell) in position.snake().enumerate() {
        pieces[size.index(cell)] = match number {
            0 => Piece::Head(position.direction()),
            _ if number + 1 == position.length() => Piece::Tail,
            // By the frame on which the head entered the cell, so that a cell keeps its shade as the body runs through.
            _ if scale == Scale::Half => Piece::Body((scene.frame + lap - number % lap) % lap / STRIPE),
            _ => Piece::Body(number / band),
        };
    }
    scene.crash.iter().for_each(|&cell| pieces[size.index(cell)] = Piece::Crash);
    pieces
}
