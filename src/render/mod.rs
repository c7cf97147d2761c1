//! How a position looks: the themes, the picture of a cell, plain text and GIF.

pub mod gif;
pub mod sprite;
pub mod text;
pub mod theme;
