//! Playing through a book: its map, the tries at its levels, and what comes of them.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::{App, Options, farewell, open};
use crate::book::{BuiltIn, OpenBook};
use crate::diagnostic::{Error, Notice};
use crate::game::Named;
use crate::session::{Destination, Session};
use crate::tui::screens::books::{BookTry, WinOutcome};
use crate::tui::screens::play::{Phase, Play};
use crate::tui::screens::state::{Menu, Messages, Screen, Topic};
use crate::tui::term::keys::Command;

impl App {
    /// Begins at the book's map. The book has at least one level.
    pub fn with_book(open: OpenBook, notices: Vec<Notice>, options: Options) -> Self {
        let first = try_at(&open, 0, open.book.next_level().unwrap_or(0));
        let mut app = Self::new(first, notices, options, false);
        app.state.books.add(open, &app.options.settings.name);
        (app.state.menu, app.state.began_in_book) = (Some(Menu::Map), true);
        app.find_best();
        app
    }

    pub(super) fn peek_at_books(&mut self) {
        self.state.books.peek(self.options.settings.clone(), Arc::clone(&self.wake));
    }

    /// The map of the book that was last on show, or else of the first.
    pub(super) fn open_map(&mut self) -> Menu {
        if self.state.books.shown().is_none() {
            let (which, folder) = (self.state.books.built_in(), self.options.settings.clone());
            self.state.books.turn_to(which.unwrap_or(BuiltIn::ALL[0]), folder, Arc::clone(&self.wake));
        }
        Menu::Map
    }

    pub(super) fn open_book_file(&mut self, path: &Path) {
        match OpenBook::file(path, &self.options.settings) {
            Ok((open, notices)) => {
                self.state.books.add(open, &self.options.settings.name);
                self.state.menu = Some(Menu::Map);
                self.state.messages.add(notices.iter().map(Notice::advised));
            }
            Err(error) => self.complain(error),
        }
    }

    pub(super) fn in_map(&mut self, command: Command) {
        let had_message = !std::mem::take(&mut self.state.messages).texts.is_empty();
        let books = &mut self.state.books;
        let (book, chosen) = (books.current, books.shown().map(|map| map.chosen));
        match (command, chosen) {
            (Command::Enter, _) if had_message => {}
            (Command::Switch, _) => books.turn_on(self.options.settings.clone(), Arc::clone(&self.wake)),
            (Command::Books, _) => self.state.menu = None,
            (Command::Boards | Command::Games, _) => self.open_menu(command),
            (Command::Enter, Some(level)) => {
                let is_under_way = |play: &Play| {
                    play.phase == Phase::Paused && play.attempt.is_some_and(|it| (it.book, it.level) == (book, level))
                };
                match self.state.play().is_some_and(is_under_way) {
                    true => self.state.menu = None,
                    false => self.try_level(book, level),
                }
            }
            (Command::Open, Some(_)) => self.open_in_spreadsheet(book),
            (_, Some(_)) => books.maps[book].handle(command),
            (_, None) => {}
        }
    }

    /// Goes back to the board that the books were opened from, or with none, quits.
    pub(super) fn leave_books(&mut self, now: Instant) {
        match self.before_books.clone() {
            Some(old) => self.game_after(&old, None, now),
            None => self.done = true,
        }
    }

    /// What a command means in a try, where that is not what it means in any game. Says whether it was taken.
    pub(super) fn in_try(&mut self, command: Command) -> bool {
        let Some((play, BookTry { book, level, .. })) = self.state.play().and_then(|it| Some((it, it.attempt?))) else {
            return false;
        };
        let (is_won, is_still) = (play.game().stars().is_some(), play.due().is_none());
        match command {
            Command::Enter if is_won && level + 1 < self.state.books.maps[book].open.book.levels.len() => {
                self.try_level(book, level + 1);
            }
            Command::Enter if is_won => self.open_menu(Command::Books),
            Command::Escape => {
                self.pause();
                self.open_menu(Command::Books);
            }
            Command::Enter if play.phase == Phase::Over => self.try_again(),
            Command::NewGame | Command::Replay | Command::Restart if is_still => self.try_again(),
            Command::Keep if is_still => self.keep_try(),
            Command::Open => {
                self.pause();
                self.open_in_spreadsheet(book);
            }
            // A level is played on the book's terms.
            Command::Level(_) | Command::Race | Command::Continue => {}
            _ => return false,
        }
        true
    }

