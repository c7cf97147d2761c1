//! Makes to a game what was changed in a file.

use std::collections::BTreeSet;
use std::fmt;

use crate::diagnostic::{Error, Notice, Problem};
use crate::game::{Change, Direction, Position, Setup, Tile};
use crate::recording::{Baseline, Player, Recording, most_edits};
use crate::words::counted;
use crate::workbook::read::{Contents, Drawing};

/// The game with a save taken in.
pub struct Update {
    pub game: Recording,
    pub taken: Taken,
    /// Nobody has moved on this level yet, so a change to it makes no frame, but another start.
    pub(super) is_draft: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Taken {
    pub change: Change,
    /// About cells that the change cut off from the snake.
    pub unreachable: Option<Notice>,
    /// How many moves were cleared on `Play`, and how many typed.
    pub cleared: usize,
    pub typed: usize,
    /// The side cells that changed without changing what happens, such as `Theme`.
    pub preferences: Vec<&'static str>,
}

impl Update {
    pub(super) fn take(
        mut self,
        old: &Baseline,
        new: &Baseline,
        change: Change,
        file: &Contents,
        drawing: &Drawing,
    ) -> Result<Self, Error> {
        self.taken.preferences = self.game.preferences.merge(&old.preferences, &new.preferences);
        // A copy of a template takes its file's name with the first change to its board.
        self.taken.preferences.retain(|&what| what != "template" || change.is_empty());
        let is_retyped = old.typed != new.typed;
        match (&file.typed, &new.typed, file.unplayed_edit()) {
            (_, Some(_), Some(edit)) if is_retyped => return Err(edit),
            (Ok(Some(typed)), Some((after, ways)), None) if is_retyped || !change.is_empty() => {
                if let Some(cleared) = self.clear(old, *after, file) {
                    self.play(typed, ways, &cleared)?;
                    self.taken.change = change;
                    return Ok(self);
                } else if is_retyped {
                    return Err(Problem::PlayedElsewhere.into());
                }
            }
            (_, None, _) => {
                let cleared = old.typed.as_ref().and_then(|(after, _)| self.clear(old, *after, file));
                self.taken.cleared = cleared.map_or(0, |cleared| cleared.len());
            }
            _ => {}
        }
        if !change.is_empty() {
            self.edit(&old.setup, change, drawing)?;
        }
        Ok(self)
    }

    /// Takes back, and returns, the moves that came from the file's `Play`, which begins `after` so many entries of its
    /// log. `None` if the game has made any other move since.
    fn clear(&mut self, old: &Baseline, after: usize, file: &Contents) -> Option<Vec<Direction>> {
        let (game, logged) = (&self.game, file.logged.as_ref()?);
        let before_typing = logged.first_entries(after).without_id();
        let since: Vec<Direction> = game.moves().skip(before_typing.moves().count()).collect();
        let typed = old.typed.as_ref().filter(|typed| typed.0 == after).map_or(&[][..], |typed| &typed.1);
        // Moves from an earlier frame are a game of their own.
        let is_there =
            (after == logged.entries() || game.id != logged.id) && (self.is_draft || game.continues(&before_typing));
        let is_typed = game.steps().skip(before_typing.steps().count()).all(|step| step.player == Player::Sheet);
        (is_there && is_typed && typed.starts_with(&since)).then_some(())?;
        self.game = Some(game.first_entries(game.entries() - since.len())).filter(|it| it.edits() == game.edits())?;
        Some(since)
    }

    /// Makes the last moves of `typed`, from the very board that `Play` showed.
    fn play(&mut self, typed: &Recording, ways: &[Direction], cleared: &[Direction]) -> Result<(), Error> {
        let before_typing = typed.first_entries(typed.entries() - ways.len());
        if self.is_draft {
            self.begin_at(before_typing.start().clone());
        }
        if before_typing.position() != self.game.position() {
            self.add_frame(before_typing.position().clone())?;
        }
        ways.iter().for_each(|&way| self.game.play(way, Player::Sheet));
        let kept = ways.iter().zip(cleared).take_while(|(new, old)| new == old).count();
        (self.taken.cleared, self.taken.typed) = (cleared.len() - kept, ways.len() - kept);
        Ok(())
    }

    fn edit(&mut self, old: &Setup, change: Change, drawing: &Drawing) -> Result<(), Error> {
        let position = self.game.position();
        let mut now = position.to_setup();
        // Rooms that are wall only because the sheet's walls cut them off open again with a door.
        let walls = old.walls.iter().copied().filter(|&cell| position.tile(cell) == Tile::Wall).collect();
        let filled = BTreeSet::from_iter(Setup { walls, ..now.clone() }.fill_unreachable());
        now.walls.retain(|cell| !filled.contains(cell));
        let mut made = change.apply(now).map_err(|(cell, conflict)| drawing.fault(cell, conflict))?;
        if self.is_draft {
            made.foods.clone_from(&drawing.setup.foods);
        }
        let mut newly = drawing.fill_unreachable(&mut made)?;
        newly.retain(|&cell| position.tile(cell) != Tile::Wall);
        let made = made.build().map_err(Problem::from)?;
        if made.to_setup() != position.to_setup() {
            (self.taken.change, self.taken.unreachable) = (change, drawing.unreachable_remark(&newly));
            if self.is_draft { self.begin_at(made) } else { self.add_frame(made)? }
        }
        Ok(())
    }

    fn begin_at(&mut self, start: Position) {
        let Recording { preferences, id, baselines, .. } = self.game.clone();
        self.game = Recording::new(start, preferences);
        (self.game.id, self.game.baselines) = (id, baselines);
    }

    fn add_frame(&mut self, position: Position) -> Result<(), Error> {
        let limit = Problem::NoMoreEdits(most_edits(position.size()));
        Ok(self.game.takes_edit(&position).then(|| self.game.edit(position)).ok_or(limit)?)
    }
}

impl fmt::Display for Taken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (!self.change.is_empty()).then(|| self.change.to_string()),
            (self.cleared > 0).then(|| format!("{} taken back on the sheet", counted(self.cleared, "move"))),
            (self.typed > 0).then(|| format!("{} played on the sheet", counted(self.typed, "move"))),
            (!self.preferences.is_empty()).then(|| format!("{} changed", self.preferences.join(" and "))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))?;
        self.unreachable.iter().try_for_each(|remark| write!(f, "; {remark}"))
    }
}
