//! Writing and reading together.

use std::io::Cursor;

use proptest::prelude::*;

use super::layout::tile_code;
use super::read::{BoardLocation, Contents};
use super::templates::{TEMPLATES, Template};
use super::write;
use crate::diagnostic::Problem;
use crate::game::testing::{mangle, random_position, seeded};
use crate::game::{Cell, Direction, Named, Position, TailRule};
use crate::recording::testing::random_recording;
use crate::recording::{Player, Preferences, Recording};

fn written(game: &Recording) -> Vec<u8> {
    let mut bytes = Vec::new();
    write::recording(game, Cursor::new(&mut bytes)).unwrap();
    bytes
}

/// Without the part that holds the time, so that a seed always damages the same bytes.
fn undated(workbook: &[u8]) -> Vec<u8> {
    let mut from = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut to = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let dated = from.index_for_name("docProps/core.xml");
    for index in (0..from.len()).filter(|&index| Some(index) != dated) {
        to.raw_copy_file(from.by_index_raw(index).unwrap()).unwrap();
    }
    to.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) -> Contents {
    Contents::read(Cursor::new(bytes), &BoardLocation::default()).unwrap()
}

fn position_in(bytes: &[u8]) -> Position {
    read(bytes).drawing.unwrap().setup.build().unwrap()
}

#[test]
fn the_first_templates_are_the_boards_that_they_promise() {
    let promised = [
        ("classic", "30x20", 10, 10..=13, 100, TailRule::Moves, "garden"),
        ("orchard", "20x20", 10, 4..=6, 150, TailRule::Solid, "orchard"),
        ("mint", "20x15", 8, 2..=6, 500, TailRule::Moves, "mint"),
        ("console", "20x20", 11, 11..=11, 100, TailRule::Moves, "console"),
        ("arcade", "20x20", 1, 1..=4, 250, TailRule::Solid, "arcade"),
        ("maze", "30x20", 10, 10..=13, 125, TailRule::Moves, "maze"),
    ];
    assert_eq!(promised.clone().map(|promise| promise.0), TEMPLATES.map(|template| template.name)[..6]);
    for (name, size, row, columns, tick_ms, tail_rule, theme) in promised {
        let drawing = Template::find(name).unwrap().drawing();
        let (setup, preferences) = (drawing.setup, drawing.preferences);
        assert_eq!(setup.snake, columns.rev().map(|column| Cell::new(row, column)).collect::<Vec<_>>());
        assert_eq!((setup.size.to_string().as_str(), setup.rules.tail_rule), (size, tail_rule));
        assert_eq!((setup.direction, setup.foods.first(), drawing.seeded), (Some(Direction::Right), None, false));
        assert_eq!((setup.rules.wrap, setup.walls.len()), if name == "maze" { (true, 168) } else { (false, 0) });
        assert_eq!(
            (preferences.tick_ms, preferences.theme.name(), preferences.template.as_str()),
            (tick_ms, theme, name)
        );
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_recording_survives_a_write_and_a_read(seed: u64) {
        let game = random_recording(seed);
        prop_assert_eq!(read(&written(&game)).into_verified(), Ok(game));
    }

    #[test]
    fn saving_at_any_frame_and_resuming_gives_the_same_game(seed: u64, cut: prop::sample::Index) {
        let game = random_recording(seed);
        let frame = cut.index(game.last_frame() + 1);
        let bytes = written(&game.up_to(frame));
        let mut resumed = read(&bytes).game().unwrap().0;
        // `Game` alone must be enough for the same future, food included.
        let mut position = position_in(&bytes);
        let chapter = &game.chapters()[game.chapter_at(frame)];
        let rest = chapter.steps[frame - chapter.first_frame..].iter().map(|step| (step.way, step.player));
        for (way, player) in rest.chain(chapter.fatal_move.map(|way| (way, Player::Human))) {
            resumed.play(way, player);
            position.step(way);
        }
        prop_assert_eq!(position, game.frame_at(chapter.last_frame()).position);
        prop_assert!(game.continues(&resumed) && resumed.last_chapter() == chapter);
    }

    #[test]
    fn any_position_reads_back_exactly_with_its_side_cells(seed: u64) {
        let position = random_position(seed, 30);
        let mut bytes = Vec::new();
        write::template(&position.to_setup(), true, &Preferences::default(), &mut bytes).unwrap();
        prop_assert_eq!(position_in(&bytes), position);
    }

    #[test]
    fn any_position_reads_back_in_a_legal_order_without_side_cells(seed: u64) {
        // Nothing on a bare grid can say that the snake crosses an edge.
        let unwrapped = |offset| random_position(seed.wrapping_add(offset), 30).to_setup().wrap(false).build().ok();
        let position = (0..).find_map(unwrapped).unwrap();
        let mut book = rust_xlsxwriter::Workbook::new();
        let rows = position.tiles().chunks(position.width().into());
        book.add_worksheet().write_row_matrix(3, 2, rows.map(|row| row.iter().map(|&tile| tile_code(tile).unwrap_or(0)))).unwrap();
        let found = position_in(&book.save_to_buffer().unwrap());
        prop_assert_eq!((found.size(), found.tiles()), (position.size(), position.tiles()));
    }

    #[test]
    fn a_fuzzed_workbook_is_refused_or_gives_a_part_of_the_game(seed: u64) {
        let game = random_recording(seed);
        let loaded = match Contents::read_unguarded(Cursor::new(mangle(&undated(&written(&game)), seed)), &BoardLocation::default()) {
            Ok(loaded) => loaded,
            Err(fault) => {
                let blames_the_file = matches!(*fault.problem, Problem::Damaged(_) | Problem::Foreign(_) | Problem::TooLarge { .. });
                prop_assert!(blames_the_file, "{fault}");
                return Ok(());
            }
        };
        // A garbled heading can cost the players or the ticks, though never a move. Then it does not verify.
        let ways = |game: &Recording| game.steps().map(|step| step.way).collect::<Vec<_>>();
        if let Some(logged) = &loaded.logged {
            prop_assert!(logged.start() == game.start() && ways(&game).starts_with(&ways(logged)));
        }
        if let Ok(verified) = loaded.into_verified() {
            prop_assert!(verified.continues(&game) && game.continues(&verified));
        }
    }
}
