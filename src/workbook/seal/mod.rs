//! The seal, which shows that no other program has saved a workbook, and the transcript that it vouches for.
//!
//! The seal is a custom document property: a checksum of the name, size and checksum of every other part, all of
//! which the zip's directory lists. While it holds, the transcript gives the game without a sheet being read.

use std::io::{self, BufRead, BufReader, Read, Seek};

use quick_xml::escape::{partial_escape, unescape};
use zip::ZipArchive;
use zip::result::ZipResult;

use super::archive::{Zip, unzip};
use super::limits::CONTENT;
use super::{FORMAT, Value};
use crate::diagnostic::{Error, Problem};
use crate::recording::{MAX_NAME, MAX_NOTE, Preferences, Recording, transcript};

pub const SEAL_PART: &str = "docProps/custom.xml";
/// Spreadsheets pass over a part whose relationship they do not know, and leave it out when they save. As custom XML
/// it would be kept, and LibreOffice would then write a relationship to it that is not valid.
pub const TRANSCRIPT_PART: &str = "sheetsnake/transcript.xml";
/// Also the type of its relationship.
pub const NAMESPACE: &str = "urn:sheetsnake:transcript";
pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// A million moves take 1 MiB. A game that needs more than this has no transcript, and is read from its sheets.
const MAX_TRANSCRIPT_BYTES: u64 = 4 << 20;

/// A checksum of the name, size and checksum of each part that `counts`, if any does.
fn checksum(zip: &mut ZipArchive<impl Read + Seek>, counts: impl Fn(&str) -> bool) -> ZipResult<Option<u32>> {
    let mut lines = Vec::new();
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index)?;
        let name = String::from_utf8_lossy(part.name_raw());
        lines.extend(counts(&name).then(|| format!("{name} {} {:08x}\n", part.size(), part.crc32())));
    }
    lines.sort_unstable();
    Ok((!lines.is_empty()).then(|| crc32fast::hash(lines.concat().as_bytes())))
}

/// A checksum of all that a person can change in an xlsx. A sync service packs the file anew, and adds parts of its own
/// and the links to them, but leaves these alone.
pub fn checksum_of_sheets(file: impl Read + Seek) -> Option<u32> {
    checksum(&mut directory(file)?, |name| name.starts_with("xl/") && !name.starts_with("xl/_rels/")).ok()?
}

/// `None` for a file that is no zip. Its first bytes show that, and spare a search of all of it for the directory.
fn directory<'a>(file: impl Read + Seek + 'a) -> Option<Zip<'a>> {
    let mut file = BufReader::new(file);
    file.rewind().and_then(|()| file.fill_buf()).ok().filter(|start| start.starts_with(b"PK"))?;
    unzip(Box::new(file)).ok()
}

/// The text of [`SEAL_PART`] for the other parts of `zip`.
pub fn seal_of(zip: &mut ZipArchive<impl Read + Seek>) -> ZipResult<String> {
    let schemas = "http://schemas.openxmlformats.org/officeDocument/2006";
    Ok(format!(
        "{DECLARATION}<Properties xmlns=\"{schemas}/custom-properties\" xmlns:vt=\"{schemas}/docPropsVTypes\">\
         <property fmtid=\"{{D5CDD505-2E9C-101B-9397-08002B2CF9AE}}\" pid=\"2\" name=\"sheetsnake seal\">\
         <vt:lpwstr>{:08x}</vt:lpwstr></property></Properties>",
        checksum(zip, |name| name != SEAL_PART)?.unwrap_or(0)
    ))
}

/// The text of [`TRANSCRIPT_PART`], unless it would be too long, or a name has a character that XML forbids.
pub fn transcript_of(game: &Recording) -> Option<String> {
    let (opening, closing) = transcript_tags(FORMAT);
    let xml = format!("{opening}{}{closing}", partial_escape(transcript::whole(game)));
    (xml.len() as u64 <= MAX_TRANSCRIPT_BYTES && !xml.contains(['\u{FFFE}', '\u{FFFF}'])).then_some(xml)
}

/// They name the format, so that a later one is left to the reader of sheets, which refuses it.
fn transcript_tags(format: u32) -> (String, &'static str) {
    (format!("{DECLARATION}<transcript xmlns=\"{NAMESPACE}\" format=\"{format}\">"), "</transcript>")
}

/// A workbook whose seal holds.
pub struct Sealed<'a>(Zip<'a>);

impl<'a> Sealed<'a> {
    /// Reads only the zip's directory and the seal.
    pub fn open(file: impl Read + Seek + 'a) -> Option<Self> {
        let mut sealed = Self(directory(file)?);
        (sealed.text(SEAL_PART)? == seal_of(&mut sealed.0).ok()?).then_some(sealed)
    }

    /// The game, just as its sheets would give it, and the file's format. `None` if the transcript is missing or broken.
    pub fn game(&mut self) -> Option<(Recording, u32)> {
        let xml = self.text(TRANSCRIPT_PART)?;
        let within = |(opening, closing): (String, &str)| xml.strip_prefix(&opening)?.strip_suffix(closing);
        let (text, format) = (2..=FORMAT).find_map(|format| Some((within(transcript_tags(format))?, format)))?;
        let mut game = transcript::parse_whole(&unescape(text).ok()?)?;
        let as_in_a_cell =
            |text: &str, most| Value::typed(text).as_typed().map(|text| text.chars().take(most).collect());
        let Preferences { template, name, title, chapter, note, .. } = &mut game.preferences;
        *template = as_in_a_cell(template, MAX_NAME).unwrap_or(Preferences::default().template);
        for (text, most) in [(name, MAX_NAME), (title, MAX_NAME), (chapter, MAX_NAME), (note, MAX_NOTE)] {
            *text = as_in_a_cell(text, most).unwrap_or_default();
        }
        game.derive_id();
        Some((game, format))
    }

    pub fn has_transcript(&self) -> bool {
        self.0.index_for_name(TRANSCRIPT_PART).is_some()
    }

    fn text(&mut self, part: &str) -> Option<String> {
        let part = self.0.by_name(part).ok().filter(|part| part.size() <= MAX_TRANSCRIPT_BYTES)?;
        io::read_to_string(part.take(MAX_TRANSCRIPT_BYTES + 1)).ok()
    }
}

/// Checks that a sealed transcript, which loading takes on trust, is the `game` that the sheets gave.
pub fn audit_transcript(file: impl Read + Seek, game: &Recording) -> Result<(), Error> {
    let sealed = Sealed::open(file).and_then(|mut sealed| sealed.game());
    let is_false = sealed.is_some_and(|(transcript, _)| transcript != *game || transcript.id != game.id);
    if is_false { Err(Problem::FalseTranscript.into()) } else { Ok(()) }
}

/// Checks every part against its checksum, even those that loading never reads. A file that is no zip has none.
pub fn audit_parts(file: impl Read + Seek) -> Result<(), Error> {
    let Ok(mut zip) = unzip(Box::new(BufReader::new(file))) else { return Ok(()) };
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(Error::damaged)?;
        unpacked = unpacked.saturating_add(part.size());
        CONTENT.check("the file, unpacked,", unpacked)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        io::copy(&mut part, &mut io::sink()).map_err(|error| Error::damaged(format!("{name}: {error}")))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
