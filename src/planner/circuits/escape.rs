//! The way out of a trap, by trying every route.

use super::effort::Budget;
use super::ground::Ground;
use crate::planner::table::CellIndex;

/// The steps that the search may try.
const STEPS: usize = 20_000;

/// A route that winds about until it can enter a cell that the tail has left, which closes a loop that is long enough.
/// Failing that, the error is the longest route that was found.
pub fn escape(ground: &Ground, may_eat: bool, effort: &mut Budget) -> Result<Vec<CellIndex>, Vec<CellIndex>> {
    let mut opens = ground.openings();
    let (mut route, mut longest) = (Vec::new(), Vec::new());
    // Each entry is a cell to try, and the length of the route that leads to it.
    let mut untried = Vec::new();
    let (mut head, mut meals) = (ground.head(), 0);
    for _ in 0..STEPS {
        effort.spend(30);
        // A meal holds the tail back for a move.
        let now = route.len() + 1 - meals;
        let is_exit = |&next: &CellIndex| opens[next] <= now && (may_eat || !ground.is_food(next));
        let mut exits: Vec<CellIndex> = ground.around(head).filter(is_exit).collect();
        if let Some(&out) = exits.iter().find(|&&next| opens[next] > 0) {
            route.push(out);
            return Ok(route);
        }
        // Taking the tightest cell first wastes the least room.
        exits.sort_by_key(|&next| ground.around(next).filter(|&beyond| opens[beyond] == 0).count());
        untried.extend(exits.iter().rev().map(|&next| (next, route.len())));
        if exits.is_empty() && route.len() > longest.len() {
            longest.clone_from(&route);
        }
        let Some((next, length)) = untried.pop() else { break };
        for slot in route.drain(length..) {
            opens[slot] = 0;
            meals -= usize::from(ground.is_food(slot));
        }
        meals += usize::from(ground.is_food(next));
        route.push(next);
        opens[next] = route.len() + ground.shortest_loop();
        head = next;
    }
    Err(longest)
}
