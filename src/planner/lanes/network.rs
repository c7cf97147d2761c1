//! The one-way lanes of a board: its blocks, gates and corners, and the tours that run along them.

use std::ops::RangeInclusive;

use crate::game::{Cell, CellIndex, Direction, Position, Size, Table, Tile};

/// The lanes at one open cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lane {
    /// The next cell round this block.
    pub stay: CellIndex,
    /// The cell before this one round the block. A gate that leads here is on a cell with the same two exits as that
    /// one, which is therefore the way back.
    pub behind: CellIndex,
    /// Where the gate into the next block leads, and the cell whose gate leads here.
    pub gate: Option<CellIndex>,
    pub gate_in: Option<CellIndex>,
    /// The block and the corner that the cell lies between. These regions share one numbering.
    pub block: usize,
    pub corner: usize,
    /// The neighbouring cells, whichever way the lanes run. A wall or an edge gives the cell's own.
    pub around: [CellIndex; 4],
}

impl Lane {
    pub fn exits(&self) -> impl Iterator<Item = CellIndex> + use<> {
        [self.stay].into_iter().chain(self.gate)
    }
}

#[derive(Debug)]
pub struct Lanes {
    size: Size,
    /// Only the entries in `open` mean anything.
    lanes: Table<Lane>,
    open: Vec<CellIndex>,
    /// How many blocks and corners there are.
    pub regions: usize,
    /// No tour covers an odd number of cells, so the centre of a 3x3 block shares the index of the block's last cell.
    /// The two have the same cells before and after them, and the snake takes the one that holds the food.
    twins: Option<(Cell, Cell)>,
}

impl Lanes {
    /// Of the two mirror-image sets of lanes, the one that more of the body follows. They cross the board's edges
    /// only with `wrap`. `None` if walls cut through a block, or part the blocks.
    pub fn best_fit(position: &Position, wrap: bool) -> Option<Self> {
        let usual = Self::new(position, false, wrap)?;
        usual.tour(&usual.open[..1])?;
        let strays = usual.strays(position);
        let mirrored = if strays > 0 { Self::new(position, true, wrap) } else { None };
        Some(mirrored.filter(|mirrored| mirrored.strays(position) < strays).unwrap_or(usual))
    }

