//! The planner's game. It is seldom the shortest, but it keeps a long snake alive.

use super::meter::Meter;
use crate::game::{Direction, Position, Status};
use crate::planner::{self, Planner};

/// A lap of a board with an odd number of cells passes only one of two cells, and both may hold food.
const MOST_LAPS: usize = 2;

/// The planner's moves for as long as the work lasts, and then laps of the whole board, if these win.
pub fn play(start: &Position, meter: &mut Meter) -> Option<Vec<Direction>> {
    let mut position = start.clone();
    let mut planner = Planner::default();
    let mut moves = Vec::new();
    let mut moves_to_last_meal = 0;
    while position.status() == Status::Playing && !planner.gave_up() && meter.is_running() {
        let before = planner.work();
        let way = planner.choose(&position);
        meter.spend(planner.work() - before + position.size().area());
        moves.push(way);
        if position.make(way) {
            moves_to_last_meal = moves.len();
        }
    }
    // The planner leaves the snake ready for a lap at each meal, but not between meals.
    moves.truncate(moves_to_last_meal);
    let mut position = start.clone();
    moves.iter().for_each(|&way| position.step(way));
    for _ in 0..MOST_LAPS {
        for cell in planner::lap(&position).unwrap_or_default() {
            if position.status() == Status::Playing {
                let way = position.way_to(cell.cell(position.size()))?;
                moves.push(way);
                position.step(way);
            }
        }
    }
    (position.status() == Status::Won && !meter.is_cancelled).then_some(moves)
}
