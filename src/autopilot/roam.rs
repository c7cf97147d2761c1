//! Play with no tour to rely on: eat if the tail can be followed afterwards, and otherwise bide time.

use super::ground::Ground;
use super::lanes::Lanes;
use crate::game::{Cell, Direction, Position};

/// Waits are counted in *laps*: as many moves without a meal as the board has cells. For this many, the snake leaves
/// the food alone and tries to get back on the lanes.
const LAPS_TO_REJOIN: usize = 4;
/// After this many, it eats whatever comes of it, so that the game has an end.
const LAPS_TO_STARVE: usize = 8;
/// While the snake bides its time, one move in this many is left to chance.
const WHIM: u64 = 8;

/// The next moves: as far as the food, out of a trap, or just one. There are none if every move is fatal.
pub fn plan(position: &Position, food: Cell, lanes: Option<&Lanes>, hunger: usize) -> Vec<Cell> {
    let size = position.size();
    let ground = Ground::new(position);
    let body: Vec<usize> = position.snake().rev().map(|cell| size.index(cell)).collect();
    let goal = size.index(food);
    let cells = |route: Vec<usize>| route.into_iter().map(|index| size.cell(index)).collect();

    let laps = hunger / size.area();
    let lanes = lanes.filter(|_| laps < LAPS_TO_REJOIN);
    // New food may land on the way to the tail, so keep room to grow. Ask for less as the wait goes on.
    let growth = 2_usize.saturating_sub(laps.div_ceil(3));
    let is_safe = |route: &[usize]| {
        let eats = route.last() == Some(&goal);
        let after = &[&body, route].concat()[route.len() - usize::from(eats)..];
        if eats { ground.can_follow_tail(after, None, growth) } else { ground.can_follow_tail(after, Some(goal), 0) }
    };

    let wins = body.len() + 1 + position.walls().count() == size.area();
    if let Some(route) = ground.route(&body, goal)
        && (wins || laps >= LAPS_TO_STARVE || (lanes.is_none() && is_safe(&route)))
    {
        return cells(route);
    }

    let merit = |cell: Cell| {
        let on_lanes = lanes.is_some_and(|lanes| lanes.allows(position.head(), cell));
        // Keeping away from the food packs the body into the far side, which clears room round the food.
        let distance = cell.row.abs_diff(food.row) + cell.column.abs_diff(food.column);
        let on_a_whim = scramble(hunger, size.area()).is_multiple_of(WHIM);
        (on_lanes, if on_a_whim { 0 } else { distance }, scramble(hunger, size.index(cell)))
    };
    let ways = Direction::ALL.into_iter().filter(|&way| position.is_safe(way));
    let steps = ways.filter_map(|way| position.neighbour(position.head(), way));
    match steps.filter(|&cell| is_safe(&[size.index(cell)])).max_by_key(|&cell| merit(cell)) {
        Some(step) => vec![step],
        None => cells(ground.escape(&body, goal)),
    }
}

/// A repeatable stand-in for chance. A snake that always chose alike would go round the same loop for ever.
fn scramble(hunger: usize, salt: usize) -> u64 {
    let stir = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(((hunger as u64) << 16) + salt as u64)) >> 32
}
