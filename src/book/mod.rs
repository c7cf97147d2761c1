//! Books of levels: the built-in ones, binding one's own, a book that is open, and the books of a class.

mod bind;
mod built_in;
pub mod class;
mod copies;
pub mod levels;
mod open;
mod saved;
#[cfg(test)]
mod tests;

pub use bind::bound;
pub use built_in::BuiltIn;
pub use open::OpenBook;
pub use saved::SavedBook;
