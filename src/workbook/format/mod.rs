//! What the reader and the writer agree on: addresses, values, names, where things stand, and the limits.

pub mod address;
pub mod content;
pub mod layout;
pub mod lesson;
pub mod limits;
pub mod play;
pub mod value;

use address::{Address, Area};
