//! Playing through a book: its map, the tries at its levels, and what comes of them.

use std::path::Path;
use std::time::Instant;

use super::{App, Options, farewell};
use crate::book::{BuiltIn, OpenBook};
use crate::diagnostic::Notice;
use crate::recording::TURN_BY_TURN;
use crate::session::{Destination, Session};
use crate::tui::screens::books::{BookTry, WinOutcome};
use crate::tui::screens::play::{Phase, Play};
use crate::tui::screens::saved_games::Record;
use crate::tui::screens::viewer::Viewer;
use crate::tui::screens::{Messages, Screen, Topic};
use crate::tui::term::keys::Command;

impl App {
    /// Begins at the book's map. The book has at least one level.
    pub fn with_book(open: OpenBook, notices: Vec<Notice>, options: Options) -> Self {
        let mut app = Self::new(Screen::Map, notices, options);
        app.books.add(open);
        app
    }

    /// From a try, the key of the puzzles leads to the map of the try's own book.
    pub(super) fn open_map(&mut self, which: BuiltIn) {
        let is_in_try = self.play().is_some_and(|play| play.attempt.is_some());
        self.show_list(Screen::Map);
        if !is_in_try || which != BuiltIn::Puzzles {
            self.books.turn_to(which, self.options.settings.clone(), &self.wake);
        }
    }

    pub(super) fn open_book_file(&mut self, path: &Path) {
        match OpenBook::file(path, &self.options.settings) {
            Ok((open, notices)) => {
                self.show_list(Screen::Map);
                self.books.add(open);
                self.say(notices.iter().map(Notice::advised));
            }
            Err(error) => self.complain(error),
        }
    }

    pub(super) fn on_map(&mut self, command: Command, now: Instant) {
        if command == Command::Switch {
            return self.books.turn_on(self.options.settings.clone(), &self.wake);
        }
        let Some(map) = self.books.shown_mut() else { return };
        let level = map.chosen;
        if command != Command::Enter {
            map.handle(command);
        } else if map.open.book.has_formulas {
            let game = map.open.book.levels[level].game.clone();
            self.replay_lesson(Viewer::new(game, None, 0, 1.0, false), now);
        } else {
            self.try_level(level, true);
        }
    }

    fn replay_lesson(&mut self, mut viewer: Viewer, now: Instant) {
        if viewer.recording().entries() == 0 {
            return self.say(["No formula has moved this snake yet. Open the workbook, write one, and save.".into()]);
        }
        viewer.is_lesson = true;
        self.push(Screen::Replay(Box::new(viewer)));
        self.set_off(now);
    }

    /// A level is played on the book's terms, so the keys for speeds, races and other games do nothing here.
    pub(super) fn in_try(&mut self, command: Command, now: Instant) {
        let Some((play, BookTry { level, .. })) = self.play().and_then(|play| Some((play, play.attempt?))) else {
            return;
        };
        let is_won = play.game().stars().is_some();
        let is_last = self.books.shown().is_none_or(|map| level + 1 == map.open.book.levels.len());
        let is_still = play.due().is_none();
        let is_restart = match command {
            Command::Enter => play.phase == Phase::Over,
            Command::NewGame | Command::Replay | Command::Restart => is_still,
            _ => false,
        };
        match command {
            Command::Enter if is_won && is_last => self.show_list(Screen::Map),
            Command::Enter if is_won => self.try_level(level + 1, true),
            // Turn by turn, a restart can be taken back.
            _ if is_restart && play.takes_back() => self.pass_to_play(Command::Restart, now),
            _ if is_restart => self.try_level(level, false),
            Command::Keep if is_still => self.keep_as_game(),
            _ => self.pass_to_play(command.in_puzzle(), now),
        }
    }

