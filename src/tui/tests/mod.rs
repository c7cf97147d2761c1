//! Screens as text, driven by commands and made-up instants.

mod books;
mod evening;
mod playing;
mod replaying;
mod starting;
mod turns;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::screens::play::Phase;
use super::term::keys::{Command, Toward};
use super::*;
use crate::diagnostic::Notice;
use crate::game::Direction::{Down, Left, Right, Up};
use crate::game::Goal;
use crate::game::testing::drawn;
use crate::recording::testing::recorded;
use crate::recording::{Player, Preferences, Recording};
use crate::session::Session;
use crate::session::testing::file;
use crate::settings::Settings;
use Command::{Pause, Steer};

/// Its shortest win is `RRUU`.
const PUZZLE: &str = "....... ....*.. ....... cba.*#. .......";
const PUZZLES: Command = Command::Book(crate::book::BuiltIn::Puzzles);
const BOARD: &str = "........ ........ .cba.*.. ........ #.......";

/// An app whose games and settings are in a folder of its own.
struct Rig {
    app: App,
    now: Instant,
    window: (u16, u16),
    folder: TempDir,
}

impl Rig {
    fn playing(recording: Recording, notices: &[&str]) -> Self {
        Self::among(&[], recording, notices)
    }

    /// With these games saved already, oldest first, as `0.xlsx`, `1.xlsx` and so on.
    fn among(saved: &[Recording], recording: Recording, notices: &[&str]) -> Self {
        let (folder, options) = Self::home();
        for (number, game) in saved.iter().enumerate() {
            crate::save(game, folder.path().join(format!("{number}.xlsx"))).unwrap();
        }
        let session = Session::start(recording, &options.destination()).unwrap();
        let notices =
            notices.iter().map(|text| Notice::new(format!("recovered the journal's game to {text}"))).collect();
        Self::new(App::playing(session, notices, options), folder)
    }

    fn with(recording: Recording, change: impl FnOnce(&mut Options)) -> Self {
        let (folder, mut options) = Self::home();
        change(&mut options);
        let session = Session::start(recording, &options.destination()).unwrap();
        Self::new(App::playing(session, Vec::new(), options), folder)
    }

    fn replaying(recording: Recording, looping: bool) -> Self {
        let (folder, options) = Self::home();
        Self::new(App::replaying(Viewer::new(recording, None, 0, 1.0, looping), true, Vec::new(), options), folder)
    }

    fn home() -> (TempDir, Options) {
        let folder = TempDir::new().unwrap();
        let mut settings = Settings::read(&folder.path().join("settings.toml")).unwrap();
        settings.folder = folder.path().into();
        let output = Some(file(&folder.path().join("game.xlsx")));
        (folder, Options { settings, output, ..Options::default() })
    }

    fn new(app: App, folder: TempDir) -> Self {
        let mut rig = Self { app, now: Instant::now(), window: (0, 0), folder };
        rig.app.connect(Wake::default());
        rig.resize(80, 24);
        rig.settle();
        rig
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for the work in the background.
    fn settle(&mut self) -> &mut Self {
        while self.app.saved_games.is_reading()
            || self.app.own_game().is_some_and(|play| play.session.is_saving())
            || self.app.play().is_some_and(|play| play.phase == Phase::Thinking)
        {
            std::thread::sleep(Duration::from_millis(1));
            self.app.advance(self.now);
        }
        self
    }

    /// Waits for work in the background that [`Rig::settle`] cannot see.
    #[track_caller]
    fn comes_to_show(&mut self, text: &str) -> &mut Self {
        let start = Instant::now();
        while !self.screen().contains(text) && start.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_millis(5));
            self.app.advance(self.now);
        }
        self.shows(text)
    }

    fn workbooks(&self) -> usize {
        crate::results::candidates(self.folder.path()).unwrap().iter().filter(|file| file.path.exists()).count()
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.window = (columns, rows);
        self.app.resize(self.window, self.now);
    }

    fn press(&mut self, commands: &[Command]) -> &mut Self {
        for &command in commands {
            self.app.handle(command, self.now);
            self.app.advance(self.now);
        }
        self
    }

    fn steer(&mut self, letters: &str) -> &mut Self {
        let ways = crate::Direction::from_letters(letters).unwrap();
        self.press(&ways.into_iter().map(Steer).collect::<Vec<_>>())
    }

    /// Wakes once, this much later.
    fn after(&mut self, ms: u64) -> &mut Self {
        self.now += Duration::from_millis(ms);
        self.app.advance(self.now);
        self
    }

    fn ticks(&mut self, count: usize) -> &mut Self {
        (0..count).fold(self, |rig, _| rig.after(100))
    }

    fn game(&self) -> &Recording {
        self.app.top().game().unwrap()
    }

    fn moves(&self) -> String {
        self.game().steps().map(|step| step.way.letter()).collect()
    }

    fn screen(&self) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.window.0, self.window.1));
        view::draw(&self.app, &mut buffer);
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(self.window.0.into()).map(line).collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }
}

impl Drop for Rig {
    /// A save that is still running would race with the folder's removal.
    fn drop(&mut self) {
        self.settle();
    }
}

/// A level that is won by eating all of its food, turn by turn.
fn puzzle(picture: &str, par: u32) -> Recording {
    let preferences = Preferences { tick_ms: 0, title: "The moat".into(), par: Some(par), ..Preferences::default() };
    Recording::new(drawn(picture).goal(Some(Goal::All)).build().unwrap(), preferences)
}

fn classic() -> Recording {
    crate::new_game("classic", 42).unwrap()
}
