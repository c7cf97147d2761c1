//! The list of boards to play on: the built-in ones, and then the other spreadsheets where the games are.

use std::path::{Path, PathBuf};

use crate::session::level::Opening;
use crate::tui::term::keys::Command;
use crate::workbook::templates::TEMPLATES;

pub struct Chooser {
    /// Names of templates, and then files.
    pub boards: Vec<PathBuf>,
    pub chosen: usize,
    pub opening: anyhow::Result<Opening>,
    /// The level that any of them would be played at, if one has been chosen.
    pub speed: Option<u8>,
}

impl Chooser {
    /// Begins at the template of this name, if there is one.
    pub fn new(template: &str, speed: Option<u8>) -> Self {
        let boards: Vec<PathBuf> = TEMPLATES.iter().map(|template| template.name.into()).collect();
        let chosen = TEMPLATES.iter().position(|other| other.name == template).unwrap_or(0);
        Self { opening: Opening::plain(&boards[chosen]), boards, chosen, speed }
    }

    /// Adds those that are not listed yet.
    pub fn offer(&mut self, files: Vec<PathBuf>) {
        let new: Vec<PathBuf> = files.into_iter().filter(|file| !self.boards.contains(file)).collect();
        self.boards.extend(new);
    }

    pub fn name(&self) -> &Path {
        &self.boards[self.chosen]
    }

    pub fn handle(&mut self, command: Command) {
        if let Some(chosen) = command.in_list(self.chosen, self.boards.len()).filter(|&row| row != self.chosen) {
            self.chosen = chosen;
            self.opening = Opening::plain(self.name());
        }
    }
}