    fn new(position: &Position, is_clockwise: bool, wrap: bool) -> Option<Self> {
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
                    open if open == rows.len() * columns.len() => lanes.add_block(rows, columns, is_clockwise),
                    _ => return None,
                }
            }
        }
        lanes.add_neighbours(position, wrap);
        lanes.add_gates();
        lanes.add_corners();
        Some(lanes)
    }

    fn add_block(&mut self, rows: &RangeInclusive<u8>, columns: &RangeInclusive<u8>, is_clockwise: bool) {
        let first = self.open.len();
        self.open.extend(ring(rows, columns).map(|cell| CellIndex::of(cell, self.size)));
        let ring = &mut self.open[first..];
        if is_clockwise {
            ring.reverse();
        }
        for (&index, &stay) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            self.lanes[index].block = self.regions;
            self.lanes[index].stay = stay;
            self.lanes[stay].behind = index;
        }
        self.regions += 1;
        if rows.len() == 3 && columns.len() == 3 {
            let centre = Cell::new(rows.start() + 1, columns.start() + 1);
            self.twins = Some((centre, Cell::new(*rows.end(), *columns.end())));
        }
    }

    fn add_neighbours(&mut self, position: &Position, wrap: bool) {
        for &index in &self.open {
            let cell = index.cell(self.size);
            self.lanes[index].around = Direction::ALL.map(|way| {
                let next = self.size.neighbour(cell, way, wrap).filter(|&next| position.tile(next) != Tile::Wall);
                next.map_or(index, |next| self.index(next))
            });
        }
    }

    /// Two blocks have a gate wherever their rings run side by side.
    fn add_gates(&mut self) {
        let shared = self.twins.map(|(_, cell)| self.index(cell));
        for &index in &self.open {
            let Lane { stay, block, around, .. } = self.lanes[index];
            let gate = around.into_iter().zip(self.lanes[stay].around).find(|&(to, partner)| {
                let beside = &self.lanes[partner];
                beside.block != block
                    && beside.stay == to
                    && shared.is_none_or(|shared| ![index, stay, to, partner].contains(&shared))
            });
            if let Some((to, _)) = gate {
                self.lanes[index].gate = Some(to);
                self.lanes[to].gate_in = Some(index);
            }
        }
    }

    /// Taking every gate leads round a point where four blocks meet, or along the whole of a wall: that is a corner.
    fn add_corners(&mut self) {
        let mut seen = self.table(false);
        for &start in &self.open {
            if seen[start] {
                continue;
            }
            let mut index = start;
            while !std::mem::replace(&mut seen[index], true) {
                let lane = &mut self.lanes[index];
                lane.corner = self.regions;
                index = lane.gate.unwrap_or(lane.stay);
            }
            self.regions += 1;
        }
    }

    pub fn index(&self, cell: Cell) -> CellIndex {
        CellIndex::of(self.twins.filter(|&(centre, _)| centre == cell).map_or(cell, |(_, twin)| twin), self.size)
    }

    pub fn at(&self, index: CellIndex) -> &Lane {
        &self.lanes[index]
    }

    /// The cells that have lanes.
    pub fn open(&self) -> &[CellIndex] {
        &self.open
    }

    /// Whether a tour leaves a cell out.
    pub fn has_twins(&self) -> bool {
        self.twins.is_some()
    }

    pub fn area(&self) -> usize {
        self.size.area()
    }

    pub fn table<T: Clone>(&self, value: T) -> Table<T> {
        vec![value; self.area()]
    }

    /// A closed walk through every cell that begins with `body`, tail first, if the lanes hold one.
    pub fn tour(&self, body: &[CellIndex]) -> Option<Vec<CellIndex>> {
        let mut tour = Vec::with_capacity(self.open().len());
        let mut next = self.table(None);
        let mut entered = vec![false; self.regions];
        let mut cell = body[0];
        while next[cell].is_none() {
            let lane = self.at(cell);
            entered[lane.block] = true;
            tour.push(cell);
            let to = match (body.get(tour.len()), lane.gate) {
                (Some(&to), _) => lane.exits().find(|&exit| exit == to)?,
                // Into a block that is new, or back out by the gate that led in.
                (None, Some(gate)) if !entered[self.at(gate).block] => gate,
                (None, Some(gate)) if next[self.at(gate).behind] == Some(lane.stay) => gate,
                (None, _) => lane.stay,
            };
            next[cell] = Some(to);
            cell = to;
        }
        (cell == body[0] && tour.len() == self.open().len() && tour.len() >= body.len()).then_some(tour)
    }

    /// The slow, sure route: once round the tour, from the cell after the head.
    pub fn lap(&self, body: &[CellIndex]) -> Option<Vec<CellIndex>> {
        let mut lap = self.tour(body).filter(|tour| tour.len() > body.len())?;
        lap.rotate_left(body.len());
        Some(lap)
    }

    /// How many of the body's steps leave the lanes.
    fn strays(&self, position: &Position) -> usize {
        let is_lane = |from, to| self.lanes[self.index(from)].exits().any(|exit| exit == self.index(to));
        position.snake().skip(1).zip(position.snake()).filter(|&(from, to)| !is_lane(from, to)).count()
    }
}

/// The cells round the edge of a block, anticlockwise from its top left.
fn ring(rows: &RangeInclusive<u8>, columns: &RangeInclusive<u8>) -> impl Iterator<Item = Cell> + use<> {
    let (top, bottom) = rows.clone().into_inner();
    let (left, right) = columns.clone().into_inner();
    (top..bottom)
        .map(move |row| Cell::new(row, left))
        .chain((left..right).map(move |column| Cell::new(bottom, column)))
        .chain((top + 1..=bottom).rev().map(move |row| Cell::new(row, right)))
        .chain((left + 1..=right).rev().map(move |column| Cell::new(top, column)))
}

/// Cuts the span of these rows or columns into pairs. The last band takes three if one is left over.
fn bands(lines: impl Iterator<Item = u8>) -> Option<Vec<RangeInclusive<u8>>> {
    let (first, last) = lines.fold((u8::MAX, 0), |(first, last), line| (first.min(line), last.max(line)));
    let band = |start: u8| start..=if start + 2 == last { last } else { start + 1 };
    (first < last).then(|| (first..last).step_by(2).map(band).collect())
}
