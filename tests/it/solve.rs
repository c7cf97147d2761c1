//! `solve`, and the autopilot on a level with a goal.
