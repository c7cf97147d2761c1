//! The terminal itself: its keys, colours and output.

pub mod events;
pub mod keys;
pub mod pen;
pub mod terminal;
