//! The workings on the hidden sheet `Helper`, and the pieces that they are built from.

pub mod countdown;
pub mod fill;
pub mod helper;
pub mod picture;
pub mod pieces;
pub mod play;
pub mod scene;
mod tape;
