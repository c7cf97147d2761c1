//! Everything that is on show. The app changes it, and the view draws it.

use super::books::{BookTry, Books, WinOutcome};
use super::browser::Browser;
use super::chooser::Chooser;
use super::layout::ScreenLayout;
use super::play::{Phase, Play};
use super::record::Record;
use super::saved_games::SavedGames;
use super::viewer::Viewer;
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::results::{self, Game};
use crate::tui::term::keys::Keys;
use crate::tui::term::pen::Pen;

pub enum Screen {
    Play(Box<Play>),
    Replay(Box<Viewer>),
}

/// A list that takes the place of the screen until something is chosen from it.
pub enum Menu {
    Boards(Box<Chooser>),
    Games,
    /// Of the book that is on show.
    Map,
}

/// What a card of messages is about.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Topic {
    #[default]
    General,
    EditTaken,
    EditRefused,
}

/// Messages that are on show until the game moves on.
#[derive(Default)]
pub struct Messages {
    pub topic: Topic,
    pub texts: Vec<String>,
    /// Whether a person has put the card away, to see the board under it.
    pub is_put_away: bool,
}

impl Messages {
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, texts: vec![text.into()], is_put_away: false }
    }

    pub fn add(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.texts.push(text);
            self.is_put_away = false;
        }
    }
}

pub struct State {
    pub screen: Screen,
    /// The screen, and its menu, that Esc goes back to from a replay.
    pub behind: Option<(Screen, Option<Menu>)>,
    pub menu: Option<Menu>,
    pub messages: Messages,
    pub shows_help: bool,
    pub saved_games: SavedGames,
    pub browser: Browser,
    pub books: Books,
    /// Whether the program was started on a book, so that there is nothing behind its map.
    pub began_in_book: bool,
    /// What there is to beat, on the terms of the game that is being played.
    pub best: Option<Record>,
    /// The board's own tick, whichever the game has been given.
    pub own_tick_ms: Option<u16>,
    pub keys: Keys,
    pub pen: Pen,
}

impl Screen {
    pub fn recording(&self) -> &Recording {
        match self {
            Self::Play(play) => play.session.recording(),
            Self::Replay(viewer) => viewer.recording(),
        }
    }
}

impl State {
    pub fn recording(&self) -> &Recording {
        self.screen.recording()
    }

    pub fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = &self.screen { Some(play) } else { None }
    }

    pub fn attempt(&self) -> Option<BookTry> {
        self.play()?.attempt
    }

    /// The game that is being played, even behind a replay.
    pub fn open_game(&mut self) -> Option<&mut Play> {
        let mut screens = [&mut self.screen].into_iter().chain(self.behind.as_mut().map(|behind| &mut behind.0));
        screens.find_map(|screen| if let Screen::Play(play) = screen { Some(&mut **play) } else { None })
    }

    /// Whether a game is being played that goes to a file.
    pub fn saves(&self) -> bool {
        self.play().is_some_and(|play| play.session.path().is_some())
    }

    /// Whether the game on show is in a workbook, or will be.
    pub fn has_workbook(&self) -> bool {
        let has_file = |screen: &Screen| match screen {
            Screen::Play(play) => play.session.path().is_some() || play.attempt.is_some(),
            Screen::Replay(viewer) => viewer.source.is_some(),
        };
        has_file(&self.screen) || self.behind.as_ref().is_some_and(|behind| has_file(&behind.0))
    }

    /// The pen for the screen's own game.
    pub fn themed_pen(&self) -> Pen {
        self.pen.for_look(&Look::of(self.recording().preferences.theme))
    }

    pub fn layout(&self, window: (u16, u16)) -> Option<ScreenLayout> {
        ScreenLayout::plan(self.recording().start().size(), self.themed_pen().has_half_blocks(), window.into())
    }

    /// Whether the snake is stopped, at a speed that is not the board's own.
    pub fn can_restore_speed(&self) -> bool {
        self.play().is_some_and(|play| play.due().is_none() && play.ghost.is_none() && play.attempt.is_none())
            && self.own_tick_ms.is_some_and(|own| own != self.recording().preferences.tick_ms)
    }

    /// Whether the game is over with a record. That is not known until every saved game has been read.
    pub fn is_new_best(&self) -> bool {
        if let Some(attempt) = self.attempt() {
            return attempt.outcome == Some(WinOutcome::Written) && self.best.is_some();
        }
        let game = self.recording();
        self.play().is_some_and(|play| play.phase == Phase::Over && !play.takes_back())
            && !self.saved_games.is_reading()
            && game.food_eaten() > 0
            && Some(Record::of(game)) > self.best
            && results::counts_for_best(game)
    }

    /// The newest saved game that can be played on, other than this one.
    pub fn unfinished(&self) -> Option<&Game> {
        let path = self.play().and_then(|play| play.session.path());
        let is_this = |game: &Game| {
            Some(game.path.as_path()) == path
                || (game.recording.id.is_some() && game.recording.id == self.recording().id)
        };
        let can_go_on = |game: &&Game| !game.recording.is_over() && game.recording.entries() > 0 && !is_this(game);
        self.saved_games.games.iter().filter(can_go_on).max_by_key(|game| (game.modified, &game.path))
    }
}
