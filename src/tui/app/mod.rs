//! The terminal's program, fed commands and instants.

mod books;
mod commands;
mod farewell;
mod games;
#[cfg(unix)]
pub mod job_control;
mod news;
mod options;
mod tidying;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::screens::books::Books;
use super::screens::browser::Browser;
use super::screens::play::{Phase, Play};
use super::screens::record::Record;
use super::screens::saved_games::{Kind, SavedGames, Wake};
use super::screens::state::{Menu, Messages, Screen, State};
use super::screens::viewer::Viewer;
use super::term::keys::Keys;
use crate::diagnostic::Notice;
use crate::game::Cell;
use crate::recording::Recording;
use crate::results::Game;
use crate::session::{Report, Session};
use crate::store::open_workbook;
pub use options::Options;

/// How often to look whether a save or a search has ended.
const POLL: Duration = Duration::from_millis(20);

pub struct App {
    pub(super) state: State,
    options: Options,
    wake: Wake,
    /// Columns and rows, once they are known.
    window: Option<(u16, u16)>,
    /// Whether to set off without a key, as soon as the board fits.
    eager: bool,
    open_when_saved: bool,
    /// The last dead end that was named.
    dead_end: Option<Cell>,
    /// The file of the last game that had a move, if it ate nothing and nobody asked for it.
    false_start: Option<PathBuf>,
    /// The game that was left for the books, whose board is gone back to.
    before_books: Option<Recording>,
    done: bool,
    report: Report,
    /// About the last game that was played.
    farewell: Vec<String>,
}

impl App {
    pub fn playing(session: Session, notices: Vec<Notice>, mut options: Options) -> Self {
        let is_quiet = notices.is_empty() && options.warnings.is_empty();
        let eager = options.autopilot && is_quiet && session.recording().entries() == 0;
        let mut play = Play::new(session, options.autopilot);
        play.ghost = options.ghost.take();
        let is_unasked = options.output.is_none() && play.game().entries() == 0;
        play.unasked_file = play.session.path().filter(|_| is_unasked).map(PathBuf::from);
        options.own_tick_ms.get_or_insert(play.game().preferences.tick_ms);
        let mut app = Self::new(Screen::Play(Box::new(play)), notices, options, eager);
        app.watch_level();
        app
    }

    /// Unless `eager`, the replay waits for a key.
    pub fn replaying(viewer: Viewer, eager: bool, notices: Vec<Notice>, options: Options) -> Self {
        Self::new(Screen::Replay(Box::new(viewer)), notices, options, eager)
    }

    fn new(screen: Screen, notices: Vec<Notice>, mut options: Options, eager: bool) -> Self {
        let done = options.max_frames == Some(0) && matches!(screen, Screen::Play(_));
        let texts = options.warnings.drain(..).chain(notices.iter().map(Notice::advised)).collect();
        let state = State {
            screen,
            behind: None,
            menu: None,
            messages: Messages { texts, ..Messages::default() },
            shows_help: false,
            saved_games: SavedGames::default(),
            browser: Browser::default(),
            books: Books::default(),
            began_in_book: false,
            best: None,
            own_tick_ms: options.own_tick_ms,
            keys: Keys::new(&options.settings.keys),
            pen: options.pen,
        };
        let (wake, report) = (Arc::new(|| {}), Report { notices, ..Report::default() });
        Self {
            state,
            options,
            wake,
            window: None,
            eager,
            open_when_saved: false,
            dead_end: None,
            false_start: None,
            before_books: None,
            done,
            report,
            farewell: Vec::new(),
        }
    }

    /// Starts the work in the background, which calls `wake` whenever [`App::advance`] has something to take in.
    pub(super) fn connect(&mut self, wake: Wake) {
        self.wake = wake;
        if self.state.play().is_some_and(|play| play.attempt.is_none()) {
            self.read_saved_games();
        }
        self.peek_at_books();
    }

    /// Waits for the last save. With the report come a few words on the last game.
    pub fn finish(mut self) -> (Report, Vec<String>) {
        self.close_books();
        self.end_game();
        self.farewell.extend(self.words_on_books());
        (self.report, self.farewell)
    }

    pub(super) fn is_done(&self) -> bool {
        self.done
    }

    /// When to wake without an event. While nothing moves or saves, never.
    pub(super) fn deadline(&self, now: Instant) -> Option<Instant> {
        let due = match &self.state.screen {
            Screen::Play(play) => play.due(),
            Screen::Replay(viewer) => viewer.due(),
        };
        let screens = [&self.state.screen].into_iter().chain(self.state.behind.as_ref().map(|behind| &behind.0));
        let is_saving =
            screens.into_iter().any(|screen| matches!(screen, Screen::Play(play) if play.session.is_saving()));
        let is_thinking = self.state.play().is_some_and(|play| play.phase == Phase::Thinking);
        due.or((is_saving || is_thinking).then(|| now + POLL))
    }

