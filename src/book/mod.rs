//! Books of levels: the built-in ones, and a book that is open.

pub mod levels;
