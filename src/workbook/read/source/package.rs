//! Opens a zip, in a form that calamine will take.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use memchr::memmem;
use quick_xml::encoding::DecodingReader;
use zip::ZipArchive;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::limits::{ITEMS, LOADED, PART};
use crate::diagnostic::Error;
use crate::workbook::Input;
use crate::workbook::fused::zip_writer;

pub type Zip<'a> = ZipArchive<Input<'a>>;

/// calamine takes only UTF-8, and only a part whose two headers agree even in their dates. Any other is packed anew.
pub fn open(file: Input) -> Result<Zip, Error> {
    let mut zip = unzip(file)?;
    let wide: Vec<Option<u64>> = (0..zip.len()).map(|index| size_in_utf16(&mut zip, index)).collect();
    if wide.iter().all(Option::is_none) && zip.validate_header_consistency().is_ok() {
        return Ok(zip);
    }
    LOADED.check("the XML in UTF-16", wide.iter().flatten().copied().fold(0, u64::saturating_add))?;
    repack(zip, &wide).map_err(Error::damaged)
}

fn size_in_utf16(zip: &mut Zip, index: usize) -> Option<u64> {
    let (mut part, mut start) = (zip.by_index(index).ok()?, [0; 2]);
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
    ZipArchive::new(Box::new(BufReader::new(file)))
}

/// Reads a zip's directory, if that is within the limit.
pub fn unzip(mut file: Input) -> Result<Zip, Error> {
    ITEMS.check("the list of parts in the zip", declared_parts(&mut file).map_err(Error::unreadable)?)?;
    ZipArchive::new(file).map_err(Error::damaged)
}

/// The count in a zip64's end record, for which the zip reader would make room at once. A plain zip has 16 bits for it.
fn declared_parts(file: &mut Input) -> io::Result<u64> {
    let mut end = vec![0; file.seek(SeekFrom::End(0))?.min(1 << 17) as usize];
    file.seek(SeekFrom::End(-(end.len() as i64))).and_then(|_| file.read_exact(&mut end))?;
    let locator = memmem::find_iter(&end, b"PK\x06\x07").last().unwrap_or(0);
    let count = memmem::rfind(&end[..locator], b"PK\x06\x06").and_then(|record| end.get(record + 32..)?.first_chunk());
    Ok(count.map_or(0, |&bytes| u64::from_le_bytes(bytes)))
}
