//! A book that is being played. Whatever it counts is on disk, and it takes in what a person saves.

use std::path::{Path, PathBuf};

use super::built_in::streak;
use super::copies::Copies;
use super::{BuiltIn, SavedBook};
use crate::diagnostic::{Error, Notice};
use crate::recording::{Book, BookLevel, Player, Recording};
use crate::settings::Settings;
use crate::store::{ClaimedFile, Fingerprint, Watcher, names};
use crate::words::{counted, is_same_name};
use crate::workbook::read::BookFile;
use crate::workbook::write;

pub struct OpenBook {
    pub book: Book,
    pub built_in: Option<BuiltIn>,
    /// For the daily: its seed, and how many days in a row have been won.
    pub seed: Option<u64>,
    pub streak: Option<usize>,
    settings: Settings,
    copies: Copies,
    watcher: Watcher<SavedBook>,
    is_unsaved: bool,
}

type Opened = (OpenBook, Vec<Notice>);

impl OpenBook {
    /// Opens a built-in book to play. Making the daily takes a moment.
    pub fn built_in(which: BuiltIn, seed: Option<u64>, settings: &Settings) -> Opened {
        Self::for_play(Self::read_built_in(which, seed, settings))
    }

    /// Opens a book's file to play.
    pub fn file(path: &Path, settings: &Settings) -> Result<Opened, Error> {
        Self::read_file(path, settings).map(Self::for_play)
    }

    fn for_play((mut open, mut notices): Opened) -> Opened {
        notices.extend(open.teach_built_in_books().err().map(Notice::warning));
        open.count_days();
        (open, notices)
    }

    /// As [`OpenBook::built_in`], but it writes nothing.
    pub fn read_built_in(which: BuiltIn, seed: Option<u64>, settings: &Settings) -> Opened {
        let seed = which.seed(seed);
        Self::of_built_in(which, seed, which.book(seed), settings)
    }

    fn of_built_in(which: BuiltIn, seed: Option<u64>, blank: Book, settings: &Settings) -> Opened {
        let (copies, notices) = Copies::of_built_in(&which.file_name(seed), settings);
        let (open, notices) = Self::new(copies, blank, notices, settings);
        (Self { built_in: Some(which), seed, ..open }, notices)
    }

    /// As [`OpenBook::file`], but it writes nothing.
    pub fn read_file(path: &Path, settings: &Settings) -> Result<Opened, Error> {
        let (copies, blank, notices) = Copies::of_file(path, settings)?;
        let (mut open, notices) = Self::new(copies, blank, notices, settings);
        for other in open.built_in_books(settings) {
            // Its unfinished tries must not take the place of those in the file.
            let won = other.book.levels.into_iter().filter(|level| level.win().is_some());
            open.book.take_best(&Book::new(String::new(), won.collect()));
        }
        Ok((open, notices))
    }

    fn new(copies: Copies, blank: Book, notices: Vec<Notice>, settings: &Settings) -> Opened {
        let watcher = Watcher::default();
        copies.own().for_each(|file| _ = watcher.add(&file.path, file.fingerprint, SavedBook::read));
        let notices = [notices, copies.warnings()].concat();
        let book = copies.best_of(blank);
        let settings = settings.clone();
        (Self { book, built_in: None, seed: None, streak: None, settings, copies, watcher, is_unsaved: false }, notices)
    }

    /// This player's built-in books that have some of these levels.
    fn built_in_books(&self, settings: &Settings) -> Vec<Self> {
        let mut settings = settings.clone();
        if !is_same_name(&settings.name, &self.book.name) {
            settings.give_name(Some(&self.book.name).filter(|name| !name.is_empty()).map(String::as_str));
        }
        let open = |(which, seed, blank)| Self::of_built_in(which, seed, blank, &settings).0;
        let books = BuiltIn::sharing(&self.book).into_iter().map(open);
        books.filter(|other| is_same_name(&other.book.name, &self.book.name)).collect()
    }

