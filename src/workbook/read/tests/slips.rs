//! Every form gives the same board, and no slip in one goes unmentioned.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Cells, PICTURE, drawing};
use crate::game::testing::seeded;
use crate::game::{Cell, Goal, Setup, TailRule};
use crate::recording::{MAX_NAME, Theme};
use crate::workbook::read::source::Source;
use crate::workbook::read::{BoardLocation, Contents, Drawing};
use crate::workbook::{Address, Value};

fn doubts(drawing: &Drawing) -> String {
    drawing.remarks.iter().filter(|remark| remark.is_doubt).map(|it| format!("{it}\n")).collect()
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
const FORMS: [([&str; 6], &str); 35] = [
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
    (["LEVEL = [\n", "    [", ", ", "],  # row 0", "\n", "\n    # [0, 0, 3, 3, 0, 0],\n]\n"], "0123"),
    (["const char *map[] = {\n", "  \"", "", "\", // row 1", "\n", "\n};\n"], ".12#"),
    (["Level\n─────\n\n", "", "", "", "\n", "\n\n═════\n"], ".12#"),
    (["", "", ",", "", "\n", "\nTitle,\"Open\nWrap,no\n"], "0123"),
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

/// How a sheet shows where its board is.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Marking {
    Name,
    Rulers,
    SideCells,
    Zeros,
    Fence,
    Tutorial,
}

/// The board as it is meant to be read, and a sheet that has it from B2.
fn on_a_sheet(rows: &[String], marking: Marking) -> (Vec<String>, BTreeMap<Address, Value>) {
    let mut rows = rows.to_vec();
    if marking == Marking::Fence {
        let fence = ["3".repeat(rows[0].len())];
        rows = [&fence, &rows[..], &fence].concat().iter().map(|row| format!("3{row}3")).collect();
    } else if marking == Marking::Tutorial {
        rows.resize(20, String::new());
        rows = rows.iter().map(|row| format!("{row:0<30}")).collect();
    }
    let (height, width, mut cells) = (rows.len() as u32, rows[0].len() as u16, BTreeMap::new());
    for (row, digits) in (1..).zip(&rows) {
        let typed = (1..).zip(digits.chars()).filter(|&(_, digit)| digit != '0' || marking == Marking::Zeros);
        cells.extend(typed.map(|(column, digit)| (Address::new(row, column), Value::typed(&digit.to_string()))));
    }
    if marking == Marking::Rulers {
        cells.extend((1..=height).map(|row| (Address::new(row, 0), Value::Number(row.into()))));
        cells.extend((1..=width).map(|column| (Address::new(0, column), Value::Number(column.into()))));
    } else if marking == Marking::SideCells {
        for (row, (label, number)) in (1..).zip([("Seed", 7), ("Width", width.into()), ("Height", height)]) {
            cells.insert(Address::new(row, width + 2), Value::word(label));
            cells.insert(Address::new(row, width + 3), Value::Number(number.into()));
        }
    }
    (rows, cells)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_slip_in_or_next_to_a_board_on_a_sheet_is_used_or_named(
        rows in any_board(),
        marking in select(vec![Marking::Name, Marking::Rulers, Marking::SideCells, Marking::Zeros, Marking::Fence, Marking::Tutorial]),
        [row, column]: [Index; 2],
        slip in select(vec!["", "x", "7", "0", "2", "3", "#", "wall"]),
    ) {
        let (rows, mut cells) = on_a_sheet(&rows, marking);
        let (height, width) = (rows.len(), rows[0].len());
        let read = |cells: &BTreeMap<Address, Value>| {
            let book = Cells(vec![("Level".into(), Vec::from_iter(cells.clone()))]);
            let name = ("Board".into(), format!("Level!B2:{}", Address::new(height as u32, width as u16)));
            let mut source = Source { names: Vec::from_iter(Some(name).filter(|_| marking == Marking::Name)), ..book.source() };
            Contents::from_source(&mut source, &BoardLocation::default())?.drawing
        };
        let whole = read(&cells).unwrap();
        prop_assert_eq!(&digits(&whole.setup), &rows);
        let (row, column) = (row.index(height + 2), column.index(width + 2));
        // A title in A1 touches only the board's corner.
        prop_assume!((1..=height).contains(&row) || (1..=width).contains(&column));
        let at = Address::new(row as u32, column as u16);
        let is_ruler = cells.insert(at, Value::typed(slip)).is_some() && !whole.place.area.contains(at);
        if let Ok(found) = read(&cells) {
            // A piece of a board that is typed next to one may make it larger.
            let (area, shown) = (found.place.area, digits(&found.setup).concat());
            let digit = |cell| cells.get(&area.address(cell)).and_then(Value::text).unwrap_or("0").replace('#', "3");
            // Only a shorter ruler makes it smaller.
            let is_whole = area.contains(whole.place.area.first) && area.contains(whole.place.area.last);
            let is_right = (is_whole || is_ruler && slip.is_empty())
                && shown == String::from_iter(found.setup.size.cells().map(digit))
                && (area.contains(at) || slip.is_empty() || is_ruler);
            prop_assert!(is_right || doubts(&found) != doubts(&whole), "{at} without a word: {:#?}", digits(&found.setup));
        }
    }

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
        let found = drawing(format!("{board}{side}")).unwrap();
        let (rules, preferences) = (found.setup.rules, &found.preferences);
        assert_eq!((rules.goal, rules.wrap, rules.tail_rule, rules.seed), (Some(Goal::All), true, TailRule::Solid, 7));
        assert_eq!((preferences.par, preferences.tick_ms, preferences.theme), (Some(12), 0, Theme::Maze));
        assert_eq!((preferences.title.as_str(), doubts(&found).as_str()), ("The long way, round 2", ""));
    }
}

