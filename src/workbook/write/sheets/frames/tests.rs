//! The film strip as it is in the file.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use proptest::prelude::*;
use zip::ZipArchive;

use super::*;
use crate::game::testing::seeded;
use crate::game::{Cell, Position};
use crate::recording::testing::{edited, random_recording, recorded};
use crate::recording::{Film, Recording};
use crate::workbook::write;

struct Written(ZipArchive<Cursor<Vec<u8>>>);

/// A cell's attributes and its value.
type FilmCells = BTreeMap<Address, (String, String)>;

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

impl Written {
    fn of(game: &Recording) -> Self {
        let mut bytes = Cursor::new(Vec::new());
        write::recording(game, &mut bytes).unwrap();
        Self(ZipArchive::new(bytes).unwrap())
    }

    fn part(&mut self, name: &str) -> String {
        io::read_to_string(self.0.by_name(name).unwrap()).unwrap()
    }

    /// The XML of each sheet, by name.
    fn sheets(&mut self) -> BTreeMap<String, String> {
        let book = self.part("xl/workbook.xml");
        let sheet = |(name, number): (&str, u32)| (name.into(), self.part(&format!("xl/worksheets/sheet{number}.xml")));
        between(&book, "<sheet name=\"", "\"").zip(1..).map(sheet).collect()
    }

    fn frames(&mut self) -> FilmCells {
        let cell = |xml: &str| {
            let (address, rest) = xml.split_once('"').unwrap();
            let (attributes, value) = rest.split_once("><v>")?;
            Some((address.parse().unwrap(), (attributes.into(), value.split_once('<')?.0.into())))
        };
        self.sheets()["Frames"].split("<c r=\"").skip(1).filter_map(cell).collect()
    }

    /// The glyph that each cell format shows in place of a number.
    fn glyphs(&mut self) -> Vec<String> {
        let styles = self.part("xl/styles.xml");
        let formats = between(&styles, "<cellXfs", "</cellXfs>").next().unwrap();
        let glyph = |id: &str| {
            let opening = format!("<numFmt numFmtId=\"{id}\" formatCode=\"&quot;");
            between(&styles, &opening, "&quot;").next().unwrap_or_default().trim().to_owned()
        };
        between(formats, "numFmtId=\"", "\"").map(glyph).collect()
    }
}

/// What a cell that is not empty should show. A part of the body points to the next one toward the head.
fn glyph_at(position: &Position, cell: Cell) -> &'static str {
    let Some(next) = position.snake().take_while(|&part| part != cell).last() else {
        return ["•^•", "•v•", "‹:", ":›"][position.direction() as usize];
    };
    let arrows = [(Direction::Up, "↑"), (Direction::Down, "↓"), (Direction::Left, "←"), (Direction::Right, "→")];
    match position.tile(cell) {
        Tile::Food => "●",
        Tile::Wall => "×",
        _ => arrows.into_iter().find(|&(way, _)| position.neighbour(cell, way) == Some(next)).unwrap().1,
    }
}

#[test]
fn the_whole_workbook_stays_under_ten_million_cells() {
    let board = |rest: &str| format!("a.*{} {}", rest.repeat(61), format!("{} ", ".".repeat(64)).repeat(63));
    let game = (0..20).fold(recorded(&board("."), ""), |game, _| edited(game, &board("#"), &"RL".repeat(100)));
    let rectangle = |xml: &String| {
        let cells = between(xml, "<c r=\"", "\"").map(|at| at.parse::<Address>().unwrap());
        let declared = between(xml, "<dimension ref=\"", "\"").flat_map(|area| area.split(':'));
        let last = Area::around(cells.chain(declared.map(|at| at.parse().unwrap()))).unwrap().last;
        u64::from(last.row + 1).max(1_000) * u64::from(last.column + 1).max(26)
    };
    let cells: u64 = Written::of(&game).sheets().values().map(rectangle).sum();
    assert!((9_000_000..10_000_000).contains(&cells), "{cells}");
}

