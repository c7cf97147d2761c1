//! Random moves for random games, spelled as people might type them.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};

use super::engine::{Moment, Typing, cells, loaded};
use crate::autopilot::Autopilot;
use crate::game::{Direction, Position};
use crate::recording::{Film, Player, Recording};
use crate::workbook::play::{ENTRIES, MAX_MOVES, entry_text, usual_frame};

/// Moves typed from the usual frame, from the start of a chapter, and from any frame. It also returns the games that
/// they make, having checked that the reader gives the same.
pub fn sitting(mut game: Recording, seed: u64) -> (Typing, Vec<Recording>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    game.preferences.film = Film::None;
    let chapter = game.chapters().choose(rng).unwrap();
    let frames = [usual_frame(&game), chapter.first_frame, rng.random_range(0..=game.last_frame())];
    let (moments, played) = frames.into_iter().map(|frame| moment(&game, frame, rng)).unzip();
    (Typing { game, moments }, played)
}

fn moment(game: &Recording, frame: usize, rng: &mut ChaCha8Rng) -> (Moment, Recording) {
    let (moves, played) = moves_from(game.branch(frame), MAX_MOVES, rng);
    let typed = cells(game, json!(frame), spelled(&moves, ENTRIES, rng));
    let read = loaded(game, None, &typed).unwrap().unwrap_or_else(|| game.branch(frame));
    assert_eq!(read.chapters(), played.chapters());
    (typed.into(), played)
}

/// Moves that may go on past the game's end or past the `limit`, and the game that they make.
pub fn moves_from(mut played: Recording, limit: usize, rng: &mut ChaCha8Rng) -> (Vec<Direction>, Recording) {
    let (mut pilot, mut moves) = (Autopilot::new(), Vec::new());
    let most = if rng.random_ratio(1, 20) { limit + 20 } else { rng.random_range(1..120) };
    let carelessness = if most > limit { 0.0 } else { *[0.0, 0.05, 0.3].choose(rng).unwrap() };
    for number in 0..most {
        let is_careless = played.is_over() || rng.random_bool(carelessness);
        let way =
            if is_careless { *Direction::ALL.choose(rng).unwrap() } else { pilot.choose(&endless(played.position())) };
        // A move into the neck would be a mistake, and no move.
        let way = Some(way).filter(|&way| played.position().steer(way) == way).unwrap_or(way.opposite());
        moves.push(way);
        if number < limit {
            played.play(way, Player::Sheet);
        }
    }
    (moves, played)
}

/// With a goal the autopilot would search for the shortest win, which is slow.
fn endless(position: &Position) -> Position {
    position.to_setup().goal(None).build().unwrap()
}

/// Letters and counts in either case, with spaces in them and empty cells between them.
pub fn spelled(mut moves: &[Direction], cells: usize, rng: &mut ChaCha8Rng) -> Vec<Json> {
    let mut entries = Vec::new();
    while let Some(&first) = moves.first() {
        let run = moves.iter().take_while(|&&way| way == first).count();
        let length = if entries.len() + 2 >= cells { moves.len() } else { rng.random_range(1..=moves.len().min(9)) };
        let (entry, taken) = match length <= run && rng.random() {
            true => (format!("{}{}{run}", first.letter(), ["", " "].choose(rng).unwrap()), run),
            false if rng.random() => (entry_text(&moves[..length]), length),
            false => (moves[..length].iter().map(|way| way.letter()).collect(), length),
        };
        entries.extend(rng.random_ratio(1, 10).then_some(Json::Null));
        entries.push(json!(if rng.random() { entry.to_lowercase() } else { entry }));
        moves = &moves[taken..];
    }
    entries
}
