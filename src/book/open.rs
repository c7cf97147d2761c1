//! A book that is being played. Its progress is the best of its files: `a.xlsx`, and `a-2.xlsx` once a person has saved that.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::BuiltIn;
use super::built_in::streak;
use crate::recording::{Book, Player, Recording};
use crate::session::link::Fingerprint;
use crate::store::{self, ClaimedFile, Error, Notice, Target, names};
use crate::words::counted;
use crate::workbook::read::BookFile;
use crate::workbook::{Problem, write};

const INTERVAL: Duration = Duration::from_millis(300);

pub struct OpenBook {
    pub book: Book,
    pub built_in: Option<BuiltIn>,
    /// For the daily: how many days in a row have been won.
    pub streak: Option<usize>,
    /// The first of its files, which need not exist. The watching thread ends with it.
    first: Arc<PathBuf>,
    /// Each file when it was last read.
    read: HashMap<PathBuf, Fingerprint>,
    /// The latest of its files, and whether that one holds all of the progress.
    latest: Option<(PathBuf, bool)>,
    /// Where it may be saved, for as long as nobody else saves there.
    home: Option<Target>,
}

/// `first`, and the files that follow it in its series.
fn family(first: &Path) -> Vec<PathBuf> {
    let as_xlsx = first.with_extension(names::EXTENSION);
    let later = names::series(&as_xlsx).skip(1).take_while(|path| path.exists());
    let beside = Some(as_xlsx.clone()).filter(|beside| beside != first);
    [first.to_owned()].into_iter().chain(beside).chain(later).filter(|path| path.exists()).collect()
}

/// Whether `other` is this book in the hands of the same player.
fn is_copy(book: &Book, other: &Book) -> bool {
    (book.name == other.name || book.name.is_empty() || other.name.is_empty()) && book.id() == other.id()
}

/// The best of the files that hold `book`, or else of whichever book the first one holds.
pub(super) fn peek(first: &Path, book: Option<Book>) -> Option<Book> {
    let copies = family(first).into_iter().filter_map(|path| store::read_book(&path).ok()?).map(|file| file.book);
    book.into_iter().chain(copies).reduce(|mut book, copy| {
        is_copy(&book, &copy).then(|| book.take_best(&copy));
        book
    })
}

/// Gives a book that was handed in the wins that sheetsnake saved beside it, and returns the files that had them.
pub fn scored(path: &Path, book: &mut Book) -> Vec<PathBuf> {
    let mut later = family(path).split_off(usize::from(path.exists()));
    later.retain(|path| {
        let own = store::is_sealed(path).then(|| store::read_book(path).ok()?).flatten();
        own.filter(|own| is_copy(book, &own.book)).map(|own| book.take_best(&own.book)).is_some()
    });
    later
}

/// All that is amiss in a book's file.
pub fn warnings(path: &Path, file: &BookFile) -> Vec<Notice> {
    let faults = file.faults.iter().map(|(_, fault)| Notice::Warning(Error::at(path, fault.clone())));
    faults.chain(file.remarks.iter().map(|remark| Notice::About(path.into(), remark.clone()))).collect()
}

impl OpenBook {
    /// `folder` is where built-in books are kept. Making the daily takes a moment.
    pub fn built_in(which: BuiltIn, folder: &Path, seed: Option<u64>) -> (Self, Vec<Notice>) {
        let mut open = Self::new(which.book(seed), Some(which), which.path(folder, seed));
        let notices = open.refresh().unwrap_or_default();
        open.count_days();
        (open, notices)
    }

    pub fn file(path: &Path) -> Result<(Self, Vec<Notice>), Error> {
        let fingerprint = Fingerprint::of(path);
        let file = store::read_book(path)?.ok_or_else(|| Error::at(path, Problem::NotABook))?;
        let is_first = |first: &PathBuf| {
            store::read_book(first).ok().flatten().is_some_and(|first| is_copy(&file.book, &first.book))
        };
        let first = names::unnumbered(path).map(|(first, _)| first).filter(is_first).unwrap_or_else(|| path.into());
        let mut open = Self::new(file.book.clone(), None, first);
        open.read.extend(fingerprint.map(|fingerprint| (path.into(), fingerprint)));
        let notices = [open.take(path, file), open.refresh().unwrap_or_default()].concat();
        Ok((open, notices))
    }

