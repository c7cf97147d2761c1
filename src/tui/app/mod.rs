//! The terminal's program: a stack of screens, fed commands and instants.

mod books;
mod commands;
mod farewell;
mod games;
mod news;
mod options;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::screens::books::Books;
use super::screens::layout::GameLayout;
use super::screens::play::{Phase, Play};
use super::screens::saved_games::SavedGames;
use super::screens::viewer::Viewer;
use super::screens::{Messages, Screen};
use super::term::events::Wake;
use super::term::keys::Keys;
use super::term::pen::Pen;
use crate::diagnostic::{Error, Notice};
use crate::game::Cell;
use crate::session::{Report, Session};
pub use options::Options;

/// How often to look whether a save, a search or the reading of saved games has ended, and to draw the next step of a glow.
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct App {
    /// The top one is last. A game of its own, as opposed to a try at a book's level, is always at the bottom.
    pub(super) screens: Vec<Screen>,
    pub(super) messages: Messages,
    pub(super) saved_games: SavedGames,
    pub(super) books: Books,
    pub(super) keys: Keys,
    pub(super) options: Options,
    /// Whether the game's name still stands on the first board.
    pub(super) shows_title: bool,
    wake: Wake,
    pub(super) window: Size,
    /// Whether to set off without a key, as soon as the board fits.
    eager: bool,
    open_when_saved: bool,
    /// The last dead end that was named.
    dead_end: Option<Cell>,
    /// The file of the last game that had a move, if it ate nothing and nobody asked for it.
    false_start: Option<PathBuf>,
    pub(super) done: bool,
    report: Report,
    /// About the last game that was played.
    farewell: Vec<String>,
}

impl App {
    pub fn playing(session: Session, notices: Vec<Notice>, mut options: Options) -> Self {
        let is_new = session.recording().entries() == 0;
        let mut play = Play::new(session, options.autopilot);
        play.ghost = options.ghost.take();
        play.unasked_file = play.session.path().filter(|_| is_new && options.output.is_none()).map(PathBuf::from);
        let shows_title = is_new && play.ghost.is_none() && play.game().start().goal().is_none();
        let mut app = Self::new(Screen::Play(Box::new(play)), notices, options);
        app.shows_title = shows_title;
        app.eager = app.options.autopilot && is_new && app.messages.texts.is_empty();
        app.done = app.options.max_frames == Some(0);
        app.watch_level();
        app
    }

    /// Unless `eager`, the replay waits for a key.
    pub fn replaying(viewer: Viewer, eager: bool, notices: Vec<Notice>, options: Options) -> Self {
        Self { eager, ..Self::new(Screen::Replay(Box::new(viewer)), notices, options) }
    }

    fn new(screen: Screen, notices: Vec<Notice>, mut options: Options) -> Self {
        let texts = options.warnings.drain(..).chain(notices.iter().map(Notice::advised)).collect();
        Self {
            screens: vec![screen],
            messages: Messages { texts, ..Messages::default() },
            keys: Keys::new(&options.settings.keys),
            options,
            report: Report { notices, ..Report::default() },
            ..Self::default()
        }
    }

    /// Starts the work in the background, which calls `wake` whenever [`App::advance`] has something to take in.
    pub(super) fn connect(&mut self, wake: Wake) {
        self.wake = wake;
        if self.play().is_some() {
            self.read_saved_games();
        }
        self.books.peek(self.options.settings.clone(), &self.wake);
    }

    /// Waits for the last save. With the report come a few words on the last game.
    pub fn finish(mut self) -> (Report, Vec<String>) {
        self.close_down_to(0);
        self.close_books();
        (self.report, self.farewell)
    }

    pub(super) fn top(&self) -> &Screen {
        self.screens.last().expect("a screen is on show")
    }

    fn top_mut(&mut self) -> &mut Screen {
        self.screens.last_mut().expect("a screen is on show")
    }

    /// The game that is on show.
    pub(super) fn play(&self) -> Option<&Play> {
        self.top().play()
    }

