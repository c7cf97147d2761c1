//! .xlsb, whose parts are runs of records: a kind, a length and a body.

use std::io::{self, BufRead, Read, Seek};

use calamine::{Dimensions, Reader, Xlsb, XlsbError};

use super::excel::{self, pass, value};
use super::limits::{LARGE_PART, PART, PIECES};
use super::package::Parts;
use super::{Source, Visitor};
use crate::workbook::{Area, Fault};

const WORKBOOK: &str = "xl/workbook.bin";
const SHEET_RECORD: u64 = 0x9C;
const MERGE_RECORD: u64 = 0xB0;

pub fn open<'a, R: Read + Seek + 'a>(file: R, mut package: Parts<R>) -> Result<Box<dyn Source + 'a>, Fault> {
    let mut sheets = Vec::new();
    let listed = package.read(WORKBOOK, PART)?;
    for_each_record(listed, "the list of sheets", SHEET_RECORD, |body| sheets.extend(name_and_link(body)))?;
    package.link_sheets(WORKBOOK, sheets)?;
    ["xl/sharedstrings.bin", "xl/styles.bin", "xl/externallinks"]
        .iter()
        .try_for_each(|path| package.check(path, PART))?;
    let book = Xlsb::new(file).map_err(Fault::damaged)?;
    Ok(excel::source(book, move |book, sheet, visit| {
        let ((path, size), what, mut merged) = (package.admit(sheet)?, format!("the sheet {sheet}"), Vec::new());
        for_each_record(package.read(&path, LARGE_PART)?, &what, MERGE_RECORD, |body| {
            merged.extend(range(body).filter(|_| size <= PART.most));
        })?;
        scan(book, sheet, visit).map(|()| merged).map_err(|error| Fault::damaged(format!("in {what}: {error}")))
    }))
}

fn scan(book: &mut Xlsb<impl Read + Seek>, sheet: &str, visit: &mut Visitor) -> Result<(), XlsbError> {
    let mut cells = book.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        if pass(visit, cell.get_position(), value(cell.get_value()), None) {
            break;
        }
    }
    Ok(())
}

/// Holds every record of a part to the limits, and shows `visit` the bodies of one kind.
fn for_each_record(mut part: impl BufRead, what: &str, wanted: u64, mut visit: impl FnMut(&[u8])) -> Result<(), Fault> {
    let damaged = |error: io::Error| Fault::damaged(format!("in {what}: {error}"));
    let (mut body, mut records, a_record) = (Vec::new(), 0, format!("a record in {what}"));
    while !part.fill_buf().map_err(damaged)?.is_empty() {
        let (kind, length) = (number(&mut part, 2).map_err(damaged)?, number(&mut part, 4).map_err(damaged)?);
        records += 1;
        PIECES.check(what, records)?;
        PART.check(&a_record, length)?;
        body.resize(length as usize, 0);
        part.read_exact(&mut body).map_err(damaged)?;
        if kind == wanted {
            visit(&body);
        }
    }
    Ok(())
}

/// Seven bits to a byte, the lowest first. The eighth says that more follow.
fn number(part: &mut impl Read, most_bytes: u32) -> io::Result<u64> {
    let (mut number, mut byte) = (0, [0x80]);
    for place in 0..most_bytes {
        if byte[0] >= 0x80 {
            part.read_exact(&mut byte)?;
            number |= u64::from(byte[0] & 0x7F) << (7 * place);
        }
    }
    Ok(number)
}

fn name_and_link(body: &[u8]) -> Option<(String, String)> {
    let mut rest = body.get(8..)?;
    let mut text = || {
        let length = word(rest.split_off(..4)?, 0)? as usize;
        Some(
            encoding_rs::UTF_16LE.decode_without_bom_handling(rest.split_off(..length.checked_mul(2)?)?).0.into_owned(),
        )
    };
    let link = text()?;
    Some((text()?, link))
}

fn range(body: &[u8]) -> Option<Area> {
    excel::area(Dimensions { start: (word(body, 0)?, word(body, 2)?), end: (word(body, 1)?, word(body, 3)?) })
}

fn word(body: &[u8], place: usize) -> Option<u32> {
    body.as_chunks().0.get(place).copied().map(u32::from_le_bytes)
}
