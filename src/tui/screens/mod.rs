//! What is on show, as state machines that are fed commands and instants.

pub mod adviser;
pub mod books;
pub mod browser;
pub mod chooser;
pub mod layout;
pub mod play;
pub mod record;
pub mod saved_games;
pub mod state;
mod takebacks;
mod turns;
pub mod viewer;
