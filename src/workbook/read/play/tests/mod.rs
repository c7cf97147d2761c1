//! The reader of `Play`, alone and against the formulas.

mod differential;
mod engine;
mod random;
mod reader;
