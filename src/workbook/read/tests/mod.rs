//! Boards as people bring them, in delimited text for brevity: every format shares the same reader.

mod formulas;
mod fuzz;
mod slips;

use std::io::Cursor;

use super::source::Visitor;
use super::*;
use crate::diagnostic::Problem;
use crate::game::{Cell, Direction, MAX_SCORE, Position};
use crate::recording::Player;
use crate::workbook::value::Value;
use crate::workbook::{Address, write};

const SHEET: &str = "\
,1,2,3,4,5,6,,,
1,,,,,,,,Frame,0
2,,1,1,,,,,Score,7
3,,1,1,,3,,,Head row,3
4,,,,,,,,Head column,2
5,,,,,,2,,Trail,RDL
,,,,,,,,Seed,123456789
,,,,,,,,Wrap,yes
";
const BARE: &str = "0,0,0,0,0,0\n0,1,1,1,0,0\n0,0,0,0,3,0\n0,0,0,0,0,0\n0,0,0,0,2,0\n";

/// Goes round the guard that turns a panic into a fault, so that these tests would see one.
fn drawing(bytes: impl AsRef<[u8]>) -> Result<Drawing, Error> {
    Contents::read_unguarded(Cursor::new(bytes.as_ref()), &BoardLocation::default())?.drawing
}

fn position(bytes: impl AsRef<[u8]>) -> Position {
    drawing(bytes).unwrap().setup.build().unwrap()
}

fn cells(pairs: &[(u8, u8)]) -> Vec<Cell> {
    pairs.iter().map(|&(row, column)| Cell::new(row, column)).collect()
}

fn fault(text: &str) -> String {
    drawing(text).unwrap_err().to_string()
}

#[test]
fn a_sheet_gives_its_board_and_side_cells() {
    let setup = drawing(SHEET).unwrap().setup;
    assert_eq!(
        (setup.size.to_string(), setup.score, setup.rules.seed, setup.rules.wrap),
        ("6x5".into(), 7, 123_456_789, true)
    );
    assert_eq!(setup.snake, cells(&[(3, 2), (3, 3), (2, 3), (2, 2)]));
    assert_eq!((setup.foods, setup.walls), (cells(&[(5, 6)]), cells(&[(3, 5)])));
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let quoted: String = SHEET.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let trimmed: String = SHEET.lines().map(|line| format!("{}\n", line.trim_end_matches(','))).collect();
    let forms = [
        SHEET.replace(',', ";"),
        SHEET.replace(',', "\t"),
        SHEET.replace(',', "|"),
        SHEET.replace(',', ", "),
        SHEET.replace('\n', "\r\n"),
        SHEET.replace('\n', "\r"),
        SHEET.replace('\n', "\r\r\n"),
        SHEET.replace('\n', "\n\n"),
        SHEET.replace("123456789", "\"123,456,789\""),
        SHEET.replace("123456789", "=\"123456789\""),
        SHEET.replace("yes", "TRUE").replace("Head row", "head_row:"),
        format!("\u{FEFF}sep=;\n{}", SHEET.replace(',', ";")),
        format!("My best game; really\n\n{SHEET}\nExported on Monday\n"),
        quoted,
        trimmed,
    ];
    for form in forms {
        assert_eq!(position(&form), position(SHEET), "{form}");
    }
    let utf16 =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("{mark}{SHEET}").encode_utf16().flat_map(bytes));
    for bytes in [utf16("\u{FEFF}", u16::to_le_bytes), utf16("\u{FEFF}", u16::to_be_bytes)] {
        assert_eq!(position(bytes), position(SHEET));
    }
    assert!(drawing(utf16("", u16::to_le_bytes)).unwrap_err().to_string().ends_with("saved as UTF-8"));
}

