//! The workbook format: writing it, and reading it back along with whatever else people call a board.

mod address;
mod content;
mod fused;
mod layout;
mod play;
pub mod read;
pub mod reconcile;
pub mod seal;
pub mod templates;
#[cfg(test)]
mod tests;
mod value;
pub mod write;

use std::io::{Read, Seek};

pub use address::{Address, Addresses, Area, Place};
pub use content::Snapshot;
pub use layout::{FORMAT, Label, Sheet};
pub use play::entry_text;
pub use value::Value;

/// A workbook's bytes, from anywhere. The zip and spreadsheet readers are large, and are compiled once for each type
/// that they are given.
type Input<'a> = Box<dyn ReadAndSeek + 'a>;

trait ReadAndSeek: Read + Seek {}

impl<R: Read + Seek> ReadAndSeek for R {}
