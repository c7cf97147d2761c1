//! A person's file as the game last saw it. Their next save is compared with this.

use super::Preferences;
use crate::game::{Direction, Setup};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Baseline {
    /// The entries and the checksum of the game in its log, by which a copy from another frame is told from it.
    pub log: Option<(usize, u32)>,
    /// The board as it was drawn.
    pub setup: Setup,
    pub preferences: Preferences,
    /// The moves typed on `Play`, after so many entries of the log.
    pub typed: Option<(usize, Vec<Direction>)>,
}
