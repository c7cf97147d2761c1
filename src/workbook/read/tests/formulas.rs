//! The formulas of one column, beside their saved values.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::workbook::Address;
use crate::workbook::read::board::Grid;
use crate::workbook::read::source::{Extra, Source};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn sheet(parts: &[(&str, String)], extra: Extra) -> Grid {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    Grid::scan(&mut Source::open(zip.finish().unwrap()).unwrap(), "S", extra).unwrap()
}

fn xlsx(cells: &str, extra: Extra) -> Grid {
    let link = |kind: &str, target: &str| {
        let link = format!(r#"<Relationship Id="a" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{link}</Relationships>")
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/s.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#.into()),
        ("xl/worksheets/s.xml", format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>")),
    ];
    sheet(&parts, extra)
}

/// The formula and the value of each of the first cells in column B.
fn column_b(grid: &Grid, rows: u32) -> Vec<String> {
    let shown = |at| format!("{} gives {}", grid.formulas.get(&at).map_or("none", String::as_str), grid.get(at));
    (0..rows).map(|row| shown(Address::new(row, 1))).collect()
}

const UNSAVED: &str = "=1 gives a formula with no saved result (recalculate and save again)";

#[test]
fn an_xlsx_gives_each_cell_its_share_of_a_filled_formula() {
    let cells = r#"<c r="A1"><f t="shared" si="0" ref="A1:B2">C1+$D$1</f><v>1</v></c>
        <c r="B1"><f t="shared" si="0"/><v>2</v></c><c r="B2" t="str"><f t="shared" si="0"/><v></v></c>
        <c r="B3" t="e"><f>up</f><v>#NAME?</v></c><c r="B4"><f>1</f><v/></c><c r="B5"><v>7</v></c>"#;
    let grid = xlsx(cells, Extra::Formulas(1));
    let wanted = ["=D1+$D$1 gives 2", "=D2+$D$1 gives nothing", "=up gives \"#NAME?\"", UNSAVED, "none gives 7"];
    assert_eq!(column_b(&grid, 5), wanted);
    assert_eq!((grid.formulas.len(), xlsx(cells, Extra::Nothing).formulas.len()), (4, 0));
}

#[test]
fn an_ods_gives_a_formula_to_each_row_that_repeats_it_and_an_error_by_its_name() {
    let row = |repeats: u8, attributes: &str, text: &str| {
        let cell = format!("<table:table-cell {attributes}>{text}</table:table-cell>");
        format!(
            r#"<table:table-row table:number-rows-repeated="{repeats}"><table:table-cell/>{cell}</table:table-row>"#
        )
    };
    let error = r#"table:formula="=up" office:value-type="string" office:string-value="" calcext:value-type="error""#;
    let rows = [
        row(2, r#"table:formula="of:=[.A1]""#, "<text:p/>"),
        row(1, error, "<text:p>#NAME?</text:p>"),
        row(1, r#"table:formula="=1""#, ""),
        row(1, "", ""),
    ];
    let content = format!(r#"<document><table:table table:name="S">{}</table:table></document>"#, rows.concat());
    let filled = "of:=[.A1] gives nothing";
    let wanted = [filled, filled, "=up gives \"#NAME?\"", UNSAVED, "none gives nothing"];
    assert_eq!(column_b(&sheet(&[("content.xml", content)], Extra::Formulas(1)), 5), wanted);
}

#[test]
fn a_long_formula_that_many_cells_share_soon_meets_the_limit() {
    let first = format!(r#"<c r="B1"><f t="shared" si="0" ref="B1:B9999">{}</f></c>"#, "1".repeat(1 << 20));
    let rest: String = (2..9999).map(|row| format!(r#"<c r="B{row}"><f t="shared" si="0"/></c>"#)).collect();
    assert_eq!(xlsx(&(first + &rest), Extra::Formulas(1)).cutoff.map(|cutoff| cutoff.row), Some(12));
}
