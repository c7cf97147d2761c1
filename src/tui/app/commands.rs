//! What each command does on each screen.

use std::sync::Arc;
use std::time::Instant;

use super::{App, open};
use crate::race::Ghost;
use crate::recording::LEVELS;
use crate::tui::screens::chooser::Chooser;
use crate::tui::screens::play::Phase;
use crate::tui::screens::saved_games::Kind;
use crate::tui::screens::state::{Menu, Messages, Screen};
use crate::tui::term::keys::Command;

impl App {
    pub(in crate::tui) fn handle(&mut self, command: Command, now: Instant) {
        let had_help = std::mem::take(&mut self.state.shows_help);
        let to_delete = self.state.browser.to_delete.take();
        match command {
            Command::Quit => self.done = true,
            _ if to_delete.is_some() => to_delete.iter().for_each(|path| self.answer(path, command)),
            Command::Escape | Command::Enter | Command::Help if had_help => {}
            _ if self.state.menu.is_none() && self.in_try(command) => {}
            Command::Escape => self.go_back(now),
            _ if matches!(self.state.menu, Some(Menu::Map)) => self.in_map(command),
            Command::NewGame if self.state.play().is_none_or(|play| play.due().is_none()) => self.new_game(now),
            _ if self.state.menu.is_some() => self.in_menu(command, now),
            Command::Boards | Command::Games | Command::Books => self.open_menu(command),
            _ if !self.fits() => {}
            Command::Help => {
                self.pause();
                self.state.shows_help = true;
            }
            Command::Open => {
                self.pause();
                self.state.open_game().into_iter().for_each(|play| play.unasked_file = None);
                self.open_when_saved = self.state.has_workbook();
                self.state.messages.add((!self.open_when_saved).then(|| "This game has no workbook.".into()));
            }
            _ if self.state.play().is_some() => self.in_play(command, now),
            _ => self.in_replay(command, now),
        }
    }

    fn go_back(&mut self, now: Instant) {
        self.state.messages = Messages::default();
        if matches!(self.state.menu, Some(Menu::Map)) && self.state.attempt().is_some() {
            self.leave_books(now);
        } else if self.state.menu.take().is_none() {
            match self.state.behind.take() {
                Some(behind) => (self.state.screen, self.state.menu) = behind,
                None => self.done = true,
            }
        }
    }

    /// Not from a game that is running, where a slip of the finger would be costly.
    pub(super) fn open_menu(&mut self, command: Command) {
        if self.state.play().is_some_and(|play| play.due().is_some()) {
            return;
        }
        self.pause();
        self.read_saved_games();
        self.state.messages = Messages::default();
        self.state.menu = Some(match command {
            Command::Boards => {
                let template = &self.state.recording().preferences.template;
                let mut chooser = Chooser::new(template, &self.options.settings, Arc::clone(&self.wake));
                chooser.offer(self.state.saved_games.files(Kind::Other));
                Menu::Boards(Box::new(chooser))
            }
            Command::Books => self.open_map(),
            _ => Menu::Games,
        });
    }

    fn in_menu(&mut self, command: Command, now: Instant) {
        let state = &mut self.state;
        let had_message = !std::mem::take(&mut state.messages).texts.is_empty();
        let game = state.browser.game(&state.saved_games.games).map(|game| (game.path.clone(), game.recording.clone()));
        match (&mut state.menu, command, game) {
            (_, Command::Enter, _) if had_message => {}
            (Some(Menu::Boards(_)), Command::Boards, _) | (Some(Menu::Games), Command::Games, _) => state.menu = None,
            (Some(Menu::Boards(_)), Command::Enter, _) => self.take_board(),
            (Some(Menu::Boards(chooser)), ..) => chooser.handle(command),
            (_, Command::Enter, Some((path, _))) => self.resume(&path),
            (_, Command::Replay, Some((path, game))) => self.replay(game, Some(path), now),
            (_, Command::Race, Some((_, game))) => self.race(Ghost::new(game)),
            (_, Command::Open, Some((path, _))) => {
                self.false_start.take_if(|file| *file == path);
                state.open_game().into_iter().for_each(|play| _ = play.unasked_file.take_if(|file| *file == path));
                state.messages.add(open(Some(&path)));
            }
            // The key that is marked Delete on a Mac is Backspace.
            (_, Command::Delete | Command::Undo, Some((path, _))) => self.ask_to_delete(&path),
            _ => state.browser.handle(command, &state.saved_games.games),
        }
    }

    fn in_play(&mut self, command: Command, now: Instant) {
        let unfinished = || self.state.unfinished().map(|game| game.path.clone());
        let unfinished = (command == Command::Continue).then(unfinished).flatten();
        let Screen::Play(play) = &mut self.state.screen else { return };
        let command = if play.is_turn_by_turn() && play.offer.is_none() { command.in_puzzle() } else { command };
        match (command, play.phase) {
            (Command::Restart, Phase::Over) if !play.takes_back() => self.new_game(now),
            (Command::Replay, Phase::Over) => self.replay(self.state.recording().clone(), None, now),
            (Command::Race, Phase::Over) => {
                let ghost = play.ghost.clone().unwrap_or_else(|| Ghost::new(play.game().clone()));
                self.race(ghost);
            }
            (Command::Continue, Phase::Ready | Phase::Over) => unfinished.iter().for_each(|path| self.resume(path)),
            (Command::Level(_), _) if play.ghost.is_some() => {}
            (Command::Level(level), Phase::Ready | Phase::Paused) => self.set_level(level),
            (Command::Level(level), Phase::Over) => {
                self.new_game(now);
                self.set_level(level);
            }
            (Command::Undo, _) if play.session.can_undo() => self.undo(),
            (Command::Accept, _) => self.accept(),
            (Command::Enter, Phase::Running(_)) => {}
            (Command::Enter, Phase::Over) if !play.takes_back() => self.state.messages.is_put_away ^= true,
            (Command::Enter, _) => self.state.messages = Messages::default(),
            _ => {
                if play.handle(command, now) {
                    self.state.messages = Messages::default();
                }
            }
        }
    }

    fn in_replay(&mut self, command: Command, now: Instant) {
        let had_message = !std::mem::take(&mut self.state.messages).texts.is_empty();
        match (command, &mut self.state.screen) {
            (Command::Enter, _) if had_message => {}
            (Command::Enter, Screen::Replay(viewer)) if viewer.edit().is_some() => viewer.hide_edit(),
            (Command::Enter, _) => self.take_over(),
            (Command::Race, _) => self.race(Ghost::new(self.state.recording().clone())),
            (_, Screen::Replay(viewer)) => viewer.handle(command, now),
            (_, Screen::Play(_)) => {}
        }
    }

    /// A level that is chosen before a game on a built-in board is remembered for all of those.
    fn set_level(&mut self, level: Option<u8>) {
        let Screen::Play(play) = &mut self.state.screen else { return };
        let tick_ms = level.map(|level| LEVELS[usize::from(level) - 1]).or(self.state.own_tick_ms);
        let Some(tick_ms) = tick_ms.filter(|_| play.phase != Phase::Over) else { return };
        play.session.set_preferences(|preferences| preferences.tick_ms = tick_ms);
        if play.phase == Phase::Ready && self.options.level.is_none() {
            let remembered = self.options.settings.remember_speed(level);
            self.state.messages.add(remembered.err().map(|error| format!("The speed is not remembered: {error}")));
        }
        self.find_best();
    }
}
