//! .xlsb, whose parts are runs of records: a kind, a length and a body.

use std::io::{self, BufRead, Read, Seek};

use calamine::{Reader, Xlsb, XlsbError};

use super::excel::{self, pass, value};
use super::limits::{LARGE_PART, PART, PIECES};
use super::package::Parts;
use super::{OpenFile, Visitor};
use crate::workbook::Fault;

const WORKBOOK: &str = "xl/workbook.bin";
const SHEET_RECORD: u64 = 0x9C;

pub fn open<'a, R: Read + Seek + 'a>(file: R, mut package: Parts<R>) -> Result<OpenFile<'a>, Fault> {
    let mut sheets = Vec::new();
    let listed = package.read(WORKBOOK, PART)?;
    for_each_record(listed, "the list of sheets", |kind, body| {
        sheets.extend(Some(body).filter(|_| kind == SHEET_RECORD).and_then(name_and_link));
    })?;
    package.link_sheets(WORKBOOK, sheets)?;
    ["xl/sharedstrings.bin", "xl/styles.bin", "xl/externallinks"]
        .iter()
        .try_for_each(|path| package.check(path, PART))?;
    let book = Xlsb::new(file).map_err(Fault::damaged)?;
    Ok(excel::open(book, move |book, sheet, visit| {
        let ((path, size), what) = (package.admit(sheet)?, format!("the sheet {sheet}"));
        for_each_record(package.read(&path, LARGE_PART)?, &what, |_, _| {})?;
        scan(book, sheet, visit).map_err(|error| Fault::damaged(format!("in {what}: {error}")))?;
        let merged = (size <= PART.most).then(|| book.merge_cells_by_sheet_name(sheet).ok()).flatten();
        Ok(merged.into_iter().flatten().filter_map(excel::area).collect())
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

/// Holds every record of a part to the limits, and shows `visit` the kind and body of each.
fn for_each_record(mut part: impl BufRead, what: &str, mut visit: impl FnMut(u64, &[u8])) -> Result<(), Fault> {
    let damaged = |error: io::Error| Fault::damaged(format!("in {what}: {error}"));
    let (mut body, mut records, a_record) = (Vec::new(), 0, format!("a record in {what}"));
    while !part.fill_buf().map_err(damaged)?.is_empty() {
        let (kind, length) = (number(&mut part, 2).map_err(damaged)?, number(&mut part, 4).map_err(damaged)?);
        records += 1;
        PIECES.check(what, records)?;
        PART.check(&a_record, length)?;
        body.resize(length as usize, 0);
        part.read_exact(&mut body).map_err(damaged)?;
        visit(kind, &body);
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
        let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?) as usize;
        Some(
            encoding_rs::UTF_16LE.decode_without_bom_handling(rest.split_off(..length.checked_mul(2)?)?).0.into_owned(),
        )
    };
    let link = text()?;
    Some((text()?, link))
}
