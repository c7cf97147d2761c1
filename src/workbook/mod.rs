//! The workbook format: writing it, and reading it back along with whatever else people call a board.

mod address;
mod content;
mod fault;
mod layout;
pub mod read;
pub mod templates;
#[cfg(test)]
mod tests;
mod value;
pub mod write;

pub use address::{Address, Area};
pub use content::Snapshot;
pub use fault::{Fault, panic_message};
