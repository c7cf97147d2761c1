//! The books that are open, and how far the built-in ones have got. Reading and making them never delays a screen.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::saved_games::Wake;
use crate::book::{BuiltIn, OpenBook};
use crate::diagnostic::Notice;
use crate::game::{Direction, Named};
use crate::recording::{Book, BookLevel};
use crate::settings::Settings;
use crate::tui::term::keys::{Command, Toward};

/// How many levels stand side by side on a map.
pub const ACROSS: usize = 4;

#[derive(Default)]
pub struct Books {
    /// Each stays open, and in its place, once it has been.
    pub maps: Vec<BookMap>,
    /// The place of the one that was last on show.
    pub current: usize,
    /// The built-in book that is waited for in its stead.
    opening: Option<(BuiltIn, Receiver<Opened>)>,
    peeked: Vec<(BuiltIn, Progress)>,
    peeks: Option<Receiver<(BuiltIn, Progress)>>,
}

type Opened = (OpenBook, Vec<Notice>);

pub struct BookMap {
    pub open: OpenBook,
    pub chosen: usize,
    /// Whether a level has been tried in this sitting.
    pub is_played: bool,
    is_watched: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    pub stars: usize,
    /// Counted from 0. `None` once every level is won.
    pub next: Option<usize>,
}

/// What makes a game a try at a level of a book.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BookTry {
    /// Its place among the open books.
    pub book: usize,
    pub level: usize,
    pub most_moves: usize,
    /// What came of its win.
    pub outcome: Option<WinOutcome>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WinOutcome {
    Written,
    /// The book has a win in so many moves.
    NoBetter(usize),
    Helped,
    NotSaved,
}

impl Progress {
    fn of(book: Option<&Book>) -> Self {
        book.map_or(Self { stars: 0, next: Some(0) }, |book| Self { stars: book.stars(), next: book.next_level() })
    }
}

impl Books {
    /// Begins to find how far the built-in books in `folder` have got.
    pub fn peek(&mut self, settings: Settings, wake: Wake) {
        let (sender, peeks) = mpsc::channel();
        self.peeks = Some(peeks);
        thread::spawn(move || {
            let mut all = BuiltIn::ALL.iter().map(|&which| (which, Progress::of(which.peek(&settings).as_ref())));
            all.try_for_each(|peek| sender.send(peek).ok().map(|()| wake()))
        });
    }

    /// `None` until it is known.
    pub fn progress(&self, which: BuiltIn) -> Option<Progress> {
        let open = self.place_of(which).map(|place| Progress::of(Some(&self.maps[place].open.book)));
        open.or_else(|| self.peeked.iter().find(|peek| peek.0 == which).map(|peek| peek.1))
    }

    fn place_of(&self, which: BuiltIn) -> Option<usize> {
        self.maps.iter().position(|map| map.open.built_in == Some(which))
    }

    /// Puts a built-in book on show: now if it is open, and otherwise once it is.
    pub fn turn_to(&mut self, which: BuiltIn, settings: Settings, wake: Wake) {
        self.opening = None;
        if let Some(place) = self.place_of(which) {
            self.current = place;
            return;
        }
        let (sender, opened) = mpsc::channel();
        self.opening = Some((which, opened));
        thread::spawn(move || sender.send(OpenBook::built_in(which, None, &settings)).ok().map(|()| wake()));
    }

    /// Puts the next book on show: the built-in ones come first, and then the files that are open.
    pub fn turn_on(&mut self, settings: Settings, wake: Wake) {
        let shown = self.built_in();
        let built_in = BuiltIn::ALL.iter().skip_while(|&&other| Some(other) != shown).nth(1);
        let mut later = if shown.is_some() { 0 } else { self.current + 1 }..self.maps.len();
        match later.find(|&place| self.maps[place].open.built_in.is_none()).filter(|_| built_in.is_none()) {
            Some(place) => (self.current, self.opening) = (place, None),
            None => self.turn_to(*built_in.unwrap_or(&BuiltIn::ALL[0]), settings, wake),
        }
    }

    /// Puts a book on show. One that has no name is given `name`.
    pub fn add(&mut self, mut open: OpenBook, name: &str) {
        if open.book.name.is_empty() {
            open.book.name = name.into();
        }
        let chosen = open.book.next_level().unwrap_or(0);
        (self.current, self.opening) = (self.maps.len(), None);
        self.maps.push(BookMap { open, chosen, is_played: false, is_watched: false });
    }

    /// Takes in the background's work, and what a person has saved in any open book.
    pub fn take_in(&mut self, name: &str, wake: &Wake) -> Vec<Notice> {
        self.peeked.extend(self.peeks.iter().flat_map(Receiver::try_iter));
        let mut notices = Vec::new();
        if let Some((open, told)) = self.opening.as_ref().and_then(|opening| opening.1.try_recv().ok()) {
            self.add(open, name);
            notices = told;
        }
        for map in &mut self.maps {
            if !std::mem::replace(&mut map.is_watched, true) {
                let wake = Arc::clone(wake);
                map.open.watch(move || wake());
            }
            notices.extend(map.open.refresh().into_iter().flatten());
        }
        notices
    }

    /// `None` while a book is being opened.
    pub fn shown(&self) -> Option<&BookMap> {
        self.maps.get(self.current).filter(|_| self.opening.is_none())
    }

    /// Which of the built-in books is on show, or about to be.
    pub fn built_in(&self) -> Option<BuiltIn> {
        self.opening.as_ref().map(|opening| opening.0).or_else(|| self.shown()?.open.built_in)
    }

    pub fn level(&self, attempt: BookTry) -> &BookLevel {
        &self.maps[attempt.book].open.book.levels[attempt.level]
    }
}

impl BookMap {
    pub fn handle(&mut self, command: Command) {
        let (chosen, last) = (self.chosen, self.open.book.levels.len().saturating_sub(1));
        self.chosen = last.min(match command {
            Command::Steer(Direction::Left) => chosen.saturating_sub(1),
            Command::Steer(Direction::Right) => chosen + 1,
            Command::Steer(Direction::Up) => chosen.checked_sub(ACROSS).unwrap_or(chosen),
            Command::Steer(Direction::Down) if chosen / ACROSS < last / ACROSS => chosen + ACROSS,
            Command::Page(Toward::Start) | Command::Edge(Toward::Start) => 0,
            Command::Page(Toward::End) | Command::Edge(Toward::End) => last,
            _ => chosen,
        });
    }
}
