//! What a name on the command line stands for. Every command asks here, so all of them agree.
//!
//! The name of a template or of a built-in book means that. Anything else is a file, whose `.xlsx` may be left off.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::book::{BuiltIn, OpenBook, SavedBook};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Book, Recording};
use crate::settings::Settings;
use crate::store::{Fingerprint, Stored, names};
use crate::workbook::read::{BoardLocation, BookFile, Contents, Drawing};
use crate::workbook::templates::Template;

fn template(name: &Path) -> Option<&'static Template> {
    Template::find(name.to_str()?)
}

pub fn is_built_in(name: &Path) -> bool {
    template(name).is_some() || BuiltIn::find(name).is_some()
}

/// `name`, with `.xlsx` added where that makes it a file's.
pub fn path_of(name: &Path) -> PathBuf {
    let completed = name.with_extension(names::EXTENSION);
    let is_short = name.extension().is_none() && !is_built_in(name) && !name.exists();
    if is_short && completed.exists() { completed } else { name.to_owned() }
}

/// The template, the file or the level of a book that `name` stands for.
pub fn find(name: &Path, location: &BoardLocation) -> Result<Stored, Error> {
    let path = path_of(name);
    match (template(name), BuiltIn::find(name)) {
        (Some(_), _) if *location != BoardLocation::default() => {
            Err(Problem::Usage("--sheet, --range and --head need a file as the template".into()).into())
        }
        (Some(template), _) => Ok(Stored::of(name, Contents::drawn(template.drawing()))),
        (_, Some(built_in)) => {
            let (open, _) = OpenBook::read_built_in(built_in, None, &Settings::load().0);
            let level = BookFile::of(open.book).level(location.sheet.as_deref());
            Ok(Stored::of(name, level.map_err(|fault| Error::at(name, fault))?))
        }
        _ if path.extension().is_none() && !path.exists() => Err(Error::at(name, Problem::NoFileOrTemplate)),
        _ => Stored::load(&path, location),
    }
}

/// The book that `name` stands for, with nothing played. `seed` is for the daily.
pub fn find_book(name: &Path, seed: Option<u64>) -> Result<Book, Error> {
    match BuiltIn::find(name) {
        Some(built_in) => Ok(built_in.book(seed)),
        None => Ok(SavedBook::read(&path_of(name))?.book.blank()),
    }
}

/// What the flags change about a board, each time that it is read.
pub type Overrides = Rc<dyn Fn(&mut Drawing) -> Result<(), Error>>;

/// A board to start games on. If it is in a file, each new game reads it again.
pub struct Level {
    /// A game at its start.
    pub game: Recording,
    /// Whether the board, or a flag, gives the seed.
    pub is_seeded: bool,
    /// The board's tick, before any override.
    pub own_tick_ms: u16,
    pub notices: Vec<Notice>,
    pub stored: Stored,
    pub location: BoardLocation,
    /// The file just before it was read. A built-in board has none.
    pub fingerprint: Option<Fingerprint>,
    /// The file when [`Level::has_been_saved`] last looked.
    asked: Option<Fingerprint>,
    overrides: Overrides,
}

impl Level {
    /// The board just as it is.
    pub fn plain(name: &Path) -> Result<Self, Error> {
        Self::read(name, BoardLocation::default(), Rc::new(|_| Ok(())))
    }

    pub fn read(name: &Path, location: BoardLocation, overrides: Overrides) -> Result<Self, Error> {
        let fingerprint = Fingerprint::of(&path_of(name)).filter(|_| !is_built_in(name));
        let stored = find(name, &location)?;
        let mut drawing = stored.board()?;
        let own_tick_ms = drawing.preferences.tick_ms;
        overrides(&mut drawing)?;
        let (game, remarks) = drawing.begin().map_err(|fault| Error::at(name, fault))?;
        let notices = [remarks, stored.notices.clone()].concat();
        let is_seeded = drawing.seeded;
        Ok(Self { game, is_seeded, own_tick_ms, notices, stored, location, fingerprint, asked: fingerprint, overrides })
    }

    pub fn is_in_a_file(&self) -> bool {
        self.fingerprint.is_some()
    }

    /// Whether the file has been saved since it was read, or since this was last asked.
    pub fn has_been_saved(&mut self) -> bool {
        let now = Fingerprint::of(&self.stored.path);
        std::mem::replace(&mut self.asked, now) != now
    }

    /// The board as it is now, with notices only if it has been saved since.
    pub fn read_again(&self) -> Result<Self, Error> {
        let mut level = Self::read(&self.stored.path, self.location.clone(), Rc::clone(&self.overrides))?;
        level.notices.retain(|_| level.fingerprint != self.fingerprint);
        Ok(level)
    }
}
