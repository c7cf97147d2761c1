//! The moves that are typed as a workbook is written, made by the real rules. They give the formulas' cached results.

use crate::game::{Direction, Position, Status};

pub struct Attempt {
    /// Before the first move, and after each that the snake survived.
    positions: Vec<Position>,
    /// The last may be fatal. None leads into the neck.
    ways: Vec<Direction>,
    pub status: Status,
}

impl Attempt {
    pub fn new(start: &Position, moves: &[Direction]) -> Self {
        let mut position = start.clone();
        let mut positions = vec![start.clone()];
        for &way in moves {
            position.step(way);
            positions.extend(matches!(position.status(), Status::Playing | Status::Won).then(|| position.clone()));
        }
        Self { positions, ways: moves.into(), status: position.status() }
    }

    /// Each move, between the position before it and the one after, which a fatal move lacks.
    pub fn steps(&self) -> impl Iterator<Item = (&Position, Direction, Option<&Position>)> {
        (0..).zip(&self.ways).map(|(made, &way)| (&self.positions[made], way, self.positions.get(made + 1)))
    }

    /// The moves that made a frame.
    pub fn made(&self) -> usize {
        self.positions.len() - 1
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.made()]
    }

    pub fn fatal_move(&self) -> Option<Direction> {
        self.ways.get(self.made()).copied()
    }
}
