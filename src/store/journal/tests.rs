use tempfile::TempDir;

use super::*;
use crate::game::{Direction, Position, Setup, Size};
use crate::recording::testing::recorded;
use crate::recording::{MAX_FRAMES, Player, most_edits};

const OPEN: &str = "a.... ..... ..... ..... ....*";

fn locked() -> (Journal, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let workbook = folder.path().join("game.xlsx");
    (Journal::acquire(&workbook).unwrap().0, workbook, folder)
}

#[test]
fn a_journal_in_use_can_be_read_but_not_taken() {
    let (mut journal, workbook, _folder) = locked();
    journal.record(&recorded(OPEN, "RR")).unwrap();
    assert_eq!(read_journal(&workbook).unwrap().game, Some(recorded(OPEN, "RR")));
    assert!(matches!(Journal::acquire(&workbook).map(drop).map_err(|error| *error.problem), Err(Problem::Busy)));
}

#[cfg(windows)]
#[test]
fn a_journal_in_use_cannot_be_deleted() {
    let (journal, workbook, folder) = locked();
    assert!(fs::remove_file(names::journal(&workbook)).is_err());
    drop(journal);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_deleted_journal_is_made_again_with_the_whole_game_and_its_lock() {
    let (mut journal, workbook, _folder) = locked();
    journal.record(&recorded(OPEN, "RR")).unwrap();
    fs::remove_file(names::journal(&workbook)).unwrap();
    journal.record(&recorded(OPEN, "RRD")).unwrap();
    assert!(matches!(Journal::acquire(&workbook).map(drop).map_err(|error| *error.problem), Err(Problem::Busy)));
    drop(journal);
    assert_eq!(read_journal(&workbook).unwrap().game, Some(recorded(OPEN, "RRD")));
}

#[cfg(unix)]
#[test]
fn another_games_journal_in_its_place_is_left_alone() {
    let (mut journal, workbook, _folder) = locked();
    fs::remove_file(names::journal(&workbook)).unwrap();
    let mut rival = Journal::acquire(&workbook).unwrap().0;
    rival.record(&recorded(OPEN, "DD")).unwrap();
    assert!(journal.record(&recorded(OPEN, "R")).is_err());
    drop(rival);
    assert!(journal.record(&recorded(OPEN, "R")).is_err());
    journal.release();
    drop(journal);
    assert_eq!(read_journal(&workbook).unwrap().game, Some(recorded(OPEN, "DD")));
}

#[test]
fn a_journal_is_rewritten_before_it_passes_its_limit() {
    let (mut journal, workbook, folder) = locked();
    let mut game = recorded(OPEN, "");
    for way in [Direction::Right, Direction::Left].repeat(100) {
        game.play(way, Player::Human);
        journal.record_within(1_000, &game).unwrap();
        assert!(names::journal(&workbook).metadata().unwrap().len() <= 1_000);
    }
    assert!(Journal::acquire(&workbook).is_err() && journal.holds(&game));
    drop(journal);
    assert_eq!((read_journal(&workbook).unwrap().game, folder.path().read_dir().unwrap().count()), (Some(game), 1));
}

#[test]
fn the_worst_game_fits_a_journal() {
    let mut game = recorded(OPEN, "");
    let size = Size::new(99, 99).unwrap();
    let walled = Setup { size, walls: size.cells().skip(2).collect(), foods: Vec::new(), ..game.start().to_setup() };
    let walled: Position = walled.build().unwrap();
    game = Recording::new(walled, game.preferences);
    let (position, longest_move) = (transcript::whole(&game).len(), "00000000 moves 1001000 autopilot 60000 R\n".len());
    let edits = most_edits(size);
    assert!(((edits + 1) * position + (MAX_FRAMES + edits) * longest_move) as u64 <= 50 << 20);
}

#[test]
fn a_journal_past_the_limit_is_refused_and_kept() {
    let (journal, workbook, _folder) = locked();
    drop(journal);
    File::create(names::journal(&workbook)).unwrap().set_len(JOURNAL.most + 1).unwrap();
    for error in [Journal::acquire(&workbook).map(drop).unwrap_err(), read_journal(&workbook).unwrap_err()] {
        assert!(error.to_string().ends_with("game.xlsx.journal: this journal is too large: the limit is 80 MiB"));
    }
    assert_eq!(names::journal(&workbook).metadata().unwrap().len(), JOURNAL.most + 1);
}
