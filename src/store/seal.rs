//! Tells a workbook that is just as sheetsnake left it from one that anything else has saved.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::disk;
use crate::workbook::read::MAX_FILE_BYTES;
use crate::workbook::seal::{Sealed, checksum_of_sheets};

/// The checksum of a workbook's sheets, or of all of any other file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(u32);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of_path(path: &Path) -> io::Result<Option<Self>> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(kind) if !kind.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => disk::patiently(|| Self::of(&mut File::open(path)?)).map(Some),
        }
    }

    pub fn of(file: &mut File) -> io::Result<Self> {
        checksum_of_sheets(&*file).map_or_else(|| Self::of_bytes(file, u64::MAX), |checksum| Ok(Self(checksum)))
    }

    /// Of the first `bytes` bytes, or of as many as a file that can be loaded has.
    fn of_bytes(file: &mut File, bytes: u64) -> io::Result<Self> {
        file.rewind()?;
        let (mut file, mut buffer) = (file.take(bytes.min(MAX_FILE_BYTES)), vec![0; 1 << 16]);
        let mut checksum = crc32fast::Hasher::new();
        while let count @ 1.. = file.read(&mut buffer)? {
            checksum.update(&buffer[..count]);
        }
        Ok(Self(checksum.finalize()))
    }
}

pub fn is_sealed(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| Sealed::open(&file).is_some() || has_format_1_seal(file).unwrap_or(false))
}

/// A book is sealed too, but has no transcript.
pub fn is_sealed_game(path: &Path) -> bool {
    File::open(path).ok().and_then(Sealed::open).is_some_and(|sealed| sealed.has_transcript())
}

/// Format 1's seal ends the file: the length of the zip's comment, and in that a checksum of all that comes before.
fn has_format_1_seal(mut file: File) -> io::Result<bool> {
    const PREFIX: &str = "\x13\0sheetsnake ";
    const HEX_DIGITS: usize = 8;
    let body = file.seek(SeekFrom::End(-((PREFIX.len() + HEX_DIGITS) as i64)))?;
    let found = io::read_to_string(&file)?;
    Ok(found.starts_with(PREFIX) && found == format!("{PREFIX}{:08x}", Stamp::of_bytes(&mut file, body)?.0))
}
