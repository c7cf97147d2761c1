//! Every form of text gives the same board, and no slip in one goes unmentioned.

use std::io::Cursor;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::game::testing::seeded;
use crate::game::{Cell, Goal, Setup, TailRule};
use crate::recording::{MAX_NAME, Theme};
use crate::workbook::read::{BoardLocation, Contents, Drawing};
use crate::workbook::{Fault, Remark};

const PICTURE: &str = "#######\n# 111 #\n#     #\n#   2 #\n#     #\n#######\n";

fn drawing(text: &str) -> Result<Drawing, Fault> {
    Contents::read_unguarded(Cursor::new(text.as_bytes()), &BoardLocation::default())?.drawing
}

fn doubts(drawing: &Drawing) -> String {
    drawing.remarks.iter().filter(|remark| matches!(remark, Remark::Doubt(_))).map(|it| format!("{it}\n")).collect()
}

/// The board in digits, a line for each row.
fn digits(setup: &Setup) -> Vec<String> {
    let layers = [(&setup.snake, '1'), (&setup.foods, '2'), (&setup.walls, '3')];
    let digit = |cell| layers.iter().find(|(cells, _)| cells.contains(&cell)).map_or('0', |&(_, digit)| digit);
    let row = |row| (1..=setup.size.width()).map(|column| digit(Cell::new(row, column))).collect();
    (1..=setup.size.height()).map(row).collect()
}

/// What comes before the rows, before a row, between its cells, after it, between the rows and after them; and the
/// signs for empty, snake, food and wall.
const FORMS: [([&str; 6], &str); 31] = [
    (["", "", ",", "", "\n", "\n"], "0123"),
    (["", "", ";", ";", "\r\n", ""], "0123"),
    (["", "", "\t", "", "\n", "\n"], ".12#"),
    (["", "  ", " ", "", "\n", "\n"], "0123"),
    (["", "| ", " | ", " |", "\n", "\n"], "0123"),
    (["", "", ",", ";;;;;;;;;;;;", "\n", "\n"], "0123"),
    (["", "", ";", ",,", "\n", "\n"], "0123"),
    (["", "\"", ",", "\"", "\n", "\n"], "0123"),
    (["", "\"", ",", "\";;", "\n", "\n"], "0123"),
    (["", "[", ",", "],", "\n", "\n"], "0123"),
    (["[", "[", ", ", "]", ", ", "]"], "0123"),
    (["[\n", "  [\n    ", ",\n    ", "\n  ]", ",\n", "\n]\n"], "0123"),
    (["[", "[", " ", "]", "\n ", "]\n"], "0123"),
    (["[", "", " ", "", "; ", "]\n"], "0123"),
    (["{\"level\": [", "[", ",", "]", ",", "]}"], "0123"),
    (["int level[9][9] = {\n", "\t{ ", ", ", " }", ",\n", "\n};\n"], "0123"),
    (["const byte MAP[] = {\n", "  ", ",", ",", "\n", "\n};\n"], "0123"),
    (["LEVEL = (\n", "    (", ", ", "),  # a row", "\n", "\n)\n"], "0123"),
    (["const level = [\n", "  ['", "', '", "'], // a row", "\n", "\n];\n"], ".12#"),
    (["level = [\n", "    \"", "", "\",", "\n", "\n]\n"], ".12#"),
    (["let level = vec![\n", "    vec![", ", ", "], /* 1 */", "\n    // next\n", "\n];\n"], "0123"),
    (["rows:\n", "  - [", ", ", "]", "\n", "\nwrap: no\n"], "0123"),
    (["int map[] = {\n", "  ", ", ", ", // 1", "\n", "\n};\n"], "0123"),
    (["{\"seed\": 1, \"rows\": [", "\"", "", "\"", ", ", "], \"wrap\": false}"], ".12#"),
    (["[", "'", "", "'", ", ", "]"], ".12#"),
    (["", "", "", "", "\n", "\n"], "0123"),
    (["", "", "", "", "\n", "\n\nWrap no\n"], ".12#"),
    (["", "\t", "", "", "\n", "\n"], ".12█"),
    (["", "    ", "", ",,,", "\n", "\n"], "·12┼"),
    (["```\n", "", "", "", "\n", "\n```\n"], ".12#"),
    (["", "", ",", "", "\n", "\nWrap no\n"], "0123"),
];

fn written(rows: &[String], ([above, before, between, after, next, below], signs): ([&str; 6], &str)) -> String {
    let sign = |digit: char| signs.chars().nth(digit as usize - '0' as usize).unwrap().to_string();
    let row = |row: &String| format!("{before}{}{after}", Vec::from_iter(row.chars().map(sign)).join(between));
    format!("{above}{}{below}", Vec::from_iter(rows.iter().map(row)).join(next))
}

