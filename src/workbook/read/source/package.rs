//! The parts of a zip, each held to its limit before a spreadsheet reader sees it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use memchr::memmem;
use zip::ZipArchive;

use super::limits::{ITEMS, Limit, PART, Unpacked};
use super::xml::{Xml, attribute, is};
use crate::workbook::{Fault, Problem};

/// No sheet's name or part's path is longer, in bytes.
const MAX_NAME: usize = 1024;

pub struct Parts<R> {
    zip: ZipArchive<R>,
    /// The place of each part in the zip and its unpacked size, by its path in lower case. The zip reader holds a part
    /// to the size that it declares, so checking the declaration is enough.
    parts: HashMap<String, (usize, u64)>,
    /// The path of each sheet, by its name.
    sheets: HashMap<String, String>,
    unpacked: Unpacked,
    /// Where in the file the time and date of a part stand. Each has them twice.
    pub times: BTreeSet<u64>,
}

impl<R: Read + Seek> Parts<R> {
    pub fn open(file: R) -> Result<Self, Fault> {
        let (mut zip, mut parts, mut times) = (unzip(file)?, HashMap::new(), BTreeSet::new());
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(Fault::damaged)?;
            times.extend(
                [part.header_start() + 10, part.central_header_start() + 12].into_iter().flat_map(|at| at..at + 4),
            );
            parts.insert(resolve("", &String::from_utf8_lossy(part.name_raw())), (index, part.size()));
        }
        Ok(Self { zip, parts, sheets: HashMap::new(), unpacked: Unpacked::default(), times })
    }

    pub fn has(&self, path: &str) -> bool {
        self.parts.contains_key(path)
    }

    /// Holds the parts whose paths begin with `start` to one limit together.
    pub fn check(&self, start: &str, limit: Limit) -> Result<(), Fault> {
        let sizes = self.parts.iter().filter(|(path, _)| path.starts_with(start)).map(|(_, &(_, size))| size);
        limit.check(&format!("the part {start}, unpacked,"), sizes.fold(0, u64::saturating_add))
    }

    /// A part that is not there is empty.
    pub fn read(&mut self, path: &str, limit: Limit) -> Result<Box<dyn BufRead + '_>, Fault> {
        let Some(&(index, size)) = self.parts.get(path) else { return Ok(Box::new(io::empty())) };
        limit.check(&format!("the part {path}, unpacked,"), size)?;
        let mut part = BufReader::with_capacity(1 << 15, self.zip.by_index(index).map_err(Fault::damaged)?);
        if matches!(part.fill_buf(), Ok([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'<', 0, ..] | [0, b'<', ..])) {
            return Err(Problem::Utf16(path.into()).into());
        }
        Ok(Box::new(part))
    }

    pub fn xml(&mut self, path: &str) -> Result<Xml<Box<dyn BufRead + '_>>, Fault> {
        Ok(Xml::new(self.read(path, PART)?, &format!("the part {path}")))
    }

    /// Two attributes of every `element` in a part.
    pub fn pairs(&mut self, path: &str, element: &str, keys: [&str; 2]) -> Result<Vec<(String, String)>, Fault> {
        let mut found = Vec::new();
        self.xml(path)?.for_each_tag(|tag| {
            found.extend(is(tag, element).then(|| attribute(tag, keys[0]).zip(attribute(tag, keys[1]))).flatten());
        })?;
        Ok(found)
    }

    /// The path of the part that lists the sheets.
    pub fn workbook(&mut self) -> Result<String, Fault> {
        let links = self.pairs("_rels/.rels", "Relationship", ["Type", "Target"])?;
        let link = links.iter().rfind(|(kind, _)| kind.ends_with("/relationships/officeDocument"));
        Ok(link.map_or("xl/workbook.xml".into(), |(_, target)| resolve("", target)))
    }

    /// Learns where the sheets are, from the name of each and the id of the link to it.
    pub fn link_sheets(&mut self, workbook: &str, sheets: Vec<(String, String)>) -> Result<(), Fault> {
        ITEMS.check("the list of sheets", sheets.len() as u64)?;
        let (folder, name) = split(workbook);
        let links = self.pairs(&format!("{folder}_rels/{name}.rels"), "Relationship", ["Id", "Target"])?;
        let targets: HashMap<String, String> = links.into_iter().collect();
        for (sheet, target) in sheets.into_iter().filter_map(|(sheet, id)| Some((sheet, targets.get(&id)?))) {
            if sheet.len().max(target.len()) > MAX_NAME {
                return Err(Fault::damaged("a sheet's name or path is endless"));
            }
            self.sheets.entry(sheet).or_insert_with(|| resolve(folder, target));
        }
        if self.sheets.is_empty() {
            Err(Problem::Foreign("this zip archive holds no spreadsheet").into())
        } else {
            Ok(())
        }
    }

    /// A sheet's path and size, if it may be read.
    pub fn admit(&mut self, sheet: &str) -> Result<(String, u64), Fault> {
        let found = self.sheets.get(sheet).and_then(|path| Some((path.clone(), self.parts.get(path)?.1)));
        let (path, size) = found.ok_or_else(|| Fault::damaged(format!("the sheet {sheet} is missing")))?;
        self.unpacked.admit(sheet, size, 0).map(|()| (path, size))
    }
}

/// Reads a zip's directory, if that is within the limit.
pub fn unzip<R: Read + Seek>(mut file: R) -> Result<ZipArchive<R>, Fault> {
    ITEMS.check("the list of parts in the zip", declared_parts(&mut file).map_err(Fault::unreadable)?)?;
    ZipArchive::new(file).map_err(Fault::damaged)
}

/// A path's folder, with its slash, and its name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn resolve(folder: &str, target: &str) -> String {
    let path = target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
    path.replace('\\', "/").to_ascii_lowercase()
}

/// The count in a zip64's end record, for which the zip reader would make room at once. A plain zip has 16 bits for it.
fn declared_parts(file: &mut (impl Read + Seek)) -> io::Result<u64> {
    let (length, mut end) = (file.seek(SeekFrom::End(0))?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(1 << 17)))?;
    file.read_to_end(&mut end)?;
    let locator = memmem::rfind(&end, b"PK\x06\x07").unwrap_or(0);
    let count = memmem::rfind(&end[..locator], b"PK\x06\x06").and_then(|record| end.get(record + 32..)?.first_chunk());
    Ok(count.map_or(0, |&bytes| u64::from_le_bytes(bytes)))
}
