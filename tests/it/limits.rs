//! Files that would be costly to read get a refusal that names the limit, and no limit cuts a board short unsaid.

use std::io::{Cursor, Write};

use calamine::Data;

use crate::formats::{GAME_PART, ods_with, patched};
use crate::support::Folder;
use crate::support::book::Book;
use crate::support::package::{between, unzip};
use crate::support::xlsb::{Extras, xlsb};

const MIB: usize = 1 << 20;

fn part_of(sheet: &str) -> String {
    let workbook = &unzip(&Folder::with_game().read("game.xlsx"))["xl/workbook.xml"];
    let place = between(workbook, "<sheet name=\"", "\"").position(|name| name == sheet).unwrap();
    format!("xl/worksheets/sheet{}.xml", place + 1)
}

#[track_caller]
fn refuses(folder: Folder, file: &str, words: &str) {
    folder.run(&format!("verify {file}")).exits(1).says(words);
}

#[test]
fn a_part_that_unpacks_past_its_limit_is_refused_unless_it_is_never_read() {
    let padded = |part: &str| patched(part, "?>", &format!("?>{}", " ".repeat(33 * MIB)));
    refuses(padded(GAME_PART), "game.xlsx", "the sheet Game, unpacked, is too large: the limit is 32 MiB");
    refuses(padded("xl/sharedStrings.xml"), "game.xlsx", "the limit is 32 MiB");
    padded(&part_of("Frames")).ok("verify game.xlsx");
}