#[test]
fn a_byte_that_is_not_utf_8_is_named_wherever_it_is() {
    let with_byte = |text: &str| Vec::from_iter(text.bytes().map(|byte| if byte == b'?' { 0xE9 } else { byte }));
    let titled = drawing(with_byte(&format!("{PICTURE}Title Caf?"))).unwrap();
    let said = "not all was read: B7: the text is not UTF-8, so some of it cannot be read; save it as UTF-8";
    assert_eq!(titled.remarks[0].to_string(), said);
    for text in
        [PICTURE.replace('2', "?"), PICTURE.replace('#', "?"), format!("{PICTURE}Seed 1?2"), BARE.replace('3', "3?")]
    {
        let fault = drawing(with_byte(&text)).unwrap_err().to_string();
        assert!(fault.contains("save it as UTF-8"), "{fault}");
    }
}

#[test]
fn a_title_may_begin_as_a_file_of_another_kind_does() {
    for title in ["PK's first", "PK", "<3 for Ada", "<Level 1>"] {
        assert_eq!(position(format!("{title}\n\n{PICTURE}")).tiles(), position(PICTURE).tiles(), "{title}");
    }
}

#[test]
fn two_levels_in_one_file_are_refused_as_such() {
    for level in [&PICTURE.replace(' ', "."), PICTURE, BARE, WALLED] {
        for gap in ["\n", "Level two\n", "\nGoal all\n\n"] {
            assert!(fault(&format!("{level}{gap}{level}")).contains("more than one level"), "{level}{gap}");
        }
    }
}

#[test]
fn goal_all_needs_a_food_that_can_be_reached() {
    let begun = |top: &str| drawing(format!("{top}\n...##\n.....\nR1...\n.....\nGoal all")).unwrap().begin();
    assert!(
        begun("...#2")
            .unwrap_err()
            .to_string()
            .starts_with("E1: Goal is all, but the board has no food that the snake can")
    );
    assert_eq!(begun("2..#2").unwrap().0.position().to_setup().foods, cells(&[(1, 1)]));
}

#[test]
fn goal_all_is_turn_by_turn_unless_a_tick_is_given() {
    let tick = |side: &str| drawing(format!("{PICTURE}{side}")).unwrap().preferences.tick_ms;
    assert_eq!(["Goal all", "Goal all\nTick ms", "Goal all\nTick ms 80", "Goal 3", ""].map(tick), [0, 0, 80, 100, 100]);
}

#[test]
fn a_persons_own_sheets_are_listed() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().set_name("Notes").unwrap();
    book.add_worksheet().set_name("Mine").unwrap().write(2, 2, 1).unwrap();
    book.add_worksheet().set_name("Helper").unwrap();
    let read = Contents::read(Cursor::new(book.save_to_buffer().unwrap()), &BoardLocation::default());
    assert_eq!(read.unwrap().own_sheets, ["Notes"]);
}

#[test]
fn a_bare_grid_reads_the_same_however_it_is_laid_out() {
    let indexed: String = (0..).zip(BARE.lines()).map(|(row, line)| format!("{row},{line}\n")).collect();
    let forms = [
        BARE.replace('0', ""),
        BARE.replace('0', "-"),
        BARE.replace('0', "-").replace(',', ""),
        indexed.clone(),
        BARE.replace(',', " "),
        BARE.replace(',', ""),
        BARE.replace("0,", "0.0,"),
        BARE.replace('0', ".").replace(',', ""),
        BARE.replace("3,0\n", "3,0\n\n"),
        format!("Level one\n{BARE}"),
        format!("# Level one\n#\n{}", BARE.replace(',', " ")),
        format!("###########\n{}", BARE.replace(',', " ")),
        BARE.replace('3', "#"),
        BARE.replace('3', "#").replace(',', " "),
        BARE.replace('3', "#").replace('0', ".").replace(',', ""),
        format!(",0,1,2,3,4,5\n{indexed}"),
        format!("0,1,2,3,4,5\n{BARE}"),
    ];
    for form in forms {
        assert_eq!(position(&form).tiles(), position(BARE).tiles(), "{form}");
    }
}

