//! OpenDocument. calamine lays out every sheet of an .ods in full when it opens the file, film strip and far-off cells
//! included. So this only notes where each sheet starts, and streams the ones that are asked for.

mod rows;

use std::collections::HashSet;
use std::io::{self, BufRead, Read};

use memchr::memmem;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::limits::{ITEMS, ODS_CONTENT, PART, Unpacked};
use super::package::Parts;
use super::xml::{Xml, attribute, is};
use super::{Formats, Source, Visitor};
use crate::workbook::{Fault, Problem};

/// The one part of an .ods that holds cells.
pub const CONTENT: &str = "content.xml";
const TABLE_START: &[u8] = b"<table:table>";
const TABLE_END: &[u8] = b"</table:table>";
/// Unpacking the content on the way to a sheet is about this many times as fast as reading a sheet.
const SKIP_SPEED: u64 = 64;

struct OdsTable {
    name: String,
    is_hidden: bool,
    /// Where its rows are in the content, in bytes.
    start: u64,
    length: u64,
}

pub fn open(mut package: Parts) -> Result<Source, Fault> {
    let mut is_encrypted = false;
    Xml::new(package.read("META-INF/manifest.xml", PART)?, "the manifest")
        .for_each_tag(|tag| is_encrypted |= is(tag, "encryption-data"))?;
    if is_encrypted {
        return Err(Problem::Password.into());
    }
    let (mut index, mut unpacked) = (Index::default(), Unpacked::default());
    index.read(package.read(CONTENT, ODS_CONTENT)?)?;
    let sheets = index.tables.iter().map(|table| (table.name.clone(), table.is_hidden)).collect();
    let scan = move |sheet: &str, visit: &mut Visitor, _| {
        let Some(table) = index.tables.iter().find(|table| table.name == sheet) else { return Ok(Formats::default()) };
        unpacked.admit(sheet, table.length, table.start / SKIP_SPEED)?;
        let mut content = package.read(CONTENT, ODS_CONTENT)?;
        io::copy(&mut content.by_ref().take(table.start), &mut io::sink()).map_err(Fault::damaged)?;
        let what = format!("the sheet {sheet}");
        let merged = rows::scan(Xml::new(TABLE_START.chain(content.take(table.length)), &what), &what, visit)?;
        Ok(Formats { merged, fills: Vec::new() })
    };
    Ok(Source { sheets, names: index.names, scan: Box::new(scan), cutoff: None })
}

/// All that the content holds besides rows.
#[derive(Default)]
struct Index {
    tables: Vec<OdsTable>,
    names: Vec<(String, String)>,
    /// A sheet is hidden by its style.
    hiding_styles: HashSet<String>,
    latest_style: Option<String>,
}

impl Index {
    fn read(&mut self, content: impl BufRead) -> Result<(), Fault> {
        let (mut xml, mut buffer, mut skipped) = (Reader::from_reader(content.take(PART.most)), Vec::new(), 0);
        xml.config_mut().check_end_names = false;
        loop {
            buffer.clear();
            let event = xml.read_event_into(&mut buffer);
            if xml.get_ref().limit() == 0 {
                return Err(PART.passed_by("the content around the sheets"));
            }
            match event.map_err(Fault::damaged)? {
                Event::Start(tag) if is(&tag, "table") => {
                    let start = PART.most - xml.get_ref().limit() + skipped;
                    let length = skip_table(xml.get_mut().get_mut()).map_err(Fault::damaged)?;
                    skipped += length;
                    let name = attribute(&tag, "name").unwrap_or_default();
                    let is_hidden = attribute(&tag, "style-name").is_some_and(|it| self.hiding_styles.contains(&it));
                    self.tables.push(OdsTable { name, is_hidden, start, length });
                    ITEMS.check("the list of sheets", self.tables.len() as u64)?;
                }
                Event::Start(tag) | Event::Empty(tag) => self.note(&tag),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn note(&mut self, tag: &BytesStart) {
        match tag.local_name().as_ref() {
            "named-range" => self.names.extend(attribute(tag, "name").zip(attribute(tag, "cell-range-address"))),
            "style" => self.latest_style = attribute(tag, "name"),
            "table-properties" if attribute(tag, "display").as_deref() == Some("false") => {
                self.hiding_styles.extend(self.latest_style.take());
            }
            _ => {}
        }
    }
}

/// Passes over the rest of a sheet without parsing it, and counts the bytes.
fn skip_table(content: &mut impl BufRead) -> io::Result<u64> {
    let (end, mut window, mut length) = (memmem::Finder::new(TABLE_END), Vec::new(), 0);
    loop {
        // The tag may lie across two fillings of the buffer.
        window.drain(..window.len().saturating_sub(TABLE_END.len()));
        let carried = window.len();
        window.extend_from_slice(content.fill_buf()?);
        let found = end.find(&window).map(|at| at + TABLE_END.len());
        let used = found.unwrap_or(window.len()) - carried;
        content.consume(used);
        length += used as u64;
        match (found, used) {
            (Some(_), _) => return Ok(length),
            (None, 0) => return Err(io::Error::other("a sheet does not end")),
            _ => {}
        }
    }
}
