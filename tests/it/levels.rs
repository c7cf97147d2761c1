//! Levels and moves as people make them.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::book::Book;
use crate::support::xlsb::{Extras, xlsb};
use crate::support::{Folder, PROGRAM, project};

const LEVEL: &str = "######\n#11  #\n#    #\n#  2 #\n######\n";

/// The sample has an old board on a hidden first sheet. On the next, its title, walls, snake and side cells are merged.
#[test]
fn merged_ranges_and_hidden_sheets_read_as_they_look_in_every_format() {
    let (folder, sample) =
        (Folder::new(), |extension| project("tests/boards/merged-and-hidden").with_extension(extension));
    let merged = ["B1:I1", "B3:I3", "B9:I9", "B4:B8", "I4:I8", "F6:G7", "C4:E4", "K3:L3", "M3:N3", "K4:L5", "M4:N5"];
    let merged = merged.map(|range| format!("New!{range}"));
    let extras = Extras { hidden: "Old", merged: &merged.each_ref().map(String::as_str), ..Extras::default() };
    let files = ["xlsx", "xls", "ods"].map(|extension| std::fs::read(sample(extension)).unwrap());
    for bytes in files.into_iter().chain([xlsb(&Book::open(&sample("xlsx")), &extras)]) {
        folder.write("level", bytes);
        let run = folder.ok("show level --json").says("took the sheet New, though Old has a board too");
        let (shown, walls) = (run.json(), run.json()["walls"].as_array().unwrap().len());
        let found = json!([shown["width"], shown["height"], walls, shown["snake"], shown["score"], shown["wrap"]]);
        assert_eq!(found, json!([8, 7, 30, [[2, 4], [2, 3], [2, 2]], 3, true]));
        assert!(!run.err.contains("left out"), "{run:?}");
        assert_eq!(folder.show("level --sheet Old")["width"], 6);
    }
}

#[test]
fn a_hidden_board_is_the_last_resort_even_with_the_name_board() {
    let with_visible_board = |is_drawn: bool| {
        let (folder, mut book) = (Folder::new(), rust_xlsxwriter::Workbook::new());
        book.add_worksheet().set_name("Game").unwrap().set_very_hidden(true).write(0, 0, 1).unwrap();
        book.add_worksheet().set_active(true).write(1, 1, u8::from(is_drawn)).unwrap();
        book.define_name("Board", "=Game!$A$1:$F$6").unwrap();
        book.save(folder.path("level.xlsx")).unwrap();
        folder.ok("show level.xlsx --json")
    };
    assert_eq!(with_visible_board(true).says("though Game has a board too").json()["width"], 30);
    assert_eq!(with_visible_board(false).says("took the hidden sheet Game").json()["width"], 6);
}

#[test]
fn a_second_board_is_mentioned_even_if_it_is_less_well_marked() {
    let (folder, mut book) = (Folder::new(), Book::open(&project("tests/boards/merged-and-hidden.xlsx")));
    let fence = (0..6).flat_map(|at| [(0, at as u16), (5, at as u16), (at, 0), (at, 5)]).map(|at| (at, 3.0));
    *book.sheet("New") = fence.chain([((2, 2), 1.0)]).map(|(at, tile)| (at, calamine::Data::Float(tile))).collect();
    book.save(&folder.path("level.xlsx"));
    folder.ok("show level.xlsx").says("took the sheet Old, though New has a board too");
}

#[test]
fn a_chart_sheet_is_passed_over() {
    let (folder, mut book) = (Folder::new(), Book(vec![("Chart".into(), [].into()), ("Mine".into(), [].into())]));
    let write = |book: &Book| folder.write("level.xlsb", xlsb(book, &Extras { chart: "Chart", ..Extras::default() }));
    write(&book);
    folder.run("show level.xlsb").exits(1).says("no board found");
    book.set("Mine!C3=1");
    write(&book);
    assert!(!folder.ok("show level.xlsb").err.contains("damaged"));
}

