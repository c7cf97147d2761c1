//! The files of one book: `a.xlsx`, and `a-2.xlsx` once a person has saved that. Its progress is the best of them all.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Notice};
use crate::recording::Book;
use crate::results;
use crate::store::{self, names};
use crate::workbook::read::BookFile;

/// `a.xlsx` for `a-2.xlsx` and for `a.ods`. A date is no number in a series.
pub fn root(path: &Path) -> PathBuf {
    let first = names::unnumbered(path).filter(|(_, number)| names::NUMBERS.contains(number));
    first.map_or_else(|| path.with_extension(names::EXTENSION), |(first, _)| root(&first))
}

/// The spreadsheets that share the root of `path`, in the order that they were saved.
pub fn family(path: &Path) -> Vec<PathBuf> {
    let (folder, first) = (path.parent().unwrap_or(Path::new("")), root(path));
    let beside = results::candidates_where(folder, |other| root(other) == first).unwrap_or_default();
    beside.into_iter().rev().map(|file| file.path).filter(|path| path.exists()).collect()
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// The best of the files that hold `book`, or else of whichever book the first one holds.
pub fn peek(first: &Path, book: Option<Book>) -> Option<Book> {
    let copies = family(first).into_iter().filter_map(|path| store::read_book(&path).ok()?).map(|file| file.book);
    book.into_iter().chain(copies).reduce(|mut book, copy| {
        (book.id() == copy.id()).then(|| book.take_best(&copy));
        book
    })
}

/// Whether two files that were handed in are one player's. With no name to go by, the later must be one that
/// sheetsnake saved beside the other.
pub fn is_one_players((path, book): (&Path, &Book), (later_path, later): (&Path, &Book)) -> bool {
    root(path) == root(later_path)
        && is_same_name(&book.name, &later.name)
        && book.id() == later.id()
        && (!book.name.is_empty() || (path.file_stem() == root(path).file_stem() && store::is_sealed(later_path)))
}

/// All that is amiss in a book's file.
pub fn warnings(path: &Path, file: &BookFile) -> Vec<Notice> {
    let faults = file.faults.iter().map(|(_, fault)| Notice::failure(Error::at(path, fault.clone())));
    faults.chain(file.remarks.iter().map(|remark| remark.clone().in_file(path))).collect()
}
