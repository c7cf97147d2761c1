//! One thing at a time that a person may save.

use super::*;
use crate::recording::Theme;
use crate::workbook::templates::Template;
use crate::workbook::write;

#[test]
fn three_rounds_on_one_stale_sheet_give_one_game_and_two_files() {
    let mut sitting = Sitting::new();
    sitting.play("R").takes("B4=3 C4=3 D4=3", "3 walls added").play("D");
    sitting.takes("I6= B6=2", "food moved").play("D").takes("C4= I2=3", "1 wall added, 1 wall removed");
    sitting.is_at("....c..# ....b... #.#.a... ........ *.......");
    settle(&mut sitting.game);
    assert_eq!(files(&sitting.sheet.path), ["game-2.xlsx", "game-2.xlsx.journal", "game.xlsx"]);
    let (game, report) = (sitting.game.recording.clone(), sitting.quit());
    assert_eq!((game.edits(), game.last_frame(), load(&report.saved[0])), (3, 7, game));
}

#[test]
fn a_save_with_no_change_or_a_file_half_written_disturbs_nothing() {
    let mut sitting = Sitting::new();
    assert!(sitting.play("R").draw("A30=mine").is_none());
    let whole = fs::read(&sitting.sheet.path).unwrap();
    for length in [0, 1, whole.len() / 2] {
        fs::write(&sitting.sheet.path, &whole[..length]).unwrap();
        assert!(settle(&mut sitting.game).is_none(), "{length} bytes");
    }
    assert!(sitting.takes("B4=3", "1 wall added").draw("").is_none());
    assert_eq!(sitting.game.recording.edits(), 1);
}

#[test]
fn a_bad_board_is_named_and_its_other_changes_wait_until_it_is_mended() {
    let mut sitting = Sitting::new();
    assert!(sitting.refuses("B4=3 C5=x", "game.xlsx: Game!C5: found \"x\"").is_none());
    sitting.takes("C5=2", "1 wall added, food placed");
}

#[test]
fn a_change_that_does_not_fit_is_offered_as_a_branch_from_the_sheets_frame() {
    for (entries, words) in
        [("F3=3", "Game!F3: the snake is on this cell now"), ("B2=1", "Game!B2: the snake was redrawn")]
    {
        let mut sitting = Sitting::new();
        let offer = sitting.play("RD").refuses(entries, words).unwrap();
        let branch = sitting.game.accept(*offer, &sitting.destination()).unwrap();
        let left = std::mem::replace(&mut sitting.game, branch);
        let game = &sitting.game.recording;
        assert!((game.last_frame(), game.edits(), game.rewound) == (2, 1, true) && game.id != left.recording.id);
        sitting.takes("B6=3", "1 wall added");
    }
}

#[test]
fn a_change_can_be_taken_back_until_the_next_move() {
    let mut sitting = Sitting::new();
    let before = sitting.game.recording.clone();
    sitting.takes("B4=3", "1 wall added").takes("L24=mint", "theme changed");
    assert_eq!((sitting.game.recording.preferences.theme, sitting.game.recording.edits()), (Theme::Mint, 1));
    (0..3).for_each(|_| sitting.game.undo());
    assert_eq!(sitting.game.recording, before);
    assert!(!sitting.takes("B5=3", "1 wall added").play("R").game.can_undo());
    sitting.is_at("..cba... ........ ........ #....... .......*");
}

#[test]
fn taking_a_change_back_keeps_what_was_set_by_a_flag_or_a_key_since() {
    let mut sitting = Sitting::new();
    sitting.quit();
    sitting.sheet.save("B4=3");
    let resumed =
        Resume::new(&sitting.sheet.path, sitting.destination()).open(|it| it.name = "Ada".into(), &mut vec![]);
    let Ok(Resumption::Playing(mut game)) = resumed else { panic!("the game does not go on") };
    game.set_preferences(|preferences| preferences.tick_ms = 250);
    game.undo();
    let Recording { preferences, .. } = &game.recording;
    assert_eq!((game.recording.edits(), preferences.name.as_str(), preferences.tick_ms), (0, "Ada", 250));
}

#[test]
fn a_room_that_is_closed_fills_and_opens_again_with_a_door() {
    let mut sitting = Sitting::new();
    sitting.takes("B5=3 C6=3", "2 walls added; walls seal off B6 from the snake, so that room counts as wall");
    sitting.is_at(".cba.... ........ ........ #....... ##.....*").takes("I2=3", "1 wall added");
    sitting.takes("B5=", "1 wall removed").is_at(".cba...# ........ ........ ........ .#.....*");
}

#[test]
fn an_edit_revives_a_game_that_is_over_and_saved() {
    let mut sitting = Sitting::new();
    sitting.takes("F2=3", "1 wall added").play("R");
    assert!(settle(&mut sitting.game).is_none() && files(&sitting.sheet.path) == ["game-2.xlsx", "game.xlsx"]);
    sitting.takes("F2=", "1 wall removed").play("R").is_at("..cba... ........ ........ ........ .......*");
    assert_eq!(load(&sitting.folder.path().join("game-2.xlsx")), sitting.game.recording);
}

#[test]
fn a_sheet_whose_id_was_cleared_is_still_the_games() {
    Sitting::new().play("R").takes("L33= B4=3", "1 wall added");
}

#[test]
fn a_new_board_size_is_offered_as_a_new_game() {
    let mut sitting = Sitting::new();
    let offer = sitting.refuses("A7=6", "the board was resized from 8x5 to 8x6").unwrap();
    assert_eq!((offer.game.last_frame(), offer.game.start().height(), offer.game.rewound), (0, 6, false));
}

