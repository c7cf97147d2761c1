//! Opens a zip, in a form that calamine will take.

use std::io::{self, BufReader, Read};

use quick_xml::encoding::DecodingReader;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::diagnostic::Error;
use crate::workbook::archive::{Input, Zip, unzip, zip_writer};
use crate::workbook::format::limits::{LOADED, PART};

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