#[test]
fn pages_are_set_by_a_scale_and_breaks_and_the_same_game_gives_the_same_sheets() {
    let game = recorded("..... ba*.. ..... ..... .....", "RD");
    let sheets = Written::of(&game).sheets();
    assert_eq!(between(&sheets["Frames"], "<brk id=\"", "\"").collect::<Vec<_>>(), ["9", "18"]);
    assert!(!sheets["Frames"].contains("fitTo"));
    assert_eq!(sheets, Written::of(&game).sheets());
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn each_frame_has_its_tiles_its_glyphs_and_its_marks(seed: u64) {
        let mut game = random_recording(seed);
        prop_assume!(game.moves().next().is_some());
        game.preferences.film = Film::All;
        let (layout, mut written) = (Layout(game.start().size()), Written::of(&game));
        let cells = written.frames();
        let value = |at: Address| cells.get(&at).map(|(_, value)| value.parse::<u32>().unwrap());
        let glyphs = written.glyphs();
        let mut cursor = game.cursor();
        for number in 0..=game.last_frame() {
            let frame = cursor.advance_to(number);
            let lowered = |at: Address| Address { row: at.row + number as u32 * layout.film_pitch(), ..at };
            let place = |cell| lowered(layout.board().address(cell));
            for cell in layout.0.cells() {
                prop_assert_eq!(value(place(cell)), tile_code(frame.position.tile(cell)).map(u32::from));
                if let Some((attributes, _)) = cells.get(&place(cell)) {
                    let format: usize = between(attributes, " s=\"", "\"").next().unwrap().parse().unwrap();
                    prop_assert_eq!(&glyphs[format], glyph_at(&frame.position, cell));
                }
            }
            let crash = frame.crash().map(|cell| u32::from(cell.row) * 100 + u32::from(cell.column));
            prop_assert_eq!(value(lowered(layout.side_line(CRASH_LINE))), crash);
            prop_assert_eq!(value(lowered(Address::new(0, layout.label_column()))).is_some(), frame.is_edit);
        }
    }
}

fn pacing(board: &str, frames: usize, film: Film) -> Recording {
    let mut recording = recorded(board, &"RL".repeat(frames)[..frames]);
    recording.preferences.film = film;
    recording
}

const OPEN: &str = "a.... ..... ..... ..... ....*";

#[test]
fn auto_keeps_every_frame_up_to_the_budget_and_then_both_ends() {
    assert_eq!(Strip::plan(&pacing(OPEN, AUTO_FRAMES, Film::Auto)).unwrap().thinned(), None);
    let long = pacing(OPEN, 25_000, Film::Auto);
    let frames: Vec<usize> = Strip::plan(&long).unwrap().frames().collect();
    assert_eq!((frames.len(), frames[0], frames[frames.len() - 1]), (AUTO_FRAMES, 0, 25_000));
    assert!(frames.windows(2).all(|pair| matches!(pair[1] - pair[0], 2 | 3)));
}

#[test]
fn walls_and_food_count_toward_the_cell_budget() {
    for rest in ["#", "*"] {
        let board = format!("a.*{} {}", rest.repeat(47), format!("{} ", rest.repeat(50)).repeat(19));
        assert_eq!(Strip::plan(&pacing(&board, 2_000, Film::Auto)).unwrap().count, AUTO_CELLS / 999);
    }
}

#[test]
fn so_do_walls_that_an_edit_added() {
    let board = |rest: &str| format!("a.*{} {}", rest.repeat(47), format!("{} ", rest.repeat(50)).repeat(19));
    let game = edited(recorded(&board("."), ""), &board("#"), &"RL".repeat(1_000));
    assert!((AUTO_CELLS - 2_000..=AUTO_CELLS).contains(&Strip::plan(&game).unwrap().filled_cells()));
}

#[test]
fn auto_gives_way_to_the_workbooks_limit_only_if_that_helps() {
    let count = |frames, film| Strip::plan(&pacing(OPEN, frames, film)).unwrap().count;
    assert!((111..AUTO_FRAMES).contains(&count(300_000, Film::Auto)));
    assert_eq!(count(390_000, Film::Auto), AUTO_FRAMES);
}

#[test]
fn all_stops_only_at_the_last_row_of_a_sheet() {
    assert_eq!(Strip::plan(&pacing(OPEN, 25_000, Film::All)).unwrap().count, 25_001);
    assert_eq!(Strip::plan(&pacing(OPEN, 200_000, Film::All)).unwrap().count, 1_048_576 / 9);
    assert!(Strip::plan(&pacing(OPEN, 1, Film::None)).is_none());
}