#[test]
fn a_kill_just_before_or_after_an_edit_is_taken_loses_nothing() {
    for is_taken in [false, true] {
        let mut sitting = Sitting::new();
        sitting.play("RD").sheet.save("B4=3");
        if is_taken {
            // A folder in the way of the draft stands for a kill before the save: only the journal gets the edit.
            fs::create_dir(names::draft(&sitting.sheet.path)).unwrap();
            sitting.game.link.watcher.look_now();
            assert!(matches!(sitting.game.look(), Some(News::Taken(_))));
            assert!(sitting.game.wait().is_err());
            fs::remove_dir(names::draft(&sitting.sheet.path)).unwrap();
        }
        sitting.kill();
        sitting.game = try_resume(&sitting.sheet.path).unwrap().0;
        assert_eq!((sitting.game.recording.last_frame(), sitting.game.recording.edits()), (4, 1));
        sitting.is_at("...cb... ....a... #....... ........ .......*").takes("B5=3", "1 wall added");
    }
}

#[test]
fn a_sheet_that_was_saved_between_sittings_gives_only_what_is_new() {
    let mut sitting = Sitting::new();
    sitting.takes("I6= F2=2", "food moved").play("RD").quit();
    sitting.sheet.save("B6=3");
    let ours = sitting.folder.path().join("game-2.xlsx");
    // Both were saved long before the journal of the next sitting is made.
    set_time(&ours, SystemTime::now() - Duration::from_secs(200));
    set_time(&sitting.sheet.path, SystemTime::now() - Duration::from_secs(100));
    sitting.game = try_resume(&ours).unwrap().0;
    sitting.game.set_preferences(|preferences| preferences.tick_ms = 250);
    sitting.game.watch_neighbours();
    let Some(News::Taken(taken)) = settle(&mut sitting.game) else { panic!("the wall was not taken") };
    assert_eq!(taken, format!("1 wall added in {}", sitting.sheet.path.display()));
    assert_eq!((sitting.game.recording.last_frame(), sitting.game.recording.position().score()), (5, 1));
}

#[test]
fn of_the_files_that_are_open_beside_a_game_only_one_that_it_has_left_behind_is_its_own() {
    let cases = [
        ("R", "ours", "Ada", true),
        ("R", "ours", "", true),
        ("RR", "ours", "Ada", false),
        ("D", "ours", "Ada", false),
        ("R", "ours", "Bob", false),
        ("R", "another", "Ada", false),
    ];
    for (letters, id, name, is_taken) in cases {
        let folder = TempDir::new().unwrap();
        let save = |file: &str, letters, id: &str, name: &str| {
            let (mut game, path) = (recorded(BOARD, letters), folder.path().join(file));
            (game.id, game.preferences.name) = (Some(id.into()), name.into());
            crate::save(&game, &path).map(|_| path).unwrap()
        };
        let sheet = Spreadsheet::open(&save("other.xlsx", letters, id, name));
        fs::write(folder.path().join("~$other.xlsx"), "").unwrap();
        let mut sitting =
            Sitting { game: try_resume(&save("game.xlsx", "RR", "ours", "Ada")).unwrap().0, sheet, folder };
        sitting.game.watch_neighbours();
        assert!(settle(&mut sitting.game).is_none());
        assert_eq!(sitting.draw("B6=3").is_some(), is_taken, "{letters} {id} {name}");
    }
}

#[test]
fn a_persons_copy_is_the_one_to_open_while_they_draw_in_it() {
    let mut sitting = Sitting::new();
    let [theirs, ours, owner] =
        ["game.xlsx", "game-2.xlsx", "~$game.xlsx"].map(|name| sitting.folder.path().join(name));
    fs::write(&owner, "").unwrap();
    sitting.takes("B4=3", "1 wall added");
    assert_eq!(sitting.game.workbook_to_open(), Some(&*theirs));
    fs::remove_file(owner).unwrap();
    assert_eq!(sitting.game.workbook_to_open(), Some(&*ours));
    sitting.sheet = Spreadsheet::open(&ours);
    sitting.takes("B5=3", "1 wall added").quit();
    assert_eq!(files(&sitting.sheet.path), ["game-2.xlsx", "game-3.xlsx", "game.xlsx"]);
}

#[test]
fn a_level_that_is_changed_before_the_first_move_is_played_as_it_is_drawn() {
    let folder = TempDir::new().unwrap();
    let (path, classic) = (folder.path().join("level.xlsx"), Template::find("classic").unwrap().drawing());
    let setup = classic.setup.seed(7);
    write::template(&setup, true, &classic.preferences, fs::File::create(&path).unwrap()).unwrap();
    let mut sitting = Sitting { game: try_resume(&path).unwrap().0, sheet: Spreadsheet::open(&path), folder };
    sitting.takes("B2=3 C2=3 D2=3", "3 walls added");
    assert_eq!(sitting.game.recording, load(&path));
    sitting.quit();
    assert_eq!(files(&sitting.sheet.path), ["level.xlsx"]);
}

#[test]
fn moves_typed_on_play_are_taken_and_taken_back_until_the_terminal_moves() {
    let mut sitting = Sitting::new();
    sitting
        .takes("Play!0=DD", "2 moves played on the sheet")
        .takes("Play!0=DRR", "1 move taken back on the sheet, 2 moves played on the sheet");
    sitting.is_at("........ ...cba.. ........ ........ .......*").takes("Play!0=", "3 moves taken back on the sheet");
    let offer = sitting.play("R").refuses("Play!0=D", "do not follow from where the game is now").unwrap();
    assert_eq!(
        (offer.game.moves().last(), offer.game.last_frame(), offer.game.rewound),
        (Some(Direction::Down), 2, true)
    );
}