#[test]
fn decimal_commas_are_read_with_any_separator() {
    for (separator, quote) in [(";", ""), ("\t", ""), ("|", ""), (" ", ""), ("; ", ""), (",", "\""), (";", "\"")] {
        for decimals in ["0", "00", "000"] {
            let cells =
                |line: &str| line.split(',').map(|cell| format!("{quote}{cell},{decimals}{quote}")).collect::<Vec<_>>();
            let text: String = BARE.lines().map(|line| cells(line).join(separator) + "\n").collect();
            assert_eq!(position(&text).tiles(), position(BARE).tiles(), "{text}");
        }
    }
}

const WALLED: &str = "3,3,3,3,3,3,3\n3,,1,1,1,,3\n3,,,,,,3\n3,,,,2,,3\n3,,,,,,3\n3,3,3,3,3,3,3\n";
const PICTURE: &str = "#######\n# 111 #\n#     #\n#   2 #\n#     #\n#######\n";

#[test]
fn a_picture_reads_as_it_looks() {
    let forms = [
        PICTURE.to_owned(),
        PICTURE.replace('\n', "\r\n"),
        PICTURE.replace('\n', "   \n"),
        PICTURE.replace('\n', "\n\n"),
        PICTURE.replace(' ', "."),
        PICTURE.replace(' ', "-"),
        PICTURE.replace(' ', "_"),
        format!("Level\n-----\n{PICTURE}"),
        PICTURE.replace("111", "RR1"),
        PICTURE.lines().map(|line| format!("    {line}\n")).collect(),
        format!("Level #1, by A, B, C and D, 2026\n\n{PICTURE}\nGood luck\n"),
        format!("# Level 1\n{PICTURE}Score 3\n"),
    ];
    for form in forms {
        assert_eq!(position(&form).tiles(), position(WALLED).tiles(), "{form}");
    }
    let ragged = position("#######\n# 111\n\n#   2 #\n#\n####\n");
    assert_eq!((ragged.size().to_string(), ragged.walls().count()), ("7x6".into(), 15));
    let labelled = drawing(format!("{PICTURE}Wrap yes\nTick ms: 250\n")).unwrap();
    assert_eq!((labelled.setup.rules.wrap, labelled.preferences.tick_ms), (true, 250));
    assert!(fault(&PICTURE.replace('2', "*")).starts_with("E4: found \"*\" on the board A1:G6"));
}

#[test]
fn a_blank_line_opens_no_gap_in_the_walls() {
    for blank in ["", "   ", "\t", "\n "] {
        let text = WALLED.replace("2,,3\n", &format!("2,,3\n{blank}\n"));
        assert_eq!(position(&text).tiles(), position(WALLED).tiles(), "{text}");
    }
}

#[test]
fn a_point_that_may_mark_thousands_is_not_guessed_at() {
    let with_tick = |tick: &str| SHEET.replace("Frame,0", &format!("Tick ms,\"{tick}\""));
    assert_eq!(
        fault(&with_tick("1.000")),
        "J2: Tick ms holds \"1.000\", which may mean 1 or 1000; type it without the point"
    );
    for (typed, meant) in [("1.500", 1500), ("100.000", 100), ("1,000", 1000), ("100,000", 100), ("250.00", 250)] {
        assert_eq!(drawing(with_tick(typed)).unwrap().preferences.tick_ms, meant, "{typed}");
    }
}

#[test]
fn a_limit_never_cuts_text_short_without_a_word() {
    let (down, across) = (|lines| "note\n".repeat(lines), |columns| ",".repeat(columns));
    let shifted = |columns| WALLED.lines().map(|line| format!("{}{line}\n", across(columns))).collect::<String>();
    let limit = "the limit of 1,000 lines and 256 columns";
    for cut in [down(995) + WALLED, down(2000) + WALLED, down(995) + PICTURE, shifted(250), shifted(300)] {
        assert!(fault(&cut).contains(limit), "{}", fault(&cut));
    }
    let is_told = |text: String| drawing(text).unwrap().remarks.iter().any(|remark| remark.to_string().contains(limit));
    assert!(is_told(WALLED.to_owned() + &down(2000)));
    assert!(!is_told(down(994) + WALLED + "\n,,,\n") && !is_told(shifted(249)));
}

