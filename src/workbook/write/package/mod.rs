//! Completes the workbook that the library wrote: changes its XML, and fills its long sheets with their rows.

pub mod archive;
pub mod rows;

use std::io::{self, Cursor, Read, Seek, Write};
use std::{panic, thread};

use rust_xlsxwriter::Workbook;
use zip::result::ZipResult;
use zip::write::{PreparedZipFile, ZipFileBuilder};
use zip::{ZipArchive, ZipWriter};

use crate::game::Named;
use crate::workbook::archive::Input;
use rows::Stream;

const STRINGS_PART: &str = "xl/sharedStrings.xml";

/// What the sheets need that the library cannot write.
#[derive(Default)]
pub struct Additions<'a> {
    pub patches: Vec<Patch>,
    pub streams: Vec<Stream<'a>>,
}

/// Writes the finished workbook, and seals it.
pub fn write(
    mut book: Workbook,
    Additions { mut patches, mut streams }: Additions,
    transcript: Option<String>,
    out: impl Read + Write + Seek,
) -> io::Result<()> {
    patches.extend(archive::declarations(transcript.is_some()));
    let bytes = Cursor::new(book.save_to_buffer().map_err(io::Error::other)?);
    let mut skeleton = Skeleton { zip: ZipArchive::new(Box::new(bytes) as Input)?, patches };
    skeleton.drop_string_counts();

    streams.sort_by_key(|stream| stream.weight);
    let mut parts = Vec::new();
    for stream in &streams {
        let name = sheet_part(book.worksheets().iter().take_while(|sheet| sheet.name() != stream.sheet.name()).count());
        parts.push(Part { xml: skeleton.patched(&name)?, name, stream });
    }
    let streamed: Vec<String> = parts.iter().map(|part| part.name.clone()).collect();
    // The longest sheet goes straight to the file. Meanwhile the others are packed in memory.
    let longest = parts.pop();
    thread::scope(|scope| {
        let others = scope.spawn(|| parts.iter().map(Part::pack).collect::<Vec<_>>());
        archive::write_sealed(out, transcript.as_deref(), |zip| {
            skeleton.copy_all_but(&streamed, zip)?;
            if let Some(Part { name, xml, stream }) = longest {
                zip.start_file(name, archive::options())?;
                stream.write_alongside(&xml, zip)?;
            }
            let others = others.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            others.into_iter().try_for_each(|packed| zip.add_prepared_file(packed?))
        })
    })
}

/// The workbook as the library wrote it, and the changes to make to that.
struct Skeleton {
    zip: ZipArchive<Input<'static>>,
    patches: Vec<Patch>,
}

impl Skeleton {
    /// The library counted only the uses of strings that it wrote itself. The two counts may be left out together.
    fn drop_string_counts(&mut self) {
        let strings = self.patched(STRINGS_PART).unwrap_or_default();
        if let Some((counts, _)) = strings.find(" count=").and_then(|start| strings[start..].split_once('>')) {
            self.patches.push(Patch { part: STRINGS_PART.into(), from: counts.into(), to: String::new() });
        }
    }

    fn patched(&mut self, part: &str) -> io::Result<String> {
        let xml = io::read_to_string(self.zip.by_name(part)?)?;
        self.patches.iter().filter(|patch| patch.part == part).try_fold(xml, |xml, patch| patch.apply(xml))
    }

    fn copy_all_but(&mut self, left_out: &[String], zip: &mut ZipWriter<impl Write + Seek>) -> ZipResult<()> {
        if let Some(stray) = self.patches.iter().find(|patch| self.zip.index_for_name(&patch.part).is_none()) {
            return Err(io::Error::other(format!("there is no {} to change", stray.part)).into());
        }
        for index in 0..self.zip.len() {
            let name = String::from_utf8_lossy(self.zip.by_index_raw(index)?.name_raw()).into_owned();
            if left_out.contains(&name) {
                continue;
            }
            if self.patches.iter().any(|patch| patch.part == name) {
                archive::add(zip, &name, &self.patched(&name)?)?;
            } else {
                zip.raw_copy_file(self.zip.by_index_raw(index)?)?;
            }
        }
        Ok(())
    }
}

/// The part that holds the sheet that has so many `before` it.
pub fn sheet_part(before: usize) -> String {
    format!("xl/worksheets/sheet{}.xml", before + 1)
}

/// A long sheet: the name of its part, its skeleton, and its rows.
struct Part<'a> {
    name: String,
    xml: String,
    stream: &'a Stream<'a>,
}

impl Part<'_> {
    fn pack(&self) -> ZipResult<PreparedZipFile> {
        let mut packer = ZipFileBuilder::new(&self.name, archive::options())?;
        self.stream.write(&self.xml, &mut packer)?;
        packer.finish()
    }
}

/// Replaces every `from` in one part. Finding none is an error: the library's output must have changed.
pub struct Patch {
    pub part: String,
    pub from: String,
    pub to: String,
}

impl Patch {
    pub fn apply(&self, xml: String) -> io::Result<String> {
        if xml.contains(&self.from) {
            Ok(xml.replace(&self.from, &self.to))
        } else {
            Err(io::Error::other(format!("{} has no {} to replace", self.part, self.from)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_that_matches_nothing_is_an_error() {
        let outcome = |part: &str, from: &str| {
            let patches = vec![Patch { part: part.into(), from: from.into(), to: "Sheet2".into() }];
            write(Workbook::new(), Additions { patches, streams: Vec::new() }, None, Cursor::new(Vec::new())).is_ok()
        };
        assert!(outcome("xl/workbook.xml", "Sheet1"));
        assert!(!outcome("xl/workbook.xml", "Sheet9") && !outcome("xl/nothing.xml", "Sheet1"));
    }
}
