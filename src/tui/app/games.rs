//! The ways from one game to another.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{App, farewell};
use crate::diagnostic::{Error, Notice};
use crate::game::Status;
use crate::race::Ghost;
use crate::recording::{Recording, fresh_seed};
use crate::results::{self, Difference, Terms};
use crate::session::level::Opening;
use crate::session::{Resume, Resumption, Session};
use crate::tui::screens::play::Play;
use crate::tui::screens::record::Record;
use crate::tui::screens::state::{Menu, Messages, Screen, Topic};
use crate::tui::screens::viewer::Viewer;

impl App {
    /// The same board again, as its file now has it.
    pub(super) fn new_game(&mut self, now: Instant) {
        if self.state.attempt().is_some() {
            return self.try_again();
        }
        let old = self.board_in_use();
        let record = results::counts_for_best(&old).then(|| Record::of(&old));
        self.game_after(&old, record.max(self.state.best).filter(|_| self.state.play().is_some()), now);
    }

    /// The game that the next one takes its board from.
    pub(super) fn board_in_use(&mut self) -> Recording {
        let mut old = self.state.recording().clone();
        if self.state.play().is_none() {
            // The game in a replay may be anybody's.
            old.preferences.name.clear();
            self.leave_replay();
        }
        old
    }

    /// `record` is the best on the terms of `old`.
    pub(super) fn game_after(&mut self, old: &Recording, record: Option<Record>, now: Instant) {
        let (game, texts) = self.board_after(old);
        let has_same_terms = Terms::of(&game).differences(old).iter().all(|&it| it == Difference::Seed);
        let Some(_) = self.begin(game) else { return };
        self.watch_level();
        // The game that has just ended is not among the saved ones yet.
        self.state.best = self.state.best.max(record.filter(|_| has_same_terms));
        if self.options.autopilot && texts.is_empty() {
            self.set_off(now);
        }
        self.state.messages.add(texts);
    }

    /// The game that follows `old`, and what there is to say about its board.
    fn board_after(&mut self, old: &Recording) -> (Recording, Vec<String>) {
        let options = &mut self.options;
        let again = old.afresh(if options.keep_seed { old.start().seed() } else { fresh_seed() });
        match options.level.as_mut().map(|level| level.read_again()) {
            None => (again, Vec::new()),
            Some(Err(error)) => (again, vec![format!("This is the board as it was: {}", error.advised())]),
            Some(Ok(Opening { mut game, is_seeded, own_tick_ms, notices, file })) => {
                let chosen = Some(old.preferences.tick_ms).filter(|&tick_ms| Some(tick_ms) != self.state.own_tick_ms);
                game.preferences.tick_ms = chosen.unwrap_or(own_tick_ms);
                (options.keep_seed, self.state.own_tick_ms, options.level) = (is_seeded, Some(own_tick_ms), file);
                (game, notices.iter().map(Notice::advised).collect())
            }
        }
    }

    /// A level that the game is saved over is no longer there to be read again.
    pub(super) fn watch_level(&mut self) {
        self.name_dead_end();
        let (Screen::Play(play), Some(level)) = (&mut self.state.screen, &self.options.level) else { return };
        level.link(&mut play.session);
        self.options.level.take_if(|level| play.is_in(level.path()));
    }

    /// Not again for each new game on the same board.
    fn name_dead_end(&mut self) {
        let game = self.state.recording();
        let first = (game.entries() == 0).then(|| game.position().dead_ends().into_iter().next()).flatten();
        if let Some(cell) = first.filter(|&cell| self.dead_end.replace(cell) != Some(cell)) {
            self.state.messages.add([format!("Food may land at {cell}, in a dead end that the snake cannot leave.")]);
        }
    }

    /// Only the replay of the game just played has that game's board.
    fn leave_replay(&mut self) {
        if matches!(&self.state.screen, Screen::Replay(viewer) if viewer.source.is_some()) {
            self.forget_board();
        }
    }

    /// For a game that has nothing to do with the last.
    pub(super) fn forget_board(&mut self) {
        (self.state.own_tick_ms, self.options.level) = (None, None);
    }

    pub(super) fn take_over(&mut self) {
        let Screen::Replay(viewer) = &mut self.state.screen else { return };
        viewer.pause();
        let branch = viewer.recording().branch(viewer.frame);
        if branch.is_over() {
            let end = if branch.position().status() == Status::Won { "is won" } else { "is at its limit" };
            self.state.messages.add([format!("The game {end} here. Go back a frame or more to take over.")]);
        } else {
            self.leave_replay();
            self.begin(branch);
        }
    }

