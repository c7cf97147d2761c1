//! A zip as calamine reads it. calamine has no limits, so they are kept here, on each part as calamine turns to it.
//!
//! Only calamine knows which part holds which sheet, and most of a long game is a film strip that is never read. So the
//! guard stands in for the file, and learns which part is wanted from the place that calamine seeks to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom, Sink, Write};
use std::rc::Rc;

use calamine::Style;
use flate2::write::DeflateDecoder;
use quick_xml::events::BytesStart;

use super::xml::Xml;
use crate::diagnostic::Error;
use crate::workbook::archive::{Input, Zip};
use crate::workbook::limits::{LOADED, PART, Unpacked};

pub const BINARY_WORKBOOK: &str = "workbook.bin";
/// About the least that a sheet takes in an xlsb's list of them, or a part in the zip's directory.
const ITEM_BYTES: u64 = 32;
/// About twice what any spreadsheet writes for a cell of `Log`.
const CELL_BYTES: u64 = 96;

type TagVisitor<'a> = dyn FnMut(&str, &BytesStart) + 'a;

#[derive(Clone)]
pub struct Guard<'a>(Rc<RefCell<State<'a>>>);

struct State<'a> {
    file: Input<'a>,
    /// The place in the zip, the name and the size of each part, by where its bytes begin.
    parts: HashMap<u64, (usize, String, u64)>,
    /// Where the zip's directory begins, until it has been found. The search for it may land anywhere.
    directory: Option<u64>,
    /// What calamine keeps from opening the workbook: bytes, styles and sheets, and the longest text that each may copy.
    kept: (u64, u64, usize),
    unpacked: Unpacked,
    reading: Reading,
}

#[derive(Default)]
struct Reading {
    /// `None` while the workbook is opened.
    sheet: Option<String>,
    part: usize,
    /// A large sheet is unpacked alongside, to hold it to the rule of [`Xml`].
    alongside: Option<DeflateDecoder<Sink>>,
    bytes_read: u64,
    /// The bytes that its cells so far account for.
    bytes_earned: u64,
    refusal: Option<Error>,
}

impl<'a> Guard<'a> {
    pub fn new(mut zip: Zip<'a>) -> Result<Self, Error> {
        let mut parts = HashMap::new();
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(Error::damaged)?;
            let facts = (index, String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
            if part.data_start().filter(|_| part.size() > 0).and_then(|start| parts.insert(start, facts)).is_some() {
                return Err(Error::damaged("its parts overlap"));
            }
        }
        let directory = Some(zip.central_directory_start());
        let (kept, unpacked, reading) = Default::default();
        Ok(Self(Rc::new(State { file: zip.into_inner(), parts, directory, kept, unpacked, reading }.into())))
    }

    /// Lets calamine `read` a sheet, or open the workbook. A refusal outranks whatever calamine makes of it.
    pub fn watch<T, E: Display>(&self, sheet: Option<&str>, read: impl FnOnce() -> Result<T, E>) -> Result<T, Error> {
        self.0.borrow_mut().reading = Reading { sheet: sheet.map(str::to_owned), ..Reading::default() };
        let within = sheet.map(|sheet| format!("in the sheet {sheet}: ")).unwrap_or_default();
        let found = read().map_err(|error| Error::damaged(format!("{within}{error}")));
        self.0.borrow_mut().reading.refusal.take().map_or(found, Err)
    }

    pub fn note_cell(&self) {
        let reading = &mut self.0.borrow_mut().reading;
        reading.bytes_earned = reading.bytes_read.min(reading.bytes_earned + CELL_BYTES);
    }

    /// Reads the sheet again, to its checksum, which calamine stops short of: a flipped bit would pass for an edit.
    /// A large one is left out. That is `Log` or `Edits`, for which the rules vouch row by row.
    pub fn reread(&self, visit: Option<&mut TagVisitor>) -> Result<(), Error> {
        let state = &mut *self.0.borrow_mut();
        let Reading { sheet: Some(sheet), alongside: None, part, .. } = &state.reading else { return Ok(()) };
        read_part(&mut state.file, *part, &format!("the sheet {sheet}"), visit)
    }
}

fn read_part(file: &mut Input, index: usize, what: &str, visit: Option<&mut TagVisitor>) -> Result<(), Error> {
    let mut zip = Zip::new(Box::new(file)).map_err(Error::damaged)?;
    let mut part = zip.by_index(index).map_err(Error::damaged)?;
    if let Some(visit) = visit {
        return Xml::new(part, what).for_each_tag(visit);
    }
    io::copy(&mut part, &mut io::sink()).map(drop).map_err(|why| Error::damaged(format!("in {what}: {why}")))
}

impl State<'_> {
    /// Refuses a part that calamine is about to read, if it is past a limit.
    fn admit(&mut self, (index, name, size): (usize, String, u64)) -> Result<(), Error> {
        // The zip's directory is read again for each part.
        let detour = self.parts.len() as u64 * ITEM_BYTES;
        if let Some(sheet) = &self.reading.sheet {
            self.reading.part = index;
            self.reading.alongside = (size > PART.most).then(|| DeflateDecoder::new(io::sink()));
            return self.unpacked.admit(sheet, size, detour);
        }
        PART.check(&format!("the part {name}, unpacked,"), size)?;
        let (bytes, items, longest) = &mut self.kept;
        *bytes += size + detour;
        *items += if name.ends_with(BINARY_WORKBOOK) { size / ITEM_BYTES } else { 0 };
        let mut weigh = |element: &str, tag: &BytesStart| match element {
            "xf" | "font" | "fill" | "border" | "sheet" => *items += 1,
            "name" | "rFont" | "numFmt" | "Relationship" => *longest = tag.len().max(*longest),
            _ => {}
        };
        let has_lists = !name.ends_with(".bin") && !name.contains("/theme/");
        read_part(&mut self.file, index, &format!("the part {name}"), has_lists.then_some(&mut weigh))?;
        LOADED.check("the list of sheets and cell styles", *bytes + *items * 2 * (size_of::<Style>() + *longest) as u64)
    }
}

impl Read for Guard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let State { file, reading, .. } = &mut *self.0.borrow_mut();
        let count = file.read(buffer)?;
        if let (Some(sheet), Some(alongside)) = (&reading.sheet, &mut reading.alongside) {
            // Unpacking fails if the part is stored as it is. Then the bytes count as they come.
            let _ = alongside.write_all(&buffer[..count]);
            reading.bytes_read = alongside.total_out().max(reading.bytes_read + count as u64);
            if reading.bytes_read > reading.bytes_earned + PART.most {
                let what = format!("a cell, or the padding between cells, in the sheet {sheet}");
                reading.refusal = Some(PART.passed_by(&what));
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        }
        Ok(count)
    }
}

impl Seek for Guard<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let state = &mut *self.0.borrow_mut();
        let at = state.file.seek(to)?;
        state.directory.take_if(|&mut start| start == at);
        let Some(part) = state.parts.get(&at).filter(|_| state.directory.is_none()).cloned() else { return Ok(at) };
        state.admit(part).map_err(|fault| io::Error::other(state.reading.refusal.insert(fault).to_string()))?;
        state.file.seek(SeekFrom::Start(at))
    }
}
