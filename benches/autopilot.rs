//! How well and how fast the autopilot plays. A number after `--` plays that many seeds in place of 1,000.

use std::path::Path;
use std::time::{Duration, Instant};

use sheetsnake::{Autopilot, Player, Recording, Status};

/// `classic` with another tail rule or starting length, by way of a board in a CSV file.
fn classic(folder: &Path, seed: u64, tail_rule: &str, length: usize) -> Recording {
    let side = [format!("Seed,{seed}"), format!("Tail rule,{tail_rule}"), "Direction,right".into()];
    let mut text: String = side.iter().map(|cells| format!("\n{}{cells}", ",".repeat(32))).collect();
    text += &format!("{}{}{}", "\n".repeat(7), ",".repeat(13 - length), ",1".repeat(length));
    let path = folder.join("board.csv");
    std::fs::write(&path, text).expect("the folder is writable");
    let game = sheetsnake::load(path).expect("the board is legal").recording;
    assert_eq!((game.position().head(), game.position().height()), (sheetsnake::Cell::new(10, 13), 20));
    game
}

fn measure(name: &str, seeds: u64, start: impl Fn(u64) -> Recording) {
    let (mut wins, mut moves, mut total, mut slowest) = (0, 0, Duration::ZERO, Duration::ZERO);
    for seed in 0..seeds {
        let (mut game, mut pilot) = (start(seed), Autopilot::new());
        while !game.is_over() {
            let before = Instant::now();
            game.play(pilot.choose(game.position()), Player::Autopilot);
            let took = before.elapsed();
            (total, slowest) = (total + took, slowest.max(took));
        }
        wins += u64::from(game.position().status() == Status::Won);
        moves += game.last_frame() as u64;
    }
    let seconds = total.as_secs_f64() / seeds as f64;
    println!(
        "{name:32} won {wins} of {seeds}, mean {} moves, {seconds:.2} s a game, slowest move {slowest:.1?}",
        moves / seeds
    );
}

fn main() {
    let seeds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1000_u64).max(1);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for (tail_rule, length, seeds) in [("solid", 4, seeds), ("moves", 4, seeds), ("solid", 1, seeds.div_ceil(5))] {
        measure(&format!("classic, tail {tail_rule}, length {length}"), seeds, |seed| {
            classic(folder.path(), seed, tail_rule, length)
        });
    }
    for name in ["orchard", "mint", "console", "arcade", "maze"] {
        measure(name, seeds.div_ceil(10), |seed| sheetsnake::new_game(name, seed).expect("it is built in"));
    }
}
