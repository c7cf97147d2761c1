//! Recordings for tests.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Film, Player, Preferences, Recording, TICKS, Theme};
use crate::game::testing::{drawn, random_position, random_position_of, with_random_goal};
use crate::game::{Direction, Named, Position};

/// A person's game on a board in the notation of [`drawn`].
pub fn recorded(picture: &str, letters: &str) -> Recording {
    let mut recording = Recording::new(drawn(picture).build().unwrap(), Preferences::default());
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| recording.play(way, Player::Human));
    recording
}

/// `game`, edited into this board and played on.
pub fn edited(mut game: Recording, picture: &str, letters: &str) -> Recording {
    game.edit(drawn(picture).build().unwrap());
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| game.play(way, Player::Human));
    game
}

/// Any position that `game` could be edited into.
pub fn random_edit(game: &Recording, seed: u64) -> Position {
    with_random_goal(&random_position_of(game.start().size(), seed), seed)
}

/// A short game from a random position, with random preferences and players. About half are lost, and half edited.
pub fn random_recording(seed: u64) -> Recording {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let preferences = Preferences {
        tick_ms: rng.random_range(TICKS) * u16::from(rng.random_bool(0.8)),
        speed_up: rng.random(),
        theme: *Theme::ALL.choose(&mut rng).unwrap(),
        film: *Film::ALL.choose(&mut rng).unwrap(),
        template: ["classic", "007", "=1+1", "<蛇> & \"co\""].choose(&mut rng).unwrap().to_string(),
        name: ["", "Ada", "@SUM(A1)", "Zoë <3"].choose(&mut rng).unwrap().to_string(),
        title: ["", "The moat", "=A1", "12"].choose(&mut rng).unwrap().to_string(),
        par: rng.random_bool(0.5).then(|| rng.random_range(1..100)),
        chapter: ["", "Tails", "1,000"][seed as usize % 3].into(),
        note: ["", "Mind the gap, then turn.", "=1.000", &"Zoë, go on. ".repeat(50)[..649]][seed as usize % 4].into(),
    };
    let mut recording = Recording::new(with_random_goal(&random_position(rng.random(), 10), seed), preferences);
    let edit_chance = *[0.0, 0.03].choose(&mut rng).unwrap();
    for _ in 0..rng.random_range(0..150) {
        if rng.random_bool(edit_chance) {
            recording.edit(random_edit(&recording, rng.random()));
            continue;
        }
        let safe: Vec<Direction> =
            Direction::ALL.into_iter().filter(|&way| recording.position().is_safe(way)).collect();
        let choices = if safe.is_empty() || rng.random_bool(0.01) { &Direction::ALL[..] } else { &safe };
        recording.play(*choices.choose(&mut rng).unwrap(), *Player::ALL.choose(&mut rng).unwrap());
    }
    recording
}
