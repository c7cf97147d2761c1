//! What a person's save means for a game. Every save comes through [`reconcile`], whenever it is taken in, and nothing
//! here touches a file or a clock.
//!
//! A spreadsheet goes on showing the frame that it was opened at, while the game moves on:
//!
//! ```text
//! the file as last seen --- change ---> the file now
//!                             |
//!                             v
//! the game now --------------------> the game with one more frame
//! ```

mod game;
mod update;

use super::read::{Contents, Drawing};
use crate::diagnostic::{Error, Problem};
use crate::game::{Change, Direction};
use crate::recording::{Baseline, Recording, Relation};
pub use update::{Taken, Update};

pub enum Verdict {
    /// The file is as it was, or holds another game.
    Nothing,
    /// The file is to be seen as it is now, even if the game is as it was.
    Change(Box<Update>),
    /// The save does not fit where the game has got to. This is the game as the sheet has it.
    Branch(Error, Box<Recording>),
    /// The board cannot be a frame of this game. This one begins from it.
    NewGame(Error, Box<Recording>),
    Refusal(Error),
}

/// Without `seen`, the file is taken to have been last seen as sheetsnake saved it.
pub fn reconcile(seen: Option<&Baseline>, file: &Contents, game: &Recording) -> Verdict {
    let (drawing, new) = match file.drawing_and_baseline() {
        Ok(found) => found,
        Err(fault) => return Verdict::Refusal(fault),
    };
    let seen = seen.filter(|seen| file.damage().is_some() || seen.log == new.log);
    // A person may have cleared or changed `Game id`.
    let is_its_past = |logged: &Recording| game.continues(&logged.clone().without_id());
    let logged = file.logged.as_ref().filter(|it| game.relation_to(it) != Relation::Strangers || is_its_past(it));
    let old = seen.cloned().or_else(|| logged.map(|logged| file.as_saved(logged, game)));
    let Some(old) = old.filter(|old| *old != new) else { return Verdict::Nothing };
    let is_draft = seen.is_some() && game.entries() == 0 && file.logged.as_ref().is_none_or(|it| it.entries() == 0);
    let taken = change(&old, drawing, game).and_then(|mut change| {
        if let Some(logged) = logged.filter(|_| seen.is_none()) {
            file.damage().cloned().map_or(Ok(()), Err)?;
            // A game that has lost its baselines, as it does when a spreadsheet saves it, may have taken some of this
            // change already, and must not take it twice.
            game.chapters().iter().skip(logged.chapters().len()).for_each(|chapter| change.drop_done(&chapter.start));
        }
        Update { game: game.clone(), taken: Taken::default(), is_draft }.take(&old, &new, change, file, drawing)
    });
    taken.map_or_else(|fault| instead(fault, file, drawing, game), |update| Verdict::Change(Box::new(update)))
}

fn change(old: &Baseline, drawing: &Drawing, game: &Recording) -> Result<Change, Error> {
    let mut new = drawing.setup.clone();
    // An empty `Seed` is a new one at every reading.
    new.rules.seed = if drawing.seeded { new.rules.seed } else { old.setup.rules.seed };
    let change = Change::between(&old.setup, &new);
    let (found, logged) = (new.size, game.start().size());
    if found != old.setup.size || (found != logged && !change.is_empty()) {
        return Err(Error { place: Some(drawing.place.clone()), ..Problem::Resized { found, logged }.into() });
    }
    Ok(change)
}

/// What can be played in place of a game that the save does not fit.
fn instead(fault: Error, file: &Contents, drawing: &Drawing, game: &Recording) -> Verdict {
    let own = match (&*fault.problem, &file.logged, &file.typed) {
        (Problem::EditedAndPlayed(_), ..) => return Verdict::Refusal(fault),
        (Problem::PlayedElsewhere, _, Ok(typed)) => typed.clone(),
        (Problem::Conflict(_), Some(logged), _) if logged.position() != game.position() => {
            match reconcile(None, file, logged) {
                Verdict::Change(update) => Some(update.game),
                _ => None,
            }
        }
        _ => None,
    };
    match own.map(|own| own.without_id().parted_from(game)) {
        Some(branch) => Verdict::Branch(fault, Box::new(branch)),
        None => drawing.begin().map_or_else(Verdict::Refusal, |(new, _)| Verdict::NewGame(fault, Box::new(new))),
    }
}

impl Contents {
    /// The file as it is now, unless it cannot be played.
    pub fn baseline(&self) -> Option<Baseline> {
        self.drawing_and_baseline().ok().map(|(_, baseline)| baseline)
    }

    /// Whether this is a person's copy of `game`, which has taken from it or gone on without it.
    pub fn is_left_behind_by(&self, game: &Recording, seen: Option<&Baseline>) -> bool {
        // A change on `Game` alone is left out here, since `game` may have taken it at a later frame.
        let with_moves = matches!(self.typed, Ok(Some(_))).then(|| self.game().ok()).flatten();
        let Some(theirs) = with_moves.map(|(game, _)| game).or_else(|| self.logged.clone()) else { return false };
        // The id is beside the board, and is not read if that cannot be.
        let is_known =
            seen.is_some_and(|seen| seen.log == self.log()) && (game.id == theirs.id || self.drawing.is_err());
        is_known || (game.is_played_by_the_same(&theirs) && game.relation_to(&theirs) == Relation::Ahead)
    }

    fn drawing_and_baseline(&self) -> Result<(&Drawing, Baseline), Error> {
        let drawing = self.drawing.as_ref().map_err(Error::clone)?;
        let typed = self.typed.as_ref().map_err(Error::clone)?;
        let preferences = typed.as_ref().map_or(&drawing.preferences, |typed| &typed.preferences).clone();
        let baseline =
            Baseline { log: self.log(), setup: drawing.setup.clone(), preferences, typed: self.typed_moves() };
        Ok((drawing, baseline))
    }

    /// The file as sheetsnake saved it, for a game that has no note of having seen it. If the game already has the
    /// moves that are typed on `Play`, they count as seen too, so that they are not made twice.
    fn as_saved(&self, logged: &Recording, game: &Recording) -> Baseline {
        let is_taken =
            matches!(&self.typed, Ok(Some(typed)) if typed.entries() > logged.entries() && game.continues(typed));
        let (setup, preferences) = (logged.position().to_setup(), self.saved_with.clone());
        Baseline { log: self.log(), setup, preferences, typed: self.typed_moves().filter(|_| is_taken) }
    }

    fn log(&self) -> Option<(usize, u32)> {
        self.logged.as_ref().map(|logged| (logged.entries(), logged.checksum()))
    }

    fn typed_moves(&self) -> Option<(usize, Vec<Direction>)> {
        let typed = self.typed.as_ref().ok()?.as_ref()?;
        let after = typed.entries_shared_with(self.logged.as_ref()?);
        Some((after, typed.moves().skip(typed.first_entries(after).moves().count()).collect()))
    }
}
