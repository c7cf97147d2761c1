//! The table of stars that `book` gives: a row a player, and a column a level.

use serde::Serialize;

use super::table::{ResultTable, number, text};
use crate::book::SavedBook;
use crate::game::Named;
use crate::recording::BookLevel;
use crate::words::{json, printable};
use crate::workbook::Value;

/// Whether the file is to blame that a level has no win.
fn has_fault(row: &SavedBook, index: usize) -> bool {
    row.book.levels[index].win().is_none() && row.faults.iter().any(|(level, _)| *level == Some(index))
}

/// A lesson that was won by typing moves, or by several formulas, and not by one formula filled down.
fn is_unfilled_win(row: &SavedBook, level: &BookLevel) -> bool {
    row.book.has_formulas && level.win().is_some() && !level.formula.as_ref().is_some_and(|it| it.is_filled)
}

/// `!` is a level that could not be read, and `3*` a win that did not come from one formula.
fn stars_of(row: &SavedBook, index: usize) -> Value {
    match row.book.levels.get(index) {
        None => Value::Empty,
        Some(_) if has_fault(row, index) => text("!"),
        Some(level) if is_unfilled_win(row, level) => text(&format!("{}*", level.stars())),
        Some(level) => number(level.stars().into()),
    }
}

fn most_levels<'a>(rows: impl IntoIterator<Item = &'a SavedBook>) -> usize {
    rows.into_iter().map(|row| row.book.levels.len()).max().unwrap_or(0)
}

fn add_stars(table: &mut ResultTable, rows: &[SavedBook]) {
    table.add("Name", rows, |row| text(&row.book.name));
    table.add("Stars", rows, |row| number(row.book.stars()));
    for index in 0..most_levels(rows) {
        table.add(index + 1, rows, |row| stars_of(row, index));
    }
    table.add("File", rows, |row| text(&row.path.to_string_lossy()));
}

/// A table for each book.
pub fn as_text(rows: &[SavedBook]) -> String {
    let of_book = |rows: &[SavedBook]| {
        let book = &rows[0].book;
        let title = rows.iter().map(|row| &row.book.title).find(|title| !title.is_empty()).unwrap_or(&book.title);
        let mut table = ResultTable::default();
        add_stars(&mut table, rows);
        let has_mark = rows.iter().any(|row| row.book.levels.iter().any(|level| is_unfilled_win(row, level)));
        let key = if has_mark { "\n* was not won by one formula, filled down." } else { "" };
        format!("{} (book {}, {} stars)\n{}{key}", printable(title), book.id(), book.most_stars(), table.as_text())
    };
    Vec::from_iter(rows.chunk_by(|a, b| a.book.id() == b.book.id()).map(of_book)).join("\n\n")
}

/// One table for all of the books, with each lesson's formula as text.
pub fn in_file(rows: &[SavedBook]) -> ResultTable {
    let mut table = ResultTable::default();
    table.add("Title", rows, |row| text(&row.book.title));
    table.add("Book", rows, |row| text(&row.book.id()));
    add_stars(&mut table, rows);
    for index in 0..most_levels(rows.iter().filter(|row| row.book.has_formulas)) {
        let formula = |row: &SavedBook| Some(text(&row.book.levels.get(index)?.formula.as_ref()?.text));
        table.add(format!("Formula {}", index + 1), rows, |row| formula(row).unwrap_or_default());
    }
    table
}

/// The names of the fields are the keys of `book --json`.
#[derive(Serialize)]
struct BookObject<'a> {
    file: String,
    name: &'a str,
    book: String,
    stars: usize,
    levels: Vec<LevelObject<'a>>,
}

#[derive(Serialize)]
struct LevelObject<'a> {
    level: usize,
    title: &'a str,
    par: Option<u32>,
    status: &'static str,
    count: usize,
    stars: u8,
    #[serde(flatten)]
    lesson: Option<LessonObject<'a>>,
}

#[derive(Serialize)]
struct LessonObject<'a> {
    formula: Option<&'a str>,
    filled: bool,
}

pub fn as_json(rows: &[SavedBook]) -> String {
    json(&Vec::from_iter(rows.iter().map(as_object)))
}

fn as_object(row: &SavedBook) -> BookObject<'_> {
    let book = &row.book;
    let levels = book.levels.iter().enumerate().map(|(index, level)| LevelObject {
        level: index + 1,
        title: &level.game.preferences.title,
        par: level.game.preferences.par,
        status: if has_fault(row, index) { "error" } else { level.game.position().status().name() },
        count: level.game.move_count(),
        stars: level.stars(),
        lesson: book.has_formulas.then(|| LessonObject {
            formula: level.formula.as_ref().map(|formula| formula.text.as_str()),
            filled: level.formula.as_ref().is_some_and(|formula| formula.is_filled),
        }),
    });
    let file = row.path.to_string_lossy().into();
    BookObject { file, name: &book.name, book: book.id(), stars: book.stars(), levels: levels.collect() }
}
