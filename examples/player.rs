//! A player of your own. This one heads for the food and looks only one move ahead, so it soon traps itself.
//!
//! `cargo run --example player`

use sheetsnake::{Direction, Player, Position};

fn choose(position: &Position) -> Direction {
    let distance = |way| {
        let (next, food) = position.neighbour(position.head(), way).zip(position.food())?;
        Some(next.row.abs_diff(food.row) + next.column.abs_diff(food.column))
    };
    let safe = Direction::ALL.into_iter().filter(|&way| position.is_safe(way));
    safe.min_by_key(|&way| distance(way)).unwrap_or(position.direction())
}

fn main() -> Result<(), sheetsnake::Error> {
    let mut game = sheetsnake::new_game("classic", 7)?;
    while !game.is_over() {
        game.play(choose(game.position()), Player::Script);
    }
    let path = sheetsnake::save(&game, "greedy.xlsx")?.path;
    println!("{} with {} points: {}", game.position().status(), game.position().score(), path.display());
    Ok(())
}