#[test]
fn a_fence_of_walls_marks_out_a_board() {
    let fenced = "Level,,,,,\n,3,3,3,3,3\n,3,1,1,,3\n,3,,,,3\n,3,,,2,3\n,3,3,3,3,3\n";
    assert_eq!((position(fenced).size().to_string(), position(fenced).head()), ("5x5".into(), Cell::new(2, 3)));
}

#[test]
fn a_fence_may_have_doors_and_a_legend() {
    let fenced = ",3,3,,3,3,,,\n,3,1,1,,3,,1,snake\n,,,,,,,2,food\n,3,,,2,3,,,\n,3,3,,3,3,,,\n";
    assert_eq!((position(fenced).size().to_string(), position(fenced).walls().count()), ("5x5".into(), 12));
}

#[test]
fn a_blank_line_is_a_row_where_nothing_else_could_be() {
    let found = position("1,1,,,,\n\n,,,2,,\n\n3,,,,,\n3,,,,,\n3,,,,,\n");
    assert_eq!((found.height(), found.food()), (7, Some(Cell::new(3, 4))));
}

#[test]
fn an_export_of_the_tutorial_sheet_is_still_thirty_by_twenty() {
    let found = position(",,,,,,\n,,,,,,\n,,1,1,,,\n,,,,,,\n,,,,,,\n,,,,,,2\n");
    assert_eq!((found.size().to_string(), found.head()), ("30x20".into(), Cell::new(2, 3)));
}

#[test]
fn a_row_inserted_in_the_board_outranks_the_height() {
    let taller = SHEET.replace("\n5,", "\n,,,,,,,,Height,5\n5,");
    assert_eq!((position(&taller).height(), position(&taller).food()), (6, Some(Cell::new(6, 6))));
}

#[test]
fn side_cells_find_a_board_that_has_no_rulers() {
    let text = ",,,,,,,,\n,,,,,,,Frame,0\n,1,1,,,,,Width,5\n,,,,,,,Height,5\n,,,,,,,,\n,,,,,2,,,\n";
    assert_eq!((position(text).size().to_string(), position(text).food()), ("5x5".into(), Some(Cell::new(5, 5))));
}

#[test]
fn letters_give_the_order_of_a_coiled_snake() {
    let found = position("0,0,0,0,0\n0,D,L,0,0\n0,R,1,0,0\n0,0,0,0,0\n0,0,0,0,2\n");
    assert_eq!(found.snake().collect::<Vec<_>>(), cells(&[(3, 3), (3, 2), (2, 2), (2, 3)]));
}

#[test]
fn every_choice_is_announced() {
    let says = |text: &str, words: &str| {
        assert!(drawing(text).unwrap().remarks.iter().any(|remark| remark.to_string().contains(words)), "{words}")
    };
    says(BARE, "took D2 as the head and B2 as the tail");
    says(",,,,,\n,1,,,,\n,,,,,2\n", "took B2:AE21 as the board");
    says(&SHEET.replace("2,,1,1", "2,,D,1"), "C3: this D was overruled");
    says(&SHEET.replace("Wrap,yes", "Format,1"), "the side cells lack Wrap, Tail rule, Tick ms");
    says(&format!("{SHEET},,3,3,,,,,,\n"), "C9: \"3\" is outside the board B2:G6 and was left out, with 1 more");
    says(&SHEET.replace("RDL", ""), "its order is a guess");
    says(&SHEET.replace(",2,,Trail", ",,,Trail"), "no food");
    says(&SHEET.replace("123456789", "1.23457E+17"), "J7: the seed was saved as a number and may have been rounded");
    says(&SHEET.replace("Frame,0", "Length,9"), "recomputed: Length (J2)");
    says(&SHEET.replace("Frame,0", "Direction,right"), "right leads into the neck, so the snake heads left");
    assert_eq!(drawing(SHEET).unwrap().remarks, []);
}

