//! The one game that a file holds, whoever asks: its log, then any change on `Game`, then the moves typed on `Play`.

use super::{Taken, Verdict, reconcile};
use crate::diagnostic::{Error, Notice};
use crate::recording::Recording;
use crate::words::counted;
use crate::workbook::read::Contents;

type GameRead = Result<(Recording, Vec<Notice>), Error>;

impl Contents {
    pub fn game(&self) -> GameRead {
        let logged = match (&self.logged, self.damage()) {
            (_, Some(damage)) => return self.past_damage(damage),
            (Some(logged), None) if !self.is_drawn_level() => logged,
            _ => return self.new_game(None),
        };
        self.unplayed_edit().map_or(Ok(()), Err)?;
        let (mut game, told) = match reconcile(None, self, logged) {
            Verdict::Nothing => (logged.clone(), Vec::new()),
            Verdict::Change(update) => (update.game, update.taken.remarks()),
            Verdict::Branch(_, branch) => {
                let shared = branch.entries_shared_with(logged);
                let moves = counted(branch.entries() - shared, "move");
                let from = branch.first_entries(shared).last_frame();
                let text = format!("took {moves} from the sheet Play, as another game from frame {from}");
                (*branch, vec![Notice::new(text).with_flag("--sheet Game gives the logged one")])
            }
            Verdict::NewGame(why, _) => {
                let text = format!("the game was edited ({why}), so a new recording starts from the board");
                return self.new_game(Some(Notice::new(text)));
            }
            Verdict::Refusal(fault) => return Err(fault),
        };
        game.derive_id();
        Ok((game, [told, self.asides()].concat()))
    }

    /// The log as far as it is good, with the board on `Game` as its next frame.
    fn past_damage(&self, damage: &Error) -> GameRead {
        let (board, remarks) = self.new_game(None)?;
        let (game, outcome) = match self.logged.clone() {
            Some(mut game) if game.takes_edit(board.position()) => {
                let outcome = format!("it is good up to frame {}, and goes on from the board", game.last_frame());
                if game.position().to_setup() != board.position().to_setup() {
                    game.edit(board.position().clone());
                }
                (game, outcome)
            }
            _ => (board, "a new recording starts from the board".into()),
        };
        let warning = Notice::warning(format!("the recording is damaged ({damage}); {outcome}"));
        Ok((game, [warning].into_iter().chain(remarks).collect()))
    }

    /// A game that begins from the board on `Game`.
    fn new_game(&self, why: Option<Notice>) -> GameRead {
        let (game, remarks) = self.drawing.as_ref().map_err(Error::clone)?.begin()?;
        let left_out = (self.typed != Ok(None)).then(|| Notice::warning("the moves on the sheet Play are left out"));
        Ok((game, why.into_iter().chain(left_out).chain(remarks).collect()))
    }

    /// Where nobody has moved, the log has nothing that the board on `Game` lacks, so that board is frame 0.
    fn is_drawn_level(&self) -> bool {
        self.edit().is_some() && self.is_unplayed()
    }

    /// Whether the file has no move at all, logged or typed. A damaged log may have lost its moves.
    pub fn is_unplayed(&self) -> bool {
        let has_no_log = self.damage().is_none() && self.logged.as_ref().is_none_or(|logged| logged.entries() == 0);
        has_no_log && self.typed == Ok(None)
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
