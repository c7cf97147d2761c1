//! The terminal's side of the live link.

use std::sync::Arc;
use std::time::Instant;

use super::App;
use crate::recording::{Player, Recording};
use crate::session::level::LevelFile;
use crate::session::link::News;
use crate::tui::screens::play::Play;
use crate::tui::screens::state::{Messages, Screen, Topic};

impl App {
    /// Takes in what a person has saved, and says what it was.
    pub(super) fn take_in_news(&mut self, now: Instant) {
        let Screen::Play(play) = &mut self.state.screen else { return };
        let wake = Arc::clone(&self.wake);
        play.session.watch(move || wake());
        let mut latest = None;
        let is_typed = |game: &Recording| game.players().contains(&Player::Sheet);
        while let Some(news) = play.session.look() {
            let has_moves = match &news {
                News::Taken(_) => [Some(play.game()), play.session.before_change()].into_iter().flatten().any(is_typed),
                News::Refused(_, offer) => offer.as_ref().is_some_and(|offer| is_typed(&offer.game)),
            };
            // A person who mends a level between games wants to try it, not to go on from the crash.
            if self.options.level.as_mut().is_some_and(LevelFile::has_been_saved)
                && play.is_between_games()
                && !has_moves
            {
                matches!(news, News::Taken(_)).then(|| play.session.undo());
                return self.try_mended_level(news, now);
            }
            play.stop_for_news();
            let (topic, text, offer) = match news {
                News::Taken(taken) => (Topic::EditTaken, taken, None),
                News::Refused(error, offer) => (Topic::EditRefused, error.advised(), offer),
            };
            (latest, play.offer) = (Some(Messages::new(topic, text)), offer);
        }
        if let Some(messages) = latest {
            (self.state.messages, self.state.menu, self.state.shows_help) = (messages, None, false);
            self.find_best();
        }
    }

    fn try_mended_level(&mut self, news: News, now: Instant) {
        self.new_game(now);
        if let News::Taken(change) = news {
            self.state.messages.add([format!("A new game on the level as it was saved: {change}.")]);
        }
    }

    pub(super) fn undo(&mut self) {
        if let Screen::Play(play) = &mut self.state.screen
            && play.session.can_undo()
        {
            play.session.undo();
            play.stop_for_news();
            self.state.messages = Messages::new(Topic::General, "The change is taken back.");
            self.find_best();
        }
    }

    /// Goes to the branch that is on offer.
    pub(super) fn accept(&mut self) {
        let home = self.options.home();
        let Screen::Play(play) = &mut self.state.screen else { return };
        match play.offer.take().map(|offer| play.session.accept(*offer, &home)) {
            Some(Ok(session)) => self.show(Screen::Play(Box::new(Play::new(session, false)))),
            Some(Err(error)) => self.complain(error),
            None => {}
        }
    }
}
