//! The books that a class hands in, as the rows of a table. Two files are never joined because of their names.

use std::cmp::Reverse;

use super::SavedBook;
use super::copies::Copies;
use super::saved::name_copies;
use crate::diagnostic::{Error, Notice};
use crate::recording::Book;
use crate::settings::Settings;
use crate::words::{alphabetical, is_same_name};

/// A row for each file, by book, then by stars, then by name. With `against`, each is scored on that book's levels.
pub fn rows(mut files: Vec<SavedBook>, against: Option<&Book>, notices: &mut Vec<Notice>) -> Vec<SavedBook> {
    notices.extend(files.iter().flat_map(SavedBook::warnings));
    name_copies(&mut files, SavedBook::is_surely_made_from);
    let mut rows: Vec<SavedBook> = Vec::new();
    while let Some(file) = files.pop() {
        let path = file.path.display();
        if let Some(later) = files.iter().chain(&rows).find(|later| replaces(later, &file)) {
            let later = later.path.display();
            notices.push(Notice::new(format!("left out {path}: {later} was made from it, and has all of its wins")));
        } else if let Some(book) = against.filter(|book| !book.shares_levels_with(&file.book)) {
            notices.push(Notice::new(format!("skipped {path}: it has none of the levels of {}", book.title)));
        } else {
            rows.push(file);
        }
    }
    against.into_iter().for_each(|book| rows.iter_mut().for_each(|row| score_on(book, row)));
    rows.sort_by_cached_key(|SavedBook { book, path, .. }| {
        (book.id(), Reverse(book.stars()), alphabetical(&book.name), path.clone())
    });
    notices.extend(namesakes(&rows));
    let books: Vec<&Book> = rows.chunk_by(|a, b| a.book.id() == b.book.id()).map(|rows| &rows[0].book).collect();
    if books.iter().enumerate().any(|(place, book)| books[..place].iter().any(|other| other.shares_levels_with(book))) {
        let notice = Notice::new("some of these books have levels in common, but were bound differently");
        notices.push(notice.with_flag("--against BOOK scores them in one table"));
    }
    rows
}

fn replaces(later: &SavedBook, earlier: &SavedBook) -> bool {
    let is_one_player = earlier.book.name.is_empty() || is_same_name(&later.book.name, &earlier.book.name);
    later.is_surely_made_from(earlier) && is_one_player && later.book.has_wins_of(&earlier.book)
}

/// Puts the row's tries, and what is amiss with them, on the levels of `book`.
fn score_on(book: &Book, row: &mut SavedBook) {
    for (index, _) in &mut row.faults {
        *index = index.and_then(|index| book.levels.iter().position(|it| it.is_same_level(&row.book.levels[index])));
    }
    let mut scored = Book { name: row.book.name.clone(), ..book.blank() };
    scored.take_best(&row.book);
    row.book = scored;
}

/// They may be two pupils, or one pupil's two files. Only their teacher can tell.
fn namesakes(rows: &[SavedBook]) -> impl Iterator<Item = Notice> {
    rows.iter().filter(|row| !row.book.name.is_empty()).filter_map(|row| {
        let alike = rows.iter().filter(|other| is_same_name(&other.book.name, &row.book.name));
        let files: Vec<_> = alike.map(|other| other.path.to_string_lossy()).collect();
        let is_first = files.len() > 1 && files[0] == row.path.to_string_lossy();
        is_first.then(|| Notice::new(format!("the name {} has more than one row: {}", row.book.name, files.join(", "))))
    })
}

/// A file that is scored alone, with the wins of the copies that sheetsnake made from it or made it from.
pub fn with_copies(mut file: SavedBook, settings: &Settings, notices: &mut Vec<Notice>) -> Result<SavedBook, Error> {
    let (copies, blank, unreadable) = Copies::of_file(&file.path, settings)?;
    file.book = blank;
    for copy in Vec::from_iter(copies.line()).into_iter().rev() {
        file.book.take_best(&copy.book);
        // The name in the settings counts only if it is in a file. The book may be a pupil's.
        file.book.name = std::cmp::max_by_key(file.book.name, copy.book.name.clone(), String::len);
    }
    notices.extend(unreadable);
    Ok(file)
}
