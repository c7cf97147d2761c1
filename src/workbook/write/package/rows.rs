//! Writes the rows of a long sheet as XML, without holding its cells.
//!
//! The library writes the sheet's skeleton: all that is not rows, a few cells such as headings, and one sample of
//! each kind of cell. The rows are copies of the samples, so only the library numbers formats and strings.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::{panic, thread};

use rust_xlsxwriter::utility::column_number_to_name;
use rust_xlsxwriter::{Format, Worksheet};

use crate::workbook::Address;
use crate::workbook::layout::Sheet;
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};

/// The samples stand in the first column from this row down, below every cell of the skeleton that is kept.
const FIRST_SAMPLE_ROW: u32 = 100;
const BUFFER_BYTES: usize = 1 << 17;
const BUFFERS_AHEAD: usize = 8;

/// One kind of cell: a number in a format, or a text in a format.
#[derive(Clone, Copy)]
pub struct Sample(usize);

/// Adds samples to a skeleton.
pub struct Sampler<'a> {
    sheet: &'a mut Worksheet,
    count: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(sheet: &'a mut Worksheet) -> Self {
        Self { sheet, count: 0 }
    }

    pub fn number(&mut self, format: &Format) -> Result<Sample> {
        self.add(&Value::Number(0.0), format)
    }

    pub fn add(&mut self, value: &Value, format: &Format) -> Result<Sample> {
        put(self.sheet, Address::new(FIRST_SAMPLE_ROW + self.count as u32, 0), value, format)?;
        self.count += 1;
        Ok(Sample(self.count - 1))
    }
}

type Fill<'a> = dyn Fn(&mut Rows) -> io::Result<()> + Sync + 'a;

/// The rows that a skeleton is waiting for.
pub struct Stream<'a> {
    pub sheet: Sheet,
    /// The bottom right corner of the rows.
    pub last: Address,
    /// About how many cells hold something.
    pub weight: usize,
    pub fill: Box<Fill<'a>>,
}

impl Stream<'_> {
    /// Writes the whole sheet, given the XML of its skeleton.
    pub fn write(&self, skeleton: &str, out: &mut dyn Write) -> io::Result<()> {
        let unexpected = || io::Error::other(format!("the skeleton of {} is not as expected", self.sheet));
        let skeleton = Skeleton::parse(skeleton).ok_or_else(unexpected)?;
        let last_row = skeleton.kept.keys().fold(self.last.row, |last, &row| last.max(row));
        let (mut head, range) = (skeleton.head.to_owned(), dimension(skeleton.head).ok_or_else(unexpected)?);
        head.replace_range(range, &format!("A1:{}", Address { row: last_row, ..self.last }));
        let columns = (0..=self.last.column).map(|column| format!("<c r=\"{}", column_number_to_name(column)));
        let mut rows = Rows { skeleton, columns: columns.collect(), buffer: head.into(), number: Vec::new(), out };
        (self.fill)(&mut rows)?;
        rows.finish()
    }

    /// As [`Stream::write`], with the rows made on another thread while `out` packs them.
    pub fn write_alongside(&self, skeleton: &str, out: &mut dyn Write) -> io::Result<()> {
        let (sender, buffers) = mpsc::sync_channel(BUFFERS_AHEAD);
        thread::scope(|scope| {
            let maker = scope.spawn(move || self.write(skeleton, &mut Relay(sender)));
            let packed = buffers.into_iter().try_for_each(|buffer| out.write_all(&buffer));
            packed.and(maker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
        })
    }
}

struct Relay(SyncSender<Vec<u8>>);

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where a sheet's XML names its used area, such as `A1:P9`.
fn dimension(xml: &str) -> Option<Range<usize>> {
    const OPENING: &str = "<dimension ref=\"";
    let start = xml.find(OPENING)? + OPENING.len();
    Some(start..start + xml[start..].find('"')?)
}

struct Skeleton<'a> {
    head: &'a str,
    /// The rows above the samples: the end of each one's tag, and its cells.
    kept: BTreeMap<u32, (String, &'a str)>,
    /// The end of any other row's tag.
    row_tag: String,
    /// What lies between each sample's address and its value, and that value.
    samples: Vec<(&'a str, &'a str)>,
    tail: &'a str,
}

