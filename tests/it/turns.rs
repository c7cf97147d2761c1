//! Turn-by-turn play and wins, in a terminal.
