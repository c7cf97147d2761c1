//! What `Stats` counts, over all the chapters of a game.

use super::chart::{Clock, Point};
use crate::recording::Recording;

pub struct Tally {
    /// How often the head came to each cell, in reading order. An edit counts only if it moves the head.
    pub visits: Vec<u32>,
    pub clock: Clock,
    /// The first score, and each change of it.
    pub scores: Vec<Point>,
    /// The moves that each meal took, from the one before.
    pub hunts: Vec<usize>,
    pub moves: usize,
    pub turns: usize,
}

impl Tally {
    pub fn of(recording: &Recording) -> Self {
        let (size, clock) = (recording.start().size(), Clock::of(recording));
        let mut tally =
            Self { visits: vec![0; size.area()], clock, scores: Vec::new(), hunts: Vec::new(), moves: 0, turns: 0 };
        let mut cursor = recording.cursor();
        let (mut head, mut way, mut fed_at) = (None, None, 0);
        for number in 0..=recording.last_frame() {
            let frame = cursor.advance_to(number);
            let (position, score) = (&frame.position, frame.position.score());
            if head.replace(position.head()) != head {
                tally.visits[size.index(position.head())] += 1;
            }
            if let Some(step) = frame.step {
                tally.moves += 1;
                tally.turns += usize::from(way.replace(step.way).is_some_and(|before| before != step.way));
            }
            if tally.scores.last().is_none_or(|&(_, last)| last != score) {
                tally.scores.push((clock.read(frame.elapsed_ms, tally.moves), score));
            }
            if frame.ate {
                tally.hunts.push(tally.moves - std::mem::replace(&mut fed_at, tally.moves));
            }
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::{edited, recorded};

    #[test]
    fn an_edit_is_no_move_and_a_hunt_goes_on_through_it() {
        let game = edited(recorded("ba..* ..... ..... ..... .....", "R"), ".ba.. ..#.. ...*. ..... .....", "RDD");
        let tally = Tally::of(&game);
        assert_eq!((game.last_frame(), tally.moves, tally.turns, &tally.hunts[..]), (5, 4, 1, &[4][..]));
        assert_eq!((tally.visits.iter().sum::<u32>(), &tally.scores[..]), (5, &[(0, 0), (400, 1)][..]));
    }
}
