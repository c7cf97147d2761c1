//! The list of boards to play on: the built-in ones, and then the other spreadsheets where the games are.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::saved_games::Record;
use crate::diagnostic::Error;
use crate::level::Level;
use crate::recording::Recording;
use crate::results::Game;
use crate::settings::Settings;
use crate::tui::term::events::Wake;
use crate::tui::term::keys::Command;
use crate::workbook::templates::TEMPLATES;

/// These come first, so that the first few boards are not alike.
const LEADING: [&str; 8] = ["classic", "maze", "pond", "orchard", "nova", "cloister", "mint", "chip"];

pub struct Chooser {
    pub boards: Vec<ListedBoard>,
    pub chosen: usize,
    settings: Settings,
    /// Every board is read in the background, for its preview and its best.
    to_read: Sender<PathBuf>,
    read: Receiver<Result<Recording, Error>>,
}

pub struct ListedBoard {
    /// A template's name, or a file.
    pub name: PathBuf,
    pub best: Option<Record>,
    /// `None` until it has been read.
    pub game: Option<Result<Recording, Error>>,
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
    pub fn new(template: &str, settings: &Settings, wake: &Wake) -> Self {
        let mut names = TEMPLATES.map(|template| template.name);
        names.sort_by_key(|name| LEADING.iter().position(|other| other == name).unwrap_or(LEADING.len()));
        let chosen = names.iter().position(|&name| name == template).unwrap_or(0);
        let (to_read, asked) = mpsc::channel::<PathBuf>();
        let (sender, read) = mpsc::channel();
        let theirs = settings.clone();
        let wake = wake.callback();
        let game = move |name: PathBuf| open(&name, &theirs).map(|level| level.game);
        thread::spawn(move || asked.iter().try_for_each(|name| sender.send(game(name)).ok().map(|()| wake())));
        let mut chooser = Self { boards: Vec::new(), chosen, settings: settings.clone(), to_read, read };
        chooser.offer(names.map(PathBuf::from).into());
        chooser
    }

    /// Adds those that are not listed yet.
    pub fn offer(&mut self, names: Vec<PathBuf>) {
        for name in names {
            if self.boards.iter().all(|board| board.name != name) {
                let _ = self.to_read.send(name.clone());
                self.boards.push(ListedBoard { name, best: None, game: None });
            }
        }
    }

    /// Finds the best among `games` of each board that has just been read, and of all if the games are new.
    pub fn take_in(&mut self, games: &[Game], are_new: bool) {
        // Boards are read in the order that they are listed.
        let mut read = self.read.try_iter().fuse();
        for board in self.boards.iter_mut().filter(|board| are_new || board.game.is_none()) {
            board.game = board.game.take().or_else(|| read.next());
            board.best = board.game.iter().flatten().find_map(|game| Record::best(games, game));
        }
    }

    /// The chosen board, as its file now has it.
    pub fn open(&self) -> Result<Level, Error> {
        open(self.name(), &self.settings)
    }

    pub fn name(&self) -> &Path {
        &self.boards[self.chosen].name
    }

    pub fn handle(&mut self, command: Command) {
        self.chosen = command.in_list(self.chosen, self.boards.len()).unwrap_or(self.chosen);
    }
}
