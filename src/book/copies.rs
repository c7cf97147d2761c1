//! Who is playing a book, and which files hold that player's wins. Each win belongs to a level and a player.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::built_in;
use super::saved::{SavedBook, mark_of_place, name_copies};
use crate::diagnostic::{Error, Notice};
use crate::recording::Book;
use crate::settings::Settings;
use crate::store::{Target, names};
use crate::words::is_same_name;

pub(super) struct Copies {
    /// Empty for nobody.
    pub player: String,
    /// Where the series of the player's files begins. For a built-in book there may be no such file yet.
    pub first: PathBuf,
    /// The first name to try for a new copy.
    pub next: PathBuf,
    /// Oldest first.
    files: Vec<SavedBook>,
    /// Those that hold the player's wins.
    own: BTreeSet<PathBuf>,
    /// The file that was opened, its copies and what it is a copy of, whoever's they are.
    related: BTreeSet<PathBuf>,
}

/// The player is whoever `--name` gives, or else the one in the book, or else the one in the settings.
fn player(settings: &Settings, in_book: &str) -> String {
    if settings.is_name_given || in_book.is_empty() { &settings.name } else { in_book }.into()
}

fn paths(files: &[SavedBook], is_wanted: impl Fn(&SavedBook) -> bool) -> BTreeSet<PathBuf> {
    files.iter().filter(|file| is_wanted(file)).map(|file| file.path.clone()).collect()
}

impl Copies {
    /// The files beside one that a person opens, and the book in it as it was bound.
    pub fn of_file(path: &Path, settings: &Settings) -> Result<(Self, Book, Vec<Notice>), Error> {
        let opened = SavedBook::read(path)?.with_origin_of_format_3();
        // No win passes between a book of formulas and any other.
        let is_other = |other: &Path| !opened.book.has_formulas && !is_same_file(other, path);
        let (mut files, notices) = SavedBook::all_in(path.parent().unwrap_or(path), path, is_other);
        files.retain(|file| file.book.shares_levels_with(&opened.book));
        let mut related = paths(&files, |file| file.is_made_from(&opened) || opened.is_made_from(file));
        related.insert(path.into());
        let time = |file: &SavedBook| file.fingerprint.map(|fingerprint| fingerprint.time());
        let place = files.partition_point(|file| time(file) <= time(&opened));
        files.insert(place, opened);
        name_copies(&mut files, SavedBook::is_made_from);

        let opened = &files[place].book;
        let player = player(settings, &opened.name);
        let own = paths(&files, |file| match (file.book.name.as_str(), opened.name.as_str()) {
            // Nameless books in one folder may be different people's. A handout has nothing else to go by, so it
            // takes them for those of whoever usually plays here. That is how a book that was bound again finds its stars.
            ("", "") if opened.is_handout() => !settings.is_name_given || file.path == path,
            ("", name) => related.contains(&file.path) && (name.is_empty() || is_same_name(name, &player)),
            (name, _) => is_same_name(name, &player),
        });
        let blank = opened.blank();
        // Even if a handout has been moved away, the answers must not turn up under its name.
        let next = names::series(&path.with_extension(names::EXTENSION)).nth(opened.is_handout().into());
        Ok((Self { player, first: path.into(), next: next.unwrap_or_default(), files, own, related }, blank, notices))
    }

    /// The files of a built-in book. `puzzles.xlsx` and its series are for whoever usually plays here, and each
    /// other player has a series of their own, such as `puzzles (Ada).xlsx`.
    pub fn of_built_in(usual: &Path, settings: &Settings) -> (Self, Vec<Notice>) {
        let stem = names::stem(usual);
        let folders = built_in::folders(settings);
        let read = |folder: &PathBuf| SavedBook::all_in(folder, usual, |path| names::stem(path).starts_with(&stem));
        let (files, notices): (Vec<_>, Vec<_>) = folders.iter().rev().map(read).unzip();
        let files: Vec<SavedBook> = files.into_iter().flatten().collect();

        let is_usual = |file: &SavedBook| names::is_in_series(&file.path, usual);
        let named = files.iter().rfind(|file| is_usual(file) && !file.book.name.is_empty());
        let typed = named.map_or("", |file| &file.book.name);
        let player = player(settings, typed);
        let has_usual_series = is_same_name(&player, typed);
        let harmless: String = player.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(32).collect();
        let first = if has_usual_series { usual.into() } else { format!("{stem} ({harmless}).xlsx").into() };

        let related = paths(&files, |file| names::is_in_series(&file.path, PathBuf::as_path(&first)));
        let own = paths(&files, |file| match file.book.name.as_str() {
            "" => is_usual(file) && (has_usual_series || !settings.is_name_given),
            name => is_same_name(name, &player),
        });
        let first = folders[0].join(first);
        (Self { player, next: first.clone(), first, files, own, related }, notices.concat())
    }

