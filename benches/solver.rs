//! How long the solver takes.

fn main() {}
