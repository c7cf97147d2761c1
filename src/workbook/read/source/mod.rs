//! Opens a file of any format, told apart by its content, as sheets of cells.

mod excel;
pub mod limits;
mod ods;
mod package;
mod text;
mod xls;
mod xlsb;
mod xlsx;
mod xml;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::render::theme::Rgb;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Cutoff, Fault, Input, Problem};
use package::Parts;
pub use package::unzip;
pub use text::decode_text;

/// Is given each cell with its fill, in reading order, until it breaks.
pub type Visitor<'a> = dyn FnMut(Address, Value, Option<Rgb>) -> ControlFlow<()> + 'a;

pub trait Source {
    /// A text file has one sheet, with no name.
    fn sheets(&self) -> Vec<String>;

    fn scan(&mut self, sheet: &str, visit: &mut Visitor) -> Result<(), Fault>;

    fn hidden_sheets(&self) -> Vec<String> {
        Vec::new()
    }

    /// The merged ranges of the sheet that was scanned last.
    fn merged(&self) -> &[Area] {
        &[]
    }

    /// Where a limit stops every scan short, if one does.
    fn cutoff(&self) -> Option<Cutoff> {
        None
    }

    /// Every defined name, with what it refers to as the file writes it.
    fn names(&self) -> &[(String, String)] {
        &[]
    }

    /// The sheet and cells that a defined name refers to. There may be several: a copy of a sheet gets names of its own.
    fn named(&self, name: &str) -> Vec<(String, Area)> {
        let references = self.names().iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
        let places = references.filter_map(|(_, reference)| parse_reference(reference));
        let sheets: HashMap<String, String> =
            self.sheets().into_iter().rev().map(|sheet| (plain(&sheet), sheet)).collect();
        places.filter_map(|(sheet, area)| Some((sheets.get(&plain(&sheet))?.clone(), area))).collect()
    }

    /// The sheet with this name, in any letter case.
    fn find_sheet(&self, name: &str) -> Option<String> {
        self.sheets().into_iter().find(|sheet| plain(sheet) == plain(name))
    }
}

/// Scans one sheet, and gives its merged ranges.
type Scan<'a> = dyn FnMut(&str, &mut Visitor) -> Result<Vec<Area>, Fault> + 'a;

/// A file of any format: what it says about its sheets, and how to scan one.
struct OpenFile<'a> {
    /// Each name, and whether the sheet is hidden.
    sheets: Vec<(String, bool)>,
    names: Vec<(String, String)>,
    scan: Box<Scan<'a>>,
    merged: Vec<Area>,
    cutoff: Option<Cutoff>,
}

impl<'a> OpenFile<'a> {
    fn new(sheets: Vec<(String, bool)>, names: Vec<(String, String)>, scan: Box<Scan<'a>>) -> Self {
        Self { sheets, names, scan, merged: Vec::new(), cutoff: None }
    }
}

impl Source for OpenFile<'_> {
    fn sheets(&self) -> Vec<String> {
        self.sheets.iter().map(|(name, _)| name.clone()).collect()
    }

    fn scan(&mut self, sheet: &str, visit: &mut Visitor) -> Result<(), Fault> {
        (self.scan)(sheet, visit).map(|merged| self.merged = merged)
    }

    fn hidden_sheets(&self) -> Vec<String> {
        self.sheets.iter().filter(|(_, is_hidden)| *is_hidden).map(|(name, _)| name.clone()).collect()
    }

    fn merged(&self) -> &[Area] {
        &self.merged
    }

    fn cutoff(&self) -> Option<Cutoff> {
        self.cutoff
    }

    fn names(&self) -> &[(String, String)] {
        &self.names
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

const ZIP: &[u8] = b"PK";
/// The container of .xls, and of any encrypted Office file.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

pub fn open<'a>(file: impl Read + Seek + 'a) -> Result<Box<dyn Source + 'a>, Fault> {
    let shared = Rc::new(RefCell::new(Box::new(file) as Input));
    let reader = || BufReader::new(Shared { file: Rc::clone(&shared), position: 0 });
    let mut file = reader();
    let mut start = Vec::new();
    let length = file.seek(SeekFrom::End(0)).map_err(Fault::unreadable)?;
    file.rewind()
        .and_then(|()| file.by_ref().take(8).read_to_end(&mut start))
        .and_then(|_| file.rewind())
        .map_err(Fault::unreadable)?;
    limits::FILE.check("the file", length)?;
    Ok(Box::new(if start.starts_with(COMPOUND) {
        xls::open(file)?
    } else if start.starts_with(ZIP) {
        open_zip(file, Parts::open(reader())?)?
    } else {
        text::open(file, length)?
    }))
}

fn open_zip<'a, R: Read + Seek + 'a>(file: R, mut package: Parts<R>) -> Result<OpenFile<'a>, Fault> {
    if package.has(ods::CONTENT) || package.has("encrypted-package") {
        return ods::open(package);
    }
    if package.has("index/document.iwa") || package.has("index.zip") {
        return Err(
            Problem::Foreign("this is a file of Numbers; export it as xlsx, under File > Export To > Excel").into()
        );
    }
    let workbook = package.workbook()?;
    if workbook.ends_with(".bin") { xlsb::open(file, package) } else { xlsx::open(file, package, &workbook) }
}

/// One file for two zip readers, ours and calamine's, each at a position of its own.
struct Shared<'a> {
    file: Rc<RefCell<Input<'a>>>,
    position: u64,
}

impl Read for Shared<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.seek(SeekFrom::Start(self.position))?;
        self.file.borrow_mut().read(buffer).inspect(|&count| self.position += count as u64)
    }
}

impl Seek for Shared<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to =
            if let SeekFrom::Current(by) = to { SeekFrom::Start(self.position.wrapping_add_signed(by)) } else { to };
        self.position = self.file.borrow_mut().seek(to)?;
        Ok(self.position)
    }
}
