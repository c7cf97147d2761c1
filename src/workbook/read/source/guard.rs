//! A zip as calamine reads it. calamine has no limits, so they are kept here, on each part as calamine turns to it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use calamine::Style;
use zip::ZipArchive;

use super::limits::{CELL, LOADED, PART, Unpacked};
use super::package::Parts;
use super::xml::Xml;
use crate::workbook::{Fault, Input};

pub const BINARY_WORKBOOK: &str = "xl/workbook.bin";
/// The least that a sheet takes there.
const SHEET_BYTES: u64 = 24;

#[derive(Clone)]
pub struct Guard<'a>(Rc<RefCell<State<'a>>>);

struct State<'a> {
    file: Input<'a>,
    /// The parts that have yet to pass, by where their bytes begin.
    unchecked: HashMap<u64, usize>,
    /// Where the zip's directory begins, until it has been found. The search for it may land anywhere.
    directory: Option<u64>,
    /// The sheet that is being read. `None` while the workbook is opened.
    sheet: Option<String>,
    unpacked: Unpacked,
    /// What calamine keeps from opening it: the bytes, the styles and sheets, and the longest text that each may copy.
    kept: (u64, u64, usize),
    /// In a sheet that is too large to trust, the bytes that were read since its last cell.
    since_cell: Option<u64>,
    fault: Option<Fault>,
}

impl<'a> Guard<'a> {
    pub fn new(Parts(mut zip): Parts<'a>) -> Result<Self, Fault> {
        if zip.has_overlapping_files().map_err(Fault::damaged)? {
            return Err(Fault::damaged("its parts overlap"));
        }
        let (directory, count) = (Some(zip.central_directory_start()), zip.len());
        let mut start = |index| zip.by_index_raw(index).ok().filter(|part| part.size() > 0)?.data_start();
        let unchecked = (0..count).filter_map(|index| Some((start(index)?, index))).collect();
        let (file, unpacked) = (zip.into_inner(), Unpacked::default());
        let state =
            State { file, unchecked, directory, sheet: None, unpacked, kept: (0, 0, 0), since_cell: None, fault: None };
        Ok(Self(Rc::new(state.into())))
    }

    /// Lets calamine `read` a sheet, or open the workbook. What the guard finds outranks what calamine makes of it.
    pub fn watch<T, E: Display>(&self, sheet: Option<&str>, read: impl FnOnce() -> Result<T, E>) -> Result<T, Fault> {
        self.0.borrow_mut().sheet = sheet.map(str::to_owned);
        let (found, mut state) = (read(), self.0.borrow_mut());
        let within = sheet.map(|sheet| format!("in the sheet {sheet}: ")).unwrap_or_default();
        state.since_cell = None;
        state.fault.take().map_or_else(|| found.map_err(|error| Fault::damaged(format!("{within}{error}"))), Err)
    }

    pub fn note_cell(&self) {
        self.0.borrow_mut().since_cell.iter_mut().for_each(|bytes| *bytes = 0);
    }

    pub fn is_in_large_sheet(&self) -> bool {
        self.0.borrow().since_cell.is_some()
    }
}

impl State<'_> {
    /// An error keeps calamine from the part. Says whether the part needs no further checks.
    fn check(&mut self, index: usize) -> Result<bool, Fault> {
        let mut zip = ZipArchive::new(Box::new(&mut self.file) as Input).map_err(Fault::damaged)?;
        let mut part = zip.by_index(index).map_err(Fault::damaged)?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
        let Some(sheet) = &self.sheet else {
            let ((bytes, items, longest), what) = (&mut self.kept, format!("the part {name}"));
            PART.check(&format!("{what}, unpacked,"), size)?;
            if name.ends_with(".bin") {
                *items += if name == BINARY_WORKBOOK { size / SHEET_BYTES } else { 0 };
            } else {
                Xml::new(part, &what).for_each_tag(|element, tag| match element {
                    "xf" | "font" | "fill" | "border" | "sheet" => *items += 1,
                    "name" | "rFont" | "numFmt" | "Relationship" => *longest = tag.len().max(*longest),
                    _ => {}
                })?;
            }
            *bytes += size;
            let weight = *bytes + *items * 2 * (size_of::<Style>() + *longest) as u64;
            return LOADED.check("the list of sheets and cell styles", weight).map(|()| true);
        };
        self.unpacked.admit(sheet, size, 0)?;
        self.since_cell = (size > PART.most).then_some(0);
        // calamine stops short of the checksum, so a flipped bit would pass for an edit. It still reads the sheet, since
        // a log is good up to the damage. For a large one the rules vouch, row by row.
        let damage = (size <= PART.most).then(|| io::copy(&mut part, &mut io::sink()).err()).flatten();
        self.fault = damage.map(|error| Fault::damaged(format!("in the sheet {sheet}: {error}")));
        Ok(size <= PART.most && self.fault.is_none())
    }

    fn refuse(&mut self, fault: Fault) -> io::Error {
        io::Error::other(self.fault.insert(fault).to_string())
    }
}

impl Read for Guard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        let count = state.file.read(buffer)?;
        state.since_cell = state.since_cell.map(|bytes| bytes + count as u64);
        if let (Some(sheet), true) = (&state.sheet, state.since_cell > Some(CELL.most)) {
            return Err(
                state.refuse(CELL.passed_by(&format!("a cell, or the padding between cells, in the sheet {sheet}")))
            );
        }
        Ok(count)
    }
}

impl Seek for Guard<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let state = &mut *self.0.borrow_mut();
        let at = state.file.seek(to)?;
        state.directory.take_if(|&mut start| start == at);
        let Some(&index) = state.unchecked.get(&at).filter(|_| state.directory.is_none()) else { return Ok(at) };
        if state.check(index).map_err(|fault| state.refuse(fault))? {
            state.unchecked.remove(&at);
        }
        state.file.seek(SeekFrom::Start(at))
    }
}
