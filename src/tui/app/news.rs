//! Taking in what has happened on disk: a person's saves, the game's own, and the saved games that have been read.

use std::path::PathBuf;
use std::time::Instant;

use super::App;
use crate::level::Level;
use crate::recording::{Player, Recording};
use crate::session::link::News;
use crate::tui::screens::play::Play;
use crate::tui::screens::saved_games::{Kind, Record};
use crate::tui::screens::{Messages, Screen, Topic};

impl App {
    /// Takes in what a person has saved, and says what it was. While another screen lies over the game, that waits.
    pub(super) fn take_in_news(&mut self, now: Instant) {
        let [Screen::Play(play)] = &mut self.screens[..] else { return };
        play.session.watch(self.wake.callback());
        let mut latest = None;
        let is_typed = |game: &Recording| game.players().contains(&Player::Sheet);
        while let Some(news) = play.session.look() {
            let has_moves = match &news {
                News::Taken(_) => [Some(play.game()), play.session.before_change()].into_iter().flatten().any(is_typed),
                News::Refused(_, offer) => offer.as_ref().is_some_and(|offer| is_typed(&offer.game)),
            };
            // A person who mends a level between games wants to try it, not to go on from the crash.
            let is_mended = self.options.origin.file.as_mut().is_some_and(Level::has_been_saved);
            if is_mended && play.is_between_games() && !has_moves {
                let News::Taken(change) = news else { return self.new_game(now) };
                play.session.undo();
                self.new_game(now);
                return self.say([format!("A new game on the level as it was saved: {change}.")]);
            }
            play.stop_for_news();
            (latest, play.offer) = match news {
                News::Taken(taken) => (Some(Messages::new(Topic::EditTaken, taken)), None),
                News::Refused(error, offer) => (Some(Messages::new(Topic::EditRefused, error.advised())), offer),
            };
        }
        if let Some(messages) = latest {
            self.messages = messages;
            self.shows_title = false;
            self.find_best();
        }
    }

    pub(super) fn undo_edit(&mut self) {
        let Some(play) = self.screens[0].play_mut() else { return };
        play.session.undo();
        play.stop_for_news();
        self.messages = Messages::new(Topic::General, "The change is taken back.");
        self.find_best();
    }

    /// Goes to the game that a workbook offers.
    pub(super) fn accept_offer(&mut self) {
        let Some(play) = self.screens[0].play_mut() else { return };
        match play.offer.take().map(|offer| play.session.accept(*offer, &self.options.home())) {
            Some(Ok(session)) => self.show_game(Play::new(session, false)),
            Some(Err(error)) => self.complain(error),
            None => {}
        }
    }

    pub(super) fn take_in_saves(&mut self) {
        let Some(Play { session, .. }) = self.screens[0].play_mut() else { return };
        let notices = session.poll();
        if !session.is_saving() && std::mem::take(&mut self.open_when_saved) {
            match session.workbook_to_open().map(PathBuf::from) {
                Some(path) => self.open(&path),
                None => self.say(["There is no workbook to open yet.".into()]),
            }
        }
        self.tell(notices);
    }

    /// The games are where new ones go, and beside this one.
    pub(super) fn read_saved_games(&mut self) {
        let own = self.own_game().and_then(|play| play.session.path()?.parent()).map(PathBuf::from);
        let folders = [self.options.settings.folder.clone()].into_iter().chain(own).collect();
        self.saved_games.refresh(folders);
    }

    pub(super) fn take_in_saved_games(&mut self) {
        let has_changed = self.saved_games.take_in();
        let games = &self.saved_games.games;
        if let Some(play) = self.screens[0].play_mut().filter(|_| has_changed) {
            play.best = play.best.max(Record::best(games, play.game()));
        }
        for screen in &mut self.screens {
            if let Screen::Boards(chooser) = screen {
                chooser.offer(if has_changed { self.saved_games.files(Kind::Other) } else { Vec::new() });
                chooser.take_in(games, has_changed && !self.saved_games.is_reading());
            }
        }
    }

    /// For when the game, or its speed, has changed.
    pub(super) fn find_best(&mut self) {
        if let Some(play) = self.screens[0].play_mut() {
            play.best = Record::best(&self.saved_games.games, play.game());
        }
    }
}
