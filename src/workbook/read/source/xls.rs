//! .xls, which calamine loads whole. So its records are weighed first: a small file can stand for gigabytes.

use std::io::Read;

use calamine::{Reader, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;

use super::excel::{self, pass, value};
use super::{Scanned, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::workbook::archive::Input;
use crate::workbook::limits::LOADED;

/// Empty cells between used ones count too, since calamine lays every sheet out in full.
const MAX_CELLS: usize = 8_000_000;
/// About what calamine needs for one cell while it loads, in bytes.
const CELL: usize = 80;

// The kinds of record that matter here.
const FORMULA: usize = 0x06;
const END: usize = 0x0A;
const CONTINUE: usize = 0x3C;
const SHEET: usize = 0x85;
const NUMBERS: usize = 0xBD;
const SHARED_STRINGS: usize = 0xFC;
const SHARED_STRING_CELL: usize = 0xFD;
const ARRAY_FORMULA: usize = 0x221;
const SHARED_FORMULA: usize = 0x4BC;
const BEGIN: usize = 0x809;

pub fn open(mut file: Input) -> Result<Source, Error> {
    check_weight(&workbook_stream(&mut file)?)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    match Xls::new_with_options(file, options) {
        Ok(book) => excel::source(book, |book, sheet, _, visit| scan(book, sheet, visit).map_err(Error::damaged)),
        Err(XlsError::Password) => Err(Problem::Password.into()),
        Err(XlsError::CellLimitExceeded { .. }) => {
            let limit = "8,000,000 cells in an .xls; clear far-off cells, or save it as .xlsx".into();
            Err(Problem::TooLarge { what: "the span of the sheets".into(), limit }.into())
        }
        Err(error) => Err(Error::damaged(error)),
    }
}

fn scan(book: &mut Xls<Input>, sheet: &str, visit: &mut Visitor) -> Result<Scanned, XlsError> {
    let range = book.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        if pass(visit, (top + row as u32, left + column as u32), value(data), None) {
            break;
        }
    }
    book.merge_cells_by_sheet_name(sheet).map(excel::merged)
}

fn workbook_stream(file: &mut Input) -> Result<Vec<u8>, Error> {
    let mut container = CompoundFile::open(file).map_err(Error::damaged)?;
    // An encrypted .xlsx comes in the same container as an .xls.
    if container.exists("EncryptedPackage") {
        return Err(Problem::Password.into());
    }
    let name = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name));
    let name = name.ok_or(Problem::Foreign("this Office file holds no spreadsheet"))?;
    let mut stream = container.open_stream(name).map_err(Error::damaged)?;
    LOADED.check("this .xls", stream.len().saturating_mul(4))?;
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map(|_| bytes).map_err(Error::damaged)
}

fn check_weight(stream: &[u8]) -> Result<(), Error> {
    let from_strings = records(stream).skip_while(|&(kind, _)| kind != SHARED_STRINGS);
    let pieces = from_strings.take_while(|&(kind, _)| kind == SHARED_STRINGS || kind == CONTINUE);
    let strings = string_lengths(pieces.map(|(_, body)| body));
    let mut weight = 2 * stream.len() + CELL * strings.len();
    let sheets = records(stream).filter(|&(kind, _)| kind == SHEET);
    for sheet in sheets.filter_map(|(_, body)| stream.get(u32::from_le_bytes(*body.first_chunk()?) as usize..)) {
        let mut shared_formula = 0;
        for (kind, body) in records(sheet) {
            weight += match kind {
                NUMBERS => CELL * body.len() / 6,
                // Every cell gets a copy of its string, and of its formula as text.
                SHARED_STRING_CELL => CELL + 4 * strings.get(short(body, 6) + (short(body, 8) << 16)).unwrap_or(&0),
                FORMULA if body.get(22) == Some(&1) => 2 * CELL + 4 * shared_formula,
                FORMULA => 2 * CELL + 4 * body.len(),
                _ => CELL + body.len(),
            };
            if kind == SHARED_FORMULA || kind == ARRAY_FORMULA {
                shared_formula = shared_formula.max(body.len());
            }
            LOADED.check("this .xls", weight as u64)?;
        }
    }
    LOADED.check("this .xls", weight as u64)
}

/// The kind and body of each record, up to the end of the sheet. A chart inside it has a beginning and end of its own.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let head = rest.split_off(..4)?;
        let kind = short(head, 0);
        let body = rest.split_off(..short(head, 2))?;
        depth += i32::from(kind == BEGIN) - i32::from(kind == END);
        (kind != END || depth > 0).then_some((kind, body))
    })
}

/// The characters in each shared string. One that runs on into the next record says again there how wide they are.
fn string_lengths<'a>(mut bodies: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let mut rest = bodies.next().and_then(|body| body.get(8..)).unwrap_or_default();
    let next = || {
        if rest.is_empty() {
            rest = bodies.next()?;
        }
        let length = short(rest.split_off(..2)?, 0);
        // Bit 0 is set for characters of two bytes, bit 2 if phonetics follow them, and bit 3 if runs of formats do.
        let flags = *rest.split_off_first()?;
        let runs = rest.split_off(..if flags & 8 == 0 { 0 } else { 2 })?;
        let phonetics = rest.split_off(..if flags & 4 == 0 { 0 } else { 4 })?;
        let (mut left, mut wide) = (length, flags & 1);
        while left << wide > rest.len() {
            left -= rest.len() >> wide;
            rest = bodies.next()?;
            wide = rest.split_off_first()? & 1;
        }
        let mut skipped = (left << wide) + 4 * short(runs, 0) + short(phonetics, 0) + (short(phonetics, 2) << 16);
        while skipped > rest.len() {
            (skipped, rest) = (skipped - rest.len(), bodies.next()?);
        }
        rest = &rest[skipped..];
        Some(length)
    };
    std::iter::from_fn(next).take(LOADED.most as usize / CELL + 1).collect()
}

/// The 16-bit number at `at`, or 0 past the end.
fn short(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&pair| u16::from_le_bytes(pair).into())
}
