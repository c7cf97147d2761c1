//! Whatever is done to a file, it gives what it shows or says what is wrong.

use proptest::prelude::*;

use super::*;
use crate::game::testing::{mangle, seeded};
use crate::recording::testing::random_recording;

fn any_value() -> impl Strategy<Value = Value> {
    let words = ["", "U", "L", "RRRRDDDD", "Frame", "Move", "Seed", "Width", "yes", "won", "left", "1e300", "é"];
    let numbers = [-1.0, 0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 64.0, 255.0, 65_535.0, 1e6, 1e19, f64::NAN];
    prop_oneof![
        prop::sample::select(words.to_vec()).prop_map(Value::typed),
        prop::sample::select(numbers.to_vec()).prop_map(Value::Number),
        Just(Value::Uncalculated),
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn fuzzed_text_gives_what_it_shows_or_a_fault(seed: u64, sample in prop::sample::select(vec![SHEET, BARE, PICTURE])) {
        let bytes = mangle(sample.as_bytes(), seed);
        match drawing(&bytes) {
            Ok(Drawing { setup, .. }) => {
                let typed = |characters: &[u8]| bytes.iter().filter(|byte| characters.contains(byte)).count();
                prop_assert!((1..=typed(b"1@UDLRudlr").max(1)).contains(&setup.snake.len()));
                prop_assert!(setup.walls.len() <= typed(b"3#+-|\xE2") && setup.foods.len() <= typed(b"2"));
                prop_assert_eq!(setup.build().map(|position| position.length()), Ok(setup.snake.len()));
            }
            Err(fault) => {
                let is_about_the_file = matches!(*fault.problem, Problem::NoBoard(_) | Problem::Foreign(_) | Problem::Empty | Problem::SeveralLevels);
                prop_assert!(fault.place.is_some() || is_about_the_file, "{fault}");
            }
        }
    }

    #[test]
    fn fuzzed_notes_below_a_board_leave_it_as_it_was(seed: u64) {
        let notes = String::from_utf8_lossy(&mangle(b"drawn on a Monday, for my aunt", seed)).replace(['"', '\n', '\r', ';'], "");
        prop_assert_eq!(position(format!("{SHEET}\n\nRemark {notes}")), position(SHEET));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn fuzzed_cells_give_the_game_or_say_what_is_wrong(
        seed: u64,
        edits in prop::collection::vec((0..3_usize, any::<prop::sample::Index>(), any_value()), 1..8),
    ) {
        let mut game = random_recording(seed).up_to(8);
        game.preferences.film = crate::recording::Film::None;
        let mut bytes = Vec::new();
        write::recording(&game, Cursor::new(&mut bytes)).unwrap();
        let mut file = Source::open(Cursor::new(bytes)).unwrap();
        let sheets = ["Game", "Start", "Log", "Edits"].into_iter().filter_map(|name| file.find_sheet(name));
        let mut book = Cells(sheets.map(|name| (name, Vec::new())).collect());
        for (name, cells) in &mut book.0 {
            file.for_each_cell(name, |at, value| {
                cells.push((at, value));
                Ok(())
            }).unwrap();
        }
        let resumed = |book: &Cells| Contents::from_source(&mut book.source(), &BoardLocation::default())?.game();
        let shown = |game: &Recording| (game.position().tiles().to_vec(), game.position().head(), game.last_frame());
        let (untouched, remarks) = resumed(&book).unwrap();
        prop_assert_eq!((shown(&untouched), remarks), (shown(&game), Vec::new()));
        for (sheet, index, value) in edits {
            index.get_mut(&mut book.0[sheet].1).1 = value;
            match resumed(&book) {
                Ok((found, remarks)) => {
                    prop_assert!(shown(&found) == shown(&game) || !remarks.is_empty(), "another game, without a word");
                    prop_assert_eq!(found.frames().last(), Some(found.position().clone()));
                }
                Err(fault) => prop_assert!(fault.place.is_some() || matches!(*fault.problem, Problem::NoBoard(_)), "{fault}"),
            }
        }
    }
}
