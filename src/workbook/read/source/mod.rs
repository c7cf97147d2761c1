//! Opens a file of any format, told apart by its content, as sheets of cells.

mod excel;
mod guard;
mod ods;
mod text;
mod xls;
mod xml;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use crate::diagnostic::{Error, Problem};
use crate::render::theme::Rgb;
use crate::workbook::archive::{Zip, unzip_for_calamine};
use crate::workbook::limits::FILE;
use crate::workbook::{Address, Area, Value};
use guard::Guard;
pub use text::label_and_value;

/// The container of .xls, and of any encrypted Office file.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Is given each cell in reading order, until it breaks. The text is the cell's formula, where that was asked for.
pub type Visitor<'a> = dyn FnMut(Address, Value, Option<String>) -> ControlFlow<()> + 'a;

/// Scans the sheet with this name.
type Scan<'a> = dyn FnMut(&str, Extra, &mut Visitor) -> Result<Scanned, Error> + 'a;

/// What to read of a sheet besides its values. It takes time, so it has to be asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Nothing,
    /// Merged ranges and fills.
    Formats,
    /// The formulas in this column, of an xlsx or an ods, as that format spells them.
    Formulas(u16),
}

/// What is known about a sheet once its cells have gone by.
#[derive(Default)]
pub struct Scanned {
    pub merged: Vec<Area>,
    pub fills: Vec<(Address, Rgb)>,
    pub cutoff: Option<Cutoff>,
}

/// Where a limit stopped the reading of a sheet.
#[derive(Clone, Copy)]
pub struct Cutoff {
    /// The first row that was not read in full.
    pub row: u32,
    /// The limit, as a message says it.
    pub limit: &'static str,
}

pub struct Source<'a> {
    /// Each name, and whether the sheet is hidden. A text file has one sheet, with no name.
    pub sheets: Vec<(String, bool)>,
    /// Every defined name, with what it refers to as the file writes it.
    pub names: Vec<(String, String)>,
    pub scan: Box<Scan<'a>>,
}

impl<'a> Source<'a> {
    pub fn open(file: impl Read + Seek + 'a) -> Result<Self, Error> {
        let mut file = BufReader::new(file);
        let length = file.seek(SeekFrom::End(0)).map_err(Error::unreadable)?;
        FILE.check("the file", length)?;
        match file.rewind().and_then(|()| file.fill_buf()).map_err(Error::unreadable)? {
            start if start.starts_with(COMPOUND) => xls::open(Box::new(file)),
            // A text may begin with these letters too, but not with the control character that follows them in a zip.
            [b'P', b'K'] | [b'P', b'K', 1..=7, ..] => open_zip(unzip_for_calamine(Box::new(file))?),
            _ => text::open(file, length),
        }
    }

    /// Gives `visit` each cell of a sheet in reading order, and stops at its first error.
    pub fn for_each_cell(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut(Address, Value) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        let scanned = (self.scan)(sheet, Extra::Nothing, &mut |at, value, _| {
            outcome = visit(at, value);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome.and(scanned.map(drop))
    }

    pub fn sheet_names(&self) -> impl DoubleEndedIterator<Item = String> {
        self.sheets.iter().map(|(name, _)| name.clone())
    }

    /// The sheet and cells that a defined name refers to. There may be several: a copy of a sheet gets names of its own.
    pub fn named(&self, name: &str) -> Vec<(String, Area)> {
        let references = self.names.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
        let places = references.filter_map(|(_, reference)| parse_reference(reference));
        let sheets: HashMap<String, String> = self.sheet_names().rev().map(|sheet| (plain(&sheet), sheet)).collect();
        places.filter_map(|(sheet, area)| Some((sheets.get(&plain(&sheet))?.clone(), area))).collect()
    }

    /// The sheet with this name, in any letter case.
    pub fn find_sheet(&self, name: &str) -> Option<String> {
        self.sheet_names().find(|sheet| plain(sheet) == plain(name))
    }
}

fn open_zip(zip: Zip) -> Result<Source, Error> {
    let has = |ending: &str| zip.file_names_raw().any(|name| name.to_ascii_lowercase().ends_with(ending.as_bytes()));
    if has("encrypted-package") {
        Err(Problem::Password.into())
    } else if zip.index_for_name(ods::CONTENT_PART).is_some() {
        ods::open(zip)
    } else if has(".iwa") || has("index.zip") {
        Err(Problem::Foreign("this is a file of Numbers; export it as xlsx, under File > Export To > Excel").into())
    } else if has(guard::BINARY_WORKBOOK) {
        excel::xlsb(Guard::new(zip)?)
    } else {
        excel::xlsx(Guard::new(zip)?)
    }
}

fn plain(sheet: &str) -> String {
    sheet.trim().to_lowercase()
}

/// Reads `Game!$B$2:$AE$21`, `'My game'!B2`, and the `$Game.$B$2:.$AE$21` of OpenDocument.
fn parse_reference(reference: &str) -> Option<(String, Area)> {
    let reference = reference.trim_start_matches(['=', '$']);
    let (start, end) = reference.rsplit_once(':').unwrap_or((reference, reference));
    let (sheet, first) = start.rsplit_once(['!', '.'])?;
    let last = end.rsplit(['!', '.']).next()?;
    let quoted = sheet.strip_prefix('\'').and_then(|sheet| sheet.strip_suffix('\''));
    let sheet = quoted.map_or(sheet.into(), |sheet| sheet.replace("''", "'"));
    Some((sheet, Area::around([first.parse().ok()?, last.parse().ok()?])?))
}
