//! Finding a circuit from nothing but a position.

use super::board::Board;
use super::circuit::Circuit;
use super::rooms::{Room, rooms};
use crate::game::CellIndex;

/// The steps that the search for a way out of a trap may try.
const MOST_ESCAPE_STEPS: usize = 20_000;

/// A circuit that is long enough for the snake, and the moves that come before it.
pub struct Start {
    pub approach: Vec<CellIndex>,
    pub circuit: Circuit,
}

impl Start {
    /// Where the snake is, if it can be, and otherwise in the largest room.
    pub fn find(board: &Board, work: &mut usize) -> Option<Self> {
        let here = Circuit::close(board, work).map(|circuit| Self { approach: Vec::new(), circuit });
        here.or_else(|| Self::in_room(board, |_| true, work))
    }

    /// In the largest of the rooms that `suits` accepts.
    pub fn in_room(board: &Board, suits: impl Fn(&Room) -> bool, work: &mut usize) -> Option<Self> {
        if !board.has_room_for_another_loop() {
            return None;
        }
        *work += 20 * board.open_cells();
        let rooms = rooms(board).into_iter().filter(suits);
        let room = rooms.max_by_key(|room| room.size).filter(|room| room.size >= board.shortest_loop(0))?;
        let approach = board.reach(|cell, _| board.is_free(cell)).route(room.entrance);
        Some(Self { circuit: Circuit::close(&board.after(&approach), work)?, approach })
    }

    /// Out of a trap, by trying every route until one enters a cell that the tail has left. That closes a loop which is
    /// long enough. If there is no way out, the error is the longest route that was found.
    pub fn by_escape(board: &Board, may_eat: bool, work: &mut usize) -> Result<Self, Vec<CellIndex>> {
        let mut opens = board.opening_moves();
        let mut route = Vec::new();
        let mut longest = Vec::new();
        // Each entry is a cell to try, and the length of the route that leads to it.
        let mut untried = Vec::new();
        let mut meals = 0;
        for _ in 0..MOST_ESCAPE_STEPS {
            *work += 30;
            // A meal holds the tail back for a move.
            let now = route.len() + 1 - meals;
            let is_exit = |&next: &CellIndex| opens[next] <= now && (may_eat || !board.is_food(next));
            let head = route.last().copied().unwrap_or(board.head());
            let mut exits = Vec::from_iter(board.map.around(head).filter(is_exit));
            if let Some(&out) = exits.iter().find(|&&next| opens[next] > 0) {
                route.push(out);
                return Ok(Self::on_own_track(board, route));
            }
            // Taking the tightest cell first wastes the least room.
            exits.sort_by_key(|&next| board.map.around(next).filter(|&beyond| opens[beyond] == 0).count());
            untried.extend(exits.iter().rev().map(|&next| (next, route.len())));
            if exits.is_empty() && route.len() > longest.len() {
                longest.clone_from(&route);
            }
            let Some((next, length)) = untried.pop() else { break };
            for cell in route.drain(length..) {
                opens[cell] = 0;
                meals -= usize::from(board.is_food(cell));
            }
            meals += usize::from(board.is_food(next));
            route.push(next);
            opens[next] = route.len() + board.shortest_loop(0);
        }
        Err(longest)
    }

    /// After an approach that ends on a cell where the snake has been, so that its old track leads on to its tail.
    fn on_own_track(board: &Board, approach: Vec<CellIndex>) -> Self {
        let after = board.after(&approach);
        let track = board.body().chain(approach.iter().copied());
        let mut gap = Vec::from_iter(track.skip_while(|&cell| cell != after.head()));
        gap.truncate(gap.len() + 1 - after.length());
        Self { approach, circuit: Circuit::along(after, &gap) }
    }
}

/// Whether the meal at the end of `route` wins, or leaves the snake with a circuit of at least `shortest` cells. The
/// next plan begins with this very search, so it will find that circuit again.
pub fn is_safe_meal(board: &Board, route: &[CellIndex], shortest: usize, work: &mut usize) -> bool {
    let after = board.after(route);
    // New food may fall in the approach, where there is no way round it.
    let needed = |start: &Start| shortest.max(after.shortest_loop(0) + start.approach.len().min(2));
    after.is_won() || Start::find(&after, work).is_some_and(|start| start.circuit.length() >= needed(&start))
}
