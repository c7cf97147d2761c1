use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::game::Direction;
use crate::game::testing::seeded;
use crate::recording::Player;
use crate::recording::testing::{random_recording, recorded};
use crate::workbook::read::{BoardLocation, Contents};
use crate::workbook::write;

fn played(letters: &str) -> Recording {
    let mut game = recorded("..... ba*.. ..... ..... .....", letters);
    game.id = Some("bcdfghjk".into());
    game
}

fn written(game: &Recording) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    write::recording(game, &mut bytes).unwrap();
    bytes.into_inner()
}

fn sealed_game(bytes: &[u8]) -> Option<Recording> {
    Some(Sealed::open(Cursor::new(bytes))?.game()?.0)
}

/// The workbook with one part changed or added.
fn with_part(bytes: &[u8], name: &str, text: &str) -> Vec<u8> {
    let (mut from, mut to) = (ZipArchive::new(Cursor::new(bytes)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    let replaced = from.index_for_name(name);
    for index in (0..from.len()).filter(|&index| Some(index) != replaced) {
        to.raw_copy_file(from.by_index_raw(index).unwrap()).unwrap();
    }
    to.start_file(name, SimpleFileOptions::default()).unwrap();
    to.write_all(text.as_bytes()).unwrap();
    to.finish().unwrap().into_inner()
}

/// The workbook with another transcript, and sealed again.
fn with_transcript(bytes: &[u8], xml: &str) -> Vec<u8> {
    let bytes = with_part(bytes, TRANSCRIPT_PART, xml);
    with_part(&bytes, SEAL_PART, &seal_of(&mut ZipArchive::new(Cursor::new(&bytes)).unwrap()).unwrap())
}

#[test]
fn changing_or_adding_any_part_breaks_the_seal() {
    let bytes = written(&played("RD"));
    let zip = ZipArchive::new(Cursor::new(&bytes)).unwrap();
    assert!(Sealed::open(Cursor::new(&bytes)).is_some() && zip.comment().is_empty());
    for name in zip.file_names().map(|name| name.unwrap().into_owned()).chain(["notes.xml".into()]) {
        assert!(Sealed::open(Cursor::new(with_part(&bytes, &name, "<a/>"))).is_none(), "{name}");
    }
}

#[test]
fn a_transcript_that_is_cut_garbled_or_newer_gives_no_game() {
    let game = played("RDRRR");
    let (bytes, xml) = (written(&game), transcript_of(&game).unwrap());
    assert_eq!(sealed_game(&with_transcript(&bytes, &xml)), Some(game));
    let newer = format!("format=\"{}\"", FORMAT + 1);
    for (from, to) in [(" R\n<", "<"), ("RDRR", "RDRU"), (&format!("format=\"{FORMAT}\""), &newer), ("al 4", "al 5")] {
        assert!(xml.contains(from));
        assert_eq!(sealed_game(&with_transcript(&bytes, &xml.replace(from, to))), None, "{to}");
    }
}

#[test]
fn a_game_of_very_many_short_runs_has_no_transcript() {
    let mut game = recorded("a.... ..... ..... ..... ....*", "");
    for _ in 0..70_000 {
        game.play(Direction::Right, Player::Human);
        game.play(Direction::Left, Player::Autopilot);
    }
    assert!(transcript_of(&game).is_none() && transcript_of(&game.up_to(100_000)).is_some());
}

#[test]
fn an_audit_finds_a_transcript_of_another_game() {
    let (game, other) = (played("RD"), played("RU"));
    let forged = with_transcript(&written(&game), &transcript_of(&other).unwrap());
    assert_eq!(audit_transcript(Cursor::new(written(&game)), &game), Ok(()));
    assert_eq!(audit_transcript(Cursor::new(forged), &game), Err(Problem::FalseTranscript.into()));
}

#[test]
fn an_audit_finds_damage_in_any_part_under_an_intact_directory() {
    let game = played("RD");
    let bytes = written(&game);
    let mut zip = ZipArchive::new(Cursor::new(&bytes)).unwrap();
    for index in 0..zip.len() {
        let (part, mut damaged) = (zip.by_index_raw(index).unwrap(), bytes.clone());
        damaged[(part.data_start().unwrap() + part.compressed_size() / 2) as usize] ^= 0x55;
        let fault = audit_parts(Cursor::new(damaged)).unwrap_err();
        assert!(fault.to_string().contains(&*String::from_utf8_lossy(part.name_raw())), "{fault}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_transcript_and_the_sheets_give_the_same(
        seed: u64,
        name in "([ 'a1=<&\"\\\\\t\r\n\u{1}\u{85}\u{A0}\u{200B}１蛇]|_x0041_|]]>){0,70}",
        template in "[ 'a1]{0,3}",
        id in prop::option::of("[0-9a-f]{8}"),
        rewound: bool,
    ) {
        let mut game = random_recording(seed);
        (game.preferences.name, game.preferences.template, game.id, game.rewound) = (name, template, id, rewound);
        let bytes = written(&game);
        let outcomes = |contents: Contents| {
            let games = contents.game();
            let (id, drawing) = (contents.logged.unwrap().id, contents.drawing.unwrap());
            (id, games, drawing.setup.build(), drawing.seeded, drawing.preferences)
        };
        let from_sheets = Contents::read(Cursor::new(&bytes), &BoardLocation::default()).unwrap();
        prop_assert_eq!(audit_transcript(Cursor::new(&bytes), from_sheets.logged.as_ref().unwrap()), Ok(()));
        prop_assert_eq!(outcomes(Contents::of(sealed_game(&bytes).unwrap())), outcomes(from_sheets));
    }
}