    /// Turn by turn it is a restart, which can be taken back.
    pub(super) fn try_again(&mut self) {
        let Some(play) = self.state.open_game() else { return };
        match play.attempt {
            Some(_) if play.takes_back() => {
                play.take_turn(Command::Restart);
                (self.state.messages, self.state.menu) = (Messages::default(), None);
            }
            Some(BookTry { book, level, .. }) => self.try_level(book, level),
            None => {}
        }
    }

    fn try_level(&mut self, book: usize, level: usize) {
        if self.state.open_game().is_none_or(|play| play.attempt.is_none()) {
            (self.before_books, self.state.began_in_book) = (Some(self.board_in_use()), false);
        }
        let map = &mut self.state.books.maps[book];
        (map.chosen, map.is_played) = (level, true);
        let screen = try_at(&map.open, book, level);
        self.replace(screen);
        self.find_best();
    }

    fn open_in_spreadsheet(&mut self, book: usize) {
        match self.state.books.maps[book].open.workbook() {
            Ok(path) => self.state.messages.add(open(Some(&path))),
            Err(error) => self.complain(error),
        }
    }

    /// Saves the try as it stands, as a game like any other.
    fn keep_try(&mut self) {
        let (mut game, saved_before) = (self.state.recording().clone(), self.report.saved.len());
        game.preferences.fill_name(&self.options.settings.name);
        let mut session = match Session::start(game, &self.options.home()) {
            Ok(session) => session,
            Err(error) => return self.complain(error),
        };
        session.keep();
        session.finish(&mut self.report);
        let text = match self.report.saved.get(saved_before) {
            Some(path) => format!("Kept as {}", path.display()),
            None if self.state.recording().entries() == 0 => "There is no move to keep yet.".into(),
            None => "It could not be kept.".into(),
        };
        self.state.messages = Messages::new(Topic::General, text);
    }

    /// Writes a win into its book before it is shown, and takes in what has come from the books' files.
    pub(super) fn take_in_books(&mut self) {
        if self.state.play().is_some_and(|play| play.due().is_some()) {
            return;
        }
        if let Err(error) = self.record_win() {
            self.complain(error);
        }
        let notices = self.state.books.take_in(&self.options.settings.name, &self.wake);
        self.state.messages.add(notices.iter().map(Notice::advised));
    }

    fn record_win(&mut self) -> Result<(), Error> {
        let Screen::Play(play) = &mut self.state.screen else { return Ok(()) };
        let Some(attempt) = play.attempt.filter(|it| it.outcome.is_none() && play.game().stars().is_some()) else {
            return Ok(());
        };
        let map = &mut self.state.books.maps[attempt.book];
        let outcome = match () {
            () if play.is_helped() => Ok(WinOutcome::Helped),
            () if self.options.no_save => Ok(WinOutcome::NotSaved),
            () => map.open.record(attempt.level, play.game()).map(|is_written| {
                let best = map.open.book.levels[attempt.level].win().filter(|_| !is_written);
                best.map_or(WinOutcome::Written, WinOutcome::NoBetter)
            }),
        };
        (map.chosen, map.is_played) = (map.open.book.next_level().unwrap_or(attempt.level), true);
        play.attempt = Some(BookTry { outcome: Some(*outcome.as_ref().unwrap_or(&WinOutcome::NotSaved)), ..attempt });
        outcome.map(drop)
    }

    pub(super) fn close_books(&mut self) {
        self.report.errors.extend(self.state.books.maps.iter_mut().filter_map(|map| map.open.close().err()));
    }

    /// A few words on each book that was played, or has a line to share.
    pub(super) fn words_on_books(&self) -> Vec<String> {
        let maps = self.state.books.maps.iter();
        maps.flat_map(|map| farewell::of_book(&map.open, map.is_played, self.state.pen)).collect()
    }
}

/// A try leaves no file of its own.
fn try_at(open: &OpenBook, book: usize, level: usize) -> Screen {
    let own = &open.book.levels[level];
    let mut play = Play::new(Session::start(own.fresh(), &Destination::Nowhere).expect("it has no file"), false);
    play.attempt = Some(BookTry { book, level, most_moves: own.most_moves(), outcome: None });
    Screen::Play(Box::new(play))
}
