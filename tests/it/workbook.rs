//! What is inside a written workbook, including the faults that a schema check misses and Excel does not forgive.

use crate::support::Folder;
use crate::support::book::{Book, place};
use crate::support::package::{Parts, between, unzip};

/// A template, and a short, a lost, a won and a thinned game.
fn each_kind(check: impl Fn(&Parts, &mut Book)) {
    let folder = Folder::with_game();
    folder.ok("template maze -o template.xlsx");
    folder.ok("--template arcade --moves U -o lost.xlsx");
    folder.ok("--size 6x6 --seed 1 --autopilot --headless -o won.xlsx");
    thinned(&folder);
    for name in folder.files() {
        check(&unzip(&folder.read(&name)), &mut Book::open(&folder.path(&name)));
    }
}

fn thinned(folder: &Folder) {
    let moves = "RL".repeat(5_005);
    folder
        .ok(&format!("--template console --size 5x5 --seed 1 --moves {moves} -o thinned.xlsx"))
        .says("thinned to 10000 of 10011 frames");
}

fn sheets(parts: &Parts) -> impl Iterator<Item = &str> {
    parts.iter().filter(|(name, _)| name.starts_with("xl/worksheets/sheet")).map(|(_, xml)| xml.as_str())
}

#[test]
fn rows_and_cells_are_in_order_and_there_is_no_macro() {
    each_kind(|parts, _| {
        for xml in sheets(parts) {
            assert!(between(xml, "<c r=\"", "\"").map(place).is_sorted_by(|a, b| a < b));
            assert!(between(xml, "<row r=\"", "\"").map(|row| row.parse::<u32>().unwrap()).is_sorted_by(|a, b| a < b));
            assert!(xml.matches("<brk ").count() <= 1022);
        }
        assert!(parts.keys().all(|name| !name.to_lowercase().contains("vba")));
    });
}

#[test]
fn names_links_and_the_table_point_at_what_is_there() {
    each_kind(|parts, book| {
        let names: Vec<String> = book.0.iter().map(|(name, _)| name.clone()).collect();
        assert!(names[0] == "Game" && parts["xl/workbook.xml"].contains("name=\"Board\">Game!$B$2:"));
        assert!(parts["docProps/core.xml"].contains("<dc:title>Snake</dc:title>"));
        assert!(sheets(parts).flat_map(|xml| between(xml, "location=\"'", "'!")).all(|to| names.contains(&to.into())));
        if let Some(table) = parts.get("xl/tables/table1.xml") {
            let header: Vec<String> = book.sheet("Log").range(..(1, 0)).map(|(_, name)| name.to_string()).collect();
            assert_eq!(
                between(table, "<tableColumn ", "/>")
                    .flat_map(|column| between(column, "name=\"", "\""))
                    .collect::<Vec<_>>(),
                header
            );
            assert!(table.contains(&format!("ref=\"A1:P{}\"", book.sheet("Log").last_key_value().unwrap().0.0 + 1)));
            assert_eq!(parts["xl/worksheets/sheet1.xml"].matches("<hyperlink ").count(), 6);
            let chart = &parts["xl/charts/chart1.xml"];
            assert!(chart.contains("<c:numCache>") && !chart.contains("</c:marker><c:spPr>"));
        }
    });
}

