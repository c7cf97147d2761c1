//! The books that are open, and the stars of the built-in ones. Reading and making them never delays a screen.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::play::Play;
use crate::book::{BuiltIn, OpenBook};
use crate::diagnostic::Notice;
use crate::game::{Direction, Named};
use crate::settings::Settings;
use crate::tui::term::events::Wake;
use crate::tui::term::keys::{Command, Toward};

/// How many levels stand side by side on a map.
pub const ACROSS: usize = 6;

#[derive(Default)]
pub struct Books {
    /// Each stays open, and in its place, once it has been.
    pub maps: Vec<BookMap>,
    /// The place of the one that was last on show.
    pub current: usize,
    /// The built-in book that is waited for in its stead.
    opening: Option<(BuiltIn, Receiver<Opened>)>,
    /// The stars of each built-in book when the program began.
    peeked: Vec<(BuiltIn, usize)>,
    peeks: Option<Receiver<(BuiltIn, usize)>>,
}

type Opened = (OpenBook, Vec<Notice>);

pub struct BookMap {
    pub open: OpenBook,
    pub chosen: usize,
    /// Whether a level has been tried in this sitting.
    pub is_played: bool,
    /// The unfinished try at each level that has been left.
    pub paused: HashMap<usize, Box<Play>>,
}

/// What makes a game a try at a level of the book that is on show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BookTry {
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
    NotSaved,
}

impl Books {
    /// Begins to count the stars of the built-in books.
    pub fn peek(&mut self, settings: Settings, wake: &Wake) {
        let (sender, peeks) = mpsc::channel();
        self.peeks = Some(peeks);
        let wake = wake.callback();
        thread::spawn(move || {
            let mut all =
                BuiltIn::ALL.iter().map(|&which| (which, which.peek(&settings).map_or(0, |book| book.stars())));
            all.try_for_each(|peek| sender.send(peek).ok().map(|()| wake()))
        });
    }

    /// `None` until they are counted.
    pub fn stars(&self, which: BuiltIn) -> Option<usize> {
        let open = self.place_of(which).map(|place| self.maps[place].open.book.stars());
        open.or_else(|| self.peeked.iter().find(|peek| peek.0 == which).map(|peek| peek.1))
    }

    fn place_of(&self, which: BuiltIn) -> Option<usize> {
        self.maps.iter().position(|map| map.open.built_in == Some(which))
    }

    /// Puts a built-in book on show: now if it is open, and otherwise once it is.
    pub fn turn_to(&mut self, which: BuiltIn, settings: Settings, wake: &Wake) {
        self.opening = None;
        if let Some(place) = self.place_of(which) {
            self.current = place;
            return;
        }
        let (sender, opened) = mpsc::channel();
        self.opening = Some((which, opened));
        let wake = wake.callback();
        thread::spawn(move || sender.send(OpenBook::built_in(which, None, &settings)).ok().map(|()| wake()));
    }

    /// Puts the next book on show: the built-in ones come first, and then the files that are open.
    pub fn turn_on(&mut self, settings: Settings, wake: &Wake) {
        let shown = self.built_in();
        let built_in = BuiltIn::ALL.iter().skip_while(|&&other| Some(other) != shown).nth(1);
        let mut later = if shown.is_some() { 0 } else { self.current + 1 }..self.maps.len();
        match later.find(|&place| self.maps[place].open.built_in.is_none()).filter(|_| built_in.is_none()) {
            Some(place) => (self.current, self.opening) = (place, None),
            None => self.turn_to(*built_in.unwrap_or(&BuiltIn::ALL[0]), settings, wake),
        }
    }

    /// Puts a book on show.
    pub fn add(&mut self, open: OpenBook) {
        let chosen = open.book.next_level().unwrap_or(0);
        self.current = self.maps.len();
        self.opening = None;
        self.maps.push(BookMap { open, chosen, is_played: false, paused: HashMap::new() });
    }

    /// Takes in the background's work, and what a person has saved in any open book.
    pub fn take_in(&mut self, wake: &Wake) -> Vec<Notice> {
        self.peeked.extend(self.peeks.iter().flat_map(Receiver::try_iter));
        let mut notices = Vec::new();
        if let Some((open, told)) = self.opening.as_ref().and_then(|opening| opening.1.try_recv().ok()) {
            self.add(open);
            notices = told;
        }
        for map in &mut self.maps {
            map.open.watch(wake.callback());
            notices.extend(map.open.refresh().into_iter().flatten());
        }
        notices
    }

    /// `None` while a book is being opened.
    pub fn shown(&self) -> Option<&BookMap> {
        self.maps.get(self.current).filter(|_| self.opening.is_none())
    }

    pub fn shown_mut(&mut self) -> Option<&mut BookMap> {
        self.maps.get_mut(self.current).filter(|_| self.opening.is_none())
    }

    /// Which of the built-in books is on show, or about to be.
    pub fn built_in(&self) -> Option<BuiltIn> {
        self.opening.as_ref().map(|opening| opening.0).or_else(|| self.shown()?.open.built_in)
    }
}

impl BookMap {
    /// The levels in each row of the map, and the row of the chosen one. A chapter begins a row.
    pub fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let chapters = self.open.book.levels.chunk_by(|a, b| a.game.preferences.chapter == b.game.preferences.chapter);
        let mut rows: Vec<Range<usize>> = Vec::new();
        for row in chapters.flat_map(|chapter| chapter.chunks(ACROSS)) {
            let first = rows.last().map_or(0, |row| row.end);
            rows.push(first..first + row.len());
        }
        let chosen = rows.partition_point(|row| row.end <= self.chosen);
        (rows, chosen)
    }

    pub fn handle(&mut self, command: Command) {
        let (rows, row) = self.rows();
        let last = self.open.book.levels.len() - 1;
        let column = self.chosen - rows[row].start;
        let in_row = |row: usize| (rows[row].start + column).min(rows[row].end - 1);
        self.chosen = match command {
            Command::Steer(Direction::Left) => self.chosen.saturating_sub(1),
            Command::Steer(Direction::Right) => last.min(self.chosen + 1),
            Command::Edge(Toward::Start) => 0,
            Command::Edge(Toward::End) => last,
            _ => command.in_list(row, rows.len()).map_or(self.chosen, in_row),
        };
    }
}
