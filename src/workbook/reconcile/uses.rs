//! The game that each use of a file gets, where there is no other game than the file's own.

use super::{Taken, Verdict, reconcile};
use crate::diagnostic::{Error, Notice};
use crate::recording::Recording;
use crate::words::counted;
use crate::workbook::read::Contents;

/// What becomes of the logged game when `Game` was edited.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum History {
    /// The edit begins a chapter.
    Keep,
    /// The edited board begins a new recording.
    Drop,
}

type GameRead<E = Error> = Result<(Recording, Vec<Notice>), E>;

impl Contents {
    /// The game to play on from. Where the log cannot lead to the board, that is a new one from the board.
    pub fn resumed(&self, history: History) -> GameRead {
        let why = match self.whole(history)? {
            Ok(game) => return Ok(game),
            Err(edit) => self
                .damage()
                .cloned()
                .map(|damage| {
                    Notice::warning(format!(
                        "the recording is damaged ({damage}), so a new recording starts from the board"
                    ))
                })
                .or(edit.filter(|_| !self.is_drawn_level()).map(|edit| {
                    Notice::new(format!("the game was edited ({edit}), so a new recording starts from the board"))
                })),
        };
        let (game, remarks) = self.drawing.as_ref().map_err(Error::clone)?.begin()?;
        Ok((game, why.into_iter().chain(self.moves_left_out()).chain(remarks).collect()))
    }

    /// The game to watch: the logged one as far as it is good, or else the board alone.
    pub fn watched(&self, history: History) -> GameRead {
        let Some(logged) = self.logged.as_ref().filter(|_| !self.is_drawn_level()) else {
            return self.resumed(history);
        };
        let cut = |damage: &Error| {
            Notice::warning(format!(
                "the recording is damaged ({damage}); it is good up to frame {}",
                logged.last_frame()
            ))
        };
        Ok(self.whole(history)?.unwrap_or_else(|edit| {
            let why = self.damage().map(cut).or(edit.map(|edit| {
                Notice::new(format!("the game was edited ({edit}); this is the logged game, without the edit"))
            }));
            (logged.clone(), why.into_iter().chain(self.moves_left_out()).collect())
        }))
    }

    /// The logged game with whatever a person added to it. If that makes no one game, the edit that is in the way.
    fn whole(&self, history: History) -> Result<GameRead<Option<Error>>, Error> {
        let Some(logged) = self.logged.as_ref().filter(|_| self.damage().is_none()) else { return Ok(Err(None)) };
        self.unplayed_edit().map_or(Ok(()), Err)?;
        let edit = self.edit().filter(|_| self.typed == Ok(None));
        let (mut game, told) = match reconcile(None, self, logged) {
            _ if edit.is_some() && history == History::Drop => return Ok(Err(edit.cloned())),
            Verdict::Nothing => (logged.clone(), Vec::new()),
            Verdict::Change(update) => (update.game, update.taken.remarks()),
            Verdict::Branch(_, branch) => {
                let shared = branch.entries_shared_with(logged);
                let (count, from) = (branch.entries() - shared, branch.first_entries(shared).last_frame());
                let text =
                    format!("took {} from the sheet Play, as another game from frame {from}", counted(count, "move"));
                (*branch, vec![Notice::new(text).with_flag("--sheet Game gives the logged one")])
            }
            Verdict::Refusal(fault) if edit.is_none() => return Err(fault),
            Verdict::NewGame(fault, _) | Verdict::Refusal(fault) => return Ok(Err(Some(fault))),
        };
        game.derive_id();
        Ok(Ok((game, [told, self.asides()].concat())))
    }

    /// Where nobody has moved, the log has nothing that the board on `Game` lacks.
    fn is_drawn_level(&self) -> bool {
        self.edit().is_some()
            && self.drawing.is_ok()
            && self.logged.as_ref().is_some_and(|logged| logged.entries() == 0)
    }

    fn moves_left_out(&self) -> Option<Notice> {
        (self.typed != Ok(None)).then(|| Notice::warning("the moves on the sheet Play are left out"))
    }
}

impl Taken {
    pub fn remarks(self) -> Vec<Notice> {
        let edit = (!self.change.is_empty())
            .then(|| Notice::new(format!("the game goes on from your edit: {}", self.change.in_sentences())));
        let cleared = (self.cleared > 0)
            .then(|| Notice::new(format!("took back {}, as the sheet Play did", counted(self.cleared, "move"))));
        let typed =
            (self.typed > 0).then(|| Notice::new(format!("took {} from the sheet Play", counted(self.typed, "move"))));
        [edit, self.unreachable, cleared, typed].into_iter().flatten().collect()
    }
}
