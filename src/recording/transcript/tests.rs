use proptest::prelude::*;

use super::*;
use crate::game::Direction;
use crate::game::testing::{mangle, seeded};
use crate::recording::Player;
use crate::recording::testing::{edited, random_recording, recorded};

fn parse(bytes: &[u8]) -> Result<Option<Recording>, Unreadable> {
    super::parse(bytes).map(|salvage| salvage.game.filter(|game| game.entries() > 0))
}

/// As a live game writes it: a line for each move or edit.
fn journal(game: &Recording) -> String {
    let stages = (1..=game.entries()).map(|entries| game.first_entries(entries));
    let mut held = None;
    stages.fold(first_line(), |text, stage| text + &lines_after(held.replace(Held::all_of(&stage)).as_ref(), &stage))
}

fn short_game() -> Recording {
    recorded("..... ba*.. ..... ..... .....", "RDRRR")
}

#[test]
fn a_journal_torn_anywhere_gives_every_whole_line() {
    let (game, text) = (short_game(), journal(&short_game()));
    for cut in 0..text.len() {
        let whole_moves = text[..=cut].lines().count().saturating_sub(2 + usize::from(&text[cut..=cut] != "\n"));
        let found = parse(&text.as_bytes()[..cut]).unwrap();
        assert_eq!(found.as_ref().map_or(0, Recording::entries), whole_moves, "cut at {cut}");
        assert!(found.is_none_or(|found| game.continues(&found)));
    }
}

#[test]
fn no_move_is_applied_twice_or_after_a_gap() {
    let text = journal(&short_game());
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let with = |picks: &[usize]| parse(picks.iter().map(|&pick| lines[pick]).collect::<String>().as_bytes()).unwrap();
    assert_eq!(with(&[0, 1, 2, 3, 2, 3, 4]), Some(short_game().up_to(3)));
    assert_eq!(with(&[0, 1, 2, 4, 5]), Some(short_game().up_to(1)));
}

#[test]
fn a_change_of_level_is_kept() {
    let mut game = short_game().up_to(2);
    let (text, held) = (journal(&game), Held::all_of(&game));
    game.preferences.tick_ms = 250;
    assert_eq!(parse((text + &lines_after(Some(&held), &game)).as_bytes()), Ok(Some(game)));
}

#[test]
fn newer_and_foreign_journals_are_refused() {
    assert_eq!(parse(b"sheetsnake journal 99\n"), Err(Unreadable::Newer));
    assert_eq!(parse(b"Dear diary\n"), Err(Unreadable::Foreign));
}

#[test]
fn an_edit_that_was_taken_back_is_gone() {
    let before = short_game().up_to(2);
    let (mistake, mut after) = (edited(before.clone(), "a.... ..... ..#.. ..... ....*", ""), before.clone());
    after.play(Direction::Down, Player::Human);
    let cut = Held::all_of(&mistake).cut_to(before.entries());
    let in_turn = lines_after(Some(&cut), &before) + &lines_after(Some(&Held::all_of(&before)), &after);
    let after_a_failed_write = lines_after(Some(&cut), &after);
    for lines in [in_turn, after_a_failed_write] {
        assert_eq!(parse((journal(&mistake) + &lines).as_bytes()), Ok(Some(after.clone())));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_survives_its_journal(seed: u64) {
        let game = random_recording(seed);
        let expected = Ok(Some(game.clone()).filter(|game| game.entries() > 0));
        prop_assert_eq!(&parse(journal(&game).as_bytes()), &expected);
        prop_assert_eq!(&parse((first_line() + &lines_after(None, &game)).as_bytes()), &expected);
    }

    #[test]
    fn fuzzed_bytes_give_a_part_of_the_game_or_nothing(seed: u64) {
        let game = random_recording(seed);
        if let Ok(Some(found)) = parse(&mangle(journal(&game).as_bytes(), seed)) {
            prop_assert!(game.continues(&found));
        }
    }

    #[test]
    fn fuzzed_records_with_good_checksums_give_a_legal_game_or_nothing(seed: u64) {
        let text = journal(&random_recording(seed).up_to(4));
        let records: Vec<&str> = text.lines().skip(1).map(|line| &line[9..]).collect();
        let mangled = mangle(records.join("\n").as_bytes(), seed);
        let text: String = String::from_utf8_lossy(&mangled).lines().map(line).collect();
        if let Ok(Some(found)) = parse((first_line() + &text).as_bytes()) {
            prop_assert_eq!(parse(journal(&found).as_bytes()), Ok(Some(found)));
        }
    }
}
