//! What each sheet shows of goals and several foods, and what its formulas ask of a spreadsheet.

use quick_xml::escape::unescape;

use crate::support::Folder;
use crate::support::book::Book;
use crate::support::package::{between, unzip};

/// All of these are in Excel 2010, Excel for the web, Google Sheets and LibreOffice 7.4, and none is volatile.
const ALLOWED: &str = "ABS ADDRESS AND CHAR CHOOSE CLEAN CODE COLUMN COLUMNS COUNT COUNTA COUNTBLANK COUNTIF EXACT FIND IF \
                       IFERROR INDEX INT ISBLANK ISERROR ISLOGICAL ISNUMBER ISTEXT LEFT LEN LOWER MATCH MAX MEDIAN MID \
                       MIN MOD N NOT OR REPLACE REPT RIGHT ROW ROWS SUBSTITUTE SUM SUMPRODUCT TRIM UPPER VALUE";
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
        book.set(&format!("Game!I12=all Game!I21=0 {typed}"));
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
    assert_eq!(lines[7..14], ["Status won", "THIS LEVEL", "Title =A1", "Goal all", "Par 4", "Name", "RULES"]);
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
