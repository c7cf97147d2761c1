//! The one-way lanes of a board, and the tour that proves a body safe on them.

use std::ops::RangeInclusive;

use crate::game::{Cell, Direction, Position, Size, Tile};

/// The way that traffic goes round each block.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Turn {
    Anticlockwise,
    Clockwise,
}

/// The lanes at one open cell. Cells go by their *slot*, which is their number in reading order.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lane {
    /// The next slot round this block.
    pub stay: usize,
    pub gate: Option<Gate>,
    /// The block and the corner that the cell lies between. Both are regions, and share one numbering.
    pub block: usize,
    pub corner: usize,
    /// The neighbouring slots, whichever way the lanes run. A wall or an edge gives the cell's own.
    pub around: [u16; 4],
}

/// A way into the next block.
#[derive(Debug, Clone, Copy)]
pub struct Gate {
    pub to: usize,
    /// The slot in that block that has the same two exits, and so is the way back.
    pub partner: usize,
}

impl Lane {
    pub fn exits(&self) -> impl Iterator<Item = usize> + use<> {
        [self.stay].into_iter().chain(self.gate.map(|gate| gate.to))
    }
}

#[derive(Debug)]
pub struct Lanes {
    size: Size,
    /// By slot. Only the entries in `open` mean anything.
    lanes: Vec<Lane>,
    open: Vec<usize>,
    regions: usize,
    /// No tour covers an odd number of cells, so the centre of a 3x3 block shares the slot of the block's last cell.
    /// The two have the same cells before and after them, and the snake takes the one that holds the food.
    twins: Option<(Cell, Cell)>,
}

impl Lanes {
    /// Of the two mirror-image sets of lanes, the one that more of the body follows. They cross the board's edges
    /// only with `wrap`. `None` if walls cut through a block, or part the blocks.
    pub fn best_fit(position: &Position, wrap: bool) -> Option<Self> {
        let usual = Self::new(position, Turn::Anticlockwise, wrap)?;
        usual.tour(&usual.open[..1])?;
        let strays = usual.strays(position);
        let mirrored = if strays > 0 { Self::new(position, Turn::Clockwise, wrap) } else { None };
        Some(mirrored.filter(|mirrored| mirrored.strays(position) < strays).unwrap_or(usual))
    }

