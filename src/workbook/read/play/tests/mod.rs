//! The reader of `Play`, alone and against the formulas.

mod books;
mod differential;
mod drawings;
mod engine;
mod random;
mod reader;
mod shown;