    pub fn own(&self) -> impl DoubleEndedIterator<Item = &SavedBook> {
        self.files.iter().filter(|file| self.own.contains(&file.path))
    }

    /// The player's files of this very book, newest first.
    pub fn line(&self) -> impl Iterator<Item = &SavedBook> {
        self.own().rev().filter(|file| self.related.contains(&file.path))
    }

    /// `book` with the player's name, and their best try at each level.
    pub fn best_of(&self, mut book: Book) -> Book {
        self.own().for_each(|file| book.take_best(&file.book));
        Book { name: self.player.clone(), ..book }
    }

    /// What is amiss in the player's files, and whose copies were passed over.
    pub fn warnings(&self) -> Vec<Notice> {
        let is_anothers = |file: &&SavedBook| self.related.contains(&file.path) && !self.own.contains(&file.path);
        let others = self.files.iter().filter(is_anothers).filter(|file| !file.book.name.is_empty()).map(|file| {
            let text = format!("{} has the name {}, so its stars are not counted", file.path.display(), file.book.name);
            Notice::new(text).with_flag("--name chooses the player")
        });
        self.line().flat_map(SavedBook::warnings).chain(others).collect()
    }

    /// Takes in a file that has been saved, or with `None` deleted. Says whether a win has gone from it.
    pub fn update(&mut self, path: &Path, now: Option<SavedBook>) -> bool {
        let was_own = self.own.remove(path);
        let old = self.files.iter().position(|file| file.path == path).map(|place| self.files.remove(place));
        if let Some(now) = now {
            if self.player.is_empty() && self.related.contains(path) {
                self.player.clone_from(&now.book.name);
            }
            if now.book.name.is_empty() || is_same_name(&now.book.name, &self.player) {
                self.own.insert(path.into());
            }
            self.files.push(now);
            name_copies(&mut self.files, SavedBook::is_made_from);
        }
        let has_kept = |old: SavedBook| self.own().any(|file| file.path == path && file.book.has_wins_of(&old.book));
        was_own && old.is_some_and(|old| old.book.stars() > 0 && !has_kept(old))
    }

    /// Takes note of a file that sheetsnake has just written.
    pub fn add(&mut self, written: SavedBook) {
        self.related.insert(written.path.clone());
        self.update(&written.path.clone(), Some(written));
    }

    /// The file that `book` may be saved over: the player's own copy of it, which no other program has saved.
    pub fn home(&self, book: &Book) -> Option<Target> {
        let is_fit = |file: &&SavedBook| {
            names::folder(&file.path) == names::folder(&self.first)
                && file.book.id() == book.id()
                && !file.book.is_handout()
                && is_same_name(&file.book.name, &self.player)
        };
        let targets = self.line().filter(is_fit).filter_map(|file| Target::if_sealed(&file.path));
        targets.into_iter().find(|target| target.obstacle().is_none())
    }

    /// The marks that a copy at `path` is to remember.
    pub fn origin_of(&self, path: &Path) -> BTreeSet<String> {
        let mut marks = BTreeSet::from([mark_of_place(&self.first)]);
        for file in self.line().chain(self.files.iter().filter(|file| file.path == self.first)) {
            marks.extend(file.book.made_from.iter().cloned());
            marks.extend(file.marks.iter().filter(|_| file.path != path).cloned());
        }
        marks
    }
}

/// Windows and macOS take `Quiz.xlsx` for `quiz.xlsx`.
fn is_same_file(a: &Path, b: &Path) -> bool {
    names::stem(a) == names::stem(b) && a.canonicalize().ok() == b.canonicalize().ok()
}
