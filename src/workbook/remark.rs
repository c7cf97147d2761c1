//! What the reader had to choose or overlook, which a person should know.

use super::layout::Label;
use super::{Address, Addresses, Doubt, Fault, Place};
use crate::game::{Change, Direction};
use crate::words::counted;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Remark {
    #[error(transparent)]
    Doubt(#[from] Doubt),

    // What is on it.
    #[error("took {head} as the head and {tail} as the tail")]
    GuessedHead { head: Address, tail: Address },
    #[error(
        "the snake touches itself, so its order is a guess; U, D, L or R in place of a 1 points the way to the head"
    )]
    GuessedOrder,
    #[error("{place}: this {} was overruled; letters count only if they make one line and Trail is empty", way.letter())]
    LetterOverruled { place: Place, way: Direction },
    #[error("{place}: {asked} leads into the neck, so the snake heads {heading}")]
    IntoNeck { place: Place, asked: Direction, heading: Direction, tail: Address },
    #[error("the board has no food, so the seed places one")]
    NoFood,
    #[error("walls seal off {0} from the snake, so that room counts as wall")]
    Unreachable(Addresses),

    // Its side cells.
    #[error("recomputed: {}", .0.iter().map(|(label, at)| format!("{label} ({at})")).collect::<Vec<_>>().join(", "))]
    Recomputed(Vec<(Label, Address)>),
    #[error("{0}; recomputed")]
    Stale(Fault),
    #[error(
        "the side cells lack {}, so the default is used; type the label and a value beside it",
        .0.iter().map(|label| label.name()).collect::<Vec<_>>().join(", ")
    )]
    Defaults(Vec<Label>),
    #[error("warning: {0}: the seed was saved as a number and may have been rounded; store it as text")]
    RoundedSeed(Place),

    // How it stands to the log.
    #[error("the game goes on from your edit: {}", .0.in_sentences())]
    EditTaken(Change),
    #[error("took {} from the sheet Play", counted(*.0, "move"))]
    MovesTaken(usize),
    #[error("took back {}, as the sheet Play did", counted(*.0, "move"))]
    MovesCleared(usize),
    #[error("took {} from the sheet Play, as another game from frame {from}", counted(*count, "move"))]
    MovesBranch { count: usize, from: usize },
    #[error("warning: {0} is outside the yellow cells, so what is typed there makes no move")]
    OutsideMoves(Place),
    #[error("warning: the moves on the sheet Play are left out")]
    MovesLeftOut,
    #[error("the game was edited ({0}), so a new recording starts from the board")]
    EditRestarts(Fault),
    #[error("the game was edited ({0}); this is the logged game, without the edit")]
    EditLeftOut(Fault),
    #[error("warning: the recording is damaged ({0}), so a new recording starts from the board")]
    DamageRestarts(Fault),
    #[error("warning: the recording is damaged ({damage}); it is good up to frame {good}")]
    DamageCuts { damage: Fault, good: usize },
}
