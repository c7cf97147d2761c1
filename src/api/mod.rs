//! The library's ways in and out: a new game, a loaded one, and a saved one.

mod builder;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Problem};
use crate::recording::Recording;
use crate::store::{ClaimedFile, Stored, names};
use crate::workbook::read::BoardLocation;
use crate::workbook::templates::Template;
pub use builder::GameBuilder;

/// A game that [`load`] read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The game, ready to watch or to play on.
    pub recording: Recording,
    /// What a person should know about how the file was read. It is empty for an untouched save.
    pub notices: Vec<String>,
    /// Whether the sheet `Game` was edited. The edit is then a frame of [`recording`](Self::recording), if it can be.
    ///
    /// ```
    /// assert!(!sheetsnake::load("tests/format-1/lost.xlsx")?.edited);
    /// let loaded = sheetsnake::load("tests/format-2/edited.xlsx")?;
    /// assert_eq!((loaded.edited, loaded.recording.last_frame()), (true, 8));
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub edited: bool,
}

/// A workbook that [`save`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// Where it went.
    pub path: PathBuf,
    /// What a person should know about it, such as that its film strip was thinned.
    pub notices: Vec<String>,
}

/// Starts a game on a built-in template, such as `classic` or `maze`. `sheetsnake template` lists them all.
///
/// The same seed and moves give the same game in every release.
///
/// # Errors
///
/// There is no template of that name.
///
/// ```
/// use sheetsnake::{Cell, Direction, Player};
///
/// let mut game = sheetsnake::new_game("classic", 42)?;
/// game.play(Direction::Up, Player::Script);
/// assert_eq!(game.position().head(), Cell::new(9, 13));
/// # Ok::<(), sheetsnake::Error>(())
/// ```
pub fn new_game(template: &str, seed: u64) -> Result<Recording, Error> {
    let unknown = || Error::from(Problem::NoTemplate(template.into()));
    let mut drawing = Template::find(template).ok_or_else(unknown)?.drawing();
    drawing.setup.rules.seed = seed;
    drawing.begin().map(|(game, _)| game)
}

/// Reads the game in a file, as every command of `sheetsnake` does, without changing any file.
///
/// That is the logged game with any moves in its journal, then any change on `Game` as the next frame, then the moves
/// typed on `Play`. A board that has no recording, or has been given another size, starts a new one.
///
/// # Errors
///
/// The file is missing, damaged, past a limit or from a newer version, or holds no legal board.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    let stored = Stored::load(path.as_ref(), &BoardLocation::default())?;
    let (recording, notices) = stored.game()?;
    let notices = notices.iter().map(ToString::to_string).collect();
    Ok(Loaded { recording, notices, edited: stored.contents.edit().is_some() })
}

/// Writes a game as a workbook.
///
/// No file is ever replaced: if `game.xlsx` is taken, the game goes to `game-2.xlsx`, and so on.
///
/// # Errors
///
/// The name does not end in `.xlsx`, the folder cannot be written to, or the disk is full.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let game = sheetsnake::new_game("maze", 7)?;
/// let saved = sheetsnake::save(&game, folder.path().join("game.xlsx"))?;
/// assert_eq!(sheetsnake::load(saved.path)?.recording, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save(recording: &Recording, path: impl AsRef<Path>) -> Result<Saved, Error> {
    let path = path.as_ref();
    if !names::has_extension(path, names::EXTENSION) {
        return Err(Error::at(path, Problem::WrongExtension));
    }
    let mut file = ClaimedFile::fresh(path)?;
    file.save(recording)?;
    Ok(Saved { path: file.target.path, notices: file.notices.iter().map(ToString::to_string).collect() })
}
