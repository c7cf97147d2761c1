//! The film strip as it is in the file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};

use proptest::prelude::*;
use zip::ZipArchive;

use super::*;
use crate::game::Position;
use crate::game::testing::seeded;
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

    /// Each of `cells` that has a border on this side.
    fn bordered(&mut self, cells: &FilmCells, side: &str) -> BTreeSet<Address> {
        let styles = self.part("xl/styles.xml");
        let borders: Vec<&str> = between(&styles, "<border>", "</border>").collect();
        let formats = between(&styles, "<cellXfs", "</cellXfs>").next().unwrap();
        let has_side = |id: &str| borders[id.parse::<usize>().unwrap()].contains(&format!("<{side} style"));
        let formats: Vec<bool> = between(formats, "borderId=\"", "\"").map(has_side).collect();
        let format = |attributes| between(attributes, " s=\"", "\"").next().map_or(0, |id| id.parse().unwrap());
        cells.iter().filter(|(_, (attributes, _))| formats[format(attributes)]).map(|(&at, _)| at).collect()
    }
}

/// The cells that have a part of the snake beside them, this way, that is not the next or the last part.
fn touching(position: &Position, way: Direction) -> Vec<Cell> {
    let places: BTreeMap<Cell, usize> = position.snake().zip(0..).collect();
    let beside = |cell| places.get(&position.size().neighbour(cell, way, false)?);
    let touches = |cell: &Cell| beside(*cell).is_some_and(|other| other.abs_diff(places[cell]) > 1);
    position.snake().filter(touches).collect()
}

#[test]
fn the_whole_workbook_stays_just_under_ten_million_cells() {
    let board = |rest: &str| format!("a.*{} {}", rest.repeat(61), format!("{} ", ".".repeat(64)).repeat(63));
    let game = (0..20).fold(recorded(&board("."), ""), |game, _| edited(game, &board("#"), &"RL".repeat(100)));
    let rectangle = |xml: &String| {
        let cells = between(xml, "<c r=\"", "\"").map(|at| at.parse::<Address>().unwrap());
        let declared = between(xml, "<dimension ref=\"", "\"").flat_map(|area| area.split(':'));
        let last = Area::around(cells.chain(declared.map(|at| at.parse().unwrap()))).unwrap().last;
        u64::from(last.row + 1).max(1_000) * u64::from(last.column + 1).max(26)
    };
    let cells: u64 = Written::of(&game).sheets().values().map(rectangle).sum();
    assert!((9_990_000..10_000_000).contains(&cells), "{cells}");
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
    fn each_frame_has_its_tiles_its_seams_and_its_marks(seed: u64) {
        let mut game = random_recording(seed);
        prop_assume!(game.moves().next().is_some());
        game.preferences.film = Film::All;
        let (layout, mut written) = (Layout(game.start().size()), Written::of(&game));
        let cells = written.frames();
        let value = |at: Address| cells.get(&at).map(|(_, value)| value.parse::<u32>().unwrap());
        let (mut cursor, mut seams) = (game.cursor(), [BTreeSet::new(), BTreeSet::new()]);
        for number in 0..=game.last_frame() {
            let frame = cursor.advance_to(number);
            let lowered = |at: Address| Address { row: at.row + number as u32 * layout.film_pitch(), ..at };
            let place = |cell| lowered(layout.board().address(cell));
            for cell in layout.0.cells() {
                prop_assert_eq!(value(place(cell)), tile_code(frame.position.tile(cell)).map(u32::from));
            }
            for (seams, way) in seams.iter_mut().zip([Direction::Right, Direction::Down]) {
                seams.extend(touching(&frame.position, way).into_iter().map(place));
            }
            let crash = frame.crash().map(|cell| u32::from(cell.row) * 100 + u32::from(cell.column));
            prop_assert_eq!(value(lowered(layout.side_line(CRASH_LINE))), crash);
            prop_assert_eq!(value(lowered(Address::new(0, layout.label_column()))).is_some(), frame.is_edit);
        }
        prop_assert_eq!(["right", "bottom"].map(|side| written.bordered(&cells, side)), seams);
    }
}
