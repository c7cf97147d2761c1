//! XML that is read within the limits.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::Error;
use crate::workbook::limits::{ITEMS, PART};

/// It may read as much as [`PART`] allows, and each cell wins a little of that back. So a sheet of ordinary cells may
/// go on and on, while one huge cell, or a run of padding, is soon refused.
pub struct Xml<R> {
    pub reader: Reader<Take<BufReader<R>>>,
    /// How many elements are open.
    pub depth: u64,
    buffer: Vec<u8>,
    /// What messages call it.
    what: String,
}

impl<R: Read> Xml<R> {
    pub fn new(bytes: R, what: &str) -> Self {
        let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 15, bytes).take(PART.most));
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        Self { reader, depth: 0, buffer: Vec::new(), what: what.into() }
    }

    /// `None` at the end.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Event<'_>>, Error> {
        ITEMS.check(&self.what, self.depth)?;
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(PART.passed_by(&format!("a cell, or the padding between cells, in {}", self.what)));
        }
        let event = event.map_err(|error| Error::damaged(format!("in {}: {error}", self.what)))?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => return Err(Error::damaged(format!("{} does not end", self.what))),
            Event::Eof => return Ok(None),
            _ => {}
        }
        Ok(Some(event))
    }

    pub fn win_back(&mut self, bytes: u64) {
        let rationed = self.reader.get_mut();
        rationed.set_limit(PART.most.min(rationed.limit() + bytes));
    }

    /// Shows `visit` every tag that opens an element, with its name less any namespace.
    pub fn for_each_tag(mut self, mut visit: impl FnMut(&str, &BytesStart)) -> Result<(), Error> {
        while let Some(event) = self.next()? {
            if let Event::Start(tag) = event {
                visit(tag.local_name().as_ref(), &tag);
            }
        }
        Ok(())
    }
}

/// The values of the attributes with these names, whatever their namespaces.
pub fn attributes<'a, const N: usize>(tag: &'a BytesStart, names: [&str; N]) -> [Option<Cow<'a, str>>; N] {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false).flatten() {
        if let Some(place) = names.iter().position(|&name| attribute.key.local_name().as_ref() == name) {
            values[place] = attribute.normalized_value(XmlVersion::Implicit1_0).ok();
        }
    }
    values
}
