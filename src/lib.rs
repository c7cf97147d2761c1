mod game;
pub use game::{Cell, Direction, Position, Status, Tile};
