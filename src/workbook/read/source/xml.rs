//! XML that is read within the limits.

use std::io::{BufRead, BufReader, Take};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::limits::{ITEMS, PART, PIECES};
use crate::workbook::Fault;

/// It may read as much as [`PART`] allows, and each cell wins a little of that back. So a sheet of ordinary cells may
/// go on and on, while one huge cell, or a run of padding, is soon refused.
pub struct Xml<R> {
    reader: Reader<BufReader<Take<R>>>,
    buffer: Vec<u8>,
    /// What messages call it.
    what: String,
    pieces: u64,
    depth: u64,
}

impl<R: BufRead> Xml<R> {
    pub fn new(bytes: R, what: &str) -> Self {
        let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 15, bytes.take(PART.most)));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), what: what.into(), pieces: 0, depth: 0 }
    }

    /// `None` at the end.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Event<'_>>, Fault> {
        self.pieces += 1;
        PIECES.check(&self.what, self.pieces)?;
        ITEMS.check(&self.what, self.depth)?;
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().get_ref().limit() == 0 {
            return Err(PART.passed_by(&format!("a cell, or the padding between cells, in {}", self.what)));
        }
        let event = event.map_err(|error| Fault::damaged(format!("in {}: {error}", self.what)))?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => return Err(Fault::damaged(format!("{} does not end", self.what))),
            Event::Eof => return Ok(None),
            _ => {}
        }
        Ok(Some(event))
    }

    /// Reads to the end of the cell that was just opened. `visit` is given each piece, and how deep in the cell it is.
    /// `usual_bytes` is what a cell of this format may take on average.
    pub fn read_cell(&mut self, usual_bytes: u64, mut visit: impl FnMut(&Event, u64)) -> Result<(), Fault> {
        let cell = self.depth;
        while let Some(depth) = self.depth.checked_sub(cell) {
            self.next()?.inspect(|event| visit(event, depth));
        }
        let bytes = self.reader.get_mut().get_mut();
        bytes.set_limit(PART.most.min(bytes.limit() + usual_bytes));
        Ok(())
    }

    /// Shows `visit` every tag that opens an element.
    pub fn for_each_tag(mut self, mut visit: impl FnMut(&BytesStart)) -> Result<(), Fault> {
        while let Some(event) = self.next()? {
            if let Event::Start(tag) = event {
                visit(&tag);
            }
        }
        Ok(())
    }
}

/// Adds whatever text a piece holds.
pub fn push_text(text: &mut String, event: &Event) {
    match event {
        Event::Text(piece) => text.push_str(&piece.xml10_content()),
        Event::CData(piece) => text.push_str(&piece.xml10_content()),
        Event::GeneralRef(entity) => match entity.resolve_char_ref() {
            Ok(Some(character)) => text.push(character),
            _ => text.extend(resolve_predefined_entity(&entity.xml10_content())),
        },
        _ => {}
    }
}

/// Whether a tag has this name, whatever its namespace.
pub fn is(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().as_ref() == name
}

/// An attribute's value, whatever its namespace.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found =
        tag.attributes().with_checks(false).flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
