//! What is said to a person about a file: an [`Error`] when the work stops, and a [`Notice`] when it goes on.
//!
//! Either may know of a flag that would help. It is left out of their plain text, since a program that uses the library
//! has no flags, and the command line and the terminal ask for it with `advised`.

mod error;
mod problem;

pub use error::{Error, ErrorKind, Notice};
pub use problem::{Obstacle, Problem};
