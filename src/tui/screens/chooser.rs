//! The list of boards to play on: the built-in ones, and then the other spreadsheets where the games are.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Wake;
use super::saved_games::Record;
use crate::diagnostic::Error;
use crate::level::Level;
use crate::recording::Recording;
use crate::results::Game;
use crate::settings::Settings;
use crate::tui::term::keys::Command;
use crate::workbook::templates::TEMPLATES;

/// These come first, so that the first few boards are not alike.
const LEADING: [&str; 8] = ["classic", "maze", "pond", "orchard", "nova", "cloister", "mint", "chip"];

pub struct Chooser {
    pub boards: Vec<ListedBoard>,
    pub chosen: usize,
    pub level: Result<Level, Error>,
    settings: Settings,
    /// Every board is read in the background, to find its best.
    to_read: Sender<(usize, PathBuf)>,
    read: Receiver<(usize, Recording)>,
}

pub struct ListedBoard {
    /// A template's name, or a file.
    pub name: PathBuf,
    pub best: Option<Record>,
    game: Option<Recording>,
}

/// A board at the speed that it would be played at.
fn open(name: &Path, settings: &Settings) -> Result<Level, Error> {
    let mut level = Level::plain(name)?;
    if !level.is_in_a_file() {
        settings.set_speed(&mut level.game.preferences);
    }
    Ok(level)
}

impl Chooser {
    /// Begins at the template of this name, if there is one.
    pub fn new(template: &str, settings: &Settings, wake: Wake) -> Self {
        let mut names = TEMPLATES.map(|template| template.name);
        names.sort_by_key(|name| LEADING.iter().position(|other| other == name).unwrap_or(LEADING.len()));
        let chosen = names.iter().position(|&name| name == template).unwrap_or(0);
        let ((to_read, asked), (sender, read)) = (mpsc::channel::<(usize, PathBuf)>(), mpsc::channel());
        let theirs = settings.clone();
        thread::spawn(move || {
            let mut games = asked.iter().filter_map(|(row, name)| Some((row, open(&name, &theirs).ok()?.game)));
            games.try_for_each(|game| sender.send(game).ok().map(|()| wake()))
        });
        let level = open(names[chosen].as_ref(), settings);
        let mut chooser = Self { boards: Vec::new(), chosen, level, settings: settings.clone(), to_read, read };
        chooser.offer(names.map(PathBuf::from).into());
        chooser
    }

    /// Adds those that are not listed yet.
    pub fn offer(&mut self, names: Vec<PathBuf>) {
        for name in names {
            if self.boards.iter().all(|board| board.name != name) {
                let _ = self.to_read.send((self.boards.len(), name.clone()));
                self.boards.push(ListedBoard { name, best: None, game: None });
            }
        }
    }

    /// Finds the best among `games` of each board that has just been read, and of all if the games are new.
    pub fn take_in(&mut self, games: &[Game], are_new: bool) {
        for board in self.boards.iter_mut().filter(|_| are_new) {
            board.best = board.game.as_ref().and_then(|game| Record::best(games, game));
        }
        for (row, game) in self.read.try_iter() {
            self.boards[row].best = Record::best(games, &game);
            self.boards[row].game = Some(game);
        }
    }

    /// The chosen board, as its file now has it.
    pub fn open(&self) -> Result<Level, Error> {
        open(self.name(), &self.settings)
    }

    pub fn name(&self) -> &Path {
        &self.boards[self.chosen].name
    }

    pub fn is_on_a_book(&self) -> bool {
        self.level.as_ref().is_err_and(Error::is_about_a_book)
    }

    pub fn handle(&mut self, command: Command) {
        if let Some(chosen) = command.in_list(self.chosen, self.boards.len()).filter(|&row| row != self.chosen) {
            self.chosen = chosen;
            self.level = self.open();
        }
    }
}
