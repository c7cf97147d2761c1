//! What is on show, as state machines that are fed commands and instants.

pub mod browser;
pub mod chooser;
pub mod layout;
pub mod play;
pub mod saved_games;
pub mod state;
mod turns;
pub mod viewer;
