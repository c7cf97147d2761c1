//! Completes the workbook that the library wrote: changes its XML, and fills its long sheets with their rows.

pub mod archive;
pub mod patch;
pub mod rows;

use std::io::{self, Cursor, Read, Seek, Write};
use std::{panic, thread};

use rust_xlsxwriter::Workbook;
use zip::result::ZipResult;
use zip::write::{PreparedZipFile, ZipFileBuilder};
use zip::{ZipArchive, ZipWriter};

use super::cell::Result;
use crate::game::Named;
use crate::workbook::archive::Input;
use crate::workbook::layout::Sheet;
use patch::Patch;
use rows::Stream;

const STRINGS_PART: &str = "xl/sharedStrings.xml";

/// What the sheets need that the library cannot write.
#[derive(Default)]
pub struct Additions<'a> {
    pub patches: Vec<Patch>,
    pub streams: Vec<Stream<'a>>,
}

pub struct Package<'a> {
    skeleton: ZipArchive<Input<'static>>,
    /// The names of the sheets, in order.
    sheets: Vec<String>,
    additions: Additions<'a>,
}

impl<'a> Package<'a> {
    pub fn new(mut book: Workbook, additions: Additions<'a>) -> Result<Self> {
        let sheets = book.worksheets().iter().map(|sheet| sheet.name()).collect();
        Ok(Self {
            skeleton: ZipArchive::new(Box::new(Cursor::new(book.save_to_buffer()?)) as Input)?,
            sheets,
            additions,
        })
    }

    /// Writes the finished workbook, and seals it.
    pub fn write(mut self, transcript: Option<String>, out: impl Read + Write + Seek) -> io::Result<()> {
        self.additions.patches.extend(archive::declarations(transcript.is_some()));
        self.drop_string_counts();
        let mut streams = std::mem::take(&mut self.additions.streams);
        streams.sort_by_key(|stream| stream.weight);
        let streams = streams.into_iter().map(|stream| self.skeleton_of(stream.sheet).map(|part| (stream, part)));
        let mut streams = streams.collect::<io::Result<Vec<_>>>()?;
        let streamed: Vec<String> = streams.iter().map(|(_, part)| part.name.clone()).collect();
        // The longest sheet goes straight to the file. Meanwhile the others are packed in memory.
        let longest = streams.pop();
        thread::scope(|scope| {
            let others = scope.spawn(|| streams.iter().map(|(stream, part)| pack(stream, part)).collect::<Vec<_>>());
            archive::write_sealed(out, transcript.as_deref(), |zip| {
                self.copy_all_but(&streamed, zip)?;
                if let Some((stream, part)) = longest {
                    zip.start_file(part.name, archive::options())?;
                    stream.write_alongside(&part.xml, zip)?;
                }
                let others = others.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                others.into_iter().try_for_each(|packed| zip.add_prepared_file(packed?))
            })
        })
    }

    /// The library counted only the uses of strings that it wrote itself. The two counts may be left out together.
    fn drop_string_counts(&mut self) {
        let strings = self.patched(STRINGS_PART).unwrap_or_default();
        if let Some((counts, _)) = strings.find(" count=").and_then(|start| strings[start..].split_once('>')) {
            self.additions.patches.push(Patch { part: STRINGS_PART.into(), from: counts.into(), to: String::new() });
        }
    }

    fn skeleton_of(&mut self, sheet: Sheet) -> io::Result<Part> {
        let name = sheet_part(self.sheets.iter().take_while(|&name| name != sheet.name()).count());
        Ok(Part { xml: self.patched(&name)?, name })
    }

    fn patched(&mut self, part: &str) -> io::Result<String> {
        let xml = io::read_to_string(self.skeleton.by_name(part)?)?;
        self.additions.patches.iter().filter(|patch| patch.part == part).try_fold(xml, |xml, patch| patch.apply(xml))
    }

    fn copy_all_but(&mut self, left_out: &[String], zip: &mut ZipWriter<impl Write + Seek>) -> ZipResult<()> {
        let patches = &self.additions.patches;
        if let Some(stray) = patches.iter().find(|patch| self.skeleton.index_for_name(&patch.part).is_none()) {
            return Err(io::Error::other(format!("there is no {} to change", stray.part)).into());
        }
        for index in 0..self.skeleton.len() {
            let name = String::from_utf8_lossy(self.skeleton.by_index_raw(index)?.name_raw()).into_owned();
            if left_out.contains(&name) {
                continue;
            }
            if self.additions.patches.iter().any(|patch| patch.part == name) {
                archive::add(zip, &name, &self.patched(&name)?)?;
            } else {
                zip.raw_copy_file(self.skeleton.by_index_raw(index)?)?;
            }
        }
        Ok(())
    }
}

/// The part that holds the sheet that has so many `before` it.
pub fn sheet_part(before: usize) -> String {
    format!("xl/worksheets/sheet{}.xml", before + 1)
}

struct Part {
    name: String,
    xml: String,
}

fn pack(stream: &Stream, skeleton: &Part) -> ZipResult<PreparedZipFile> {
    let mut packer = ZipFileBuilder::new(&skeleton.name, archive::options())?;
    stream.write(&skeleton.xml, &mut packer)?;
    packer.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_that_matches_nothing_is_an_error() {
        let outcome = |part: &str, from: &str| {
            let patches = vec![Patch { part: part.into(), from: from.into(), to: "Sheet2".into() }];
            let package = Package::new(Workbook::new(), Additions { patches, streams: Vec::new() }).unwrap();
            package.write(None, Cursor::new(Vec::new())).is_ok()
        };
        assert!(outcome("xl/workbook.xml", "Sheet1"));
        assert!(!outcome("xl/workbook.xml", "Sheet9") && !outcome("xl/nothing.xml", "Sheet1"));
    }
}
