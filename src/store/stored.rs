//! A file, read together with its journal.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Cause, Error, Notice, journal, seal};
use crate::recording::{MAX_NAME, Preferences, Recording};
use crate::workbook::read::{BoardLocation, Contents, Drawing, History};
use crate::workbook::seal::{Sealed, audit};
use crate::workbook::templates::Template;
use crate::workbook::{Fault, Problem, Remark};

pub struct Stored {
    pub path: PathBuf,
    pub contents: Contents,
    /// Whether the file is just as sheetsnake left it, and holds this game or the start of it.
    pub is_own: bool,
    /// The journal's game, if it has moves that the workbook lacks.
    pub unsaved: Option<Unsaved>,
    pub notices: Vec<Notice>,
}

pub enum Unsaved {
    /// The moves follow from the workbook's, and are part of what was loaded.
    Applied(Recording),
    /// The workbook was edited or replaced, so this game needs a file of its own.
    Orphaned(Recording),
}

impl Stored {
    pub fn load(path: &Path, location: &BoardLocation) -> Result<Self, Error> {
        // The journal comes first: if its game ends meanwhile, the workbook has all of it.
        let (journal, trouble) =
            journal::read_journal(path).map_or_else(|error| (None, Some(error)), |game| (game, None));
        let mut stored = Self::with_journal(path, location, journal)?;
        stored.notices.extend(trouble.map(Notice::Warning));
        Ok(stored)
    }

    /// As [`Stored::load`], for a caller who holds the lock and has read the journal through it.
    pub fn with_journal(path: &Path, location: &BoardLocation, journal: Option<Recording>) -> Result<Self, Error> {
        let new = |contents, is_own| Self { path: path.into(), contents, is_own, unsaved: None, notices: Vec::new() };
        match (read(path, location), journal) {
            (Ok(contents), journal) => {
                let is_own = contents.is_intact() && seal::is_sealed(path);
                let stored = new(contents, is_own);
                Ok(journal.into_iter().fold(stored, Self::take_in))
            }
            (Err(error), Some(journal))
                if !error.fault().is_some_and(Fault::is_newer) && *location == BoardLocation::default() =>
            {
                let stored = new(Contents::of(journal.clone()), false);
                let notices = vec![Notice::OnlyInJournal(error)];
                Ok(Self { unsaved: Some(Unsaved::Applied(journal)), notices, ..stored })
            }
            (Err(error), _) => Err(error),
        }
    }

    fn take_in(mut self, mut journal: Recording) -> Self {
        match &self.contents.logged {
            Some(logged) if logged.continues(&journal) && !self.was_taken_back(logged, &journal) => {}
            Some(logged)
                if self.contents.is_intact()
                    && (journal.continues(logged) || self.was_taken_back(logged, &journal)) =>
            {
                self.notices.push(Notice::TookFromJournal(journal.entries() - journal.entries_shared_with(logged)));
                journal.id = journal.id.or(logged.id.clone());
                if !self.is_own {
                    journal.preferences = logged.preferences.clone();
                }
                (self.contents, self.unsaved) = (Contents::of(journal.clone()), Some(Unsaved::Applied(journal)));
            }
            _ => {
                self.notices.push(Notice::OrphanedJournal(self.path.clone()));
                (self.is_own, self.unsaved) = (false, Some(Unsaved::Orphaned(journal)));
            }
        }
        self
    }

    /// Whether all that the workbook has over the journal is edits, which were taken back after it was saved.
    fn was_taken_back(&self, logged: &Recording, journal: &Recording) -> bool {
        let shared = logged.first_entries(logged.entries_shared_with(journal));
        let only_edits = logged.entries() - shared.entries() == logged.edits() - shared.edits();
        self.is_own && logged.id == journal.id && logged.edits() > shared.edits() && only_edits
    }

    /// The game that `resume` plays on from.
    pub fn resumed(&self, history: History) -> Result<(Recording, Vec<Notice>), Error> {
        self.noted(self.contents.resumed(history))
    }

    /// The game that `replay` shows. It must have `frame`, if one is given.
    pub fn watched(&self, frame: Option<usize>, history: History) -> Result<(Recording, Vec<Notice>), Error> {
        let (recording, notices) = self.noted(self.contents.watched(history))?;
        match (frame, recording.last_frame()) {
            (Some(asked), last) if asked > last => Err(Error::at(&self.path, Cause::NoFrame { asked, last })),
            _ => Ok((recording, notices)),
        }
    }

    fn noted(&self, game: Result<(Recording, Vec<Remark>), Fault>) -> Result<(Recording, Vec<Notice>), Error> {
        let (recording, remarks) = game.map_err(|fault| Error::at(&self.path, fault))?;
        Ok((recording, self.notices.iter().cloned().chain(remarks.into_iter().map(Notice::from)).collect()))
    }
}

/// The board to start a new game from: a built-in template's, or else the one in a file, which then comes with it.
pub fn level(name: &Path, location: &BoardLocation) -> Result<(Drawing, Option<Stored>), Error> {
    if let Some(template) = name.to_str().and_then(Template::find) {
        return Ok((template.drawing(), None));
    }
    if !name.exists() {
        return Err(Error::at(name, Cause::NoFileOrTemplate));
    }
    let stored = Stored::load(name, location)?;
    let mut drawing = stored.contents.drawing.clone().map_err(|fault| Error::at(name, fault))?;
    // The new game is not that player's.
    drawing.preferences.name.clear();
    name_after_file(&mut drawing, name);
    Ok((drawing, Some(stored)))
}

/// Reads a file alone, without its journal. No sheet is read while the seal holds, unless `location` asks for one.
pub fn read(path: &Path, location: &BoardLocation) -> Result<Contents, Error> {
    if let Some(game) = (*location == BoardLocation::default()).then(|| read_sealed(path)).flatten() {
        return Ok(Contents::of(game));
    }
    let mut contents =
        open(path).and_then(|file| Contents::read(file, location)).map_err(|fault| Error::at(path, fault))?;
    if contents.logged.is_none() && !contents.is_damaged() {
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

/// The game in a workbook that is just as this version left it, without reading a sheet.
fn read_sealed(path: &Path) -> Option<Recording> {
    Sealed::open(open(path).ok()?)?.game()
}

/// The game in a file, if every row of its sheets agrees with the rules and no part of the file is damaged.
pub fn verify(path: &Path) -> Result<Recording, Error> {
    let check = |file: File| {
        let game = Contents::read(&file, &BoardLocation::default())?.into_verified()?;
        audit(&file, &game).map(|()| game)
    };
    open(path).and_then(check).map_err(|fault| Error::at(path, fault))
}

/// Opens only a regular file: reading a pipe or a device might never end.
pub fn open(path: &Path) -> Result<File, Fault> {
    match path.metadata().map_err(Fault::unreadable)? {
        kind if kind.is_file() => File::open(path).map_err(Fault::unreadable),
        kind if kind.is_dir() => Err(Problem::Folder.into()),
        _ => Err(Problem::NotAFile.into()),
    }
}