#[test]
fn styles_or_sheets_that_would_fill_the_memory_are_refused() {
    let font = format!(r#"<fonts><font><name val="{}"/></font></fonts>"#, "x".repeat(MIB));
    let styles = format!(r#"{font}<cellXfs>{}</cellXfs><fonts "#, r#"<xf fontId="0"/>"#.repeat(2000));
    refuses(
        patched("xl/styles.xml", "<fonts ", &styles),
        "game.xlsx",
        "the list of sheets and cell styles is too large",
    );
    let link = format!(r#"<Relationship Id="far" Type="a/worksheet" Target="{}"/></Relationships>"#, "x".repeat(MIB));
    let folder = patched("xl/_rels/workbook.xml.rels", "</Relationships>", &link);
    let mut parts = unzip(&folder.read("game.xlsx"));
    let sheets = r#"<sheet name="S" r:id="far"/>"#.repeat(2000) + "</sheets>";
    parts.insert("xl/workbook.xml".into(), parts["xl/workbook.xml"].replace("</sheets>", &sheets));
    folder.write("game.xlsx", crate::support::package::zip(parts));
    refuses(folder, "game.xlsx", "the list of sheets and cell styles is too large");
}

#[test]
fn a_log_with_a_huge_cell_or_endless_junk_is_refused() {
    let with_row = |cells: String| patched(&part_of("Log"), "</sheetData>", &format!("<row>{cells}</row></sheetData>"));
    let huge = format!(r#"<c t="inlineStr"><is>{}</is></c>"#, format!("<t>{}</t>", "x".repeat(MIB)).repeat(33));
    refuses(with_row(huge), "game.xlsx", "a cell, or the padding between cells, in the sheet Log is too large");
    let padded_cells = format!("{}<c/>", "<a>".repeat(MIB)).repeat(12);
    refuses(with_row(padded_cells), "game.xlsx", "a cell, or the padding between cells, in the sheet Log is too large");
    // Junk is refused where it begins: what lies beyond it, here a sheet that never ends, is not even looked at.
    let junk = format!("{}<row>", "<c><v>1234567890123456</v></c>".repeat(1_200_000));
    refuses(with_row(junk), "game.xlsx", "the log is too large");
    let essay = r#"<c r="Z99" t="s"><v>0</v></c>"#.repeat(7000);
    let folder = with_row(essay);
    let mut parts = unzip(&folder.read("game.xlsx"));
    let strings = parts["xl/sharedStrings.xml"].replacen("</t>", &format!("{}</t>", " ".repeat(10_000)), 1);
    parts.insert("xl/sharedStrings.xml".into(), strings.replacen("<t>", r#"<t xml:space="preserve">"#, 1));
    folder.write("game.xlsx", crate::support::package::zip(parts));
    refuses(folder, "game.xlsx", "the log is too large: the limit is 1,000,000 cells, and 40 more for each frame");
}

#[test]
fn rows_that_wait_for_a_frame_that_never_comes_are_refused() {
    let row = |frame| format!(r#"<row><c><v>{frame}</v></c><c/><c/><c t="str"><v>R</v></c></row>"#);
    let rows: String = (100..11_000).map(row).collect();
    let folder = patched(&part_of("Log"), "</sheetData>", &format!("{rows}</sheetData>"));
    refuses(folder, "game.xlsx", "frame 8 is missing");
}

#[test]
fn an_ods_pays_only_for_the_sheets_that_are_read() {
    let with_sheet =
        |name| ods_with(&format!(r#"</table:table><table:table table:name="{name}">{}"#, " ".repeat(33 * MIB)), "");
    with_sheet("Data").ok("show board.ods").says("not all was read: the sheet Data, unpacked, is too large");
}

#[test]
fn repeats_in_an_ods_are_unfolded_in_full_or_the_limit_is_named() {
    let walls = |rows, columns| {
        let cell = format!(r#"<table:table-cell table:number-columns-repeated="{columns}" office:value="3"/>"#);
        ods_with(&format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#), "")
    };
    walls(1, 300).ok("show board.ods").says("with 269 more");
    refuses(walls(1_000_000, 16_000), "board.ods", "the limit of 200,000 cells on a sheet");
}

#[test]
fn a_board_past_the_last_sheet_that_is_searched_is_not_called_missing() {
    let (folder, mut book) = (Folder::new(), Book((0..101).map(|number| (format!("S{number}"), [].into())).collect()));
    book.sheet("S100").insert((2, 2), Data::Float(1.0));
    book.save(&folder.path("many.xlsx"));
    folder.run("show many.xlsx").exits(1).says("the limit of 100 sheets");
    folder.ok("show many.xlsx --sheet S100");
}

#[test]
fn endless_merged_ranges_are_cut_off_with_a_word() {
    let merged = r#"<mergeCell ref="A100:XFD1048576"/>"#.repeat(1000);
    let folder = patched(GAME_PART, "</sheetData>", &format!("</sheetData><mergeCells>{merged}</mergeCells>"));
    folder.ok("show game.xlsx").says("the limit of 200,000 cells on a sheet");
}

#[test]
fn an_xlsb_is_held_to_the_same_limits() {
    let folder = Folder::with_game();
    let book = Book::open(&folder.path("game.xlsx"));
    folder.write("game.xlsb", xlsb(&book, &Extras { filler: &vec![0; 33 * MIB], ..Extras::default() }));
    folder.run("verify game.xlsb").exits(1).says("the sheet Game, unpacked, is too large: the limit is 32 MiB");
    // A record that declares the greatest length that there can be.
    folder.write("game.xlsb", xlsb(&book, &Extras { filler: &[6, 0xFF, 0xFF, 0xFF, 0x7F], ..Extras::default() }));
    refuses(folder, "game.xlsb", "damaged or cut short (in the sheet Game");
}

#[test]
fn an_xls_whose_cells_share_a_long_string_is_refused() {
    let with_cells = |cells: u16| {
        let record = |kind: u16, body: &[u8]| [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat();
        let (begin, end) = (record(0x809, &[0, 6, 5, 0, 0, 0, 0, 0]), record(0xA, &[]));
        // Two strings: "1", and 16,000 characters that run on into a second record.
        let strings = [&[0; 8][..], &[1, 0, 0, b'1'], &16_000_u16.to_le_bytes(), &[0], &[b'x'; 8000]].concat();
        let strings = [record(0xFC, &strings), record(0x3C, &[&[0][..], &[b'x'; 8000]].concat())].concat();
        let sheet = |start: usize| record(0x85, &[&(start as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
        let head = |start| [&begin[..], &sheet(start), &strings, &end].concat();
        let cell = |row: u16, column, string| record(0xFD, &[row, column, 0, string, 0].map(u16::to_le_bytes).concat());
        let body: Vec<u8> = (0..cells).flat_map(|row| cell(row + 30, 0, 1)).collect();
        let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        let stream = [head(head(0).len()), begin.clone(), cell(2, 2, 0), body, end.clone()].concat();
        container.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
        let folder = Folder::new();
        folder.write("level.xls", container.into_inner().into_inner());
        folder.run("show level.xls")
    };
    with_cells(3).exits(0);
    with_cells(60_000).exits(1).says("this .xls is too large: the limit is 384 MiB once loaded");
}

#[cfg(target_os = "linux")]
#[test]
fn a_zip_that_declares_endless_parts_is_refused_before_room_is_made_for_them() {
    use std::os::unix::fs::FileExt;
    // The zip reader believes a count that the file has room for, so most of this one is a hole.
    let (folder, parts, directory, end) = (Folder::new(), 8_000_000, 20 << 20, 400 << 20);
    let record = [44, 45 << 16 | 45, parts, parts, end - directory, directory].map(u64::to_le_bytes);
    let locator = [&b"PK\x06\x07\0\0\0\0"[..], &end.to_le_bytes(), &[1, 0, 0, 0]].concat();
    let last = [&b"PK\x05\x06\0\0\0\0"[..], &[0xFF; 12], &[0, 0]].concat();
    let ending = [&b"PK\x06\x06"[..], record[..2].as_flattened(), &[0; 4], record[2..].as_flattened(), &locator, &last];
    let file = std::fs::File::create(folder.path("parts.xlsx")).unwrap();
    for (bytes, at) in [(&b"PK\x03\x04"[..], 0), (b"PK\x01\x02", directory), (&ending.concat(), end)] {
        file.write_all_at(bytes, at).unwrap();
    }
    let in_one_gib = ["-c", "ulimit -v 1048576; exec \"$0\" show parts.xlsx", crate::support::PROGRAM];
    crate::support::Run::of(folder.command("sh").args(in_one_gib))
        .exits(1)
        .says("the list of parts in the zip is too large");
}

#[test]
fn text_past_its_limit_is_refused() {
    let folder = Folder::new();
    folder.write("big.csv", "0,".repeat(9 * MIB));
    refuses(folder, "big.csv", "the limit is 16 MiB");
}

#[test]
#[cfg(target_os = "linux")]
fn the_largest_book_is_written_and_read_back_in_one_gib() {
    let folder = Folder::new();
    folder.ok("template classic --size 99x99 --goal 1 -o level.xlsx");
    folder.ok("bind level.xlsx -o one.xlsx");
    let script =
        format!("ulimit -v 1048576; \"$0\" bind {}-o book.xlsx && \"$0\" verify book.xlsx", "one.xlsx ".repeat(31));
    let run = crate::support::Run::of(folder.command("sh").args(["-c", &script, crate::support::PROGRAM])).exits(0);
    assert!(run.out.ends_with("0 stars)"), "{run:?}");
    folder.run("bind book.xlsx one.xlsx -o more.xlsx").exits(1).says("is too large");
}
