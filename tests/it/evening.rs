//! One game after another, in a terminal.