#[test]
fn another_sheet_of_a_saved_game_says_to_export_game() {
    let folder = Folder::with_game();
    let export = |sheet: &str| {
        let cells = Book::open(&folder.path("game.xlsx")).sheet(sheet).clone();
        let (rows, columns) = (cells.keys().last().unwrap().0, cells.keys().map(|at| at.1).max().unwrap());
        let field = |at| cells.get(&at).map(|data| format!("\"{data}\"")).unwrap_or_default();
        let line = |row| (0..=columns).map(|column| field((row, column))).collect::<Vec<_>>().join(",") + "\n";
        folder.write("sheet.csv", (0..=rows).map(line).collect::<String>());
        Book(vec![("Copy".into(), cells)]).save(&folder.path("sheet.xlsx"));
        ["sheet.csv", "sheet.xlsx"].map(|file| folder.run(&format!("show {file}")))
    };
    for sheet in ["Log", "Frames", "Stats", "Play"] {
        for run in export(sheet) {
            run.exits(1).says(&format!("this is the sheet {sheet} of a saved game")).says("export its sheet Game");
        }
    }
    for run in export("Replay") {
        run.says("this is the sheet Replay");
    }
    for run in export("Game") {
        run.exits(0);
    }
}

#[test]
fn a_picture_pasted_into_one_column_is_named_as_such() {
    let folder = Folder::new();
    let cells = (0..).zip(LEVEL.lines()).map(|(row, line)| ((row, 0), calamine::Data::String(line.into())));
    Book(vec![("Mine".into(), cells.collect())]).save(&folder.path("level.xlsx"));
    folder.run("show level.xlsx").exits(1).says("Mine!A1: this looks like a line of a picture");
}

#[test]
fn a_level_goes_by_its_files_name_once_it_is_no_built_in_template() {
    let folder = Folder::new();
    let name_in_game = |command: &str| {
        folder.ok(&format!("{command} --moves R -o game.xlsx --force"));
        folder.ok("list game.xlsx --json").json()[0]["template"].clone()
    };
    folder.ok("template classic -o moat.xlsx");
    assert_eq!(name_in_game("--template moat.xlsx"), "classic");
    Book::edit(&folder.path("moat.xlsx"), |book| book.set("Game!C3=3"));
    assert_eq!([name_in_game("--template moat.xlsx"), name_in_game("resume moat.xlsx")], ["moat", "moat"]);
    Book::edit(&folder.path("moat.xlsx"), |book| book.set("Game!Template=Keep"));
    assert_eq!(name_in_game("--template moat.xlsx"), "Keep");
    folder.write("yard.txt", LEVEL);
    assert_eq!(name_in_game("--template yard.txt"), "yard");
}

#[test]
fn moves_come_from_any_export_or_from_standard_input() {
    let folder = Folder::with_game();
    let utf16: Vec<u8> = "\u{FEFF}RUUUUUR\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for moves in [&b"R;U;U;U;U;U;R;;\n"[..], b"\"R\"\n\"UUUUU\"\n'R'\n", b"\xEF\xBB\xBFr|u|u|u|u|u|r", &utf16] {
        folder.write("moves.csv", moves);
        folder.ok("--seed 42 --moves @moves.csv -o other.xlsx --force");
        assert_eq!(folder.show("other.xlsx")["snake"], folder.show("game.xlsx")["snake"]);
    }
    for moves in [&b"R\xA05"[..], b"R\x005\x00"] {
        folder.write("moves.csv", moves);
        folder.run("--moves @moves.csv --no-save").exits(1).says("line 1, column 2").says("as UTF-8");
    }
    let mut command = folder.command(PROGRAM);
    command.args("--seed 42 --moves @- -o piped.xlsx".split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"RUUUU\nUR\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(folder.show("piped.xlsx")["snake"], folder.show("game.xlsx")["snake"]);
}
