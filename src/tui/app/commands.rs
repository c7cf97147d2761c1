//! What each command does on each screen.

use std::mem::discriminant;
use std::path::Path;
use std::time::Instant;

use super::App;
use crate::race::Ghost;
use crate::recording::LEVELS;
use crate::store::open_workbook;
use crate::tui::screens::chooser::Chooser;
use crate::tui::screens::play::Phase;
use crate::tui::screens::saved_games::Kind;
use crate::tui::screens::{Messages, Screen, Topic};
use crate::tui::term::keys::Command;

impl App {
    pub(in crate::tui) fn handle(&mut self, command: Command, now: Instant) {
        let is_running = self.play().is_some_and(|play| play.due().is_some());
        let topic = self.messages.topic.clone();
        // Any key answers the question, or closes the list of keys.
        if matches!(topic, Topic::Help | Topic::Delete(_)) {
            self.messages = Messages::default();
        }
        match (command, topic) {
            (Command::Quit, _) => self.done = true,
            (Command::Accept, Topic::Delete(path)) => self.delete(&path),
            (_, Topic::Delete(_)) | (Command::Escape | Command::Enter | Command::Help, Topic::Help) => {}
            (Command::Escape, _) if self.screens.len() == 1 => self.done = true,
            (Command::Escape, _) => self.close_down_to(self.screens.len() - 1),
            (Command::Help, _) => {
                self.pause();
                self.messages = Messages { topic: Topic::Help, ..Messages::default() };
            }
            (Command::Open, _) => self.open_in_spreadsheet(),
            // In a game that is running, a slip of the finger would be costly.
            (Command::Enter | Command::NewGame | Command::Boards | Command::Games | Command::Book(_), _)
                if is_running => {}
            (Command::Enter, _) if !self.messages.texts.is_empty() => self.messages = Messages::default(),
            (Command::Book(which), _) => self.open_map(which),
            (Command::Boards | Command::Games, _) => self.toggle_list(command),
            _ => self.on_screen(command, now),
        }
    }

    fn on_screen(&mut self, command: Command, now: Instant) {
        let was_put_away = self.messages.is_put_away;
        if self.play().is_none() {
            self.messages = Messages::default();
        }
        let fits = self.layout().is_some();
        match self.top_mut() {
            Screen::Map => self.on_map(command, now),
            Screen::Replay(viewer) if viewer.is_lesson => viewer.handle(command, now),
            Screen::Play(play) if play.attempt.is_some() && fits => self.in_try(command, now),
            _ if command == Command::NewGame => self.new_game(now),
            Screen::Boards(_) if command == Command::Enter => self.take_board(),
            Screen::Boards(chooser) => chooser.handle(command),
            Screen::Games => self.among_games(command, now),
            _ if !fits => {}
            Screen::Play(_) => self.in_play(command, now),
            Screen::Replay(viewer) => match command {
                Command::Enter if viewer.is_at_edit() && !was_put_away => {
                    viewer.pause();
                    self.messages.is_put_away = true;
                }
                Command::Enter => self.take_over(),
                Command::Race => {
                    let ghost = Ghost::new(viewer.recording().clone());
                    self.race(ghost);
                }
                _ => viewer.handle(command, now),
            },
        }
    }

    /// Opens the list of boards or of saved games, or closes it if it is on show.
    fn toggle_list(&mut self, command: Command) {
        if matches!((self.top(), command), (Screen::Boards(_), Command::Boards) | (Screen::Games, Command::Games)) {
            return self.close_down_to(self.screens.len() - 1);
        }
        self.read_saved_games();
        if command == Command::Games {
            return self.show_list(Screen::Games);
        }
        let template = self.screens.iter().rev().find_map(Screen::game).map_or("", |game| &game.preferences.template);
        let mut chooser = Chooser::new(template, &self.options.settings, &self.wake);
        chooser.offer(self.saved_games.files(Kind::Other));
        self.show_list(Screen::Boards(Box::new(chooser)));
    }

    /// A list that is already in the stack is gone back to, so that the stack stays short.
    pub(super) fn show_list(&mut self, list: Screen) {
        match self.screens.iter().position(|screen| discriminant(screen) == discriminant(&list)) {
            Some(place) => self.close_down_to(place + 1),
            None => self.push(list),
        }
    }

