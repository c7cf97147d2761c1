//! The workbook format: writing it, and reading it back along with whatever else people call a board.
//!
//! Each part uses only those before it: `format`, `archive`, `seal`, `write`, `read`, and then `reconcile` and `templates`.

mod archive;
mod format;
pub mod read;
pub mod reconcile;
pub mod seal;
pub mod templates;
#[cfg(test)]
mod tests;
pub mod write;

pub use address::{Address, Addresses, Area, Place};
pub use content::Snapshot;
pub use format::limits;
use format::{address, content, layout, lesson, play, value};
pub use layout::{FORMAT, Label, Sheet};
pub use play::entry_text;
pub use value::Value;
