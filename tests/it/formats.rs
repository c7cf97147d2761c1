//! Other formats, and damaged files.

use crate::support::book::Book;
use crate::support::package::{unzip, zip};
use crate::support::xlsb::{Extras, xlsb};
use crate::support::{Folder, project};

pub const GAME_PART: &str = "xl/worksheets/sheet1.xml";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(project("tests/boards").join(name)).unwrap()
}

#[test]
fn a_recording_verifies_as_xlsb_with_a_far_off_cell() {
    let folder = Folder::with_game();
    let mut book = Book::open(&folder.path("game.xlsx"));
    book.set("Game!XFD1048576=1");
    folder.write("binary.dat", xlsb(&book, &Extras::default()));
    folder.ok("verify binary.dat");
    assert_eq!(folder.show("binary.dat"), folder.show("game.xlsx"));
}

/// `game.xlsx` with one replacement made in one part.
pub fn patched(part: &str, from: &str, to: &str) -> Folder {
    let folder = Folder::with_game();
    let mut parts = unzip(&folder.read("game.xlsx"));
    assert!(parts[part].contains(from));
    parts.insert(part.into(), parts[part].replacen(from, to, 1));
    folder.write("game.xlsx", zip(parts));
    folder
}

#[test]
fn far_off_cells_and_huge_declared_sizes_are_harmless() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    patched(GAME_PART, "</sheetData>", far).ok("verify game.xlsx");
    patched("xl/worksheets/sheet5.xml", "</sheetData>", far).ok("verify game.xlsx");
    patched(GAME_PART, r#"<dimension ref="A1:"#, r#"<dimension ref="A1:XFD1048576" was=""#).ok("verify game.xlsx");
    patched("xl/sharedStrings.xml", "<sst ", r#"<sst uniqueCount="9999999999" "#).ok("verify game.xlsx");
    Folder::with_game().run("show game.xlsx --range A1:XFD1048576").exits(1).says("not 16384x1048576");
}

#[test]
fn a_stale_or_second_board_name_does_not_mislead() {
    let named = |range| patched("xl/workbook.xml", "$B$2:$AE$21", range);
    assert_eq!(named("$B$1:$AE$20").ok("show game.xlsx --json").says("inside the rulers").json()["frame"], 7);
    named("$B$2:$AE$18").ok("show game.xlsx").says("though the rulers mark B2:AE21");
    let local = r#"<definedNames><definedName name="Board" localSheetId="5">Start!$B$2:$AE$21</definedName>"#;
    patched("xl/workbook.xml", "<definedNames>", local).ok("verify game.xlsx");
}

#[test]
fn a_part_with_a_wrong_checksum_is_damage_rather_than_an_edit() {
    let folder = Folder::with_game();
    let mut bytes = folder.read("game.xlsx");
    let checksum = crc32fast::hash(unzip(&bytes)[GAME_PART].as_bytes()).to_le_bytes();
    while let Some(at) = bytes.windows(4).position(|window| window == checksum) {
        bytes[at] ^= 1;
    }
    folder.write("game.xlsx", bytes);
    folder.run("show game.xlsx").exits(1).says("damaged or cut short (in the sheet Game");
}

#[test]
fn a_zip_whose_two_dates_for_a_part_differ_is_whole() {
    let folder = Folder::with_game();
    let mut bytes = zip(unzip(&folder.read("game.xlsx")));
    for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, b"PK\x03\x04")) {
        bytes[at + 10] ^= 1;
    }
    folder.write("game.xlsx", bytes);
    folder.ok("verify game.xlsx");
}

