//! A board's open cells and the ways between them, as tables that a search can look up quickly.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::{Cell, Direction, Position, Size, Tile};

/// The distance to what cannot be reached.
pub const FAR: u16 = u16::MAX;

/// A cell, by its number in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(u16);

/// A value for each cell, indexed by [`CellIndex`].
pub type Table<T> = Vec<T>;

/// The walls and edges of a position. It knows nothing of the snake or the food.
#[derive(Debug)]
pub struct Map {
    size: Size,
    /// For each of [`Direction::ALL`], the next cell if that is open.
    next: Table<[Option<CellIndex>; 4]>,
    open: Vec<CellIndex>,
}

impl Map {
    pub fn new(position: &Position) -> Self {
        let size = position.size();
        let if_open = |cell| (position.tile(cell) != Tile::Wall).then(|| CellIndex::of(cell, size));
        let next = |cell| Direction::ALL.map(|way| position.neighbour(cell, way).and_then(if_open));
        Self { size, next: size.cells().map(next).collect(), open: size.cells().filter_map(if_open).collect() }
    }

    pub fn index(&self, cell: Cell) -> CellIndex {
        CellIndex::of(cell, self.size)
    }

    /// Every cell but the walls, in reading order.
    pub fn open(&self) -> &[CellIndex] {
        &self.open
    }

    pub fn table<T: Clone>(&self, value: T) -> Table<T> {
        vec![value; self.next.len()]
    }

    #[inline]
    pub fn next(&self, cell: CellIndex, way: Direction) -> Option<CellIndex> {
        self.next[cell][way as usize]
    }

    /// The open cells that are one move away.
    #[inline]
    pub fn around(&self, cell: CellIndex) -> impl Iterator<Item = CellIndex> + use<> {
        self.next[cell].into_iter().flatten()
    }

    /// The moves to each cell from the nearest of `starts`. A move into a cell counts only if `counts` says so.
    pub fn distances(&self, starts: &[CellIndex], counts: impl Fn(CellIndex) -> bool) -> Table<u16> {
        let mut moves = self.table(FAR);
        starts.iter().for_each(|&start| moves[start] = 0);
        let mut queue = VecDeque::from(starts.to_vec());
        while let Some(cell) = queue.pop_front() {
            for next in self.around(cell) {
                if moves[next] == FAR {
                    moves[next] = moves[cell] + u16::from(counts(next));
                    if counts(next) { queue.push_back(next) } else { queue.push_front(next) }
                }
            }
        }
        moves
    }
}

impl CellIndex {
    pub fn of(cell: Cell, size: Size) -> Self {
        Self(size.index(cell) as u16)
    }

    pub fn cell(self, size: Size) -> Cell {
        size.cell(self.0.into())
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0.into()
    }
}

impl<T> Index<CellIndex> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: CellIndex) -> &T {
        &self[cell.number()]
    }
}

impl<T> IndexMut<CellIndex> for Table<T> {
    #[inline]
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self[cell.number()]
    }
}
