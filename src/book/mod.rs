//! Books of levels: the built-in ones, binding one's own, and a book that is open.

mod bind;
mod built_in;
mod files;
pub mod levels;
mod open;
#[cfg(test)]
mod tests;

pub use bind::bound;
pub use built_in::{BuiltIn, folder};
pub use files::{family, is_one_players, warnings};
pub use open::OpenBook;
