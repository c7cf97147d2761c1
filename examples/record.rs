//! Lets the autopilot eat twenty foods, and saves the game.
//!
//! `cargo run --example record`

use sheetsnake::{Autopilot, Player};

fn main() -> Result<(), sheetsnake::Error> {
    let mut game = sheetsnake::new_game("classic", 42)?;
    let mut pilot = Autopilot::new();
    while game.position().score() < 20 && !game.is_over() {
        game.play(pilot.choose(game.position()), Player::Autopilot);
    }
    println!("{}", sheetsnake::save(&game, "recorded.xlsx")?.path.display());
    Ok(())
}
