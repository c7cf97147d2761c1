//! A file, read together with its journal.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{panic, thread};

use super::{is_sealed, journal, names};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::transcript::Salvage;
use crate::recording::{MAX_NAME, Preferences, Recording, Relation};
use crate::words::counted;
use crate::workbook::read::{BoardLocation, BookFile, Contents, Drawing};
use crate::workbook::reconcile::{Verdict, reconcile};
use crate::workbook::seal::{Sealed, audit_parts, audit_transcript};
use crate::workbook::templates::Template;

pub struct Stored {
    pub path: PathBuf,
    pub contents: Contents,
    /// Whether the file is just as sheetsnake left it, and holds this game or the start of it.
    pub is_own: bool,
    /// The journal's game, if it has anything that no workbook has.
    pub unsaved: Option<Recording>,
    /// Whether that is the file's own game, which has gone on or gone back since the file was saved.
    is_ahead: bool,
    pub notices: Vec<Notice>,
}

type Noted = Result<(Recording, Vec<Notice>), Error>;

impl Stored {
    pub fn load(path: &Path, location: &BoardLocation) -> Result<Self, Error> {
        // The journal comes first: if its game ends meanwhile, the workbook has all of it.
        let journal = journal::read_journal(path);
        let mut stored = Self::with_journal(path, location, journal.clone().unwrap_or_default())?;
        stored.notices.extend(journal.err().map(Notice::warning));
        Ok(stored)
    }

    /// As [`Stored::load`], for a caller who holds the lock and has read the journal through it.
    pub fn with_journal(path: &Path, location: &BoardLocation, journal: Salvage) -> Result<Self, Error> {
        let mut unsaved = journal.game.filter(|game| later_holder(path, game).is_none());
        let (contents, notices) = match (read(path, location), &unsaved) {
            (Err(error), Some(game)) if !error.is_newer() && *location == Default::default() => {
                (Contents::of(game.clone()), vec![Notice::new(format!("{error}; the game comes from its journal"))])
            }
            (contents, _) => (contents?, Vec::new()),
        };
        let logged = contents.logged.as_ref().filter(|_| contents.damage().is_none());
        let mut is_ahead = false;
        if let (Some(game), Some(logged)) = (&mut unsaved, logged) {
            let has_gone_back = logged.entries() <= journal.went_back_from;
            let has_seen_it = game.baselines.contains_key(&names::key(path)) || !notices.is_empty();
            match game.relation_to(logged) {
                Relation::Strangers => {}
                Relation::Branch if !has_gone_back => {}
                Relation::Behind if !has_gone_back => unsaved = None,
                Relation::Same if !has_gone_back && !has_seen_it => unsaved = None,
                _ => (is_ahead, game.id) = (true, game.id.take().or(logged.id.clone())),
            }
        }
        let is_own = (is_ahead || unsaved.is_none())
            && notices.is_empty()
            && contents.is_intact()
            && !contents.is_in_book
            && (contents.is_from_transcript || is_sealed(path));
        Ok(Self { path: path.into(), contents, is_own, unsaved, is_ahead, notices })
    }

    /// For what is in no file.
    pub fn of(name: &Path, contents: Contents) -> Self {
        Self { path: name.into(), contents, is_own: false, unsaved: None, is_ahead: false, notices: Vec::new() }
    }

    /// The game that whatever a person saved in the file is made to.
    pub fn base(&self) -> Option<&Recording> {
        self.unsaved.as_ref().filter(|_| self.is_ahead).or(self.contents.logged.as_ref())
    }

    /// The journal's game with the file taken in, as it would have been had the game still been open.
    pub fn ahead(&self) -> Option<(Recording, Vec<Notice>)> {
        let game = self.unsaved.as_ref().filter(|_| self.is_ahead)?;
        let name = names::key(&self.path);
        let more = game.entries() - game.entries_shared_with(self.contents.logged.as_ref()?);
        let mut notices = self.notices.clone();
        notices.extend((more > 0).then(|| Notice::new(format!("took {} from the journal", counted(more, "move")))));
        let mut game = game.clone();
        match reconcile(game.baselines.get(&name), &self.contents, &game) {
            Verdict::Nothing => {}
            Verdict::Change(update) => {
                game = update.game;
                game.baselines.extend(self.contents.baseline().map(|baseline| (name, baseline)));
                notices.extend(update.taken.remarks());
            }
            Verdict::Branch(fault, _) | Verdict::NewGame(fault, _) | Verdict::Refusal(fault) => {
                notices.push(Notice::warning(Error::at(&self.path, fault)));
            }
        }
        Some((game, notices))
    }

