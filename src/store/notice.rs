//! What a person should know about a load or a save that did not fail.

use std::path::PathBuf;

use super::{Error, Obstacle};
use crate::words::counted;
use crate::workbook::Remark;
use crate::workbook::write::Thinned;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Notice {
    #[error(transparent)]
    Remark(#[from] Remark),
    #[error("{}: {}", .0.display(), .1)]
    About(PathBuf, Remark),
    #[error("warning: {0}")]
    Warning(Error),
    #[error("skipped {0}")]
    Skipped(Error),
    #[error("passed over {}, which has the name {}", .0.display(), .1)]
    AnotherPlayers(PathBuf, String),
    #[error("passed over {}", counted(*.0, "folder"))]
    FoldersPassedOver(usize),

    // The journal.
    #[error("took {} from the journal", counted(*.0, "move"))]
    TookFromJournal(usize),
    #[error("{0}; the game comes from its journal")]
    OnlyInJournal(Error),
    #[error("the journal of {} holds a game that is not in it, for resume to recover", .0.display())]
    OrphanedJournal(PathBuf),
    #[error("the journal of {} has moves that are not in it yet", .0.display())]
    JournalAhead(PathBuf),
    #[error("recovered the journal's game to {}", .0.display())]
    Recovered(PathBuf),
    #[error("warning: {} is damaged part of the way in; all of it is kept as {}", journal.display(), copy.display())]
    DamagedJournal { journal: PathBuf, copy: PathBuf },
    #[error("warning: moves are not reaching {}: {why}", journal.display())]
    JournalFailed { journal: PathBuf, why: String },

    // Saving.
    #[error(transparent)]
    Thinned(#[from] Thinned),
    #[error("there was no room for the film strip, so the game is saved without it. Log and Replay hold every frame")]
    NoRoomForFilm,
    #[error("{} {obstacle}, so it was left alone; saved as {}", from.display(), to.display())]
    Moved { from: PathBuf, obstacle: Obstacle, to: PathBuf },
    #[error("{} stays as you saved it; the game goes on in {}", from.display(), to.display())]
    MovedOn { from: PathBuf, to: PathBuf },
    #[error("the game in {} has gone on in {}", earlier.display(), later.display())]
    Continued { earlier: PathBuf, later: PathBuf },
    #[error("the original stays as it is; any new moves go to {}", .0.display())]
    NewHome(PathBuf),
}
