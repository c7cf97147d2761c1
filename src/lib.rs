//! Snake whose save file, replay and level editor are an ordinary Excel workbook.
//!
//! Start a [`Recording`] with [`new_game`], [`GameBuilder`] or [`load`], play moves on it, and [`save`] it.
//!
//! ```
//! use sheetsnake::{Autopilot, Player};
//!
//! let mut game = sheetsnake::new_game("classic", 42)?;
//! let mut pilot = Autopilot::new();
//! while game.position().score() < 3 {
//!     game.play(pilot.choose(game.position()), Player::Autopilot);
//! }
//! assert_eq!(game.position().snake().len(), 7);
//! # Ok::<(), sheetsnake::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod autopilot;
mod book;
mod cli;
mod diagnostic;
mod game;
mod level;
mod planner;
mod race;
mod recording;
mod render;
mod results;
mod session;
mod settings;
mod solver;
mod store;
mod tui;
mod words;
mod workbook;

pub use api::{GameBuilder, Loaded, Saved, load, new_game, save};
pub use autopilot::Autopilot;
/// For the `sheetsnake` binary only.
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::{Error, ErrorKind};
pub use game::{Cell, Direction, Position, Status, TailRule, Tile};
pub use recording::{Player, Recording};
pub use solver::{Solution, solve};