    /// The one game that the file holds, whichever command asks.
    pub fn game(&self) -> Noted {
        if let Some(ahead) = self.ahead() {
            return Ok(ahead);
        }
        let (game, remarks) = self.contents.game().map_err(|fault| Error::at(&self.path, fault))?;
        let orphan = self.unsaved.as_ref().map(|_| {
            let path = self.path.display();
            Notice::new(format!("the journal of {path} holds a game that is not in it, for resume to recover"))
        });
        Ok((game, self.notices.iter().cloned().chain(orphan).chain(remarks).collect()))
    }

    /// The same, if it has `frame`.
    pub fn game_with(&self, frame: Option<usize>) -> Noted {
        let (game, notices) = self.game()?;
        match (frame, game.last_frame()) {
            (Some(asked), last) if asked > last => Err(Error::at(&self.path, Problem::NoFrame { asked, last })),
            _ => Ok((game, notices)),
        }
    }

    /// The board that a new game starts from: the one on `Game`, or the start of a book's level.
    pub fn board(&self) -> Result<Drawing, Error> {
        let mut drawing = match self.base() {
            Some(level) if self.contents.is_in_book => Drawing::of(level.start(), &level.preferences),
            Some(game) if self.is_ahead && self.contents.is_intact() => Drawing::of(game.position(), &game.preferences),
            _ => self.contents.drawing.clone().map_err(|fault| Error::at(&self.path, fault))?,
        };
        // The new game is not that player's.
        drawing.preferences.name.clear();
        if self.base().is_some() {
            name_after_file(&mut drawing, &self.path);
        }
        Ok(drawing)
    }
}

/// The file that `game` had just moved to from `path`, if a kill left the old journal behind.
pub fn later_holder(path: &Path, game: &Recording) -> Option<PathBuf> {
    let holds = |(later, _): (Recording, u32)| later.id == game.id && later.continues(game);
    names::later(path).into_iter().find(|later| read_sealed(later).is_some_and(holds))
}

/// Reads a file alone, without its journal. No sheet is read while the seal holds, unless `location` asks for one.
pub fn read(path: &Path, location: &BoardLocation) -> Result<Contents, Error> {
    if let Some((game, format)) = (*location == BoardLocation::default()).then(|| read_sealed(path)).flatten() {
        return Ok(Contents::transcribed(game, format));
    }
    let mut contents =
        open(path).and_then(|file| Contents::read(file, location)).map_err(|fault| Error::at(path, fault))?;
    if contents.logged.is_none() && contents.damage().is_none() {
        contents.drawing.iter_mut().for_each(|level| name_after_file(level, path));
    }
    Ok(contents)
}

/// A level with no name of its own, or with that of a built-in template that it no longer is, takes its file's.
fn name_after_file(level: &mut Drawing, path: &Path) {
    let name = &mut level.preferences.template;
    let is_borrowed = Template::find(name).is_some_and(|template| !template.has_board_of(&level.setup));
    if is_borrowed || *name == Preferences::default().template {
        *name = path.file_stem().unwrap_or_default().to_string_lossy().chars().take(MAX_NAME).collect();
    }
}

/// `None` for a spreadsheet that is no book.
pub fn read_book(path: &Path) -> Result<Option<BookFile>, Error> {
    open(path).and_then(BookFile::read).map_err(|fault| Error::at(path, fault))
}

/// The game in a workbook that is just as this version left it, without reading a sheet.
fn read_sealed(path: &Path) -> Option<(Recording, u32)> {
    Sealed::open(open(path).ok()?)?.game()
}

/// The game in a file, if every row of its sheets agrees with the rules and no part of the file is damaged.
pub fn verify(path: &Path) -> Result<Recording, Error> {
    let check = |file: File| {
        thread::scope(|scope| {
            let parts = scope.spawn(|| open(path).and_then(audit_parts));
            let game = Contents::read(&file, &BoardLocation::default())?.into_verified()?;
            audit_transcript(&file, &game)?;
            parts.join().unwrap_or_else(|payload| panic::resume_unwind(payload)).map(|()| game)
        })
    };
    open(path).and_then(check).map_err(|fault| Error::at(path, fault))
}

/// Opens only a regular file: reading a pipe or a device might never end.
pub fn open(path: &Path) -> Result<File, Error> {
    match path.metadata().map_err(Error::unreadable)? {
        kind if kind.is_file() => File::open(path).map_err(Error::unreadable),
        kind if kind.is_dir() => Err(Problem::NotAFile("a folder, not a file").into()),
        _ => Err(Problem::NotAFile("not a regular file").into()),
    }
}