    /// Starts on the board that is chosen in the list.
    pub(super) fn take_board(&mut self) {
        if let Some(Menu::Boards(chooser)) = &self.state.menu
            && chooser.is_on_a_book()
        {
            let path = chooser.name().to_owned();
            return self.open_book_file(&path);
        }
        let is_playable = |menu: &mut Menu| matches!(menu, Menu::Boards(chooser) if chooser.opening.is_ok());
        let Some(Menu::Boards(chooser)) = self.state.menu.take_if(is_playable) else { return };
        let name = chooser.name().to_owned();
        let Ok(Opening { game, is_seeded, own_tick_ms, notices, file }) = chooser.opening else { return };
        let Some(_) = self.begin(game) else { return };
        let lasting_name = file.as_ref().and_then(|_| std::path::absolute(&name).ok()).unwrap_or(name);
        (self.options.keep_seed, self.state.own_tick_ms, self.options.level) = (is_seeded, Some(own_tick_ms), file);
        self.watch_level();
        let remembered = self.options.settings.remember_board(&lasting_name);
        self.state.messages.add(notices.iter().map(Notice::advised));
        self.state.messages.add(remembered.err().map(|error| format!("The board is not remembered: {error}")));
    }

    pub(super) fn race(&mut self, ghost: Ghost) {
        self.forget_board();
        if let Some(play) = self.begin(ghost.challenge()) {
            play.ghost = Some(ghost);
        }
    }

    /// Plays on from a file, or shows the end of its game.
    pub(super) fn resume(&mut self, path: &Path) {
        if self.state.play().is_some_and(|play| play.is_in(path)) {
            self.state.menu = None;
            return;
        }
        let mut notices = Vec::new();
        let resume = Resume { name: self.options.settings.name.clone(), ..Resume::new(path, self.options.home()) };
        match resume.open(|_| {}, &mut notices) {
            Ok(Resumption::Playing(session)) => {
                self.show(Screen::Play(Box::new(Play::new(*session, false))));
                self.state.own_tick_ms = Some(self.state.recording().preferences.tick_ms);
                (self.options.keep_seed, self.options.level) = (false, None);
            }
            Ok(Resumption::Over(game)) => {
                let end = game.last_frame();
                self.watch(Viewer::new(*game, Some(path.into()), end, 1.0, false));
            }
            Err(error) => self.complain(error),
        }
        self.state.messages.add(notices.iter().map(Notice::advised));
        self.report.notices.extend(notices);
    }

    pub(super) fn replay(&mut self, game: Recording, source: Option<PathBuf>, now: Instant) {
        self.watch(Viewer::new(game, source, 0, 1.0, false));
        self.set_off(now);
    }

    /// Puts a replay in front of whatever was there.
    fn watch(&mut self, viewer: Viewer) {
        let state = &mut self.state;
        let (old, menu) = (std::mem::replace(&mut state.screen, Screen::Replay(Box::new(viewer))), state.menu.take());
        state.behind = Some((state.behind.take().map_or(old, |behind| behind.0), menu));
        state.messages = Messages::default();
    }

    fn begin(&mut self, mut game: Recording) -> Option<&mut Play> {
        game.preferences.fill_name(&self.options.settings.name);
        if self.options.output.is_some() {
            // The last game has a hold on that file, and may have used it.
            self.end_game();
        }
        match Session::start(game, &self.options.destination()) {
            Ok(session) => self.show(Screen::Play(Box::new(Play::new(session, self.options.autopilot)))),
            Err(error) => {
                self.options.output = None;
                self.complain(error);
                return None;
            }
        }
        self.state.own_tick_ms.get_or_insert(self.state.recording().preferences.tick_ms);
        let Screen::Play(play) = &mut self.state.screen else { return None };
        play.unasked_file = play.session.path().filter(|_| self.options.output.is_none()).map(PathBuf::from);
        Some(play)
    }

    pub(super) fn complain(&mut self, error: Error) {
        self.state.messages = Messages::new(Topic::General, error.advised());
        self.report.notices.push(Notice::failure(error));
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.replace(screen);
        self.read_saved_games();
        self.find_best();
    }

    /// Ends any game that is being played, and leaves a screen that holds no file.
    pub(super) fn end_game(&mut self) {
        self.replace(Screen::Replay(Box::new(Viewer::new(self.state.recording().up_to(0), None, 0, 1.0, false))));
    }

    pub(super) fn replace(&mut self, screen: Screen) {
        if let Some((behind, _)) = self.state.behind.take() {
            self.state.screen = behind;
        }
        let is_new_best = self.state.is_new_best();
        (self.state.menu, self.state.messages) = (None, Messages::default());
        let Screen::Play(play) = std::mem::replace(&mut self.state.screen, screen) else { return };
        let (game, saved_before) = (play.session.recording().clone(), self.report.saved.len());
        play.session.finish(&mut self.report);
        let saved = self.report.saved.get(saved_before);
        if play.attempt.is_none() && (game.entries() > 0 || play.started) {
            self.farewell = farewell::words(&game, is_new_best, play.ghost.as_ref(), saved);
            self.options.output = None;
            let is_slight = game.food_eaten() == 0 && game.edits() == 0;
            self.false_start = play.unasked_file.filter(|file| is_slight && Some(file) == saved);
        }
    }
}
