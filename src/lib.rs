mod game;
mod recording;
mod render;
pub use game::{Cell, Direction, Position, Status, Tile};
