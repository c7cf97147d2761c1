//! Recordings for tests.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Film, Player, Preferences, Recording, TICKS, Theme};
use crate::game::testing::{drawn, random_position};
use crate::game::{Direction, Named};

/// A person's game on a board in the notation of [`drawn`].
pub fn recorded(picture: &str, letters: &str) -> Recording {
    let mut recording = Recording::new(drawn(picture).build().unwrap(), Preferences::default());
    Direction::from_letters(letters).unwrap().into_iter().for_each(|way| recording.play(way, Player::Human));
    recording
}

/// A short game from a random position, with random preferences and players. About half are lost.
pub fn random_recording(seed: u64) -> Recording {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let preferences = Preferences {
        tick_ms: rng.random_range(TICKS),
        speed_up: rng.random(),
        theme: *Theme::ALL.choose(&mut rng).unwrap(),
        film: *Film::ALL.choose(&mut rng).unwrap(),
        template: ["classic", "007", "=1+1", "<蛇> & \"co\""].choose(&mut rng).unwrap().to_string(),
    };
    let mut recording = Recording::new(random_position(rng.random(), 10), preferences);
    for _ in 0..rng.random_range(0..150) {
        let safe: Vec<Direction> =
            Direction::ALL.into_iter().filter(|&way| recording.position().is_safe(way)).collect();
        let choices = if safe.is_empty() || rng.random_bool(0.01) { &Direction::ALL[..] } else { &safe };
        recording.play(*choices.choose(&mut rng).unwrap(), *Player::ALL.choose(&mut rng).unwrap());
    }
    recording
}
