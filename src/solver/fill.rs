//! The planner's game. It is seldom the shortest, but it keeps a long snake alive.

use super::meter::Meter;
use crate::game::{Direction, Position, Status};
use crate::planner::Planner;

/// The planner's moves, if they win before the work runs out.
pub fn play(start: &Position, meter: &mut Meter) -> Option<Vec<Direction>> {
    let (mut position, mut planner, mut moves) = (start.clone(), Planner::default(), Vec::new());
    while position.status() == Status::Playing && !planner.gave_up() && meter.is_running() {
        let way = planner.choose(&position);
        meter.spend(planner.work());
        moves.push(position.steer(way));
        position.step(way);
    }
    (position.status() == Status::Won).then_some(moves)
}
