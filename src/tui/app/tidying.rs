//! Removing games: those that were over before they began, and those that a person has done with.

use std::path::Path;

use super::App;
use crate::diagnostic::Error;
use crate::store;
use crate::tui::term::keys::Command;

impl App {
    /// A game that ate nothing goes once another has a move on disk, so the last game always stays.
    pub(super) fn drop_false_start(&mut self) {
        let Some(play) = self.state.play().filter(|play| play.session.path().is_some()) else { return };
        let is_played_on = self.false_start.as_ref().is_some_and(|path| play.is_in(path));
        if let Some(path) = self.false_start.take().filter(|_| !is_played_on) {
            // If it cannot be removed, a person has it open or has saved it.
            let _ = self.remove(&path);
        }
    }

    pub(super) fn ask_to_delete(&mut self, path: &Path) {
        match self.state.open_game().is_some_and(|play| play.is_in(path)) {
            true => self.state.messages.add(["This game is still open. Start another, and then delete it.".into()]),
            false => self.state.browser.to_delete = Some(path.into()),
        }
    }

    /// Any key but the one that accepts keeps the game.
    pub(super) fn answer(&mut self, path: &Path, command: Command) {
        if command == Command::Accept {
            self.state.browser.step_aside(&self.state.saved_games.games);
            match self.remove(path) {
                Ok(()) => self.find_best(),
                Err(error) => self.state.messages.add([error.advised()]),
            }
        }
    }

    fn remove(&mut self, path: &Path) -> Result<(), Error> {
        store::remove(path)?;
        if self.report.saved.last().is_some_and(|last| last == path) {
            self.farewell.clear();
        }
        self.report.saved.retain(|saved| saved != path);
        self.state.saved_games.games.retain(|game| game.path != path);
        self.state.browser.arrange(&self.state.saved_games.games);
        self.read_saved_games();
        Ok(())
    }
}
