//! The ways from one game to another, and the files that games leave.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::options::Origin;
use super::{App, farewell};
use crate::diagnostic::{Error, Notice};
use crate::game::Status;
use crate::race::Ghost;
use crate::recording::Recording;
use crate::results::{self, Difference, Game, Terms};
use crate::session::{Resume, Resumption, Session};
use crate::store;
use crate::tui::screens::play::Play;
use crate::tui::screens::saved_games::Record;
use crate::tui::screens::viewer::Viewer;
use crate::tui::screens::{Messages, Screen, Topic};

impl App {
    /// The same board again, as its file now has it.
    pub(super) fn new_game(&mut self, now: Instant) {
        let (old, record) = match self.screens.iter().rfind(|screen| screen.game().is_some()) {
            Some(Screen::Play(play)) if play.attempt.is_none() => {
                let record = results::counts_for_best(play.game()).then(|| Record::of(play.game()));
                (play.game().clone(), record.max(play.best))
            }
            Some(Screen::Replay(viewer)) if !viewer.is_lesson => {
                // The game in a replay may be anybody's.
                let mut old = viewer.recording().clone();
                old.preferences.name.clear();
                self.leave_replay();
                (old, None)
            }
            _ => return,
        };
        let (game, notices) = self.options.origin.game_after(&old);
        let has_same_terms = Terms::of(&game).differences(&old).iter().all(|&it| it == Difference::Seed);
        let Some(play) = self.begin(game) else { return };
        // The game that has just ended is not among the saved ones yet.
        play.best = play.best.max(record.filter(|_| has_same_terms));
        self.watch_level();
        if self.options.autopilot && notices.is_empty() {
            self.set_off(now);
        }
        self.say(notices.iter().map(Notice::advised));
    }

    /// Has a game that has just begun follow the file of its board, and names a dead end on a board that is new.
    pub(super) fn watch_level(&mut self) {
        let Some(play) = self.screens[0].play_mut() else { return };
        self.options.origin.own_tick_ms.get_or_insert(play.game().preferences.tick_ms);
        self.options.origin.file.iter().for_each(|file| play.session.link_to(file));
        // A level that the game is saved over is no longer there to be read again.
        self.options.origin.file.take_if(|file| play.is_in(&file.stored.path));
        let game = play.game();
        let first = (game.entries() == 0).then(|| game.position().dead_ends().into_iter().next()).flatten();
        if let Some(cell) = first.filter(|&cell| self.dead_end.replace(cell) != Some(cell)) {
            self.say([format!("Food may land at {cell}, in a dead end that the snake cannot leave.")]);
        }
    }

    /// Only the replay of the game just played has that game's board.
    fn leave_replay(&mut self) {
        if self.screens.iter().any(|screen| matches!(screen, Screen::Replay(viewer) if viewer.source.is_some())) {
            self.options.origin = Origin::default();
        }
    }

    pub(super) fn take_over(&mut self) {
        let Screen::Replay(viewer) = self.top_mut() else { return };
        viewer.pause();
        let branch = viewer.recording().branch(viewer.frame);
        if branch.is_over() {
            let end = if branch.position().status() == Status::Won { "is won" } else { "is at its limit" };
            self.say([format!("The game {end} here. Go back a frame or more to take over.")]);
        } else {
            self.leave_replay();
            self.begin(branch);
        }
    }

    /// Starts on the board that is chosen in the list.
    pub(super) fn take_board(&mut self) {
        let Screen::Boards(chooser) = self.top() else { return };
        let name = chooser.name().to_owned();
        let level = match chooser.open() {
            Ok(level) => level,
            Err(error) if error.is_about_a_book() => return self.open_book_file(&name),
            // The list says what is wrong with it.
            Err(_) => return,
        };
        let lasting_name = std::path::absolute(&name).ok().filter(|_| level.is_in_a_file()).unwrap_or(name);
        let (game, notices) = self.options.origin.take(level);
        let Some(_) = self.begin(game) else { return };
        self.watch_level();
        self.say(notices.iter().map(Notice::advised));
        let remembered = self.options.settings.remember_board(&lasting_name);
        self.say(remembered.err().map(|error| format!("The board is not remembered: {error}")));
    }

    pub(super) fn race(&mut self, ghost: Ghost) {
        self.options.origin = Origin { keep_seed: self.options.origin.keep_seed, ..Origin::default() };
        if let Some(play) = self.begin(ghost.challenge()) {
            play.ghost = Some(ghost);
        }
    }

