//! What is on show, as state machines that are fed commands and instants.

pub mod adviser;
pub mod books;
pub mod chooser;
pub mod layout;
pub mod play;
pub mod saved_games;
mod takebacks;
pub mod viewer;

use std::path::PathBuf;

use crate::recording::Recording;
use chooser::Chooser;
use play::Play;
use viewer::Viewer;

/// Screens lie in a stack. The top one is on show, and Esc goes back to the one under it.
pub enum Screen {
    Play(Box<Play>),
    Replay(Box<Viewer>),
    Boards(Box<Chooser>),
    Games,
    /// The levels of the book that is on show.
    Map,
}

impl Screen {
    pub fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    /// `None` for a list.
    pub fn game(&self) -> Option<&Recording> {
        match self {
            Self::Play(play) => Some(play.game()),
            Self::Replay(viewer) => Some(viewer.recording()),
            Self::Boards(_) | Self::Games | Self::Map => None,
        }
    }
}

/// What the card that lies over the screen is about.
#[derive(Debug, Clone, PartialEq, Default)]
pub enum Topic {
    #[default]
    General,
    Help,
    EditTaken,
    EditRefused,
    /// The question whether to delete this game.
    Delete(PathBuf),
}

/// Messages that are on show until the game moves on.
#[derive(Default)]
pub struct Messages {
    pub topic: Topic,
    pub texts: Vec<String>,
    /// Whether a person has put the screen's own card away, to see the board under it.
    pub is_put_away: bool,
}

impl Messages {
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, texts: vec![text.into()], is_put_away: false }
    }
}
