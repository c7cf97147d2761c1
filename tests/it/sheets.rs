//! What each sheet shows of goals and several foods, and what its formulas ask of a spreadsheet.

use std::collections::BTreeSet;

use quick_xml::escape::unescape;

use crate::support::Folder;
use crate::support::book::{Book, place};
use crate::support::package::{between, unzip};

/// All of these are in Excel 2010, Excel for the web, Google Sheets and LibreOffice 7.4, and none is volatile.
const ALLOWED: &str = "ABS ADDRESS AND CHAR CHOOSE CLEAN CODE COLUMN COLUMNS COUNT COUNTA COUNTBLANK COUNTIF \
                       ERROR.TYPE EXACT FIND HYPERLINK IF IFERROR INDEX INT ISBLANK ISERROR ISLOGICAL ISNUMBER ISTEXT \
                       LEFT LEN LOWER MATCH MAX MEDIAN MID MIN MOD N NOT OR REPLACE REPT RIGHT ROW ROWS SUBSTITUTE \
                       SUM TRIM UPPER VALUE";
/// The elements that hold a formula: in a cell, a conditional format, a validation, an extension and a name.
const ELEMENTS: [&str; 6] = ["f", "formula", "formula1", "formula2", "xm:f", "definedName"];

/// Holds every formula of a workbook to what all those spreadsheets can calculate.
pub fn assert_portable(workbook: &[u8]) {
    let mut checked = 0;
    for (part, xml) in unzip(workbook) {
        assert_eq!(xml.matches("</f><v>").count(), xml.matches("</f>").count(), "{part}: a formula has no result");
        for (tag, text) in xml.split('<').filter_map(|element| element.split_once('>')) {
            if tag.split(' ').next().is_some_and(|name| ELEMENTS.contains(&name)) {
                let formula = unescape(text).unwrap();
                assert_eq!(fault(&formula), None, "{part}: {formula}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

fn fault(formula: &str) -> Option<String> {
    let pieces = || formula.split('"');
    let code: String = pieces().step_by(2).collect();
    if formula.chars().count() > 8_192 || pieces().skip(1).step_by(2).any(|text| text.chars().count() > 255) {
        return Some("too long".into());
    }
    if code.matches('(').count() != code.matches(')').count() {
        return Some("brackets".into());
    }
    let mut calls = code.match_indices('(').map(|(at, _)| {
        let name = code[..at].rsplit(|c: char| !c.is_alphanumeric() && !"._".contains(c)).next().unwrap();
        (name, code[at + 1..].split(')').next().unwrap())
    });
    calls.find_map(|(name, argument)| match name {
        "" => None,
        // Excel for the web has no other control characters, and above 126 each system has its own.
        "CHAR" => (!matches!(argument.parse(), Ok(9 | 10 | 13 | 32..=126))).then(|| format!("CHAR({argument})")),
        _ => (!ALLOWED.split(' ').any(|allowed| allowed == name)).then(|| name.into()),
    })
}

/// A folder with `level.xlsx`, a template that `RRDD` wins, with more typed into it.
fn puzzle(typed: &str) -> Folder {
    let folder = Folder::new();
    folder.write("board.csv", "R,1,0,2,0\n0,0,3,0,0\n0,0,0,2,0\n0,0,0,0,0\n0,0,0,0,0\n");
    folder.ok("export board.csv -o level.xlsx");
    Book::edit(&folder.path("level.xlsx"), |book| {
        book.0.truncate(1);
        book.set(&format!("Game!Goal=all Game!Tick_ms=0 {typed}"));
    });
    folder
}

/// The side cells of a sheet of a board that is five cells wide, each as `Label value`.
fn side_cells(folder: &Folder, name: &str, sheet: &str) -> Vec<String> {
    let mut book = Book::open(&folder.path(name));
    let line = |row| ["H", "I"].map(|column| book.get(&format!("{sheet}!{column}{row}"))).join(" ").trim().to_owned();
    (2..40).map(line).filter(|line| !line.is_empty()).collect()
}

#[test]
fn the_check_of_formulas_finds_what_some_spreadsheet_lacks() {
    let faults = ["IF(A1,_xlfn.IFS(1,2))", "LOG10(A1)", "LEN(CHAR(11))", "CHAR(A1)", "IF(A1"].map(fault);
    assert_eq!(faults.map(Option::unwrap), ["_xlfn.IFS", "LOG10", "CHAR(11)", "CHAR(A1)", "brackets"]);
    assert_eq!(fault("(1+2)&CHAR(10)&\"NOW(\""), None);
}

#[test]
fn every_formula_is_one_that_all_spreadsheets_have() {
    let folder = puzzle("Game!I13=4");
    folder.ok("template maze -o template.xlsx");
    folder.ok("export level.xlsx -o unplayed.xlsx");
    folder.ok("--template level.xlsx --moves RRDD -o won.xlsx");
    folder.ok("--template level.xlsx --moves R -o begun.xlsx");
    Book::edit(&folder.path("begun.xlsx"), |book| book.set("Game!B6=2"));
    folder.ok("resume begun.xlsx --moves U -o edited.xlsx");
    for name in ["template.xlsx", "unplayed.xlsx", "won.xlsx", "edited.xlsx"] {
        assert_portable(&folder.read(name));
    }
}

#[test]
fn a_level_that_nobody_has_played_has_nothing_to_watch_and_no_link_to_it() {
    let folder = puzzle("");
    folder.ok("export level.xlsx -o unplayed.xlsx");
    let sheets: Vec<String> = Book::open(&folder.path("unplayed.xlsx")).0.into_iter().map(|(name, _)| name).collect();
    assert_eq!(sheets, ["Game", "Play", "Log", "Start", "Helper"]);
    let game = &unzip(&folder.read("unplayed.xlsx"))["xl/worksheets/sheet1.xml"];
    assert_eq!(between(game, "location=\"'", "'!").collect::<Vec<_>>(), ["Play", "Log", "Start"]);
    folder.ok("verify unplayed.xlsx");
}

#[test]
fn game_has_its_side_cells_in_groups_and_a_title_stays_text() {
    let folder = puzzle("Game!I11==A1 Game!I13=4");
    folder.ok("--template level.xlsx --moves RRDD -o won.xlsx");
    let lines = side_cells(&folder, "won.xlsx", "Game");
    assert_eq!(lines[7..14], ["Status won", "THIS LEVEL", "Title =A1", "Goal all", "Par 4", "Note", "Name"]);
    assert_eq!(Book::open(&folder.path("won.xlsx")).get("Game!K2"), "=A1: won at frame 4, 2 points");
    assert_eq!(unzip(&folder.read("won.xlsx"))["xl/worksheets/sheet1.xml"].matches("<f>").count(), 1);
}

#[test]
fn stats_has_the_goal_par_and_stars_and_no_time_for_a_game_made_turn_by_turn() {
    let folder = puzzle("Game!I13=3");
    folder.ok("--template level.xlsx --moves RRDD -o won.xlsx");
    let totals = "Result won, Stars 1, Final score 2, Goal all, Food eaten 2, Final length 4, Moves 4, Par 3, Turns 1, \
                  Moves per food 2";
    assert_eq!(side_cells(&folder, "won.xlsx", "Stats")[..10].join(", "), totals);
    let chart = &unzip(&folder.read("won.xlsx"))["xl/charts/chart1.xml"];
    let across = between(chart, "<c:xVal>", "</c:xVal>").flat_map(|values| between(values, "<c:v>", "<"));
    assert_eq!(across.collect::<Vec<_>>(), ["0", "2", "2", "4", "4", "4"]);

    folder.ok("--template level.xlsx --tick 100 --moves RR -o begun.xlsx");
    let totals = side_cells(&folder, "begun.xlsx", "Stats").join(", ");
    assert!(totals.contains("Playing time") && !totals.contains("Stars"), "{totals}");
}

/// The cells of the areas in a list such as `A1:B2 D4`.
fn cells_in(areas: &str) -> Vec<(u32, u16)> {
    let cells = |area: &str| {
        let (first, last) = area.split_once(':').unwrap_or((area, area));
        let ((top, left), (bottom, right)) = (place(first), place(last));
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| (row, column)))
    };
    areas.split(' ').flat_map(cells).collect()
}

#[test]
fn where_protection_is_dropped_every_formula_refuses_typing_and_no_cell_has_two_validations() {
    let folder = puzzle("");
    folder.ok("--template level.xlsx --moves RR -o game.xlsx");
    folder.ok("bind level.xlsx -o book.xlsx");
    // `Play` and `Replay`, then `Scorecard` and a level.
    for (name, number) in [("game.xlsx", 2), ("game.xlsx", 3), ("book.xlsx", 1), ("book.xlsx", 2)] {
        let xml = &unzip(&folder.read(name))[&format!("xl/worksheets/sheet{number}.xml")];
        let validated = |wanted: &str| {
            let tags = between(xml, "<dataValidation ", ">").filter(|tag| tag.contains(wanted));
            Vec::from_iter(tags.flat_map(|tag| between(tag, "sqref=\"", "\"")).flat_map(cells_in))
        };
        assert_eq!(BTreeSet::from_iter(validated("")).len(), validated("").len());
        let closed = BTreeSet::from_iter(validated("not for typing"));
        let columns = between(xml, "<col min=\"", "/>").filter(|column| column.contains("hidden"));
        let first_hidden = columns.last().unwrap().split('"').next().unwrap().parse::<u16>().unwrap() - 1;
        let formulas = between(xml, "<c r=\"", "</c>").filter(|cell| cell.split("<c ").next().unwrap().contains("<f>"));
        let formulas = formulas.map(|cell| place(cell.split('"').next().unwrap()));
        let shown: Vec<_> = formulas.filter(|&(_, column)| column < first_hidden).collect();
        assert!(shown.len() > 4 && shown.iter().all(|cell| closed.contains(cell)), "{name}, sheet {number}");
        let selected = between(xml, "activeCell=\"", "\"").next().unwrap();
        assert!(!closed.contains(&place(selected)), "{name}, sheet {number}");
    }
}

#[test]
fn no_empty_cell_parts_the_moves_from_the_decoys_that_stop_autocomplete() {
    let folder = puzzle("");
    folder.ok("bind level.xlsx -o book.xlsx");
    let mut book = Book::open(&folder.path("book.xlsx"));
    for column in ["K", "O"] {
        let below = (3..).map(|row| book.get(&format!("1!{column}{row}")));
        let list: Vec<String> = below.take_while(|text| !text.is_empty()).collect();
        assert!(["U ", "D ", "L ", "R ", "DR ", "D1 "].iter().all(|decoy| list.contains(&decoy.to_string())));
    }
}

#[test]
fn a_book_shows_its_chapters_and_notes_as_text() {
    let folder = Folder::new();
    let level =
        |chapter: &str| format!("R1.2.\n.....\n.....\n.....\n.....\n\nGoal all\nChapter {chapter}\nNote +Go on.\n");
    for (name, chapter) in [("a.txt", "@One"), ("b.txt", "@One"), ("c.txt", "Two")] {
        folder.write(name, level(chapter));
    }
    folder.ok("bind a.txt b.txt c.txt -o book.xlsx");
    let mut book = Book::open(&folder.path("book.xlsx"));
    let cells = ["Scorecard!Q2", "Scorecard!Q3", "Scorecard!Q4", "3!H3", "3!H9"].map(|cell| book.get(cell));
    assert_eq!(cells, ["@One", "", "Two", "Two", "+Go on."]);
}

#[test]
fn a_book_that_is_too_large_is_refused_and_the_largest_reads_back() {
    let folder = Folder::new();
    folder.write("wide.txt", format!("R1.2{}\n{}\nGoal all\n", ".".repeat(95), (".".repeat(99) + "\n").repeat(98)));
    let bind = |levels: usize| folder.run(&format!("bind {}-o book.xlsx", "wide.txt ".repeat(levels)));
    bind(32).exits(1).says("a book of 313632 cells is too large").says("several books");
    assert_eq!(folder.files(), ["wide.txt"]);
    bind(31).exits(0);
    assert_eq!(folder.show("book.xlsx --sheet 31")["width"], 99);
}
