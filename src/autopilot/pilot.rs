//! The autopilot as the driver of a recorded game, which it may join at any frame, and give up on.

use super::{Answer, answer};
use crate::game::{Cell, Direction, Position, Setup};
use crate::planner::Planner;
use crate::recording::{Player, Recording, Step};

/// The most work that catching up may take while a screen waits: about 15 ms.
const CATCHING_UP: usize = 5_000_000;

/// Why the autopilot makes no more moves.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the food at {0} cannot be eaten safely")]
pub struct Stuck(pub Cell);

/// On joining a game in which the autopilot was playing, it makes that plan again and goes on with it. By default it
/// plans afresh if that would hold up the screen, and never calls the solver.
#[derive(Default)]
pub struct Pilot {
    planner: Planner,
    answer: Option<Answer>,
    /// The frame that the last move led to.
    expected: Option<usize>,
    is_unhurried: bool,
}

impl Pilot {
    /// For play with no screen: it plays the solver's answer, and always catches up, so that resuming changes nothing.
    pub fn unhurried() -> Self {
        Self { is_unhurried: true, ..Self::default() }
    }

    /// The move to make next.
    pub fn next(&mut self, recording: &Recording) -> Result<Direction, Stuck> {
        let frame = recording.last_frame();
        let position = recording.position();
        if self.expected.take() != Some(frame) {
            self.answer = (self.is_unhurried && position.goal().is_some()).then(|| answer_so_far(recording));
            let most_work = if self.is_unhurried { usize::MAX } else { CATCHING_UP };
            self.planner = caught_up(recording, most_work).unwrap_or_default();
        }
        let answered = self.answer.as_mut().and_then(Answer::next);
        let way = answered.unwrap_or_else(|| self.planner.choose(position));
        if let Some(food) = position.food().filter(|_| answered.is_none() && self.planner.gave_up()) {
            return Err(Stuck(food));
        }
        self.expected = Some(frame + 1);
        Ok(way)
    }
}

/// What is left of the answer that the autopilot set out on when it took over. If it made other moves, a new answer.
fn answer_so_far(recording: &Recording) -> Answer {
    let own = own_moves(&recording.last_chapter().steps);
    let mut first = answer(&recording.frame_at(recording.last_frame() - own.len()).position);
    let is_followed = own.iter().all(|step| first.next().is_none_or(|way| way == step.way));
    if is_followed { first } else { answer(recording.position()) }
}

/// The last of these steps that are all the autopilot's.
fn own_moves(steps: &[Step]) -> &[Step] {
    steps.rsplit(|step| step.player != Player::Autopilot).next().unwrap_or_default()
}

/// The planner that made the moves since the last meal. `None` if it made none of them, if they are not the moves
/// that it would make, or if making them again takes more than `most_work`.
fn caught_up(recording: &Recording, most_work: usize) -> Option<Planner> {
    let chapter = recording.last_chapter();
    let since_meal = &chapter.steps[chapter.meals.last().map_or(0, |meal| meal - chapter.first_frame)..];
    let own = Some(own_moves(since_meal)).filter(|own| !own.is_empty())?;
    let mut position = moves_ago(recording, own.len())?;
    let mut planner = Planner::default();
    for step in own {
        if planner.work() > most_work || planner.choose(&position) != step.way {
            return None;
        }
        position.step(step.way);
    }
    Some(planner)
}

/// The position before the last few moves, none of which ate. The snake is drawn back along its own track, as
/// replaying a long game from its start would take too long.
fn moves_ago(recording: &Recording, moves: usize) -> Option<Position> {
    let now = recording.position();
    let chapter = recording.last_chapter();
    let trail: Vec<Direction> = chapter.start.trail().collect();
    let mut ways = chapter.steps.iter().rev().map(|step| step.way).chain(trail.into_iter().rev());
    let track = std::iter::successors(Some(now.head()), |&cell| now.neighbour(cell, ways.next()?.opposite()));
    Setup { snake: track.skip(moves).take(now.length()).collect(), ..now.to_setup() }.build().ok()
}