#[test]
fn errors_name_the_cell_what_is_there_and_what_would_be_right() {
    let cases = [
        (SHEET.replace(",3,,,H", ",x,,,H"), "F4: found \"x\" on the board B2:G6, where a cell holds 1 (snake)"),
        (SHEET.replace(",3,,,H", ",1,,,H"), "F4: the snake is in pieces"),
        (SHEET.replace("Score,7", "Score,-1"), "J3: Score holds \"-1\"; it must be a whole number from 0 to"),
        (SHEET.replace("Frame,0", "Theme,plaid"), "J2: Theme holds \"plaid\"; it must be one of "),
        (SHEET.replace("Frame,0", "Tick ms,-1"), "J2: Tick ms holds \"-1\"; it must be a whole number from 0 to 60000"),
        (SHEET.replace("Frame,0", "Wrap,no"), "J2: Wrap is \"no\" here but \"yes\" in J8"),
        (SHEET.replace("Frame,0", "Format,99"), "J2: format 99 was made by a newer version"),
        ("0,1,0,0\n".repeat(4), "A1:D4: a board is from 5x5 to 99x99 cells, not 4x4"),
        (format!("1{}\n", ",0".repeat(99)).repeat(5), "not 100x5"),
        ("Name,Age,Town\nA,34,X\nB,1,Y\n".into(), "no board found"),
        ("1,1,,x\n,,2,\n".into(), "has no snake; type 1 in at least one cell. Note: took B2:AE21"),
        ("<html><table></table></html>".into(), "HTML"),
    ];
    for (text, expected) in cases {
        assert!(fault(&text).contains(expected), "{} lacks {expected}", fault(&text));
    }
}

#[test]
fn a_game_that_began_at_the_highest_score_and_ate_still_loads() {
    let start = drawing(format!("{}Score {MAX_SCORE}\n", BARE.replace("1,1,1,0", "1,1,1,2"))).unwrap();
    let (mut game, mut bytes) = (start.begin().unwrap().0, Vec::new());
    game.play(Direction::Right, Player::Human);
    write::recording(&game, Cursor::new(&mut bytes)).unwrap();
    let read = Contents::read_unguarded(Cursor::new(bytes), &BoardLocation::default()).unwrap();
    assert_eq!(read.into_verified().unwrap().position().score(), MAX_SCORE + 1);
}

#[test]
fn each_level_of_a_book_has_its_own_size_or_its_own_fault() {
    let block = |number: usize, width: usize, par: &str| {
        let side =
            format!("Frame,{number} Width,{width} Height,5 Seed,1 Tail-row,1 Tail-column,1 Title,Frame Par,{par}");
        let cells = |row| format!("{}{}", if row == 0 { "1,2" } else { "," }, ",".repeat(width));
        side.split(' ').enumerate().map(|(row, side)| format!(",{}{side}\n", cells(row))).collect::<String>()
            + &",\n".repeat(20)
    };
    let levels = |text: String| opening::levels(&mut Source::open(Cursor::new(text)).unwrap(), "").unwrap();
    let found = levels([block(1, 9, "4"), block(2, 5, "few"), block(3, 7, "6"), block(9, 7, "6")].concat());
    let shown = found.into_iter().map(|level| match level {
        Ok(level) => format!("{} {:?}", level.position.size(), level.preferences.par),
        Err(fault) => fault.to_string().split(';').next().unwrap().into(),
    });
    assert_eq!(
        Vec::from_iter(shown),
        ["9x5 Some(4)", "I36: Par holds \"few\"", "7x5 Some(6)", "K85: Frame holds \"9\""]
    );
}

/// A workbook's cells in memory, so that they can be changed at random.
struct Cells(Vec<(String, Vec<(Address, Value)>)>);

impl Cells {
    fn source(&self) -> Source<'_> {
        let scan = |sheet: &str, _, visit: &mut Visitor| {
            let (_, cells) = self.0.iter().find(|(name, _)| name == sheet).unwrap();
            let _ = cells.iter().try_for_each(|(at, value)| visit(*at, value.clone(), None));
            Ok(Default::default())
        };
        let sheets = self.0.iter().map(|(name, _)| (name.clone(), false)).collect();
        Source { sheets, names: Vec::new(), scan: Box::new(scan) }
    }
}