    /// They learn in the platform's folder, which no setting moves, so that nothing is written beside this book.
    fn teach_built_in_books(&self) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        settings.folder = PathBuf::new();
        let is_one_of_them = self.built_in.is_some() && settings == self.settings;
        if is_one_of_them || settings.data_folder.is_none() || self.book.stars() == 0 {
            return Ok(());
        }
        for mut other in self.built_in_books(&settings) {
            let before = other.book.clone();
            other.book.take_best(&self.book);
            if !before.has_wins_of(&other.book) {
                other.save()?;
            }
        }
        Ok(())
    }

    /// Calls `wake` from another thread whenever [`OpenBook::refresh`] has something to take in.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) {
        self.watcher.start(wake);
    }

    /// Takes in each file that has been saved or deleted, and saves again any win that went with it. `None` if none has.
    pub fn refresh(&mut self) -> Option<Vec<Notice>> {
        let mut notices = self.take_in()?;
        notices.extend(self.save_if_unsaved().err().map(Notice::warning));
        Some(notices)
    }

    fn take_in(&mut self) -> Option<Vec<Notice>> {
        let mut has_news = false;
        while let Some((path, read)) = self.watcher.next() {
            self.is_unsaved |= self.copies.update(&path, read.ok()) && !self.book.has_formulas;
            has_news = true;
        }
        has_news.then(|| {
            // A formula's file is all that there is of its book.
            let so_far = if self.book.has_formulas { self.book.blank() } else { self.book.clone() };
            self.book = self.copies.best_of(so_far);
            self.count_days();
            self.copies.warnings()
        })
    }

    /// Takes in what the watching thread has not come to yet, so that nothing is decided on an old reading.
    fn catch_up(&mut self) {
        self.watcher.look_now();
        self.take_in();
    }

    /// Writes a try into its level, if people made it and the level has no win as short. Says whether it did.
    ///
    /// After an error the try is still in the book, and goes with the next save.
    pub fn record(&mut self, index: usize, game: &Recording) -> Result<bool, Error> {
        self.catch_up();
        let is_fair = !self.book.has_formulas && game.edits() == 0 && game.players().into_iter().all(Player::is_person);
        let is_better =
            is_fair && self.book.levels[index].take_better(&BookLevel { game: game.clone(), formula: None });
        // Any win makes this the file to hand in, so it must then have the wins that came from other books too.
        self.is_unsaved |= is_better || (is_fair && game.stars().is_some());
        self.save_if_unsaved().map(|()| is_better)
    }

    /// Makes sure that every win is on disk, in the temporary folder if nowhere else will take it.
    pub fn close(&mut self) -> Result<(), Error> {
        self.catch_up();
        let Err(error) = self.save_if_unsaved() else { return self.teach_built_in_books() };
        let spare = self.write(ClaimedFile::fresh(&std::env::temp_dir().join(names::key(&self.copies.next)))?)?;
        Err(error.kept(format!("The game went to {} instead", spare.display())))
    }

    /// A file that holds all of the progress, for a person to open and play on in. A handout gets a copy for this,
    /// unless it is a book of formulas.
    pub fn workbook(&mut self) -> Result<PathBuf, Error> {
        self.catch_up();
        self.save()
    }

    /// The player's latest file of this book, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.whole_file().or(self.copies.line().next()).map(|file| file.path.as_path())
    }

    /// For a daily with a win: a line that gives nothing away.
    pub fn line_to_share(&self, [full, empty]: [&str; 2]) -> Option<String> {
        let days = self.streak.filter(|_| self.book.stars() > 0)?;
        let stars = self.book.levels.iter().map(|level| usize::from(level.stars()));
        let stars: Vec<String> = stars.map(|stars| full.repeat(stars) + &empty.repeat(3 - stars)).collect();
        let days = if days > 1 { format!(", {} in a row", counted(days, "day")) } else { String::new() };
        Some(format!("sheetsnake {}: {}{days}", self.book.title, stars.join(" ")))
    }

    fn count_days(&mut self) {
        self.streak = (self.built_in == Some(BuiltIn::Daily)).then(|| streak(&self.settings, None));
    }

    /// A file that needs nothing added. A book of formulas is never written to, so any file of it will do.
    fn whole_file(&self) -> Option<&SavedBook> {
        let has_every_try = |file: &Book| {
            let mut levels = self.book.levels.iter().zip(&file.levels);
            levels.all(|(ours, theirs)| ours.game.moves().eq(theirs.game.moves()))
        };
        self.copies.line().find(|SavedBook { book: file, .. }| {
            let is_copy = !file.is_handout() || !file.made_from.is_empty();
            file.has_formulas || (is_copy && file.id() == self.book.id() && has_every_try(file))
        })
    }

    fn save_if_unsaved(&mut self) -> Result<(), Error> {
        if self.is_unsaved {
            self.save()?;
            self.is_unsaved = false;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<PathBuf, Error> {
        if let Some(file) = self.whole_file() {
            return Ok(file.path.clone());
        }
        // If the folder cannot be made, claiming the file says that nothing can be saved there.
        let _ = std::fs::create_dir_all(names::folder(&self.copies.first));
        self.write(match self.copies.home(&self.book) {
            Some(home) => ClaimedFile::again(home)?,
            None => ClaimedFile::fresh(&self.copies.next)?,
        })
    }

    fn write(&mut self, mut claimed: ClaimedFile) -> Result<PathBuf, Error> {
        let book = Book { made_from: self.copies.origin_of(&claimed.target.path), ..self.book.clone() };
        claimed.write(|file| write::book(&book, file))?;
        let path = claimed.target.path.clone();
        let written = SavedBook::new(&path, BookFile::of(book), Fingerprint::of(&path));
        self.watcher.add(&path, written.fingerprint, SavedBook::read);
        self.watcher.mark_as_read(&path, written.fingerprint);
        self.copies.add(written);
        self.count_days();
        Ok(path)
    }
}