#[test]
fn the_sheets_hold_the_game_as_plain_values() {
    let folder = Folder::with_game();
    let mut book = Book::open(&folder.path("game.xlsx"));
    let expected = [
        ("Game!P6", "1"),
        ("Game!V15", "2"),
        ("Game!AG31", "Trail"),
        ("Game!AH31", "UUUR"),
        ("Start!K11", "1"),
        ("Start!O6", "2"),
        ("Frames!AG156", "Frame"),
        ("Frames!AH156", "7"),
        ("Frames!P160", "1"),
        ("Frames!V169", "2"),
        ("Frames!AH160", "15"),
        ("Replay!AH2", "4"),
        ("Replay!O8", "1"),
        ("Replay!P6", ""),
        ("Replay!O6", "2"),
        ("Replay!AH13", "6"),
        ("Stats!AH2", "unfinished"),
        ("Replay!AG10", "Go to frame"),
        ("Stats!O6", "1"),
        ("Stats!AH4", "1"),
        ("Stats!AH7", "2"),
        ("Stats!AH9", "6"),
        ("Stats!AH13", "script"),
    ];
    assert_eq!(expected.map(|(cell, _)| book.get(cell)), expected.map(|(_, value)| value));
    let game = &unzip(&folder.read("game.xlsx"))["xl/worksheets/sheet1.xml"];
    let validated: Vec<&str> =
        between(game, "<dataValidation ", ">").flat_map(|tag| between(tag, "sqref=\"", "\"")).collect();
    assert_eq!(validated.join(" "), "AH11 AH12 AH13 AH14 AH15 AH17 AH18 AH19 AH20 AH22 AH23 AH24 AH28 AH29 AH3 AH30");
    assert_eq!(game.matches("<f>").count(), 1, "only the check of the board is a formula");
    assert!(game.contains("sqref=\"AH11 AH14 AH15 AH20 AH28 AH29 AH33\" numberStoredAsText"));
}

#[test]
fn the_scroll_bars_set_cells_of_replay_and_name_no_macro() {
    let bars = |moves: usize| -> Vec<String> {
        let folder = Folder::new();
        folder.write("moves", "R".repeat(moves));
        folder.ok("--wrap --seed 1 --film none --moves @moves -o game.xlsx");
        let controls = unzip(&folder.read("game.xlsx")).remove("xl/drawings/vmlDrawing1.vml").unwrap();
        assert!(!controls.to_lowercase().contains("button") && !controls.contains("Macro"));
        assert!(controls.contains("<x:Horiz>True<"), "Gnumeric stands the bar on end otherwise");
        let setting = |bar, name: &str| between(bar, &format!("<x:{name}>"), "<").next().unwrap().to_owned();
        let settings = |bar| ["FmlaLink", "Min", "Max", "Page"].map(|name| setting(bar, name)).join(" ");
        between(&controls, "ObjectType=\"Scroll\"", "</x:ClientData>").map(settings).collect()
    };
    assert_eq!(bars(7), ["Replay!$AH$10 0 8 1"]);
    assert_eq!(bars(29_990), ["Replay!$AH$10 0 29999 10"]);
    assert_eq!(bars(29_991), ["Replay!$AH$17 0 15004 10", "Replay!$AH$16 1 3 1"]);
}

#[test]
fn edits_and_stats_say_what_each_edit_did() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!B2=3 Game!C2=3 Game!V15= Game!Q6=2 Game!AH3=10"));
    folder.ok("resume game.xlsx --moves RR -o next.xlsx");
    let mut book = Book::open(&folder.path("next.xlsx"));
    let expected = [
        ("Edits!AJ2", "Edit 1 of 1, at frame 8"),
        ("Edits!AJ3", "2 walls added"),
        ("Edits!AJ5", "score set to 10"),
        ("Stats!AH3", "11"),
        ("Stats!AH4", "2"),
        ("Stats!AH6", "9"),
        ("Stats!AG14", "Edits"),
        ("Stats!AH14", "1"),
    ];
    assert_eq!(expected.map(|(cell, _)| book.get(cell)), expected.map(|(_, value)| value));
}

#[test]
fn a_thinned_strip_says_so_and_film_all_undoes_it() {
    let folder = Folder::new();
    thinned(&folder);
    let mut book = Book::open(&folder.path("thinned.xlsx"));
    assert_eq!(
        ["Frames!K3", "Frames!I89993"].map(|cell| book.get(cell)),
        ["Thinned: 10000 of 10011 frames, evenly spaced.", "10010"]
    );
    assert_eq!(folder.ok("export thinned.xlsx -o all.xlsx --film all").err, "");
    assert_eq!(Book::open(&folder.path("all.xlsx")).get("Frames!I90092"), "10010");
}
