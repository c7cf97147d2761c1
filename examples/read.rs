//! Reads a saved game, and prints where each meal was eaten.
//!
//! `cargo run --example read -- examples/game.xlsx`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a workbook to read")?;
    let loaded = sheetsnake::load(path)?;
    loaded.notices.iter().for_each(|notice| eprintln!("{notice}"));

    let mut food = None;
    for (frame, position) in loaded.recording.frames().enumerate() {
        if food == Some(position.head()) {
            println!("frame {frame}: ate at {}", position.head());
        }
        food = position.food();
    }
    println!("{} at frame {}", loaded.recording.position().status(), loaded.recording.last_frame());
    Ok(())
}
