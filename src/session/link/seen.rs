//! What a save means for the game that is being played. Nothing here touches a file.
//!
//! A spreadsheet goes on showing the frame that it was opened at, while the game moves on:
//!
//! ```text
//! the file as last seen --- change ---> the file as just saved
//!                             |
//!                             v
//! the position now ----------------> the position that the edit makes
//! ```

use super::Taken;
use crate::game::{Cell, Change, Position, Tile};
use crate::recording::{Preferences, Recording};
use crate::workbook::read::{Contents, Drawing, History};
use crate::workbook::{Fault, Problem};

/// A workbook as it was last seen.
pub struct Baseline {
    logged: Option<Recording>,
    typed: Option<Recording>,
    drawing: Option<Drawing>,
}

pub enum Verdict {
    /// The file holds another game.
    Unrelated,
    Take(Box<Update>),
    /// With the game as the sheet has it, if that could be played in place of this one.
    Refuse(Fault, Option<Box<Recording>>),
}

/// The game with a save taken in, which may leave it as it was.
pub struct Update {
    pub game: Recording,
    pub sealed: Vec<Cell>,
    pub taken: Taken,
}

impl Baseline {
    pub fn of(contents: &Contents) -> Self {
        Self {
            logged: contents.logged.clone(),
            typed: contents.typed.clone().ok().flatten(),
            drawing: contents.drawing.clone().ok(),
        }
    }

    /// The walls of `position` that are there only because the sheet's walls seal them off.
    pub fn sealed_in(&self, position: &Position) -> Vec<Cell> {
        let sealed = self.drawing.iter().flat_map(|drawing| drawing.setup.clone().fill_unreachable());
        sealed.filter(|&cell| position.tile(cell) == Tile::Wall).collect()
    }

    /// Whether it is a copy of the game that will do however far behind it is. Moves on `Play` need a fresh one.
    pub fn serves_to_draw_in(&self) -> bool {
        self.logged.is_some() && self.typed.is_none()
    }

    /// Whether `contents` is the same sheet saved again, as opposed to a copy from another frame.
    fn is_behind(&self, contents: &Contents) -> bool {
        contents.is_damaged() || is_same(self.logged.as_ref(), contents.logged.as_ref())
    }
}

fn is_same(a: Option<&Recording>, b: Option<&Recording>) -> bool {
    a.map(Recording::chapters) == b.map(Recording::chapters)
}

/// `sealed` are the walls of the game that nobody drew.
pub fn judge(seen: Option<&Baseline>, contents: &Contents, game: &Recording, sealed: &[Cell]) -> Verdict {
    let seen = seen.filter(|seen| seen.is_behind(contents));
    let is_this_game = contents.logged.as_ref().is_some_and(|logged| logged.id.is_some() && logged.id == game.id);
    if seen.is_none() && !is_this_game {
        return Verdict::Unrelated;
    }
    let (drawing, typed) = match (&contents.drawing, &contents.typed) {
        (Ok(drawing), Ok(typed)) => (drawing, typed.as_ref()),
        (Err(fault), _) | (_, Err(fault)) => return Verdict::Refuse(fault.clone(), None),
    };
    let mut update = Update { game: game.clone(), sealed: sealed.to_vec(), taken: Taken::default() };
    let is_draft = contents.logged.is_none() && game.entries() == 0;
    let outcome = match typed {
        Some(typed) if is_news(typed, seen, game) => update.play(contents),
        _ => change(seen, contents, drawing, game).and_then(|change| update.edit(change, drawing, is_draft)),
    };
    if let Err(fault) = outcome {
        return Verdict::Refuse(fault, offer(contents, game));
    }
    if let Some(old) = seen.and_then(|seen| seen.drawing.as_ref()) {
        update.adopt(&old.preferences, &drawing.preferences);
    }
    Verdict::Take(Box::new(update))
}

fn is_news(typed: &Recording, seen: Option<&Baseline>, game: &Recording) -> bool {
    seen.map_or(!game.continues(typed), |seen| !is_same(seen.typed.as_ref(), Some(typed)))
}

