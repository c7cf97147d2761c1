//! How long a day's puzzles take to make.

fn main() {}
