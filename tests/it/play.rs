//! A game that passes between the terminal and the sheet `Play`.

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Value, json};

use crate::sheets::assert_portable;
use crate::support::book::Book;
use crate::support::package::unzip;
use crate::support::{Folder, Run, project};

/// Types in LibreOffice, saves the workbook as `saved`, and returns the side cells that the sheet showed.
fn play_in_libreoffice(folder: &Folder, file: &str, typed: Value, saved: &str) -> Vec<String> {
    let job = json!({"file": file, "rows": 9, "columns": 34, "steps": [{"type": typed, "save": saved}]});
    folder.write("jobs.json", json!([job]).to_string());
    let mut driver = folder.command("/usr/bin/python3");
    let run = Run::of(driver.arg("-B").arg(project("tests/drive_play.py")).arg("jobs.json")).exits(0);
    run.json()[0][0]["cells"].as_array().unwrap()[1..].iter().map(|row| row[33].as_str().unwrap().into()).collect()
}

#[test]
#[ignore = "needs LibreOffice"]
fn terminal_sheet_terminal_sheet_terminal_is_one_game() {
    for format in ["xlsx", "ods"] {
        let folder = Folder::with_game();
        let (first, second) = (format!("first.{format}"), format!("second.{format}"));
        let shown = play_in_libreoffice(&folder, "game.xlsx", json!({"AJ3": "r6", "AJ4": "D9"}), &first);
        assert_eq!((&*shown[0], &*shown[1], &*shown[7]), ("22", "2", "playing"));
        folder.ok(&format!("resume {first} --moves DL -o middle.xlsx"));
        play_in_libreoffice(&folder, "middle.xlsx", json!({"AJ3": "L2", "AK3": "u l"}), &second);
        folder.ok(&format!("resume {second} --moves U -o end.xlsx"));
        folder.ok("verify end.xlsx");

        folder.ok("--seed 42 --moves RUUUUURRRRRRRDDDDDDDDDDLLLULU -o direct.xlsx");
        let frames = |name| sheetsnake::load(folder.path(name)).unwrap().recording.frames().collect::<Vec<_>>();
        assert_eq!(frames("end.xlsx"), frames("direct.xlsx"));
        let mut book = Book::open(&folder.path("end.xlsx"));
        let mut players: Vec<String> = (3..=31).map(|row| book.get(&format!("Log!O{row}"))).collect();
        players.dedup();
        assert_eq!(players, ["script", "sheet", "script", "sheet", "script"]);
        assert_eq!(book.get("Play!AH11"), "29");
    }
}

#[test]
fn a_bad_entry_is_an_error_that_names_its_cell_until_it_is_cleared() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AJ3=R2 Play!AJ4=5R Play!AJ5=D"));
    folder.run("show game.xlsx").exits(1).says("game.xlsx").says("Play!AJ4: found \"5R\" in place of moves");
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AJ4="));
    assert_eq!(folder.show("game.xlsx")["frame"], 10);
}

#[test]
fn the_sheet_is_second_and_is_not_taken_for_another_board() {
    let folder = Folder::with_game();
    assert_eq!(Book::open(&folder.path("game.xlsx")).0[1].0, "Play");
    Book::edit(&folder.path("game.xlsx"), |_| {});
    assert_eq!(folder.ok("show game.xlsx").err, "");
}

#[test]
fn moves_and_an_edit_that_play_cannot_follow_are_refused_until_one_is_chosen() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AJ3=R2 Game!C3=3 Game!AH3=5"));
    for command in ["show", "resume --moves R", "export -o out.xlsx"] {
        folder.run(&format!("{command} game.xlsx")).exits(1).says("Game!C3").says("--sheet Game or --sheet Play");
    }
    let chosen = ["Play", "Game"].map(|sheet| folder.show(&format!("game.xlsx --sheet {sheet}")));
    let found = chosen.map(|shown| json!([shown["frame"], shown["walls"]]));
    assert_eq!(json!(found), json!([[9, []], [8, [[2, 2]]]]));

    folder.ok("list").says("warning: game.xlsx: Game!C3");
    folder.ok("resume game.xlsx --sheet Play --moves D -o next.xlsx");
    let listed = folder.ok("list");
    assert!(listed.err.is_empty() && !listed.out.contains("game.xlsx"), "{listed:?}");
}

#[test]
fn only_a_level_with_no_moves_opens_on_the_sheet() {
    let folder = Folder::with_game();
    folder.ok("template maze -o board.xlsx");
    folder.ok("export board.xlsx -o level.xlsx");
    let opens_on_play = |name| unzip(&folder.read(name))["xl/workbook.xml"].contains(r#"activeTab="1""#);
    assert_eq!(["level.xlsx", "game.xlsx"].map(opens_on_play), [true, false]);
}

#[test]
fn moves_that_leave_the_logged_game_say_where_it_still_is() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AH11=2 Play!AJ3=L"));
    folder.ok("show game.xlsx").says("1 move from the sheet Play, as another game").says("frame 2; --sheet Game gives");
    assert_eq!(folder.show("game.xlsx --sheet Game")["frame"], 7);
}

#[test]
fn an_edit_that_play_follows_comes_before_the_moves_and_is_not_filled() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AJ3=R2D1 Play!AH12=Ada Game!C2=3 Game!B3=#"));
    for flags in ["", "--sheet Play"] {
        let shown = folder.show(&format!("game.xlsx {flags}"));
        assert_eq!(json!([shown["frame"], shown["walls"]]), json!([11, [[1, 2], [2, 1]]]), "{flags}");
    }
    folder.ok("export game.xlsx -o next.xlsx");
    folder.ok("verify next.xlsx");
    assert_eq!(Book::open(&folder.path("next.xlsx")).get("Play!AH12"), "Ada");
}

#[test]
fn an_entry_below_the_block_is_warned_of() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Play!AJ22=R Play!AJ23=D"));
    folder.ok("show game.xlsx").says("Play!AJ23 is outside the yellow cells");
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_level_that_is_drawn_and_won_in_libreoffice_ends_the_same_in_sheetsnake() {
    let folder = Folder::new();
    folder.ok("template classic --seed 42 -o board.xlsx");
    folder.ok("export board.xlsx -o level.xlsx");
    let food = &folder.show("level.xlsx")["food"];
    let food = row_col_to_cell(food[0].as_u64().unwrap() as u32, food[1].as_u64().unwrap() as u16);
    let drawn = json!({format!("Game!{food}"): 3, "Game!P11": 2, "Game!P13": 2, "Game!AH12": "all", "AJ3": "r2d2"});
    let shown = play_in_libreoffice(&folder, "level.xlsx", drawn, "won.xlsx");
    assert_eq!((&*shown[0], &*shown[1], &*shown[7]), ("5", "2", "won"));
    let end = folder.show("won.xlsx");
    assert_eq!(json!([end["frame"], end["score"], end["status"]]), json!([5, 2, "won"]));
}

#[test]
fn a_books_formulas_are_ones_that_all_spreadsheets_have() {
    let folder = Folder::new();
    folder.ok("bind puzzles journey -o book.xlsx");
    assert_portable(&folder.read("book.xlsx"));
}
