//! The terminal itself: its keys, signals, colours and output.

pub mod events;
pub mod keys;
mod output;
pub mod pen;
pub mod terminal;
#[cfg(unix)]
pub mod unix;
