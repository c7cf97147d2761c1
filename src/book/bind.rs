//! Makes a board fit to be a level of a book.

use crate::game::{Goal, Status};
use crate::recording::{BookLevel, Recording};
use crate::solver::{Effort, solve_with};

/// Why a board cannot be a level.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unfit {
    #[error("it has no goal; type all or a score beside Goal, or give --goal")]
    NoGoal,
    #[error("it is won before the first move")]
    AlreadyWon,
    #[error("it cannot be won")]
    Lost,
    #[error("it takes {needed} moves to win, and the level allows {allowed}")]
    TooLong { needed: usize, allowed: usize },
    #[error("its Par is {par}, but no win is shorter than {needed} moves; type {needed} or more, or leave Par empty")]
    ParTooLow { par: u32, needed: usize },
}

/// The level that begins as `game` does, with a par and a title, and whether a win of it is known.
pub fn bound(game: &Recording, title: &str, go_on: &mut dyn FnMut(u8) -> bool) -> Result<(BookLevel, bool), Unfit> {
    let mut start = game.start().clone();
    let mut preferences = game.preferences.clone();
    match start.rules().goal.ok_or(Unfit::NoGoal)? {
        _ if start.status() == Status::Won => return Err(Unfit::AlreadyWon),
        // The seed plays no part in a puzzle, and must not make two books of one.
        Goal::All => start = start.reseeded(0),
        Goal::Score(_) => {}
    }
    let solution = solve_with(&start, Effort::FULL, go_on);
    let needed = solution.moves.map(|moves| moves.len());
    if let (Some(par), Some(needed)) = (preferences.par, needed)
        && solution.proven
        && (par as usize) < needed
    {
        return Err(Unfit::ParTooLow { par, needed });
    }
    preferences.par = preferences.par.or(needed.map(|needed| needed as u32));
    if preferences.title.is_empty() {
        preferences.title = title.into();
    }
    let level = BookLevel::new(start, preferences);
    let allowed = level.most_moves();
    match needed {
        None if solution.proven => Err(Unfit::Lost),
        Some(needed) if needed > allowed && solution.proven => Err(Unfit::TooLong { needed, allowed }),
        _ => Ok((level, needed.is_some_and(|needed| needed <= allowed))),
    }
}
