//! All that was read from a file.

use super::compare::Finding;
use super::drawing::Drawing;
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Preferences, Recording};

#[derive(Debug)]
pub struct Contents {
    /// The board on `Game`.
    pub drawing: Result<Drawing, Error>,
    /// The game in `Start`, `Edits` and `Log`, up to its last good frame, whatever `Game` shows.
    pub logged: Option<Recording>,
    /// The logged game with the moves that were typed on `Play`, if any were.
    pub typed: Result<Option<Recording>, Error>,
    pub(super) finding: Finding,
    /// Worth saying even when the sheets agree, such as doubts about where the board is.
    pub(super) remarks: Vec<Notice>,
    /// The preferences as sheetsnake wrote them, which `Start` still has.
    pub saved_with: Preferences,
    /// Whether this is only one level of the file.
    pub is_in_book: bool,
    /// Whether the seal held, so that no sheet was read.
    pub is_from_transcript: bool,
    /// The names of a person's own sheets, other than the one with the board. No copy that sheetsnake makes has them.
    pub own_sheets: Vec<String>,
}

impl Contents {
    pub(super) fn new(drawing: Result<Drawing, Error>, logged: Option<Recording>, finding: Finding) -> Self {
        let saved_with = logged.as_ref().map(|logged| logged.preferences.clone()).unwrap_or_default();
        Self {
            drawing,
            logged,
            typed: Ok(None),
            finding,
            remarks: Vec::new(),
            saved_with,
            is_in_book: false,
            is_from_transcript: false,
            own_sheets: Vec::new(),
        }
    }

    /// A game that is known whole from somewhere else.
    pub fn of(mut game: Recording) -> Self {
        game.derive_id();
        Self::new(Ok(Drawing::of(game.position(), &game.preferences)), Some(game), Finding::Agree(Vec::new()))
    }

    /// A board that has no recording.
    pub fn drawn(drawing: Drawing) -> Self {
        Self::new(Ok(drawing), None, Finding::NoRecording)
    }

    pub fn transcribed(game: Recording, format: u32) -> Self {
        let whole = Self { is_from_transcript: true, ..Self::of(game) };
        Self { drawing: whole.drawing.map(|drawing| Drawing { format: Some(format), ..drawing }), ..whole }
    }

    pub(super) fn without_edit(self) -> Self {
        match self.logged.clone().filter(|_| self.edit().is_some()) {
            Some(logged) => Self { typed: self.typed, remarks: self.remarks, ..Self::of(logged) },
            None => self,
        }
    }

    /// Whether the file holds the logged game and nothing more.
    pub fn is_intact(&self) -> bool {
        matches!((&self.finding, &self.typed), (Finding::Agree(_), Ok(None)))
    }

    pub fn edit(&self) -> Option<&Error> {
        if let Finding::Edited(edit) = &self.finding { Some(edit) } else { None }
    }

    pub fn damage(&self) -> Option<&Error> {
        if let Finding::Damaged(damage) = &self.finding { Some(damage) } else { None }
    }

    /// The refusal of an edit of `Game` that the moves on `Play` were not made after.
    pub fn unplayed_edit(&self) -> Option<Error> {
        let is_played_on = matches!((&self.typed, &self.logged), (Ok(Some(typed)), Some(logged))
            if typed.edits() > typed.first_entries(typed.entries_shared_with(logged)).edits());
        let edit = self.edit().filter(|_| self.typed != Ok(None) && !is_played_on)?;
        Some(Error { problem: Problem::EditedAndPlayed(edit.problem.clone()).into(), ..edit.clone() })
    }

    /// What there is to say about a file whose log leads to its game.
    pub fn asides(&self) -> Vec<Notice> {
        let about_board = match (&self.finding, &self.drawing) {
            (Finding::Agree(faults), _) => faults.iter().map(|it| Notice::new(format!("{it}; recomputed"))).collect(),
            (_, drawing) => Vec::from_iter(
                drawing.iter().flat_map(|drawing| drawing.remarks.clone()).filter(|remark| !remark.is_doubt),
            ),
        };
        [self.remarks.clone(), about_board].concat()
    }

    /// The game, if every sheet agrees with the rules and the seed.
    pub fn into_verified(self) -> Result<Recording, Error> {
        match (self.finding, self.logged) {
            (Finding::Agree(faults), Some(logged)) => {
                faults.into_iter().next().map_or(Ok(self.typed?.unwrap_or(logged)), Err)
            }
            (Finding::Edited(fault) | Finding::Damaged(fault), _) => Err(fault),
            _ => Err(Problem::NoRecording.into()),
        }
    }
}
