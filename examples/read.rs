//! Reads a saved game, and prints where each meal was eaten.
//!
//! `cargo run --example read -- examples/game.xlsx`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a workbook to read")?;
    let loaded = sheetsnake::load(path)?;
    loaded.notices.iter().for_each(|notice| eprintln!("{notice}"));

    let mut foods = Vec::new();
    for (frame, position) in loaded.recording.frames().enumerate() {
        if foods.contains(&position.head()) {
            println!("frame {frame}: ate at {}", position.head());
        }
        foods = position.foods().collect();
    }
    println!("{} at frame {}", loaded.recording.position().status(), loaded.recording.last_frame());
    Ok(())
}
