//! The list of saved games: its order, and which one is chosen.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::game::Direction;
use crate::results::Game;
use crate::tui::term::keys::Command;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum SortOrder {
    #[default]
    Date,
    Score,
}

#[derive(Default)]
pub struct Browser {
    pub order: SortOrder,
    /// Places among the saved games, in the order that they are listed.
    pub rows: Vec<usize>,
    pub chosen: usize,
    /// The game that is deleted if the person says so.
    pub to_delete: Option<PathBuf>,
    /// The game that a person moved to. It stays chosen while others are still coming in.
    held: Option<PathBuf>,
}

impl Browser {
    /// To be called whenever `games` has changed.
    pub fn arrange(&mut self, games: &[Game]) {
        self.rows = (0..games.len()).collect();
        self.rows.sort_by_key(|&place| {
            let game = &games[place];
            let score = (self.order == SortOrder::Score).then(|| game.recording.position().score());
            Reverse((score, game.modified, &game.path))
        });
        let is_held = |&place: &usize| Some(&games[place].path) == self.held.as_ref();
        self.chosen = self.rows.iter().position(is_held).unwrap_or(0);
    }

    pub fn game<'a>(&self, games: &'a [Game]) -> Option<&'a Game> {
        self.rows.get(self.chosen).map(|&place| &games[place])
    }

    /// Has the next game, or else the one before, chosen once this one is gone.
    pub fn step_aside(&mut self, games: &[Game]) {
        let other = self.rows.get(self.chosen + 1).or(self.rows[..self.chosen].last());
        self.held = other.map(|&place| games[place].path.clone());
    }

    pub fn handle(&mut self, command: Command, games: &[Game]) {
        if matches!(command, Command::Switch | Command::Steer(Direction::Left | Direction::Right)) {
            (self.order, self.held) =
                (if self.order == SortOrder::Date { SortOrder::Score } else { SortOrder::Date }, None);
            self.arrange(games);
        } else if let Some(chosen) = command.in_list(self.chosen, self.rows.len()) {
            self.chosen = chosen;
            self.held = self.game(games).map(|game| game.path.clone());
        }
    }
}
