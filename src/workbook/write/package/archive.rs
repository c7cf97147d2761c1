//! The zip file that a recording goes into, and its sealing.

use std::io::{self, Read, Seek, Write};

use zip::ZipWriter;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;

use super::Patch;
use crate::workbook::archive::{Output, zip_writer};
use crate::workbook::seal::{self, NAMESPACE, SEAL_PART, TRANSCRIPT_PART};

/// Deflating dominates a save. This level is much quicker than the default, for a slightly larger file.
pub const ZIP_LEVEL: u8 = 2;

const SEAL_CONTENT: &str = "application/vnd.openxmlformats-officedocument.custom-properties+xml";
const SEAL_RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/custom-properties";

pub fn options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(ZIP_LEVEL.into()))
}

pub fn add(zip: &mut ZipWriter<impl Write + Seek>, part: &str, xml: &str) -> ZipResult<()> {
    zip.start_file(part, options())?;
    Ok(zip.write_all(xml.as_bytes())?)
}

/// Writes a zip of the parts that `fill` adds, then any transcript, and last the seal over them all.
pub fn write_sealed(
    mut out: impl Read + Write + Seek,
    transcript: Option<&str>,
    fill: impl FnOnce(&mut ZipWriter<Output>) -> ZipResult<()>,
) -> io::Result<()> {
    let write = || {
        let mut zip = zip_writer(&mut out);
        fill(&mut zip)?;
        transcript.map_or(Ok(()), |xml| add(&mut zip, TRANSCRIPT_PART, xml))?;
        let mut written = zip.finish_into_readable()?;
        let seal = seal::seal_of(&mut written)?;
        let mut zip = ZipWriter::new_append(written.into_inner())?;
        add(&mut zip, SEAL_PART, &seal)?;
        zip.finish().map(drop)
    };
    write().map_err(|error| if let ZipError::Io(error) = error { error } else { io::Error::other(error) })
}

/// Declares the parts that [`write_sealed`] adds.
pub fn declarations(has_transcript: bool) -> Vec<Patch> {
    let add_to = |part: &str, end: &str, xml: String| Patch { part: part.into(), from: end.into(), to: xml + end };
    let relate = |id: &str, kind: &str, part: &str| {
        add_to(
            "_rels/.rels",
            "</Relationships>",
            format!("<Relationship Id=\"{id}\" Type=\"{kind}\" Target=\"{part}\"/>"),
        )
    };
    let content_type = format!("<Override PartName=\"/{SEAL_PART}\" ContentType=\"{SEAL_CONTENT}\"/>");
    let seal =
        [add_to("[Content_Types].xml", "</Types>", content_type), relate("rId900", SEAL_RELATIONSHIP, SEAL_PART)];
    seal.into_iter().chain(has_transcript.then(|| relate("rId901", NAMESPACE, TRANSCRIPT_PART))).collect()
}
