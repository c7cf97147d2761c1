//! Books of levels: the built-in ones, binding one's own, and a book that is open.

mod bind;
mod built_in;
pub mod levels;
mod open;
#[cfg(test)]
mod tests;

pub use bind::bound;
pub use built_in::{BuiltIn, folder};
pub use open::{OpenBook, scored, warnings};
