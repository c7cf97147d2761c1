//! The picture of one cell, which the GIF and the terminal both draw, each as finely as it can.

use super::theme::{Look, Rgb};
use crate::game::{Cell, Direction, Position, Tile};

/// Points count from the middle of a cell, and its edges are this far away.
pub const EDGE: i32 = 120;
/// Half the width of the body. It is narrower than its cells, so that the floor shows between coils that touch.
pub const BODY: i32 = 90;
pub const LEAF: Rgb = Rgb(0x008700);
pub const WHITE: Rgb = Rgb(0xFFFFFF);
pub const BLACK: Rgb = Rgb(0x000000);

/// What is drawn in a cell. Snake cells carry the way that they are going.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Empty,
    Head(Direction),
    Body(Direction),
    Food,
    Wall,
}

impl Mark {
    /// One for each cell, in reading order.
    pub fn all(position: &Position) -> Vec<Self> {
        let mark = |tile: &Tile| match tile {
            Tile::Empty => Self::Empty,
            Tile::Snake => Self::Head(position.direction()),
            Tile::Food => Self::Food,
            Tile::Wall => Self::Wall,
        };
        let mut marks: Vec<Self> = position.tiles().iter().map(mark).collect();
        for (cell, way) in position.snake().rev().zip(position.trail()) {
            marks[position.size().index(cell)] = Self::Body(way);
        }
        marks
    }
}

/// All that decides how a cell looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub mark: Mark,
    /// Whether the body runs on through each side, in the order of [`Direction::ALL`].
    pub joins: [bool; 4],
    pub floor: Rgb,
    /// The colour of whatever stands on the floor.
    pub colour: Rgb,
    /// The colour of the body where it meets the head.
    pub neck: Rgb,
    /// The colour of a crash, in the cell that the snake ran into.
    pub crash: Option<Rgb>,
}

/// The middle of the part numbered `place`, from 0, when a cell's side is cut into `parts`.
pub fn point(place: usize, parts: usize) -> i32 {
    ((2 * place + 1) * EDGE as usize / parts) as i32 - EDGE
}

impl Sprite {
    /// One for each cell, in reading order.
    pub fn all(position: &Position, crash: Option<Cell>, look: &Look) -> Vec<Self> {
        let marks = Mark::all(position);
        let at = |cell| marks[position.size().index(cell)];
        let sprite = |cell: Cell| {
            let mark = at(cell);
            let floor = if (cell.row + cell.column).is_multiple_of(2) { look.board } else { look.grid };
            let colour = match mark {
                Mark::Empty => floor,
                Mark::Head(_) => look.head,
                Mark::Body(_) => look.snake,
                Mark::Food => look.food,
                Mark::Wall => look.wall,
            };
            let leads_here = |way: Direction| position.neighbour(cell, way).map(at) == Some(Mark::Body(way.opposite()));
            let joins = Direction::ALL.map(|way| mark == Mark::Body(way) || leads_here(way));
            Self { mark, joins, floor, colour, neck: look.snake, crash: (crash == Some(cell)).then_some(look.crash) }
        };
        position.size().cells().map(sprite).collect()
    }

    pub fn runs(self, way: Direction) -> bool {
        self.joins[way as usize]
    }

    pub fn is_tail(self) -> bool {
        matches!(self.mark, Mark::Body(way) if self.joins == Direction::ALL.map(|side| side == way))
    }

    /// The colour at a point, without any detail.
    pub fn colour_at(self, right: i32, down: i32) -> Rgb {
        let is_near = |x: i32, y: i32, radius: i32| (right - x).pow(2) + (down - y).pow(2) <= radius.pow(2);
        // A segment is a disc, with an arm out to each side where the body runs on.
        let is_on_arm = |way| self.runs(way) && matches!(way.facing(right, down), (0.., ..=BODY));
        let is_on_arms = Direction::ALL.into_iter().any(is_on_arm);
        if let Some(crash) = self.crash.filter(|_| is_near(0, 0, EDGE)) {
            return crash;
        }
        match self.mark {
            Mark::Wall => self.colour,
            Mark::Food if is_near(0, 12, BODY) => self.colour,
            Mark::Food if is_near(30, -90, 30) => LEAF,
            Mark::Head(_) if is_near(0, 0, EDGE) => self.colour,
            Mark::Head(_) if is_on_arms => self.neck,
            Mark::Body(way) if self.is_tail() => {
                let (ahead, aside) = way.facing(right, down);
                let tapers_to = BODY - (EDGE - ahead).pow(2) / 520;
                if aside <= tapers_to { self.colour } else { self.floor }
            }
            Mark::Body(_) if is_on_arms || is_near(0, 0, BODY) => self.colour,
            _ => self.floor,
        }
    }

    /// The colour at a point, if an eye or the cross of a crash is there.
    pub fn detail_at(self, right: i32, down: i32) -> Option<Rgb> {
        if let Some(crash) = self.crash {
            return (right.abs().abs_diff(down.abs()) < 24 && right.abs() + down.abs() < EDGE).then(|| crash.ink());
        }
        let Mark::Head(way) = self.mark else { return None };
        let (ahead, aside) = way.facing(right, down);
        let is_near = |middle: i32, radius: i32| (ahead - middle).pow(2) + (aside - 54).pow(2) <= radius.pow(2);
        // On a white head, the eyes are black with white pupils.
        let ball = if self.colour == WHITE { BLACK } else { WHITE };
        is_near(24, 44).then(|| if is_near(40, 24) { ball.ink() } else { ball })
    }
}
