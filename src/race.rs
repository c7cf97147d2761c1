//! A game played against the ghost of another, frame for frame.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::game::Cell;
use crate::recording::{Recording, Timeline};
use crate::words::counted;

#[derive(Clone)]
pub struct Ghost(Arc<Timeline>);

impl Ghost {
    pub fn new(recording: Recording) -> Self {
        Self(Arc::new(Timeline::new(recording)))
    }

    /// A new game with the ghost's start, seed and speed, and nobody's name.
    pub fn challenge(&self) -> Recording {
        let ghost = self.0.recording();
        let mut game = Recording::new(ghost.start().clone(), ghost.preferences.clone());
        game.preferences.name.clear();
        // The preferences hold the speed that the game ended at, and the race is at the one that it began at.
        if let Some(first) = ghost.steps().next().filter(|first| first.tick_ms != game.tick_ms()) {
            game.preferences.tick_ms = first.tick_ms;
        }
        game
    }

    /// Its snake, head first. After its last frame it is gone.
    pub fn snake(&self, frame: usize) -> Vec<Cell> {
        if frame > self.0.recording().last_frame() { Vec::new() } else { self.0.at(frame).position.snake().collect() }
    }

    /// The food that it had eaten by this frame. Scores would not do, since an edit can change one.
    fn eaten(&self, frame: usize) -> usize {
        self.0.meals().partition_point(|&meal| meal <= frame)
    }

    /// The food that it ate in all.
    pub fn total(&self) -> usize {
        self.0.meals().len()
    }

    /// The moves in which it reached its goal, if it did.
    pub fn won_in(&self) -> Option<usize> {
        won_in(self.0.recording())
    }

    /// Who is ahead at the latest frame of `game`, as a label and a number that fit the narrowest panel.
    pub fn standing(&self, game: &Recording) -> (&'static str, String) {
        let own = game.food_eaten();
        let its = self.eaten(game.last_frame());
        match own.cmp(&its) {
            Ordering::Greater => ("Ahead by", (own - its).to_string()),
            Ordering::Less => ("Behind by", (its - own).to_string()),
            Ordering::Equal => ("Level at", own.to_string()),
        }
    }

    /// Who won, if `game` ends here: whoever ate more, or else got there first.
    pub fn verdict(&self, game: &Recording) -> String {
        let name = &self.0.recording().preferences.name;
        let rival = if name.is_empty() { "the ghost".into() } else { format!("the ghost of {name}") };
        let (own, its) = (game.meals(), self.0.meals());
        let sooner = own.last().zip(its.last()).map_or(0, |(own, &its)| own.abs_diff(its));
        let result = match own.len().cmp(&its.len()).then(its.last().cmp(&own.last())) {
            Ordering::Greater => format!("You beat {rival}"),
            Ordering::Less => format!("You lost to {rival}"),
            Ordering::Equal => format!("You drew with {rival}"),
        };
        if let Some((own, its)) = won_in(game).zip(self.won_in()) {
            return format!("{result}, {} to {its}.", counted(own, "move"));
        }
        match own.len() == its.len() {
            true if sooner > 0 => format!("{result}, by {} at {} each.", counted(sooner, "frame"), own.len()),
            _ => format!("{result}, {} to {}.", own.len(), its.len()),
        }
    }
}

/// The moves in which a game reached its goal, if it did.
pub fn won_in(game: &Recording) -> Option<usize> {
    game.stars().and(game.position().goal()).map(|_| game.move_count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::Player;
    use crate::recording::testing::recorded;

    const BOARD: &str = "..... ..... ba.*. ..... .....";

    #[test]
    fn more_food_wins_and_then_reaching_it_sooner() {
        let verdict = |own, its| Ghost::new(recorded(BOARD, its)).verdict(&recorded(BOARD, own));
        assert_eq!(verdict("RR", "U"), "You beat the ghost, 1 to 0.");
        assert_eq!(verdict("U", "RR"), "You lost to the ghost, 0 to 1.");
        assert_eq!(verdict("URRD", "RR"), "You lost to the ghost, by 2 frames at 1 each.");
        assert_eq!(verdict("RR", "RR"), "You drew with the ghost, 1 to 1.");
    }

    #[test]
    fn the_standing_compares_the_same_frame() {
        let ghost = Ghost::new(recorded(BOARD, "URRD"));
        let standings = ["R", "RR", "UURR"].map(|moves| ghost.standing(&recorded(BOARD, moves)));
        assert_eq!(standings.map(|(label, by)| format!("{label} {by}")), ["Level at 0", "Ahead by 1", "Behind by 1"]);
        assert_eq!((ghost.snake(1), ghost.snake(5)), (vec![Cell::new(2, 2), Cell::new(3, 2)], vec![]));
    }

    #[test]
    fn the_challenge_is_at_the_speed_that_the_ghost_set_off_at() {
        let mut game = recorded(BOARD, "R");
        (game.preferences.tick_ms, game.preferences.name) = (500, "Ada".into());
        game.play(crate::Direction::Up, Player::Human);
        assert_eq!(Ghost::new(game).challenge(), recorded(BOARD, ""));
    }
}