/// What differs from the file as last seen. For a file that is new to us, from its own log and our edits since.
fn change(seen: Option<&Baseline>, contents: &Contents, drawing: &Drawing, game: &Recording) -> Result<Change, Fault> {
    let last_drawn = seen.and_then(|seen| seen.drawing.as_ref()).map(|drawing| drawing.setup.clone());
    let logged = contents.logged.as_ref().filter(|_| last_drawn.is_none() && !contents.is_damaged());
    let Some(old) = last_drawn.or(logged.map(|logged| logged.position().to_setup())) else {
        return Ok(Change::default());
    };
    // An empty `Seed` is a new one at every reading.
    let mut new = drawing.setup.clone();
    new.rules.seed = if drawing.seeded { new.rules.seed } else { old.rules.seed };
    let (found, played) = (new.size, game.start().size());
    let mut change = Change::between(&old, &new);
    if found != old.size || (found != played && !change.is_empty()) {
        return Err(Fault::at(&drawing.place.sheet, drawing.place.area, Problem::Resized { found, logged: played }));
    }
    let since = logged.map_or(&[][..], |logged| game.chapters().get(logged.chapters().len()..).unwrap_or_default());
    since.iter().for_each(|chapter| change.drop_done(&chapter.start));
    Ok(change)
}

/// The sheet's own game, as a branch of the one that is being played.
fn offer(contents: &Contents, game: &Recording) -> Option<Box<Recording>> {
    let (mut offer, _) = contents.resumed(History::Keep).ok()?;
    let shared = if offer.start() == game.start() { offer.entries_shared_with(game) } else { 0 };
    offer.rewound |= (1..game.entries()).contains(&shared);
    offer.id = None;
    Some(Box::new(offer))
}

impl Update {
    fn play(&mut self, contents: &Contents) -> Result<(), Fault> {
        let (mut typed, _) = contents.resumed(History::Keep)?;
        if !typed.continues(&self.game) {
            return Err(Problem::PlayedElsewhere.into());
        }
        self.taken.moves = typed.entries() - self.game.entries();
        (typed.id, typed.rewound, typed.preferences) =
            (self.game.id.take(), self.game.rewound, self.game.preferences.clone());
        self.game = typed;
        Ok(())
    }

    /// A level that nobody has moved on yet `is_draft`: its change makes no frame, but another start.
    fn edit(&mut self, change: Change, drawing: &Drawing, is_draft: bool) -> Result<(), Fault> {
        if change.is_empty() {
            return Ok(());
        }
        let mut now = self.game.position().to_setup();
        let reopened: Vec<Cell> =
            self.sealed.iter().copied().filter(|cell| !drawing.setup.walls.contains(cell)).collect();
        now.walls.retain(|cell| reopened.binary_search(cell).is_err());
        let mut made = change.apply(now).map_err(|(cell, conflict)| drawing.fault(cell, conflict))?;
        made.foods.retain(|_| !is_draft || !drawing.setup.foods.is_empty());
        self.sealed = made.fill_unreachable();
        let position = made.build().map_err(Problem::from)?;
        if position.to_setup() == self.game.position().to_setup() {
            return Ok(());
        }
        if is_draft {
            let id = self.game.id.take();
            self.game = Recording::new(position, self.game.preferences.clone());
            self.game.id = id;
        } else {
            self.game.takes_edit(&position).then(|| self.game.edit(position)).ok_or(Problem::NoMoreEdits)?;
        }
        let newly: Vec<Cell> =
            self.sealed.iter().copied().filter(|cell| reopened.binary_search(cell).is_err()).collect();
        (self.taken.change, self.taken.sealed) = (change, drawing.unreachable_remark(&newly));
        Ok(())
    }

    /// Takes each preference that was changed on the sheet, and no other: the terminal may have changed the rest.
    fn adopt(&mut self, old: &Preferences, new: &Preferences) {
        fn take<T: PartialEq + Clone>(ours: &mut T, old: &T, new: &T) -> bool {
            old != new && std::mem::replace(ours, new.clone()) != *new
        }
        let ours = &mut self.game.preferences;
        let changes = [
            (
                "speed",
                take(&mut ours.tick_ms, &old.tick_ms, &new.tick_ms)
                    | take(&mut ours.speed_up, &old.speed_up, &new.speed_up),
            ),
            ("theme", take(&mut ours.theme, &old.theme, &new.theme)),
            ("film", take(&mut ours.film, &old.film, &new.film)),
            // A copy of a template takes its file's name with the first change to its board.
            ("template", take(&mut ours.template, &old.template, &new.template) && self.taken.change.is_empty()),
            ("name", take(&mut ours.name, &old.name, &new.name)),
        ];
        self.taken.preferences = changes.into_iter().filter(|(_, changed)| *changed).map(|(what, _)| what).collect();
    }
}