fn any_board() -> impl Strategy<Value = Vec<String>> {
    let cells = prop::collection::vec(select(vec!['0', '0', '0', '0', '2', '3']), 81);
    (5..10_usize, 5..10_usize, cells, any::<[Index; 2]>()).prop_map(|(width, height, mut cells, [row, column])| {
        let tail = row.index(height) * width + column.index(width - 2);
        cells[tail..tail + 3].fill('1');
        cells.chunks(width).take(height).map(String::from_iter).collect()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_slip_gives_the_board_or_a_notice_or_an_error(
        rows in any_board(),
        form in select(FORMS.to_vec()),
        place: Index,
        slip in select(vec!["", "x", "7", "0", "3", " ", ",", ";", "\t", "\n", "\"", "[", "]", "#", "-", "é"]),
        replaces: bool,
    ) {
        let text = written(&rows, form);
        let whole = drawing(&text).map_err(|fault| TestCaseError::fail(format!("{fault}\n{text}")))?;
        prop_assert_eq!(&digits(&whole.setup), &rows, "\n{}", text);
        let (at, old) = *place.get(&Vec::from_iter(text.char_indices()));
        let slipped = format!("{}{slip}{}", &text[..at], &text[at + if replaces { old.len_utf8() } else { 0 }..]);
        if let Ok(found) = drawing(&slipped) {
            // A slip in one cell may well spell another, which is then the right reading.
            let (cells, wanted) = (digits(&found.setup).concat(), rows.concat());
            let changed = cells.chars().zip(wanted.chars()).filter(|(found, wanted)| found != wanted).count();
            let is_right = found.setup.size == whole.setup.size && changed <= usize::from(slip == "3" || replaces && form.1.contains(old));
            prop_assert!(is_right || doubts(&found) != doubts(&whole), "without a word:\n{}", slipped);
        }
    }
}

#[test]
fn side_cells_below_a_board_are_all_read() {
    let side =
        "Goal all\nPar: 12\nTitle The long way, round 2\ntick_ms = 0\nWrap yes\nTail rule solid\nTheme maze\nSeed 7\n";
    for board in ["..#..\n.RR1.\n.....\n..2..\n.....\n\n", PICTURE, &"0,0,1,0,2\n".repeat(5), &",,1,,2\n".repeat(5)] {
        let found = drawing(&format!("{board}{side}")).unwrap();
        let (rules, preferences) = (found.setup.rules, &found.preferences);
        assert_eq!((rules.goal, rules.wrap, rules.tail_rule, rules.seed), (Some(Goal::All), true, TailRule::Solid, 7));
        assert_eq!((preferences.par, preferences.tick_ms, preferences.theme), (Some(12), 0, Theme::Maze));
        assert_eq!((preferences.title.as_str(), doubts(&found).as_str()), ("The long way, round 2", ""));
    }
}

#[test]
fn a_line_that_is_not_used_is_named() {
    for (line, named) in [
        ("(slow)", "A7: \"(slow)\" is outside the board A1:G6"),
        ("\nWarp yes", "A8: \"Warp yes\" is outside"),
        ("####", "D7: the rows are uneven"),
    ] {
        let said = doubts(&drawing(&format!("{PICTURE}{line}\n")).unwrap());
        assert!(said.contains(named), "{said}");
    }
    let in_the_margin = "    111..\n0   .....\n    ....2\n    .....\n    .....\n";
    assert!(doubts(&drawing(in_the_margin).unwrap()).contains("A1: the rows are uneven"));
    assert_eq!(drawing(&format!("{PICTURE}Tick ms 1 500\n")).unwrap().preferences.tick_ms, 1500);
}

#[test]
fn a_label_whose_value_cannot_be_read_is_an_error() {
    let title = format!("Title {}", "é".repeat(MAX_NAME + 1));
    for line in ["Tick ms 150 (slow)", "Wrap maybe", "Score lots", "Score 1000000001", "Par -1", "Goal some", &title] {
        let fault = drawing(&format!("{PICTURE}{line}\n")).unwrap_err().to_string();
        assert!(fault.starts_with("B7: ") && fault.contains(" holds "), "{fault}");
    }
}

#[test]
fn a_name_comes_back_as_it_was_typed() {
    for name in ["'t Hooft", "می\u{200C}خواهم", "👩\u{200D}🚀", "Ｒ２", "007"] {
        let side = format!("Format ３\nName {name}\nTitle {name}\nTemplate {name}\n");
        let Drawing { preferences: found, format, .. } = drawing(&format!("{PICTURE}{side}")).unwrap();
        assert_eq!(([found.name, found.title, found.template], format), ([name; 3].map(String::from), Some(3)));
    }
}

#[test]
fn a_picture_with_no_wall_is_as_large_as_it_was_typed() {
    let wanted = ["0000000", "0111000", "0000000", "0003020", "0000000"];
    for empty in [".", " "] {
        let rows = wanted.map(|row| row.replace('0', empty).replace("111", "RR1").replace('3', "#"));
        let found = drawing(&format!("{}\n\nWrap yes\n", rows.join("\n"))).unwrap();
        assert_eq!((digits(&found.setup), doubts(&found)), (wanted.map(String::from).to_vec(), String::new()));
    }
}

#[test]
fn levels_from_other_games_load() {
    let walls = digits(&drawing(PICTURE).unwrap().setup);
    let boxed = "╔═════╗\n║ 11@ ║\n║     ║\n║   2 ║\n║     ║\n╚═════╝\n";
    let framed = "+-----+\n| @11 |\n|     |\n|   2 |\n|     |\n+-----+\n";
    for (text, head) in [(boxed, 5), (framed, 3)] {
        let setup = drawing(text).unwrap().setup;
        assert_eq!((&digits(&setup), setup.snake[0]), (&walls, Cell::new(2, head)));
    }
    let bare = drawing(&PICTURE.replace(['1', '2'], " ")).unwrap();
    assert_eq!(bare.setup.snake, [Cell::new(3, 3)]);
    assert_eq!(doubts(&bare), "the board has no snake, so one was put at C3\n");
}