    /// The level goes on from an unfinished try, of this sitting or in the book, if there is one and `may_go_on`.
    fn try_level(&mut self, level: usize, may_go_on: bool) {
        self.show_list(Screen::Map);
        let Some(map) = self.books.shown_mut() else { return };
        map.chosen = level;
        map.is_played = true;
        if let Some(play) = map.paused.remove(&level).filter(|_| may_go_on) {
            return self.push(Screen::Play(play));
        }
        let held = &map.open.book.levels[level];
        let goes_on = may_go_on && held.game.preferences.tick_ms == TURN_BY_TURN && !held.game.is_over();
        let game = if goes_on { held.game.clone() } else { held.fresh() };
        let mut play = Play::new(Session::start(game, &Destination::Nowhere).expect("it has no file"), false);
        play.best = held.win().map(|_| Record::of(&held.game));
        play.attempt = Some(BookTry { level, most_moves: held.most_moves(), outcome: None });
        play.rest();
        self.push(Screen::Play(Box::new(play)));
    }

    /// Holds a try that can go on. It is not written yet, since that would make the map wait.
    pub(super) fn leave_try(&mut self, mut play: Box<Play>) {
        let Some((map, attempt)) = self.books.shown_mut().zip(play.attempt) else { return };
        play.pause();
        if play.started && !play.has_ended() {
            map.paused.insert(attempt.level, play);
        }
    }

    pub(super) fn open_book_in_spreadsheet(&mut self) {
        match self.books.shown_mut().map(|map| map.open.workbook()) {
            Some(Ok(path)) => self.open(&path),
            Some(Err(error)) => self.complain(error),
            None => {}
        }
    }

    /// Saves the try as it stands, as a game like any other.
    fn keep_as_game(&mut self) {
        let Some(mut game) = self.top().game().filter(|game| game.entries() > 0).cloned() else {
            return self.say(["There is no move to keep yet.".into()]);
        };
        game.preferences.fill_name(&self.options.settings.name);
        let mut session = match Session::start(game, &self.options.home()) {
            Ok(session) => session,
            Err(error) => return self.complain(error),
        };
        let saved_before = self.report.saved.len();
        session.keep();
        session.finish(&mut self.report);
        let kept = self.report.saved.get(saved_before).map(|path| format!("Kept as {}", path.display()));
        self.messages = Messages::new(Topic::General, kept.unwrap_or("It could not be kept.".into()));
    }

    /// Writes a win into its book before it is shown, and takes in what has come from the books' files.
    pub(super) fn take_in_books(&mut self) {
        if self.play().is_none_or(|play| play.due().is_none()) {
            self.record_win();
            let notices = self.books.take_in(&self.wake);
            self.say(notices.iter().map(Notice::advised));
        }
    }

    fn record_win(&mut self) {
        let Some((play, map)) = self.screens.last_mut().and_then(Screen::play_mut).zip(self.books.shown_mut()) else {
            return;
        };
        let Some(attempt) = play.attempt.filter(|it| it.outcome.is_none() && play.game().stars().is_some()) else {
            return;
        };
        let counts = !play.is_helped() && !self.options.no_save;
        let recorded = counts.then(|| map.open.record(attempt.level, play.game()));
        let outcome = match (&recorded, map.open.book.levels[attempt.level].win()) {
            (Some(Ok(true)), _) => WinOutcome::Written,
            (Some(Ok(false)), Some(moves)) => WinOutcome::NoBetter(moves),
            _ => WinOutcome::NotSaved,
        };
        play.attempt = Some(BookTry { outcome: Some(outcome), ..attempt });
        map.chosen = map.open.book.next_level().unwrap_or(attempt.level);
        if let Some(Err(error)) = recorded {
            self.complain(error);
        }
    }

    /// Writes each unfinished puzzle into its book, up to any hint or crash, and leaves a few words on the books.
    pub(super) fn close_books(&mut self) {
        for map in &mut self.books.maps {
            for (&level, play) in map.paused.iter().filter(|(_, play)| play.takes_back() && !self.options.no_save) {
                let own_moves = play.game().steps().take_while(|step| step.player.is_person()).count();
                // Closing the book saves it again, and reports a failure.
                let _ = map.open.record(level, &play.game().up_to(own_moves));
            }
            self.report.errors.extend(map.open.close().err());
            self.farewell.extend(farewell::of_book(&map.open, map.is_played, &self.options));
        }
    }
}
