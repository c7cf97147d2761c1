//! Writes an .xlsb.

use calamine::Data;

use super::book::{Book, place};
use super::package::zip;

/// What a workbook has besides values.
#[derive(Default)]
pub struct Extras<'a> {
    /// The name of a sheet that is very hidden.
    pub hidden: &'a str,
    /// The name of a sheet that is a chart.
    pub chart: &'a str,
    /// Such as `Game!B2:C3`.
    pub merged: &'a [&'a str],
    /// Bytes to put after the cells of every sheet.
    pub filler: &'a [u8],
}

/// The fewest records that make an .xlsb of these sheets. No free application writes the format.
pub fn xlsb(book: &Book, extras: &Extras) -> Vec<u8> {
    fn record(kind: u16, body: &[&[u8]]) -> Vec<u8> {
        let varint = |number: usize| {
            if number < 128 { vec![number as u8] } else { vec![number as u8 | 128, (number >> 7) as u8] }
        };
        [varint(kind.into()), varint(body.concat().len()), body.concat()].concat()
    }
    fn wide(text: &str) -> Vec<u8> {
        (text.encode_utf16().count() as u32)
            .to_le_bytes()
            .into_iter()
            .chain(text.encode_utf16().flat_map(u16::to_le_bytes))
            .collect()
    }
    let link = |id: &str, kind: &str, target: &str| {
        format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let (mut parts, mut links, mut workbook) = (Vec::new(), String::new(), Vec::new());
    for (number, (name, cells)) in (1_u32..).zip(&book.0) {
        let folder = if extras.chart == name { "chartsheets" } else { "worksheets" };
        let state = u32::from(extras.hidden == name) * 2;
        let (id, target) = (format!("rId{number}"), format!("{folder}/sheet{number}.bin"));
        links += &link(&id, "worksheet", &target);
        workbook.extend(record(0x9C, &[&state.to_le_bytes(), &number.to_le_bytes(), &wide(&id), &wide(name)]));
        let mut sheet = [record(0x81, &[]), record(0x94, &[&[0; 16]]), record(0x91, &[])].concat();
        for (&(row, column), data) in cells {
            sheet.extend(record(0, &[&row.to_le_bytes(), &[0; 13]]));
            let place = [u32::from(column).to_le_bytes(), [0; 4]].concat();
            sheet.extend(match data {
                Data::Float(number) => record(5, &[&place, &number.to_le_bytes()]),
                other => record(6, &[&place, &wide(&other.to_string())]),
            });
        }
        sheet.extend(extras.filler);
        sheet.extend(record(0x92, &[]));
        for (first, last) in
            extras.merged.iter().filter_map(|range| range.strip_prefix(&format!("{name}!"))?.split_once(':'))
        {
            let ((top, left), (bottom, right)) = (place(first), place(last));
            sheet.extend(record(0xB0, &[&[top, bottom, left.into(), right.into()].map(u32::to_le_bytes).concat()]));
        }
        let sheet = if extras.chart == name { record(0x81, &[]) } else { sheet };
        parts.push((format!("xl/{target}"), [sheet, record(0x82, &[])].concat()));
    }
    parts.push(("xl/workbook.bin".into(), [workbook, record(0x90, &[]), record(0x84, &[])].concat()));
    for (name, links) in
        [("xl/_rels/workbook.bin.rels", links), ("_rels/.rels", link("rId1", "officeDocument", "xl/workbook.bin"))]
    {
        parts.push((name.into(), format!("<Relationships>{links}</Relationships>").into()));
    }
    zip(parts)
}