    /// The newest saved game that can be played on, other than the one that is open.
    pub(in crate::tui) fn unfinished(&self) -> Option<&Game> {
        let is_open = |game: &Game| {
            self.own_game().is_some_and(|play| {
                Some(game.path.as_path()) == play.session.path() || game.recording.id == play.game().id
            })
        };
        let can_go_on = |game: &&Game| !game.recording.is_over() && !is_open(game);
        self.saved_games.games.iter().filter(can_go_on).max_by_key(|game| (game.modified, &game.path))
    }

    /// Plays on from a file, or shows the end of its game.
    pub(super) fn resume(&mut self, path: &Path) {
        if self.own_game().is_some_and(|play| play.is_in(path)) {
            return self.close_down_to(1);
        }
        let mut notices = Vec::new();
        let resume = Resume { name: self.options.settings.name.clone(), ..Resume::new(path, self.options.home()) };
        match resume.open(|_| {}, &mut notices) {
            Ok(Resumption::Playing(session)) => {
                self.options.origin = Origin::default();
                self.show_game(Play::new(*session, false));
            }
            Ok(Resumption::Over(game)) => {
                let end = game.last_frame();
                self.push(Screen::Replay(Box::new(Viewer::new(*game, Some(path.into()), end, 1.0, false))));
            }
            Err(error) => self.complain(error),
        }
        self.tell(notices);
    }

    pub(super) fn replay(&mut self, game: Recording, source: Option<PathBuf>, now: Instant) {
        self.push(Screen::Replay(Box::new(Viewer::new(game, source, 0, 1.0, false))));
        self.set_off(now);
    }

    fn begin(&mut self, mut game: Recording) -> Option<&mut Play> {
        game.preferences.fill_name(&self.options.settings.name);
        if self.options.output.is_some() {
            // The last game has a hold on that file. Until the next has one, a picture of its board is on show.
            self.close_down_to(0);
            self.push(Screen::Replay(Box::new(Viewer::new(game.up_to(0), None, 0, 1.0, false))));
        }
        match Session::start(game, &self.options.destination()) {
            Ok(session) => {
                let mut play = Play::new(session, self.options.autopilot);
                play.unasked_file = play.session.path().filter(|_| self.options.output.is_none()).map(PathBuf::from);
                self.show_game(play);
                self.screens[0].play_mut()
            }
            Err(error) => {
                self.options.output = None;
                self.complain(error);
                None
            }
        }
    }

    /// Puts a game in the place of every screen.
    pub(super) fn show_game(&mut self, play: Play) {
        self.close_down_to(0);
        self.shows_title = false;
        self.options.origin.own_tick_ms.get_or_insert(play.game().preferences.tick_ms);
        self.push(Screen::Play(Box::new(play)));
        self.read_saved_games();
        self.find_best();
    }

    /// Waits for a game's last save, and notes what to say about it on quitting.
    pub(super) fn end_game(&mut self, play: Play) {
        let is_new_best = play.is_new_best() && !self.saved_games.is_reading();
        let game = play.game().clone();
        let saved_before = self.report.saved.len();
        play.session.finish(&mut self.report);
        let saved = self.report.saved.get(saved_before);
        if game.entries() > 0 || play.started {
            self.farewell = farewell::words(&game, is_new_best, play.ghost.as_ref(), saved);
            self.options.output = None;
            let is_slight = game.food_eaten() == 0 && game.edits() == 0;
            self.false_start = play.unasked_file.filter(|file| is_slight && Some(file) == saved);
        }
    }

    /// A game that ate nothing goes once another has a move on disk, so the last game always stays.
    pub(super) fn drop_false_start(&mut self) {
        let Some(play) = self.play().filter(|play| play.session.path().is_some()) else { return };
        let is_played_on = self.false_start.as_ref().is_some_and(|path| play.is_in(path));
        if let Some(path) = self.false_start.take().filter(|_| !is_played_on) {
            // If it cannot be removed, a person has it open or has saved it.
            let _ = self.remove(&path);
        }
    }

    pub(super) fn ask_to_delete(&mut self, path: &Path) {
        if self.own_game().is_some_and(|play| play.is_in(path)) {
            self.say(["This game is still open. Start another, and then delete it.".into()]);
        } else {
            let question = format!("Delete {} for good?", path.file_name().unwrap_or_default().display());
            self.messages = Messages::new(Topic::Delete(path.into()), question);
        }
    }

    pub(super) fn delete(&mut self, path: &Path) {
        match self.remove(path) {
            Ok(()) => self.find_best(),
            Err(error) => self.say([error.advised()]),
        }
    }

    fn remove(&mut self, path: &Path) -> Result<(), Error> {
        store::remove(path)?;
        if self.report.saved.last().is_some_and(|last| last == path) {
            self.farewell.clear();
        }
        self.report.saved.retain(|saved| saved != path);
        self.saved_games.forget(path);
        self.read_saved_games();
        Ok(())
    }
}
