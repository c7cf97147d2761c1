//! Cells by number, and tables that those numbers index.

use std::ops::{Index, IndexMut};

use crate::game::{Cell, Size};

/// A cell, by its number in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellIndex(u16);

impl CellIndex {
    pub fn of(cell: Cell, size: Size) -> Self {
        Self(size.index(cell) as u16)
    }

    pub fn cell(self, size: Size) -> Cell {
        size.cell(self.0.into())
    }
}

/// A value for each cell.
pub type Table<T> = Vec<T>;

impl<T> Index<CellIndex> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: CellIndex) -> &T {
        &self[usize::from(slot.0)]
    }
}

impl<T> IndexMut<CellIndex> for Table<T> {
    #[inline]
    fn index_mut(&mut self, slot: CellIndex) -> &mut T {
        &mut self[usize::from(slot.0)]
    }
}