    fn new(position: &Position, turn: Turn, wrap: bool) -> Option<Self> {
        let size = position.size();
        let is_open = |cell: &Cell| position.tile(*cell) != Tile::Wall;
        let rows = bands(size.cells().filter(is_open).map(|cell| cell.row))?;
        let columns = bands(size.cells().filter(is_open).map(|cell| cell.column))?;
        let lanes = vec![Lane::default(); size.area()];
        let mut lanes = Self { size, lanes, open: Vec::with_capacity(size.area()), regions: 0, twins: None };
        for rows in &rows {
            for columns in &columns {
                let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)));
                match cells.filter(is_open).count() {
                    0 => {}
                    open if open == rows.len() * columns.len() => lanes.add_block(rows, columns, turn),
                    _ => return None,
                }
            }
        }
        lanes.add_gates(position, wrap);
        lanes.add_corners();
        Some(lanes)
    }

    fn add_block(&mut self, rows: &RangeInclusive<u8>, columns: &RangeInclusive<u8>, turn: Turn) {
        let (top, bottom, left, right) = (*rows.start(), *rows.end(), *columns.start(), *columns.end());
        let first = self.open.len();
        let ring = (top..bottom)
            .map(|row| Cell::new(row, left))
            .chain((left..right).map(|column| Cell::new(bottom, column)))
            .chain((top + 1..=bottom).rev().map(|row| Cell::new(row, right)))
            .chain((left + 1..=right).rev().map(|column| Cell::new(top, column)));
        self.open.extend(ring.map(|cell| self.size.index(cell)));
        let ring = &mut self.open[first..];
        if turn == Turn::Clockwise {
            ring.reverse();
        }
        for (&slot, &stay) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            self.lanes[slot] = Lane { stay, block: self.regions, ..Lane::default() };
        }
        self.regions += 1;
        if rows.len() == 3 && columns.len() == 3 {
            self.twins = Some((Cell::new(top + 1, left + 1), Cell::new(bottom, right)));
        }
    }

    /// Two blocks have a gate wherever their rings run side by side.
    fn add_gates(&mut self, position: &Position, wrap: bool) {
        for &slot in &self.open {
            let cell = self.cell(slot);
            self.lanes[slot].around = Direction::ALL.map(|way| {
                let next = self.size.neighbour(cell, way, wrap).filter(|&next| position.tile(next) != Tile::Wall);
                next.map_or(slot, |next| self.slot(next)) as u16
            });
        }
        let shared = self.twins.map(|(_, cell)| self.size.index(cell));
        for &slot in &self.open {
            let Lane { stay, block, around, .. } = self.lanes[slot];
            let mut gates = around
                .into_iter()
                .zip(self.lanes[stay].around)
                .map(|(to, partner)| Gate { to: to.into(), partner: partner.into() });
            self.lanes[slot].gate = gates.find(|&Gate { to, partner }| {
                let beside = &self.lanes[partner];
                beside.block != block
                    && beside.stay == to
                    && shared.is_none_or(|shared| ![slot, stay, to, partner].contains(&shared))
            });
        }
    }

    /// Taking every gate leads round a point where four blocks meet, or along the whole of a wall: that is a corner.
    fn add_corners(&mut self) {
        let mut seen = vec![false; self.lanes.len()];
        for &start in &self.open {
            if seen[start] {
                continue;
            }
            let mut slot = start;
            while !std::mem::replace(&mut seen[slot], true) {
                let lane = &mut self.lanes[slot];
                lane.corner = self.regions;
                slot = lane.gate.map_or(lane.stay, |gate| gate.to);
            }
            self.regions += 1;
        }
    }

    pub fn slot(&self, cell: Cell) -> usize {
        self.size.index(self.twins.filter(|&(centre, _)| centre == cell).map_or(cell, |(_, twin)| twin))
    }

    pub fn cell(&self, slot: usize) -> Cell {
        self.size.cell(slot)
    }

    pub fn at(&self, slot: usize) -> &Lane {
        &self.lanes[slot]
    }

    /// The slots that have lanes.
    pub fn open(&self) -> &[usize] {
        &self.open
    }

    /// One more than the highest slot.
    pub fn slots(&self) -> usize {
        self.lanes.len()
    }

    pub fn regions(&self) -> usize {
        self.regions
    }

    pub fn allows(&self, from: Cell, to: Cell) -> bool {
        self.lanes[self.slot(from)].exits().any(|exit| exit == self.slot(to))
    }

    /// How many of the body's steps leave the lanes.
    fn strays(&self, position: &Position) -> usize {
        position.snake().skip(1).zip(position.snake()).filter(|&(from, to)| !self.allows(from, to)).count()
    }

    /// A closed walk through every slot that begins with `body`, tail first, if the lanes hold one.
    pub fn tour(&self, body: &[usize]) -> Option<Vec<usize>> {
        let mut tour = Vec::with_capacity(self.open.len());
        let mut next = vec![None; self.lanes.len()];
        let mut entered = vec![false; self.regions];
        let mut slot = body[0];
        while next[slot].is_none() {
            let lane = &self.lanes[slot];
            entered[lane.block] = true;
            tour.push(slot);
            let to = match (body.get(tour.len()), lane.gate) {
                (Some(&to), _) => lane.exits().find(|&exit| exit == to)?,
                (None, Some(gate)) if !entered[self.lanes[gate.to].block] => gate.to,
                (None, Some(gate)) if next[gate.partner] == Some(lane.stay) => gate.to,
                (None, _) => lane.stay,
            };
            next[slot] = Some(to);
            slot = to;
        }
        (slot == body[0] && tour.len() == self.open.len() && tour.len() >= body.len()).then_some(tour)
    }

    /// The slow, sure route: along the tour from the head to `goal`.
    pub fn tour_to(&self, body: &[usize], goal: usize) -> Option<Vec<usize>> {
        let mut route = self.tour(body).filter(|tour| tour.len() > body.len())?;
        route.rotate_left(body.len());
        route.truncate(route.iter().position(|&slot| slot == goal)? + 1);
        Some(route)
    }
}

/// Cuts the span of these rows or columns into pairs. The last band takes three if one is left over.
fn bands(lines: impl Iterator<Item = u8>) -> Option<Vec<RangeInclusive<u8>>> {
    let (first, last) = lines.fold((u8::MAX, 0), |(first, last), line| (first.min(line), last.max(line)));
    let band = |start: u8| start..=if start + 2 == last { last } else { start + 1 };
    (first < last).then(|| (first..last).step_by(2).map(band).collect())
}
