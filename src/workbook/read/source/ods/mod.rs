//! OpenDocument. calamine lays out every sheet of an .ods in full when it opens the file, film strip and far-off cells
//! included. So this only notes where each sheet starts, and streams the ones that are asked for.

mod rows;

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, Read};

use memchr::memmem;
use quick_xml::events::Event;

use super::xml::{Xml, attributes};
use super::{Scanned, Source, Visitor};
use crate::diagnostic::{Error, Problem};
use crate::workbook::archive::Zip;
use crate::workbook::format::limits::{ITEMS, ODS_CONTENT, PART, Unpacked};

/// The one part of an .ods that holds cells.
pub const CONTENT: &str = "content.xml";
const TABLE_START: &[u8] = b"<table:table>";
const TABLE_END: &[u8] = b"</table:table>";
/// Unpacking the content on the way to a sheet is about this many times as fast as reading a sheet.
const SKIP_SPEED: u64 = 64;

pub fn open(mut zip: Zip) -> Result<Source, Error> {
    if let Ok(manifest) = zip.by_name("META-INF/manifest.xml") {
        let mut is_encrypted = false;
        Xml::new(manifest, "the manifest").for_each_tag(|name, _| is_encrypted |= name == "encryption-data")?;
        (!is_encrypted).then_some(()).ok_or(Problem::Password)?;
    }
    let content = zip.by_name(CONTENT).map_err(Error::damaged)?;
    ODS_CONTENT.check("the content, unpacked,", content.size())?;
    let Index { sheets, names, spans } = Index::read(Xml::new(content, "the content"))?;
    let mut unpacked = Unpacked::default();
    let scan = move |sheet: &str, extra, visit: &mut Visitor| {
        let Some(&(start, length)) = spans.get(sheet) else { return Ok(Scanned::default()) };
        unpacked.admit(sheet, length, start / SKIP_SPEED)?;
        let mut content = zip.by_name(CONTENT).map_err(Error::damaged)?;
        io::copy(&mut content.by_ref().take(start), &mut io::sink()).map_err(Error::damaged)?;
        rows::scan(Xml::new(TABLE_START.chain(content.take(length)), &format!("the sheet {sheet}")), extra, visit)
    };
    Ok(Source { sheets, names, scan: Box::new(scan) })
}

/// All that the content holds besides rows.
#[derive(Default)]
struct Index {
    sheets: Vec<(String, bool)>,
    names: Vec<(String, String)>,
    /// By a sheet's name, the start and length of its rows in the content, in bytes.
    spans: HashMap<String, (u64, u64)>,
}

impl Index {
    fn read(mut xml: Xml<impl Read>) -> Result<Self, Error> {
        let mut index = Self::default();
        // A sheet is hidden by its style. These are the style that is being read, and those that hide.
        let (mut style, mut hiding_styles) = (None, HashSet::new());
        // The bytes of the sheets so far, which go by unseen by `xml`.
        let mut skipped = 0;
        xml.reader.config_mut().expand_empty_elements = false;
        while let Some(event) = xml.next()? {
            let (Event::Start(tag) | Event::Empty(tag)) = &event else { continue };
            let [name, range, display, its_style] =
                attributes(tag, ["name", "cell-range-address", "display", "style-name"]).map(|it| it.map(String::from));
            match tag.local_name().as_ref() {
                "named-range" => index.names.extend(name.zip(range)),
                "style" => style = name,
                "table-properties" if display.as_deref() == Some("false") => hiding_styles.extend(style.take()),
                "table" if matches!(event, Event::Start(_)) => {
                    let name = name.unwrap_or_default();
                    let start = PART.most - xml.reader.get_ref().limit() + skipped;
                    let length = skip_table(xml.reader.get_mut().get_mut()).map_err(Error::damaged)?;
                    skipped += length;
                    xml.depth -= 1;
                    index.sheets.push((name.clone(), its_style.is_some_and(|style| hiding_styles.contains(&style))));
                    index.spans.entry(name).or_insert((start, length));
                    ITEMS.check("the list of sheets", index.sheets.len() as u64)?;
                }
                _ => {}
            }
        }
        Ok(index)
    }
}

/// Passes over the rest of a sheet without parsing it, and counts the bytes.
fn skip_table(content: &mut impl BufRead) -> io::Result<u64> {
    let mut window = Vec::new();
    let mut length = 0;
    loop {
        // The tag may lie across two fillings of the buffer.
        window.drain(..window.len().saturating_sub(TABLE_END.len()));
        let carried = window.len();
        window.extend_from_slice(content.fill_buf()?);
        let found = memmem::find(&window, TABLE_END).map(|at| at + TABLE_END.len());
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
