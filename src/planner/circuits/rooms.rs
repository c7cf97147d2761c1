//! The rooms that lie behind doors one cell wide: the biconnected parts of a board, by Tarjan's search.

use super::board::Board;
use crate::game::CellIndex;

pub struct Room {
    /// The first cell inside the door.
    pub entrance: CellIndex,
    /// The cells of the room, with its door.
    pub size: usize,
    pub has_food: bool,
}

/// The rooms that the head can reach through free cells.
pub fn rooms(board: &Board) -> Vec<Room> {
    let head = board.head();
    let mut rooms = Vec::new();
    // The cells that have been found and are in no room yet, and each cell's place among them.
    let mut found = vec![head];
    let mut place = board.map.table(None);
    place[head] = Some(0);
    // The way down: each cell, its untried neighbours, and the earliest place that a loop from it gets back to.
    let mut way = vec![(head, board.map.around(head), 0)];
    while let Some((cell, untried, earliest)) = way.last_mut() {
        match untried.find(|&next| board.is_free(next) || next == head).map(|next| (next, place[next])) {
            Some((_, Some(place))) => *earliest = place.min(*earliest),
            Some((next, None)) => {
                place[next] = Some(found.len());
                way.push((next, board.map.around(next), found.len()));
                found.push(next);
            }
            None => {
                let entrance = *cell;
                let reached = *earliest;
                way.pop();
                let Some((door, _, earliest)) = way.last_mut() else { break };
                *earliest = reached.min(*earliest);
                if Some(reached) >= place[*door] {
                    let cells = found.split_off(place[entrance].unwrap_or_default());
                    let has_food = cells.iter().any(|&cell| board.is_food(cell));
                    rooms.push(Room { entrance, size: cells.len() + 1, has_food });
                }
            }
        }
    }
    rooms
}