    pub(super) fn pause(&mut self) {
        match &mut self.state.screen {
            Screen::Play(play) => play.pause(),
            Screen::Replay(viewer) => viewer.pause(),
        }
    }

    /// Begins the last save.
    pub(super) fn stop(&mut self) {
        if let Screen::Play(play) = &mut self.state.screen {
            play.session.save();
        }
    }

    pub(super) fn resize(&mut self, (columns, rows): (u16, u16), now: Instant) {
        if self.window.replace((columns, rows)).is_some_and(|old| columns < old.0 || rows < old.1) {
            self.pause();
        }
        if std::mem::take(&mut self.eager) {
            self.set_off(now);
        }
    }

    /// Does whatever is due.
    pub(super) fn advance(&mut self, now: Instant) {
        self.take_in_news(now);
        match &mut self.state.screen {
            Screen::Play(_) if self.done => {}
            Screen::Play(play) => {
                self.state.messages.add(play.advance(now).err().map(|why| why.to_string()));
                let made = std::mem::take(&mut play.uncounted);
                self.options.max_frames = self.options.max_frames.map(|left| left.saturating_sub(made));
                self.done = self.options.max_frames == Some(0) && made > 0;
                if made > 0 {
                    self.drop_false_start();
                }
            }
            Screen::Replay(viewer) => viewer.advance(now),
        }
        self.take_in_books();
        self.take_in_saves();
        self.take_in_saved_games();
    }

    fn fits(&self) -> bool {
        self.window.and_then(|window| self.state.layout(window)).is_some()
    }

    /// Goes without a key: now, or once the board fits.
    fn set_off(&mut self, now: Instant) {
        self.eager = !self.fits();
        match &mut self.state.screen {
            _ if self.eager => {}
            Screen::Play(play) => play.go(now),
            Screen::Replay(viewer) => viewer.go(now),
        }
    }

    fn take_in_saves(&mut self) {
        let State { screen, behind, messages, .. } = &mut self.state;
        let source = if let Screen::Replay(viewer) = screen { viewer.source.clone() } else { None };
        let session = match (screen, behind) {
            (Screen::Play(play), _) | (_, Some((Screen::Play(play), _))) => Some(&mut play.session),
            _ => None,
        };
        let mut saved = None;
        if let Some(session) = session {
            let notices = session.poll();
            messages.add(notices.iter().map(Notice::advised));
            self.report.notices.extend(notices);
            if session.is_saving() {
                return;
            }
            saved = session.workbook_to_open();
        }
        if std::mem::take(&mut self.open_when_saved) {
            messages.add(open(source.as_deref().or(saved)));
        }
    }

    /// The games are where new ones go, and beside this one.
    fn read_saved_games(&mut self) {
        let own = self.state.play().and_then(|play| play.session.path()?.parent()).map(PathBuf::from);
        let folders = [self.options.settings.folder.clone()].into_iter().chain(own).collect();
        self.state.saved_games.refresh(folders, Arc::clone(&self.wake));
    }

    fn take_in_saved_games(&mut self) {
        let is_in_book = self.state.attempt().is_some();
        let State { screen, saved_games, best, browser, menu, .. } = &mut self.state;
        let mut chooser = if let Some(Menu::Boards(chooser)) = menu { Some(chooser) } else { None };
        let has_changed = saved_games.take_in(|new: &[Game]| {
            *best = Record::best(new, screen.recording()).filter(|_| !is_in_book).max(*best);
            chooser.iter_mut().for_each(|chooser| chooser.raise_bests(new));
        });
        if has_changed {
            browser.arrange(&saved_games.games);
            chooser.iter_mut().for_each(|chooser| chooser.offer(saved_games.files(Kind::Other)));
        }
        chooser.into_iter().for_each(|chooser| chooser.take_in(&saved_games.games));
    }

    /// For when the game, or its speed, has changed.
    fn find_best(&mut self) {
        self.state.best = match self.state.attempt().map(|attempt| self.state.books.level(attempt)) {
            Some(level) => level.win().map(|_| Record::of(&level.game)),
            None => Record::best(&self.state.saved_games.games, self.state.recording()),
        };
    }
}

/// Hands a workbook to the system, and returns what went wrong.
fn open(workbook: Option<&Path>) -> Option<String> {
    match workbook {
        Some(path) => open_workbook(path).err().map(|error| error.advised()),
        None => Some("There is no workbook to open yet.".into()),
    }
}
