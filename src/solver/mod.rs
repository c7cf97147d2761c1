//! Finds the shortest win.
