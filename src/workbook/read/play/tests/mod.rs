//! The reader of `Play`, alone and against the formulas.

mod books;
mod differential;
mod drawings;
mod engine;
#[path = "../../../../../tests/it/support/ironcalc.rs"]
mod ironcalc;
mod lessons;
mod random;
mod reader;
mod shown;
