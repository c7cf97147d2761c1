//! All that was read from a file, and the game that each use of it gets.

use super::compare::Finding;
use super::drawing::Drawing;
use crate::recording::Recording;
use crate::workbook::{Doubt, Fault, Problem, Remark};

/// What becomes of the logged game when `Game` was edited.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum History {
    /// The edit begins a chapter.
    Keep,
    /// The edited board begins a new recording.
    Drop,
}

#[derive(Debug)]
pub struct Contents {
    /// The board on `Game`.
    pub drawing: Result<Drawing, Fault>,
    /// The game in `Start`, `Edits` and `Log`, up to its last good frame, whatever `Game` shows.
    pub logged: Option<Recording>,
    /// The logged game with the moves that were typed on `Play`, if any were.
    pub typed: Result<Option<Recording>, Fault>,
    pub(super) finding: Finding,
    /// About where the board is. They are worth saying even when it agrees with the log.
    pub(super) doubts: Vec<Doubt>,
}

type GameRead = Result<(Recording, Vec<Remark>), Fault>;

impl Contents {
    pub(super) fn new(drawing: Result<Drawing, Fault>, logged: Option<Recording>, finding: Finding) -> Self {
        Self { drawing, logged, typed: Ok(None), finding, doubts: Vec::new() }
    }

    /// A game that is known whole from somewhere else.
    pub fn of(mut game: Recording) -> Self {
        game.derive_id();
        Self::new(Ok(Drawing::of(game.position(), &game.preferences)), Some(game), Finding::Agree(Vec::new()))
    }

    pub(super) fn without_edit(self) -> Self {
        if self.is_edited() { Self { finding: Finding::Agree(Vec::new()), ..self } } else { self }
    }

    /// Whether the file holds the logged game and nothing more.
    pub fn is_intact(&self) -> bool {
        matches!((&self.finding, &self.typed), (Finding::Agree(_), Ok(None)))
    }

    pub fn is_edited(&self) -> bool {
        matches!(self.finding, Finding::Edited(_))
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.finding, Finding::Damaged(_))
    }

    /// The game to play on from. Where the log cannot lead to the board, that is a new one from the board.
    pub fn resumed(&self, history: History) -> GameRead {
        if let Some(game) = self.whole(history)? {
            return Ok(game);
        }
        let (game, remarks) = self.drawing.as_ref().map_err(Fault::clone)?.begin()?;
        let why = match &self.finding {
            Finding::Edited(fault) => Some(Remark::EditRestarts(fault.clone())),
            Finding::Damaged(fault) => Some(Remark::DamageRestarts(fault.clone())),
            _ => None,
        };
        Ok((game, why.into_iter().chain(self.moves_left_out()).chain(remarks).collect()))
    }

    /// The game to watch: the logged one as far as it is good, or else the board alone.
    pub fn watched(&self, history: History) -> GameRead {
        let (logged, remark) = match (self.whole(history)?, &self.logged, &self.finding) {
            (Some(game), ..) => return Ok(game),
            (None, Some(logged), Finding::Edited(fault)) => (logged, Remark::EditLeftOut(fault.clone())),
            (None, Some(logged), Finding::Damaged(damage)) => {
                (logged, Remark::DamageCuts { damage: damage.clone(), good: logged.last_frame() })
            }
            _ => return self.resumed(history),
        };
        Ok((logged.clone(), [remark].into_iter().chain(self.moves_left_out()).collect()))
    }

    /// The game, if every sheet agrees with the rules and the seed.
    pub fn into_verified(self) -> Result<Recording, Fault> {
        match (self.finding, self.logged) {
            (Finding::Agree(faults), Some(logged)) => {
                faults.into_iter().next().map_or(Ok(self.typed?.unwrap_or(logged)), Err)
            }
            (Finding::Edited(fault) | Finding::Damaged(fault), _) => Err(fault),
            _ => Err(Problem::NoRecording.into()),
        }
    }

    /// The logged game with whatever a person added to it, if that makes one game.
    fn whole(&self, history: History) -> Result<Option<(Recording, Vec<Remark>)>, Fault> {
        match (&self.finding, &self.logged) {
            (Finding::Agree(faults), Some(logged)) => {
                let stale = faults.iter().cloned().map(Remark::Stale);
                let (game, taken) = self.typed.clone()?.map_or((logged.clone(), None), |game| with_count(game, logged));
                Ok(Some((game, self.doubts.iter().cloned().map(Remark::Doubt).chain(stale).chain(taken).collect())))
            }
            (Finding::Edited(edit), _) if self.typed != Ok(None) => {
                Err(Fault { problem: Problem::EditedAndPlayed(edit.problem.clone()).into(), ..edit.clone() })
            }
            (Finding::Edited(edit), Some(logged)) if history == History::Keep => Ok(self.with_edit(logged, edit)),
            _ => Ok(None),
        }
    }

    fn with_edit(&self, logged: &Recording, edit: &Fault) -> Option<(Recording, Vec<Remark>)> {
        let Problem::Edited(change) = &*edit.problem else { return None };
        let (drawn, mut remarks) = self.drawing.as_ref().ok()?.begin().ok()?;
        // Cells that follow from the board are out of date after any edit.
        remarks.retain(|remark| !matches!(remark, Remark::Recomputed(_)));
        remarks.insert(0, Remark::EditTaken(change.clone()));
        let mut game = logged.clone();
        game.takes_edit(drawn.start()).then(|| game.edit(drawn.start().clone()))?;
        Some((game, remarks))
    }

    fn moves_left_out(&self) -> Option<Remark> {
        (self.typed != Ok(None)).then_some(Remark::MovesLeftOut)
    }
}

/// A game from `Play`, and a remark on how many of its moves are new.
fn with_count(mut typed: Recording, logged: &Recording) -> (Recording, Option<Remark>) {
    typed.derive_id();
    let shared = typed.entries_shared_with(logged);
    let (count, from) = (typed.entries() - shared, typed.first_entries(shared).last_frame());
    let remark = if typed.continues(logged) { Remark::MovesTaken(count) } else { Remark::MovesBranch { count, from } };
    (typed, Some(remark))
}