#[test]
fn xml_in_utf_16_reads_like_any_other() {
    let folder = Folder::new();
    folder.ok("--seed 42 --moves RUUUUUR --name Zoë蛇 -o game.xlsx");
    let (xlsx, ods) = (unzip(&folder.read("game.xlsx")), unzip(&ods_with("", "").read("board.ods")));
    folder.write("board.ods", zip(ods.clone()));
    for (mark, bytes) in
        [("\u{FEFF}", u16::to_le_bytes as fn(_) -> _), ("\u{FEFF}", u16::to_be_bytes), ("", u16::to_le_bytes)]
    {
        let wide = |xml: &str| {
            let body = xml.split_once("?>").map_or(xml, |(_, body)| body);
            let text = format!(r#"{mark}<?xml version="1.0" encoding="UTF-16"?>{body}"#);
            Vec::from_iter(text.encode_utf16().flat_map(bytes))
        };
        folder.write("wide.xlsx", zip(xlsx.iter().map(|(name, xml)| (name, wide(xml)))));
        folder.ok("verify wide.xlsx");
        assert!(folder.ok("show wide.xlsx").out.contains("Name Zoë蛇"));
        folder.write("wide.ods", zip(ods.iter().map(|(name, xml)| (name, wide(xml)))));
        assert_eq!(folder.show("wide.ods")["snake"], folder.show("board.ods")["snake"]);
    }
}

#[test]
fn a_zip_of_another_kind_is_not_called_damaged() {
    let folder = Folder::new();
    let link = r#"<Relationship Type="http://a/relationships/officeDocument" Target="word/document.xml"/>"#;
    let links = format!("<Relationships>{link}</Relationships>");
    let letter = [
        ("_rels/.rels", links.as_str()),
        ("word/document.xml", "<document/>"),
        ("word/_rels/document.xml.rels", "<Relationships></Relationships>"),
    ];
    for parts in [&letter[..], &letter[..2], &[("notes.txt", "a snake")]] {
        folder.write("other.xlsx", zip(parts.to_vec()));
        folder.run("show other.xlsx").exits(1).says("this file holds no spreadsheet");
    }
    folder.write("game.numbers", zip([("game.numbers/Index/Document.iwa", "")]));
    folder.run("show game.numbers").exits(1).says("a file of Numbers; export it as xlsx");
}

#[test]
fn text_is_read_however_a_cell_spells_it() {
    let title =
        r#"<is><r><t>A&amp;</t></r><r><t><![CDATA[<B]]>_x0021__x005F_x0021_</t></r><rPh><t>guide</t></rPh></is>"#;
    let row = format!(r#"<row r="90"><c r="AZ90" t="str"><v>Title</v></c><c t="inlineStr">{title}</c></row>"#);
    let (folder, mut parts) = (Folder::new(), unzip(&sample("vba.xlsx")));
    parts.insert(GAME_PART.into(), parts[GAME_PART].replace("</sheetData>", &format!("{row}</sheetData>")));
    folder.write("level.xlsx", zip(parts));
    assert!(folder.ok("show level.xlsx").out.contains("Title A&<B!_x0021_"));
}

#[test]
fn frames_is_never_read() {
    patched("xl/worksheets/sheet4.xml", "<sheetData>", "<<<ruined").ok("verify game.xlsx");
}

#[test]
fn a_formula_with_no_result_is_not_taken_for_an_empty_cell() {
    let folder = patched(GAME_PART, "<v>2</v></c><c r=\"W15\"", "<f>1+1</f></c><c r=\"W15\"");
    folder.run("show game.xlsx").exits(1).says("Game!V15: found a formula with no saved result");
}

pub fn ods_with(extra_rows: &str, manifest: &str) -> Folder {
    let cell = |digit| {
        format!(
            r#"<table:table-cell office:value-type="float" office:value="{digit}"><text:p>{digit}</text:p></table:table-cell>"#
        )
    };
    let blanks = r#"<table:table-cell table:number-columns-repeated="3"/>"#;
    let comment = "<table:table-cell><office:annotation><text:p>mind</text:p></office:annotation><text:p><text:s/>&#49;</text:p></table:table-cell>";
    let rows = format!(
        r#"<table:table-row table:number-rows-repeated="2"/><table:table-row>{blanks}{}{comment}{blanks}{}</table:table-row>"#,
        cell(1),
        cell(2)
    );
    let content = format!(
        r#"<office:document-content><table:table table:name="Mine">{rows}{extra_rows}</table:table></office:document-content>"#
    );
    let folder = Folder::new();
    folder.write("board.ods", zip([("content.xml", content.as_str()), ("META-INF/manifest.xml", manifest)]));
    folder
}

#[test]
fn an_ods_is_read_however_it_is_spelled() {
    let row = |value: &str| {
        let label = "<table:table-cell><text:p>Wrap</text:p></table:table-cell>";
        format!(
            r#"<table:table-row table:number-rows-repeated="30"/><table:table-row>{label}{value}</table:table-row>"#
        )
    };
    for yes in [
        r#"<table:table-cell office:string-value="yes"/>"#,
        "<table:table-cell><text:h>yes</text:h></table:table-cell>",
    ] {
        let folder = ods_with(&row(yes), "");
        let mut parts = unzip(&folder.read("board.ods"));
        let content =
            parts["content.xml"].replacen("<table:table ", r#"<table:table table:name="Blank"/><table:table "#, 1);
        parts.insert("content.xml".into(), format!("\u{FEFF}{content}"));
        folder.write("board.ods", zip(parts));
        assert_eq!(folder.show("board.ods")["wrap"], true);
    }
    let formula = |result| row(&format!(r#"<table:table-cell table:formula="of:=1">{result}</table:table-cell>"#));
    ods_with(&formula(""), "").run("show board.ods").exits(1).says("Wrap holds a formula with no saved result");
    assert_eq!(ods_with(&formula("<text:p/>"), "").show("board.ods")["wrap"], false);
}

#[test]
fn one_odd_merged_range_costs_no_other() {
    let merged = r#"</sheetData><mergeCells><mergeCell ref="BA:BB"/><mergeCell ref="$V$15:$W$15"/></mergeCells>"#;
    assert_eq!(
        patched(GAME_PART, "</sheetData>", merged).show("game.xlsx")["foods"],
        serde_json::json!([[14, 21], [14, 22]])
    );
}

#[test]
fn an_ods_may_repeat_a_far_off_value_over_the_whole_sheet() {
    let flood = r#"<table:table-row table:number-rows-repeated="500000"/><table:table-row table:number-rows-repeated="4000000000">
        <table:table-cell table:number-columns-repeated="16384" office:value="7"/></table:table-row>"#;
    let shown = ods_with(flood, "").show("board.ods");
    assert_eq!(serde_json::json!([shown["snake"], shown["food"]]), serde_json::json!([[[2, 4], [2, 3]], [2, 8]]));
}

#[test]
fn password_protected_files_are_named_as_such() {
    ods_with("", "<manifest:encryption-data/>").run("show board.ods").exits(1).says("password-protected");
    let folder = Folder::new();
    // An encrypted .xlsx is a compound file with a stream of this name.
    let mut container = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    container.create_stream("EncryptedPackage").unwrap();
    folder.write("secret.xlsx", container.into_inner().into_inner());
    folder.run("show secret.xlsx").exits(1).says("secret.xlsx: the file is password-protected");
}

#[test]
fn any_cut_of_an_xls_or_ods_gets_one_line() {
    let folder = Folder::new();
    for bytes in ["excel-97.xls", "calc.ods"].map(sample) {
        for tenths in 1..10 {
            folder.write("cut", &bytes[..bytes.len() * tenths / 10]);
            assert_eq!(folder.run("show cut").exits(1).says("damaged").err.lines().count(), 1);
        }
    }
}