    fn new(book: Book, built_in: Option<BuiltIn>, first: PathBuf) -> Self {
        Self { book, built_in, streak: None, first: Arc::new(first), read: HashMap::new(), latest: None, home: None }
    }

    /// Calls `wake` from another thread whenever [`OpenBook::refresh`] may have something to take in.
    pub fn watch(&self, wake: impl Fn() + Send + 'static) {
        let first = Arc::downgrade(&self.first);
        let look = move || Some(Vec::from_iter(family(&first.upgrade()?).iter().map(|path| Fingerprint::of(path))));
        thread::spawn(move || {
            let mut last = None;
            while let now @ Some(_) = look() {
                (std::mem::replace(&mut last, now.clone()) != now).then(&wake);
                thread::sleep(INTERVAL);
            }
        });
    }

    /// Takes in each file that has been saved since it was read. `None` if none has.
    pub fn refresh(&mut self) -> Option<Vec<Notice>> {
        let mut notices = None;
        for path in family(&self.first) {
            let Some(now) = Fingerprint::of(&path).filter(|now| self.read.get(&path) != Some(now)) else { continue };
            match store::read_book(&path) {
                Ok(Some(file)) => notices.get_or_insert_with(Vec::new).extend(self.take(&path, file)),
                // The program that is saving it may still hold it, and letting go changes no fingerprint.
                Err(error) if error.kind() == store::ErrorKind::Io => continue,
                // It is half written, or was never a book.
                Ok(None) | Err(_) => {}
            }
            self.read.insert(path, now);
        }
        notices.inspect(|_| self.count_days())
    }

    fn take(&mut self, path: &Path, file: BookFile) -> Vec<Notice> {
        let book = &file.book;
        if !is_copy(&self.book, book) {
            return Vec::new();
        }
        let before = self.book.clone();
        self.book.take_best(book);
        let has_all = self.book.levels.iter().zip(&book.levels).all(|(ours, theirs)| ours.win() == theirs.win());
        if has_all || self.book != before || self.latest.as_ref().is_none_or(|latest| latest.0 == path) {
            self.latest = Some((path.into(), has_all));
        }
        self.home = Target::if_sealed(path).or(self.home.take());
        warnings(path, &file)
    }

    /// Writes a win into its level, if people made it and the level has none as short. Says whether it did.
    ///
    /// After an error the win is still in the book, and goes with the next save.
    pub fn record(&mut self, index: usize, game: &Recording) -> Result<bool, Error> {
        self.refresh();
        let level = &mut self.book.levels[index];
        let tried = level.tried(game.moves());
        let is_fair = game.edits() == 0 && game.players().into_iter().all(Player::is_person);
        let is_better = is_fair && tried.win().is_some() && level.take_better(&tried);
        is_better.then(|| self.save()).transpose().map(|_| is_better)
    }

    /// A file that holds all of the progress, for a person to open.
    pub fn workbook(&mut self) -> Result<PathBuf, Error> {
        self.refresh();
        self.latest
            .clone()
            .filter(|(path, has_all)| *has_all && path.exists())
            .map_or_else(|| self.save(), |latest| Ok(latest.0))
    }

    /// The file that was last read or written, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.latest.as_ref().map(|latest| latest.0.as_path())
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
        self.streak = (self.built_in == Some(BuiltIn::Daily)).then(|| streak(names::folder(&self.first), None));
    }

    fn save(&mut self) -> Result<PathBuf, Error> {
        self.latest.iter_mut().for_each(|latest| latest.1 = false);
        // If the folder cannot be made, claiming the file says that nothing can be saved there.
        let _ = std::fs::create_dir_all(names::folder(&self.first));
        let mut file = match self.home.clone().filter(|home| home.obstacle().is_none()) {
            Some(home) => ClaimedFile::again(home)?,
            None => ClaimedFile::fresh(&self.first.with_extension(names::EXTENSION))?,
        };
        file.write(|file| write::book(&self.book, file))?;
        let path = file.target.path.clone();
        self.read.extend(Fingerprint::of(&path).map(|now| (path.clone(), now)));
        (self.home, self.latest) = (Some(file.target), Some((path.clone(), true)));
        self.count_days();
        Ok(path)
    }
}
