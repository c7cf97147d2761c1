//! The autopilot as the driver of a recorded game, which it may join at any frame, and give up on.

use super::answer::Answer;
use crate::game::{Cell, Direction, Position, Setup};
use crate::planner::{Plan, Planner, SLICE};
use crate::recording::{Player, Recording, Step};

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
        let (frame, position) = (recording.last_frame(), recording.position());
        if self.expected.take() != Some(frame) {
            self.answer = (self.is_unhurried && position.goal().is_some()).then(|| answer_so_far(recording));
            self.planner = caught_up(recording, if self.is_unhurried { usize::MAX } else { SLICE }).unwrap_or_default();
        }
        let way = match self.answer.as_mut().and_then(Answer::next) {
            Some(way) => way,
            None => {
                let way = self.planner.choose(position);
                position.food().filter(|_| self.planner.gave_up()).map_or(Ok(way), |food| Err(Stuck(food)))?
            }
        };
        self.expected = Some(frame + 1);
        Ok(way)
    }
}

/// What is left of the answer that the autopilot set out on when it took over. If it made other moves, a new answer.
fn answer_so_far(recording: &Recording) -> Answer {
    let own = own_moves(&recording.last_chapter().steps);
    let mut answer = Answer::new(&recording.frame_at(recording.last_frame() - own.len()).position);
    let is_followed = own.iter().all(|step| answer.next().is_none_or(|way| way == step.way));
    if is_followed { answer } else { Answer::new(recording.position()) }
}

/// The last of these steps that are all the autopilot's.
fn own_moves(steps: &[Step]) -> &[Step] {
    steps.rsplit(|step| step.player != Player::Autopilot).next().unwrap_or_default()
}

/// The planner that made the moves since the last meal. `None` if it made none of them, if they are not the moves
/// that it would make, or if making them again takes more than `work`.
fn caught_up(recording: &Recording, work: usize) -> Option<Planner> {
    let chapter = recording.last_chapter();
    let hunt = &chapter.steps[chapter.meals.last().map_or(0, |meal| meal - chapter.first_frame)..];
    let own = Some(own_moves(hunt)).filter(|own| !own.is_empty())?;
    let mut position = moves_ago(recording, own.len())?;
    let mut plan = Plan::new(&position)?;
    for step in own {
        if plan.work() > work || plan.next(&position) != Some(step.way) {
            return None;
        }
        position.step(step.way);
    }
    Some(Planner::midway(plan, position))
}

/// The position before the last few moves, none of which ate. The snake is drawn back along its own track, as
/// replaying a long game from its start would take too long.
fn moves_ago(recording: &Recording, moves: usize) -> Option<Position> {
    let (now, chapter) = (recording.position(), recording.last_chapter());
    let trail: Vec<Direction> = chapter.start.trail().collect();
    let mut ways = chapter.steps.iter().rev().map(|step| step.way).chain(trail.into_iter().rev());
    let track = std::iter::successors(Some(now.head()), |&cell| now.neighbour(cell, ways.next()?.opposite()));
    Setup { snake: track.skip(moves).take(now.length()).collect(), ..now.to_setup() }.build().ok()
}