    /// The game that has a file of its own, whatever lies over it.
    pub(super) fn own_game(&self) -> Option<&Play> {
        self.screens.first()?.play()
    }

    /// The pen for the screen that is on show. A theme that is made of characters keeps all of it to ASCII.
    pub(super) fn pen(&self) -> Pen {
        self.top().game().map_or(self.options.pen, |game| self.options.pen.for_theme(game.preferences.theme))
    }

    /// `None` for a list, and for a board that the window is too small for.
    pub(super) fn layout(&self) -> Option<GameLayout> {
        GameLayout::plan(self.top().game()?, self.pen(), self.window)
    }

    fn push(&mut self, screen: Screen) {
        self.pause();
        self.messages = Messages::default();
        self.screens.push(screen);
    }

    /// Closes screens from the top until so many are left.
    fn close_down_to(&mut self, count: usize) {
        self.messages = Messages::default();
        while self.screens.len() > count {
            match self.screens.pop() {
                Some(Screen::Play(play)) if play.attempt.is_some() => self.leave_try(play),
                Some(Screen::Play(play)) => self.end_game(*play),
                _ => {}
            }
        }
    }

    fn say(&mut self, texts: impl IntoIterator<Item = String>) {
        self.messages.texts.extend(texts);
    }

    /// Shows these now, and prints them on quitting.
    fn tell(&mut self, notices: Vec<Notice>) {
        self.say(notices.iter().map(Notice::advised));
        self.report.notices.extend(notices);
    }

    fn complain(&mut self, error: Error) {
        self.say([error.advised()]);
        self.report.notices.push(Notice::warning(error));
    }

    /// When to wake without an event. While nothing moves or saves, never.
    pub(super) fn deadline(&self, now: Instant) -> Option<Instant> {
        let (due, is_busy) = match self.top() {
            Screen::Play(play) => (play.due(), play.phase == Phase::Thinking || play.glow > 0),
            Screen::Replay(viewer) => (viewer.due(), false),
            _ => (None, false),
        };
        let is_saving = self.own_game().is_some_and(|play| play.session.is_saving());
        let is_waiting = due.is_none() && (is_saving || self.saved_games.is_reading());
        due.into_iter().chain((is_busy || is_waiting).then(|| now + POLL)).min()
    }

    pub(super) fn pause(&mut self) {
        match self.screens.last_mut() {
            Some(Screen::Play(play)) => play.pause(),
            Some(Screen::Replay(viewer)) => viewer.pause(),
            _ => {}
        }
    }

    /// Begins the last save.
    pub(super) fn stop(&mut self) {
        self.screens.iter_mut().filter_map(Screen::play_mut).for_each(|play| play.session.save());
    }

    pub(super) fn resize(&mut self, window: (u16, u16), now: Instant) {
        let old = std::mem::replace(&mut self.window, window.into());
        if self.window.width < old.width || self.window.height < old.height {
            self.pause();
        }
        if self.eager {
            self.set_off(now);
        }
    }

    /// Does whatever is due.
    pub(super) fn advance(&mut self, now: Instant) {
        self.take_in_news(now);
        match self.screens.last_mut() {
            Some(Screen::Play(play)) if !self.done => {
                self.messages.texts.extend(play.advance(now).err().map(|why| why.to_string()));
                let made = std::mem::take(&mut play.uncounted);
                if made > 0 {
                    self.options.max_frames = self.options.max_frames.map(|left| left.saturating_sub(made));
                    self.done = self.options.max_frames == Some(0);
                    self.shows_title = false;
                    self.drop_false_start();
                }
            }
            Some(Screen::Replay(viewer)) => viewer.advance(now),
            _ => {}
        }
        self.take_in_books();
        self.take_in_saves();
        self.take_in_saved_games();
    }

    /// Goes without a key: now, or once the board fits.
    fn set_off(&mut self, now: Instant) {
        self.eager = self.layout().is_none();
        match self.screens.last_mut().filter(|_| !self.eager) {
            Some(Screen::Play(play)) => play.go(now),
            Some(Screen::Replay(viewer)) => viewer.go(now),
            _ => {}
        }
    }
}
