//! A book as one file has it, and how a copy knows the file that it came from.
//!
//! Every pupil's file may be called `quiz.xlsx`, so a name alone proves nothing. A copy remembers two marks of the
//! file: where it lay, which outlasts a person's saves, and what it held, which outlasts a move to another folder.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Direction;
use crate::recording::{Book, BookLevel, spelled};
use crate::results;
use crate::store::{self, Fingerprint, names};
use crate::workbook::read::BookFile;

pub struct SavedBook {
    pub path: PathBuf,
    pub book: Book,
    /// Each with the level that it costs, counted from 0, if it costs one.
    pub faults: Vec<(Option<usize>, Error)>,
    remarks: Vec<Notice>,
    pub(super) marks: [String; 2],
    /// The file just before it was read.
    pub(super) fingerprint: Option<Fingerprint>,
}

fn mark(text: &str) -> String {
    spelled(crc32fast::hash(text.as_bytes()))
}

/// It is a checksum, so that a book which is handed on does not give away the names of a person's folders.
pub(super) fn mark_of_place(path: &Path) -> String {
    let folder = names::folder(path).canonicalize().unwrap_or_default();
    mark(&folder.join(names::stem(path)).to_string_lossy())
}

fn mark_of_contents(path: &Path, contents: &str) -> String {
    mark(&format!("{}/{contents}", names::stem(path)))
}

impl SavedBook {
    pub fn new(path: &Path, BookFile { book, faults, remarks }: BookFile, fingerprint: Option<Fingerprint>) -> Self {
        let moves = |level: &BookLevel| level.game.moves().map(Direction::letter).collect::<String>() + ",";
        // A name that is typed later must not change the mark. With no moves, though, it is all that tells a
        // pupil's file from the handout.
        let held = if book.has_moves() { book.levels.iter().map(moves).collect() } else { book.name.clone() };
        let marks = [mark_of_place(path), mark_of_contents(path, &held)];
        Self { path: path.into(), book, faults, remarks, marks, fingerprint }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let fingerprint = Fingerprint::of(path);
        let file = store::read_book(path)?.ok_or_else(|| Error::at(path, Problem::NotABook))?;
        Ok(Self::new(path, file, fingerprint))
    }

    /// The wanted books in a folder, oldest first. A file of the series of `first` that cannot be read is named.
    pub(super) fn all_in(folder: &Path, first: &Path, is_wanted: impl Fn(&Path) -> bool) -> (Vec<Self>, Vec<Notice>) {
        let mut books = Vec::new();
        let mut notices = Vec::new();
        for file in results::candidates_where(folder, is_wanted).unwrap_or_default().into_iter().rev() {
            let is_near = names::is_in_series(&file.path, first);
            let is_worth_reading = file.may_be_game() && file.path.exists() && (is_near || !file.is_cloud_only);
            match (is_worth_reading && !store::is_sealed_game(&file.path)).then(|| Self::read(&file.path)) {
                Some(Ok(book)) => books.push(book.with_origin_of_format_3()),
                Some(Err(error)) if is_near && names::has_extension(&file.path, names::EXTENSION) => {
                    notices.push(Notice::warning(format!("{error}; any stars in it are not counted")));
                }
                _ => {}
            }
        }
        (books, notices)
    }

    /// A copy of format 3 remembers nothing. It was known by its seal, and by following the others in a series.
    pub(super) fn with_origin_of_format_3(mut self) -> Self {
        if self.book.made_from.is_empty() && self.book.has_moves() && store::is_sealed(&self.path) {
            let (first, number) = names::unnumbered(&self.path).unwrap_or((self.path.clone(), 1));
            let earlier = (2..number).map(|number| names::numbered(&first, number)).chain([first.clone()]);
            self.book.made_from = earlier.map(|path| mark_of_place(&path)).collect();
        }
        self
    }

    /// Two pupils who give the same answers make files that hold the same, so the two must also lie side by side.
    pub fn is_made_from(&self, other: &Self) -> bool {
        let is_beside = self.path != other.path && self.path.parent() == other.path.parent();
        is_beside && other.marks.iter().any(|mark| self.book.made_from.contains(mark))
    }

    /// As [`SavedBook::is_made_from`], but not if this knew only a blank handout, where there is now a played book.
    /// That may be a pupil's, saved over the handout that the teacher had tried.
    pub fn is_surely_made_from(&self, other: &Self) -> bool {
        let remembers = |mark: &String| self.book.made_from.contains(mark);
        let knew_a_handout = remembers(&mark_of_contents(&other.path, "")) && !remembers(&other.marks[1]);
        self.is_made_from(other) && !(knew_a_handout && other.book.has_moves())
    }

    /// A file whose only entries are mistakes has no moves, and yet has been played.
    pub fn is_sound_handout(&self) -> bool {
        self.book.is_handout() && self.faults.is_empty()
    }

    /// All that is amiss in the file.
    pub fn warnings(&self) -> Vec<Notice> {
        let faults = self.faults.iter().map(|(_, fault)| Notice::warning(Error::at(&self.path, fault.clone())));
        faults.chain(self.remarks.iter().map(|remark| remark.clone().in_file(&self.path))).collect()
    }
}

/// A copy with no name stays with the file that it came from, and so takes a name that was typed there later.
pub(super) fn name_copies(books: &mut [SavedBook], is_copy_of: fn(&SavedBook, &SavedBook) -> bool) {
    for index in 0..books.len() {
        let copy = &books[index];
        let named = books.iter().find(|other| !other.book.name.is_empty() && is_copy_of(copy, other));
        if let Some(named) = named.filter(|_| copy.book.name.is_empty()) {
            books[index].book.name = named.book.name.clone();
        }
    }
}