#[test]
fn side_cells_are_read_beside_a_board_and_as_keys() {
    let rows = ["0,0,0,0,0", "0,1,1,0,0", "0,0,0,0,0", "0,0,0,2,0", "0,0,0,0,0"];
    let beside =
        rows.iter().zip([",,Title,Moat", ",,Wrap,yes", ",,Goal,3", "", ""]).map(|(row, side)| format!("{row}{side}\n"));
    let keys = format!(r#"{{"title":"Moat","wrap":true,"rows":[[{}]],"goal":3}}"#, rows.join("],["));
    let open_quote = format!("{}\nTitle,\"Moat\nWrap,yes\nGoal,3\n", rows.join("\n"));
    for (text, doubt) in [(String::from_iter(beside), ""), (keys, "A3: \"rows:\" is outside"), (open_quote, "")] {
        let found = drawing(text).unwrap();
        assert_eq!(digits(&found.setup), rows.map(|row| row.replace(',', "")));
        assert_eq!((found.setup.rules.wrap, found.setup.rules.goal), (true, Goal::score(3).ok()));
        assert!(found.preferences.title.ends_with("Moat"));
        assert!(
            doubts(&found).starts_with(doubt) && doubts(&found).is_empty() == doubt.is_empty(),
            "{}",
            doubts(&found)
        );
    }
}

#[test]
fn a_line_that_is_not_used_is_named() {
    for (line, named) in [
        ("(slow)", "A7: \"(slow)\" is outside the board A1:G6"),
        ("\nWarp yes", "A8: \"Warp yes\" is outside"),
        ("####", "D7: the rows are uneven"),
    ] {
        let said = doubts(&drawing(format!("{PICTURE}{line}\n")).unwrap());
        assert!(said.contains(named), "{said}");
    }
    let mixed = drawing("3,3,3,3,3\n3,1,1,0,3\n3;0;0;0;3\n3;0;2;0;3\n3;3;3;3;3\n").unwrap_err().to_string();
    assert!(mixed.contains("not 5x3") && mixed.contains("is outside the board"), "{mixed}");
    let in_the_margin = "    111..\n0   .....\n    ....2\n    .....\n    .....\n";
    assert!(doubts(&drawing(in_the_margin).unwrap()).contains("A1: the rows are uneven"));
    assert_eq!(drawing(format!("{PICTURE}Tick ms 1 500\n")).unwrap().preferences.tick_ms, 1500);
}

#[test]
fn a_setting_on_a_sheet_that_is_not_used_is_named() {
    let said = |typed: &str| {
        let (_, mut cells) =
            on_a_sheet(&["00000", "01110", "00000", "00020", "00000"].map(String::from), Marking::Zeros);
        let typed = typed.split(", ").map(|cell| cell.split_once(' ').unwrap());
        cells.extend(typed.map(|(at, text)| (at.parse().unwrap(), Value::typed(text))));
        let book = Cells(vec![("Level".into(), Vec::from_iter(cells))]);
        doubts(&Contents::from_source(&mut book.source(), &BoardLocation::default()).unwrap().drawing.unwrap())
    };
    let panel = "J1 Settings, J2 Goal, K2 4, J3 Seed, J4 RULES, J5 Wrap, K5 yes, M2 Have fun";
    for quiet in [panel, "J2 Name, K2 Score, J3 Ada, K3 12", "J2 Format, K2 3, M2 Goal rush: not played yet"] {
        assert_eq!(said(quiet), "", "{quiet}");
    }
    for (typed, named) in [
        (format!("{panel}, J6 Goal, K6 lots"), "J6"),
        (format!("{panel}, M9 Goal, N9 5"), "M9"),
        (format!("{panel}, J6 Tale rule, K6 solid"), "K6"),
        (format!("{panel}, L3 7"), "L3"),
        ("J2 Goal, J3 Goal, K3 4".into(), "J3"),
        ("J2 Wrap, J3 yes".into(), "J3"),
        ("J2 Wrap: yes".into(), "J2"),
        ("J2 Tick ms 150 (slow)".into(), "J2"),
    ] {
        assert!(said(&typed).starts_with(&format!("Level!{named}: ")), "{typed}: {}", said(&typed));
    }
}

#[test]
fn a_1_among_the_settings_is_no_stray_snake() {
    let sheet = ",1,2,3,4,5,,Goal,4\n1,,,,,,,Wrap,no\n2,,,,,,,Seed,5\n3,,,2,,,,Lives,1\n4\n5\n";
    let said = doubts(&drawing(sheet).unwrap());
    assert!(said.starts_with("I4: \"1\" was left out; a side cell is") && said.contains("so one was put at"), "{said}");
}

#[test]
fn a_label_whose_value_cannot_be_read_is_an_error() {
    let title = format!("Title {}", "é".repeat(MAX_NAME + 1));
    for line in ["Tick ms 150 (slow)", "Wrap maybe", "Score lots", "Score 1000000001", "Par -1", "Goal some", &title] {
        let fault = drawing(format!("{PICTURE}{line}\n")).unwrap_err().to_string();
        assert!(fault.starts_with("B7: ") && fault.contains(" holds "), "{fault}");
    }
}

#[test]
fn a_name_comes_back_as_it_was_typed() {
    for name in ["'t Hooft", "می\u{200C}خواهم", "👩\u{200D}🚀", "Ｒ２", "007"] {
        let side = format!("Format ３\nName {name}\nTitle {name}\nTemplate {name}\n");
        let Drawing { preferences: found, format, .. } = drawing(format!("{PICTURE}{side}")).unwrap();
        assert_eq!(([found.name, found.title, found.template], format), ([name; 3].map(String::from), Some(3)));
    }
}

#[test]
fn a_picture_with_no_wall_is_as_large_as_it_was_typed() {
    let wanted = ["0000000", "0111000", "0000000", "0003020", "0000000"];
    for empty in [".", " "] {
        let rows = wanted.map(|row| row.replace('0', empty).replace("111", "RR1").replace('3', "#"));
        let found = drawing(format!("{}\n\nWrap yes\n", rows.join("\n"))).unwrap();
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
    let two_heads = drawing(PICTURE.replace("111", "@1@")).unwrap();
    assert!(two_heads.remarks.iter().any(|remark| remark.to_string().contains("as the head")));
    let bare = drawing(PICTURE.replace(['1', '2'], " ")).unwrap();
    assert_eq!(bare.setup.snake, [Cell::new(3, 3)]);
    assert_eq!(doubts(&bare), "the board has no snake, so one was put at C3\n");
}
