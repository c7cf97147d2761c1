//! A book that is being played. It follows a game's rules for saving, and takes in what a person saves.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::BuiltIn;
use super::built_in::streak;
use super::files::{family, is_same_name, root, warnings};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Book, Player, Recording};
use crate::session::link::Fingerprint;
use crate::store::{self, ClaimedFile, Target, names};
use crate::words::counted;
use crate::workbook::read::BookFile;
use crate::workbook::write;

const INTERVAL: Duration = Duration::from_millis(300);

pub struct OpenBook {
    pub book: Book,
    pub built_in: Option<BuiltIn>,
    /// For the daily: how many days in a row have been won.
    pub streak: Option<usize>,
    /// The file that it was opened by, which need not exist. The watching thread ends with it.
    first: Arc<PathBuf>,
    /// The files that are known to be this player's, whatever name is typed in them.
    own: HashSet<PathBuf>,
    /// Each file when it was last read.
    read: HashMap<PathBuf, Fingerprint>,
    /// The latest of its files, and whether that one holds all of the progress.
    latest: Option<(PathBuf, bool)>,
    /// Where it may be saved, for as long as nobody else saves there.
    home: Option<Target>,
    is_unsaved: bool,
}

impl OpenBook {
    /// `folder` is where built-in books are kept. Making the daily takes a moment.
    pub fn built_in(which: BuiltIn, folder: &Path, seed: Option<u64>) -> (Self, Vec<Notice>) {
        let mut open = Self::new(which.book(seed), Some(which), which.path(folder, seed));
        let notices = open.refresh().unwrap_or_default();
        open.count_days();
        (open, notices)
    }

    /// `player` names a book that has no name yet.
    pub fn file(path: &Path, player: &str) -> Result<(Self, Vec<Notice>), Error> {
        let mut book = store::read_book(path)?.ok_or_else(|| Error::at(path, Problem::NotABook))?.book;
        book.name = Some(book.name).filter(|name| !name.is_empty()).unwrap_or(player.into());
        let mut open = Self::new(book, None, path.into());
        let notices = open.refresh().unwrap_or_default();
        Ok((open, notices))
    }

    fn new(book: Book, built_in: Option<BuiltIn>, path: PathBuf) -> Self {
        let (own, read) = (HashSet::from([path.clone()]), HashMap::new());
        Self {
            book,
            built_in,
            streak: None,
            first: Arc::new(path),
            own,
            read,
            latest: None,
            home: None,
            is_unsaved: false,
        }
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
                Err(error) if error.kind() == crate::ErrorKind::Io => continue,
                // It is half written, or was never a book.
                Ok(None) | Err(_) => {}
            }
            self.read.insert(path, now);
        }
        notices.inspect(|_| self.count_days())
    }

    fn take(&mut self, path: &Path, file: BookFile) -> Vec<Notice> {
        let book = &file.book;
        let is_own = self.built_in.is_some() || self.own.contains(path);
        let is_players = is_same_name(&book.name, &self.book.name);
        if book.id() != self.book.id() {
            return Vec::new();
        } else if !is_own && !is_players && !book.name.is_empty() {
            return vec![Notice::new(format!("passed over {}, which has the name {}", path.display(), book.name))];
        } else if !is_own && !is_players && path.file_stem() != root(path).file_stem() && !store::is_sealed(path) {
            return Vec::new();
        }
        // A blank copy beside it may be the one that is handed out.
        if is_own || (is_players && book.stars() > 0) {
            self.own.insert(path.into());
            self.home = Target::if_sealed(path).or(self.home.take());
        }
        if !book.name.is_empty() {
            self.book.name.clone_from(&book.name);
        }
        let before = self.book.clone();
        self.book.take_best(book);
        let has_all = self.book.levels.iter().zip(&book.levels).all(|(ours, theirs)| ours.win() == theirs.win());
        if has_all || self.book != before || self.latest.as_ref().is_none_or(|latest| latest.0 == path) {
            self.latest = Some((path.into(), has_all));
        }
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
        self.is_unsaved |= is_better;
        self.is_unsaved.then(|| self.save()).transpose().map(|_| is_better)
    }

    /// Tries once more to save a win that could not be saved, and else puts the book in the temporary folder.
    pub fn close(&mut self) -> Result<(), Error> {
        let Some(Err(error)) = self.is_unsaved.then(|| self.save()) else { return Ok(()) };
        let mut spare = ClaimedFile::fresh(&std::env::temp_dir().join(names::key(&root(&self.first))))?;
        spare.write(|file| write::book(&self.book, file))?;
        self.latest = Some((spare.target.path.clone(), true));
        Err(Error {
            problem: Box::new(Problem::KeptElsewhere { cause: error.problem, spare: spare.target.path }),
            ..error
        })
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
            None if self.read.contains_key(&root(&self.first)) => ClaimedFile::fresh(&root(&self.first))?,
            None => ClaimedFile::fresh(&self.first.with_extension(names::EXTENSION))?,
        };
        file.write(|file| write::book(&self.book, file))?;
        let path = file.target.path.clone();
        self.read.extend(Fingerprint::of(&path).map(|now| (path.clone(), now)));
        self.own.insert(path.clone());
        (self.home, self.latest, self.is_unsaved) = (Some(file.target), Some((path.clone(), true)), false);
        self.count_days();
        Ok(path)
    }
}
