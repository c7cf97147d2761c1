//! Cells by number, and tables that only the right kind of number can index.

use std::marker::PhantomData;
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
        size.cell(self.into())
    }
}

impl From<CellIndex> for usize {
    #[inline]
    fn from(slot: CellIndex) -> Self {
        slot.0.into()
    }
}

/// A value for each key.
#[derive(Debug, Clone, Default)]
pub struct Table<K, T> {
    values: Vec<T>,
    keys: PhantomData<K>,
}

impl<K, T: Clone> Table<K, T> {
    pub fn filled(value: T, keys: usize) -> Self {
        Self { values: vec![value; keys], keys: PhantomData }
    }

    /// Becomes a copy of `other` without allocating again.
    pub fn copy(&mut self, other: &Self) {
        self.values.clone_from(&other.values);
    }
}

impl<K: Into<usize>, T> Index<K> for Table<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.values[key.into()]
    }
}

impl<K: Into<usize>, T> IndexMut<K> for Table<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.values[key.into()]
    }
}