    fn among_games(&mut self, command: Command, now: Instant) {
        let Some(game) = self.saved_games.chosen_game() else { return };
        let path = game.path.clone();
        match command {
            Command::Enter => self.resume(&path),
            Command::Replay => self.replay(game.recording.clone(), Some(path), now),
            Command::Race => self.race(Ghost::new(game.recording.clone())),
            // The key that is marked Delete on a Mac is Backspace.
            Command::Delete | Command::Undo => self.ask_to_delete(&path),
            _ => self.saved_games.handle(command),
        }
    }

    fn in_play(&mut self, command: Command, now: Instant) {
        let Some(play) = self.screens.last_mut().and_then(Screen::play_mut) else { return };
        let command = if play.is_turn_by_turn() && play.offer.is_none() { command.in_puzzle() } else { command };
        match (command, play.phase) {
            (Command::Restart, Phase::Over) if !play.takes_back() => self.new_game(now),
            (Command::Replay, Phase::Over) => {
                let game = play.game().clone();
                self.replay(game, None, now);
            }
            (Command::Race, Phase::Over) => {
                let ghost = play.ghost.clone().unwrap_or_else(|| Ghost::new(play.game().clone()));
                self.race(ghost);
            }
            (Command::Continue, Phase::Ready | Phase::Paused | Phase::Over) => {
                if let Some(path) = self.unfinished().map(|game| game.path.clone()) {
                    self.resume(&path);
                }
            }
            (Command::Level(_), _) if play.ghost.is_some() => {}
            (Command::Level(level), Phase::Ready | Phase::Paused) => self.set_speed(level),
            (Command::Level(level), Phase::Over) => {
                self.new_game(now);
                self.set_speed(level);
            }
            (Command::Undo, _) if play.session.can_undo() => self.undo_edit(),
            (Command::Accept, _) => self.accept_offer(),
            _ => self.pass_to_play(command, now),
        }
    }

    /// For the commands that mean the same in a game and in a try.
    pub(super) fn pass_to_play(&mut self, command: Command, now: Instant) {
        if command == Command::Enter {
            self.messages.is_put_away ^= true;
            self.shows_title = false;
        } else if self.top_mut().play_mut().is_some_and(|play| play.handle(command, now)) {
            self.messages = Messages::default();
        }
    }

    /// A speed that is chosen before a game on a built-in board is remembered for all of those.
    fn set_speed(&mut self, level: Option<u8>) {
        let Some(play) = self.screens.last_mut().and_then(Screen::play_mut) else { return };
        let tick_ms = level.map(|level| LEVELS[usize::from(level) - 1]).or(self.options.origin.own_tick_ms);
        let Some(tick_ms) = tick_ms.filter(|_| play.phase != Phase::Over) else { return };
        play.session.set_preferences(|preferences| preferences.tick_ms = tick_ms);
        if play.phase == Phase::Ready && self.options.origin.file.is_none() {
            let remembered = self.options.settings.remember_speed(level);
            self.say(remembered.err().map(|error| format!("The speed is not remembered: {error}")));
        }
        self.find_best();
    }

    /// Whether what is on show is in a workbook, or will be.
    pub(in crate::tui) fn has_workbook(&self) -> bool {
        match self.top() {
            Screen::Play(play) if play.attempt.is_some() => true,
            Screen::Replay(viewer) if viewer.source.is_some() || viewer.is_lesson => true,
            Screen::Play(_) | Screen::Replay(_) => self.own_game().is_some_and(|play| play.session.path().is_some()),
            Screen::Games => self.saved_games.chosen_game().is_some(),
            Screen::Map => self.books.shown().is_some(),
            Screen::Boards(_) => false,
        }
    }

    fn open_in_spreadsheet(&mut self) {
        self.pause();
        let path = match self.top() {
            _ if !self.has_workbook() => return self.say(["There is no workbook to open.".into()]),
            Screen::Games => self.saved_games.chosen_game().map(|game| game.path.clone()),
            Screen::Replay(viewer) if !viewer.is_lesson => viewer.source.clone(),
            Screen::Play(play) if play.attempt.is_none() => None,
            _ => return self.open_book_in_spreadsheet(),
        };
        // A file that a person has opened is never tidied away.
        self.false_start.take_if(|file| Some(&*file) == path.as_ref());
        if let Some(play) = self.screens[0].play_mut() {
            play.unasked_file.take_if(|file| path.as_ref().is_none_or(|path| path == file));
        }
        match path {
            Some(path) => self.open(&path),
            None => self.open_when_saved = true,
        }
    }

    /// Hands a workbook to the system.
    pub(super) fn open(&mut self, workbook: &Path) {
        self.say(open_workbook(workbook).err().map(|error| error.advised()));
    }
}
