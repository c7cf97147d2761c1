//! Opens a file of any format, told apart by its content, as sheets of cells.

mod excel;
mod guard;
pub mod limits;
mod ods;
mod package;
mod text;
mod xls;
mod xml;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use crate::diagnostic::{Error, Problem};
use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Cutoff};
use guard::Guard;
use package::Zip;
pub use package::unzip;
pub use text::{decode_text, label_and_value};

const ZIP: &[u8] = b"PK";
/// The container of .xls, and of any encrypted Office file.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Is given each cell, in reading order, until it breaks.
pub type Visitor<'a> = dyn FnMut(Address, Value) -> ControlFlow<()> + 'a;

/// Scans the sheet with this name. Its formats may take further passes, which are made only if the flag is set.
type Scan<'a> = dyn FnMut(&str, &mut Visitor, bool) -> Result<Formats, Error> + 'a;

/// What a sheet shows besides its values.
#[derive(Default)]
pub struct Formats {
    pub merged: Vec<Area>,
    pub fills: Vec<(Address, Rgb)>,
}

pub struct Source<'a> {
    /// Each name, and whether the sheet is hidden. A text file has one sheet, with no name.
    pub sheets: Vec<(String, bool)>,
    /// Every defined name, with what it refers to as the file writes it.
    pub names: Vec<(String, String)>,
    pub scan: Box<Scan<'a>>,
    /// Where a limit stops every scan short, if one does.
    pub cutoff: Option<Cutoff>,
}

impl<'a> Source<'a> {
    pub fn open(file: impl Read + Seek + 'a) -> Result<Self, Error> {
        let mut file = BufReader::new(file);
        let length = file.seek(SeekFrom::End(0)).map_err(Error::unreadable)?;
        limits::FILE.check("the file", length)?;
        match file.rewind().and_then(|()| file.fill_buf()).map_err(Error::unreadable)? {
            start if start.starts_with(COMPOUND) => xls::open(Box::new(file)),
            start if start.starts_with(ZIP) => open_zip(package::open(Box::new(file))?),
            _ => text::open(file, length),
        }
    }

    pub fn scan(&mut self, sheet: &str, visit: &mut Visitor) -> Result<(), Error> {
        (self.scan)(sheet, visit, false).map(drop)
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
    } else if zip.index_for_name(ods::CONTENT).is_some() {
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
