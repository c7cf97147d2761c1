//! What a name on the command line stands for. Every command asks here, so all of them agree.
//!
//! The name of a template or of a built-in book means that. Anything else is a file, whose `.xlsx` may be left off.

use std::path::{Path, PathBuf};

use crate::book::{BuiltIn, OpenBook, SavedBook};
use crate::diagnostic::{Error, Problem};
use crate::recording::Book;
use crate::settings::Settings;
use crate::store::{Stored, names};
use crate::workbook::read::{BoardLocation, BookFile, Contents};
use crate::workbook::templates::Template;

fn template(name: &Path) -> Option<&'static Template> {
    Template::find(name.to_str()?)
}

pub fn is_built_in(name: &Path) -> bool {
    template(name).is_some() || BuiltIn::find(name).is_some()
}

/// `name`, with `.xlsx` added where that makes it a file's.
pub fn path_of(name: &Path) -> PathBuf {
    let completed = name.with_extension(names::EXTENSION);
    let is_short = name.extension().is_none() && !is_built_in(name) && !name.exists();
    if is_short && completed.exists() { completed } else { name.to_owned() }
}

/// The template, the file or the level of a book that `name` stands for.
pub fn find(name: &Path, location: &BoardLocation) -> Result<Stored, Error> {
    let path = path_of(name);
    match (template(name), BuiltIn::find(name)) {
        (Some(_), _) if *location != BoardLocation::default() => {
            Err(Problem::Usage("--sheet, --range and --head need a file as the template".into()).into())
        }
        (Some(template), _) => Ok(Stored::of(name, Contents::drawn(template.drawing()))),
        (_, Some(built_in)) => {
            let (open, _) = OpenBook::read_built_in(built_in, None, &Settings::load().0);
            let level = BookFile::of(open.book).level(location.sheet.as_deref());
            Ok(Stored::of(name, level.map_err(|fault| Error::at(name, fault))?))
        }
        _ if path.extension().is_none() && !path.exists() => Err(Error::at(name, Problem::NoFileOrTemplate)),
        _ => Stored::load(&path, location),
    }
}

/// The book that `name` stands for, with nothing played. `seed` is for the daily.
pub fn find_book(name: &Path, seed: Option<u64>) -> Result<Book, Error> {
    match BuiltIn::find(name) {
        Some(built_in) => Ok(built_in.book(seed)),
        None => Ok(SavedBook::read(&path_of(name))?.book.blank()),
    }
}
