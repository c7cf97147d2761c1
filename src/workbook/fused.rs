//! What every zip is written to.

use std::io::{self, Read, Seek, SeekFrom, Write};

use zip::ZipWriter;

/// Reports the first write that fails, and only pretends to make the rest.
///
/// A zip writer that is dropped tries to finish its file, and prints over the game if it cannot.
pub struct Fused<'a> {
    out: &'a mut dyn Medium,
    has_failed: bool,
}

/// The zip writer is large, and is compiled once for each type that it is given.
trait Medium: Read + Write + Seek {}

impl<W: Read + Write + Seek> Medium for W {}

pub fn zip_writer(out: &mut (impl Read + Write + Seek)) -> ZipWriter<Fused<'_>> {
    ZipWriter::new(Fused { out, has_failed: false })
}

impl Write for Fused<'_> {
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

impl Read for Fused<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.read(buffer)
    }
}

impl Seek for Fused<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.out.seek(to)
    }
}
