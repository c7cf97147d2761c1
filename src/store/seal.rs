//! Tells a workbook that is just as sheetsnake left it from one that anything else has saved.
//!
//! The seal is the zip's comment: a checksum of all that comes before it. Spreadsheets ignore the comment and do
//! not write it back, and a tool that keeps it while changing a part breaks the checksum.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::workbook::read::MAX_FILE_BYTES;

const PREFIX: &str = "sheetsnake ";
/// A zip ends with its comment's length, in two bytes, and then the comment.
const LENGTH_FIELD: u64 = 2;

/// A file's length and checksum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(u64, u32);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of_path(path: &Path) -> io::Result<Option<Self>> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(kind) if !kind.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => Self::of(&mut File::open(path)?, u64::MAX).map(Some),
        }
    }

    /// Of the first `bytes` bytes, or of as many as a file that can be loaded has.
    pub fn of(file: &mut File, bytes: u64) -> io::Result<Self> {
        file.rewind()?;
        let (mut file, mut buffer) = (file.take(bytes.min(MAX_FILE_BYTES)), vec![0; 1 << 16]);
        let (mut length, mut checksum) = (0, crc32fast::Hasher::new());
        while let count @ 1.. = file.read(&mut buffer)? {
            checksum.update(&buffer[..count]);
            length += count as u64;
        }
        Ok(Self(length, checksum.finalize()))
    }

    fn to_seal(self) -> Vec<u8> {
        let comment = format!("{PREFIX}{:08x}", self.1);
        [&(comment.len() as u16).to_le_bytes(), comment.as_bytes()].concat()
    }
}

/// Seals a zip that has no comment yet.
pub fn seal(zip: &mut File) -> io::Result<()> {
    let body = zip.seek(SeekFrom::End(0))?.saturating_sub(LENGTH_FIELD);
    let seal = Stamp::of(zip, body)?.to_seal();
    zip.write_all(&seal)
}

pub fn is_sealed(path: &Path) -> bool {
    let check = || {
        let mut file = File::open(path)?;
        let body = file.metadata()?.len().saturating_sub(Stamp(0, 0).to_seal().len() as u64);
        let (wanted, mut found) = (Stamp::of(&mut file, body)?.to_seal(), Vec::new());
        file.read_to_end(&mut found).map(|_| found == wanted)
    };
    check().unwrap_or(false)
}