impl<'a> Skeleton<'a> {
    fn parse(xml: &'a str) -> Option<Self> {
        let (start, end) = (xml.find("<row ")?, xml.find("</sheetData>")?);
        let mut kept = xml[start..end].split_terminator("</row>").map(parse_row).collect::<Option<BTreeMap<_, _>>>()?;
        let samples = kept.split_off(&FIRST_SAMPLE_ROW);
        let row_tag = samples.get(&FIRST_SAMPLE_ROW)?.0.clone();
        let samples = samples.values().map(|(_, cell)| parse_sample(cell)).collect::<Option<_>>()?;
        Some(Self { head: &xml[..start], kept, row_tag, samples, tail: &xml[end..] })
    }
}

/// Takes `<row r="2" spans="1:9" ht="15">CELLS` apart. `spans` is only a hint, and would no longer be true.
fn parse_row(xml: &str) -> Option<(u32, (String, &str))> {
    let (tag, cells) = xml.strip_prefix("<row r=\"")?.split_once('>')?;
    let (number, attributes) = tag.split_once('"').filter(|_| !tag.ends_with('/'))?;
    let attributes = attributes.split(' ').filter(|attribute| !attribute.starts_with("spans="));
    Some((number.parse::<u32>().ok()? - 1, (format!("\"{}>", attributes.collect::<Vec<_>>().join(" ")), cells)))
}

/// Takes `<c r="A101" s="4"><v>7</v></c>` apart.
fn parse_sample(xml: &str) -> Option<(&str, &str)> {
    let rest = xml.strip_prefix("<c r=\"A")?.trim_start_matches(char::is_numeric).strip_suffix("</v></c>")?;
    Some(rest.split_at(rest.rfind('>')? + 1))
}

pub struct Rows<'a> {
    skeleton: Skeleton<'a>,
    /// How a cell of each column begins.
    columns: Vec<String>,
    buffer: Vec<u8>,
    /// The digits of the row that is being written.
    number: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Rows<'_> {
    /// Rows go from top to bottom. `cells` writes from left to right, and stays left of the skeleton's own cells.
    pub fn row(&mut self, row: u32, cells: impl FnOnce(&mut Self)) -> io::Result<()> {
        self.keep_rows_above(row)?;
        let (start, kept) = (self.buffer.len(), self.skeleton.kept.remove(&row));
        self.number.clear();
        self.number.extend(itoa::Buffer::new().format(row + 1).as_bytes());
        let (tag, own_cells) = kept.as_ref().map_or((&self.skeleton.row_tag, ""), |(tag, cells)| (tag, cells));
        append(&mut self.buffer, [b"<row r=\"", &self.number, tag.as_bytes()]);
        let opened = self.buffer.len();
        cells(self);
        if self.buffer.len() == opened && own_cells.is_empty() {
            self.buffer.truncate(start);
        } else {
            append(&mut self.buffer, [own_cells.as_bytes(), b"</row>"]);
        }
        if self.buffer.len() >= BUFFER_BYTES {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// A cell just like the sample.
    pub fn copy(&mut self, column: u16, sample: Sample) {
        self.cell(column, sample, self.skeleton.samples[sample.0].1);
    }

    /// A number in the sample's format.
    pub fn number(&mut self, column: u16, sample: Sample, number: f64) {
        if f64::from(number as u32) == number {
            self.cell(column, sample, itoa::Buffer::new().format(number as u32));
        } else {
            self.cell(column, sample, &number.to_string());
        }
    }

    fn cell(&mut self, column: u16, sample: Sample, value: &str) {
        let (opening, kind) = (&self.columns[usize::from(column)], self.skeleton.samples[sample.0].0);
        append(&mut self.buffer, [opening.as_bytes(), &self.number, kind.as_bytes(), value.as_bytes(), b"</v></c>"]);
    }

    fn keep_rows_above(&mut self, row: u32) -> io::Result<()> {
        while let Some(&kept) = self.skeleton.kept.keys().next().filter(|&&kept| kept < row) {
            self.row(kept, no_cells)?;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.keep_rows_above(u32::MAX)?;
        self.buffer.extend(self.skeleton.tail.as_bytes());
        self.out.write_all(&self.buffer)
    }
}

fn no_cells(_: &mut Rows) {}

fn append<const N: usize>(buffer: &mut Vec<u8>, pieces: [&[u8]; N]) {
    for piece in pieces {
        buffer.extend_from_slice(piece);
    }
}
