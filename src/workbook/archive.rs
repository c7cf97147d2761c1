//! The zip that a workbook is, as it is read and written.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use memchr::memmem;
use quick_xml::encoding::DecodingReader;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::limits::{ITEMS, LOADED, PART};
use crate::diagnostic::Error;

/// A workbook's bytes, from anywhere. The zip and spreadsheet readers are large, and are compiled once for each type
/// that they are given.
pub type Input<'a> = Box<dyn ReadAndSeek + 'a>;
pub type Zip<'a> = ZipArchive<Input<'a>>;

pub trait ReadAndSeek: Read + Seek {}

impl<R: Read + Seek> ReadAndSeek for R {}

/// Reads a zip's directory, if that is within the limit.
pub fn unzip(mut file: Input) -> Result<Zip, Error> {
    ITEMS.check("the list of parts in the zip", declared_parts(&mut file).map_err(Error::unreadable)?)?;
    Zip::new(file).map_err(Error::damaged)
}

/// The count in a zip64's end record, for which the zip reader would make room at once. A plain zip has 16 bits for it.
fn declared_parts(file: &mut Input) -> io::Result<u64> {
    let mut end = vec![0; file.seek(SeekFrom::End(0))?.min(1 << 17) as usize];
    file.seek(SeekFrom::End(-(end.len() as i64))).and_then(|_| file.read_exact(&mut end))?;
    let locator = memmem::find_iter(&end, b"PK\x06\x07").last().unwrap_or(0);
    let count = memmem::rfind(&end[..locator], b"PK\x06\x06").and_then(|record| end.get(record + 32..)?.first_chunk());
    Ok(count.map_or(0, |&bytes| u64::from_le_bytes(bytes)))
}

/// calamine takes only UTF-8, and only a part whose two headers agree even in their dates. Any other is packed anew.
pub fn unzip_for_calamine(file: Input) -> Result<Zip, Error> {
    let mut zip = unzip(file)?;
    let wide: Vec<Option<u64>> = (0..zip.len()).map(|index| size_in_utf16(&mut zip, index)).collect();
    if wide.iter().all(Option::is_none) && zip.validate_header_consistency().is_ok() {
        return Ok(zip);
    }
    LOADED.check("the XML in UTF-16", wide.iter().flatten().copied().fold(0, u64::saturating_add))?;
    repack(zip, &wide).map_err(Error::damaged)
}

fn size_in_utf16(zip: &mut Zip, index: usize) -> Option<u64> {
    let mut part = zip.by_index(index).ok()?;
    let mut start = [0; 2];
    let is_xml = part.name_raw().ends_with(b".xml") || part.name_raw().ends_with(b".rels");
    (is_xml && part.read_exact(&mut start).is_ok() && matches!(&start, b"\xFF\xFE" | b"\xFE\xFF" | b"<\0" | b"\0<"))
        .then(|| part.size())
}

fn repack<'a>(mut zip: Zip, wide: &[Option<u64>]) -> ZipResult<Zip<'a>> {
    let mut file = tempfile::spooled_tempfile(PART.most as usize);
    let mut packed = zip_writer(&mut file);
    for (index, size) in wide.iter().enumerate() {
        if size.is_none() {
            packed.raw_copy_file(zip.by_index_raw(index)?)?;
            continue;
        }
        let part = zip.by_index(index)?;
        packed.start_file(part.name()?, SimpleFileOptions::default().compression_level(Some(1)))?;
        io::copy(&mut DecodingReader::new(BufReader::new(part)), &mut packed)?;
    }
    packed.finish()?;
    Zip::new(Box::new(BufReader::new(file)))
}

/// What a zip is written to. It reports the first write that fails, and only pretends to make the rest.
///
/// A zip writer that is dropped tries to finish its file, and prints over the game if it cannot.
pub struct Output<'a> {
    out: &'a mut dyn Medium,
    has_failed: bool,
}

/// The zip writer is large, and is compiled once for each type that it is given.
trait Medium: Read + Write + Seek {}

impl<W: Read + Write + Seek> Medium for W {}

pub fn zip_writer(out: &mut (impl Read + Write + Seek)) -> ZipWriter<Output<'_>> {
    ZipWriter::new(Output { out, has_failed: false })
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_failed {
            self.out.seek_relative(bytes.len() as i64)?;
        } else {
            self.out.write_all(bytes).inspect_err(|_| self.has_failed = true)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Read for Output<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.read(buffer)
    }
}

impl Seek for Output<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.out.seek(to)
    }
}
