//! Which frames a GIF shows, and for how long.

use std::collections::BTreeSet;

use crate::recording::{Recording, Step};

/// A longer game is sped up to fit this many pictures.
pub const MAX_PICTURES: usize = 1_500;
/// Browsers slow down pictures that are shown for less than this.
const MIN_DELAY_MS: u64 = 20;
/// How long the last picture stays before the loop restarts.
const HOLD_MS: u64 = 2_000;
/// How long the pictures before and after an edit stay, so that the eye catches the change.
const EDIT_MS: u64 = 600;
/// Any edits after this many pass like moves, to leave the pictures to the game.
const HELD_EDITS: usize = 100;

/// How many times faster than the game its GIF runs.
pub fn speed_factor(recording: &Recording) -> usize {
    match recording.last_frame() {
        last if last < MAX_PICTURES => 1,
        last => last.div_ceil(MAX_PICTURES - 1 - held(recording).len()),
    }
}

/// The frames to draw, each with how long it stays.
pub fn of(recording: &Recording) -> Vec<(usize, u64)> {
    let (last, held) = (recording.last_frame(), held(recording));
    let mut frames: BTreeSet<usize> = (0..last).step_by(speed_factor(recording)).collect();
    frames.extend(held.range(..last));
    let mut pictures: Vec<(usize, u64)> = Vec::new();
    for frame in frames {
        let tick_ms = recording.step_to(frame + 1).or(recording.step_to(frame)).map_or(0, Step::shown_ms);
        match pictures.last_mut() {
            _ if held.contains(&frame) => pictures.push((frame, EDIT_MS.max(tick_ms.into()))),
            Some((_, delay)) if *delay < MIN_DELAY_MS => *delay += u64::from(tick_ms),
            _ => pictures.push((frame, tick_ms.into())),
        }
    }
    pictures.iter_mut().for_each(|(_, delay)| *delay = MIN_DELAY_MS.max(*delay));
    pictures.push((last, HOLD_MS));
    pictures
}

/// The frames on either side of an edit.
fn held(recording: &Recording) -> BTreeSet<usize> {
    let edits = recording.chapters()[1..].iter().take(HELD_EDITS);
    edits.flat_map(|edit| [edit.first_frame - 1, edit.first_frame]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Direction;
    use crate::recording::testing::{edited, recorded};
    use crate::recording::{Player, TURN_BY_TURN};

    const BOARD: &str = "..... a.... ..... ..... ....*";

    #[test]
    fn a_long_game_is_sped_up_and_keeps_both_ends() {
        let pictures = of(&recorded(BOARD, &"RL".repeat(5_000)));
        assert!((MAX_PICTURES * 9 / 10..=MAX_PICTURES).contains(&pictures.len()));
        assert_eq!((pictures[0], pictures[1], pictures[pictures.len() - 1].0), ((0, 100), (7, 100), 10_000));
    }

    #[test]
    fn moves_made_turn_by_turn_are_shown_one_by_one() {
        let mut game = recorded(BOARD, "");
        game.preferences.tick_ms = TURN_BY_TURN;
        (0..2).for_each(|_| game.play(Direction::Right, Player::Human));
        assert_eq!(of(&game), [(0, 200), (1, 200), (2, HOLD_MS)]);
    }

    #[test]
    fn it_stops_on_both_sides_of_an_edit_however_fast_it_runs() {
        let pacing = "RL".repeat(5);
        let pictures = of(&(0..400).fold(recorded(BOARD, &pacing), |game, _| edited(game, BOARD, &pacing)));
        assert!(pictures.len() <= MAX_PICTURES);
        assert!(pictures.contains(&(10, EDIT_MS)) && pictures.contains(&(11, EDIT_MS)));
    }
}
