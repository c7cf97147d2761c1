//! The rooms that lie behind doors one cell wide: the biconnected parts of a board, by Tarjan's search.

use super::ground::Ground;
use crate::planner::table::CellIndex;

pub struct Room {
    /// The first cell inside the door.
    pub threshold: CellIndex,
    /// The cells of the room, with its door.
    pub size: usize,
    pub has_food: bool,
    /// The size of the largest room that this one leads to, or its own.
    largest: usize,
}

/// Whether no route could ever make a safe meal of any food: each is sealed off, or where it lies and beyond there is
/// no room for the snake to turn round in.
pub fn is_dead_end(ground: &Ground) -> bool {
    !rooms(ground, |_| true).iter().any(|room| room.has_food && room.largest >= ground.shortest_loop_fed())
}

/// The rooms that the head can reach through the cells that `is_clear` accepts.
pub fn rooms(ground: &Ground, is_clear: impl Fn(CellIndex) -> bool) -> Vec<Room> {
    let head = ground.head();
    let (mut rooms, mut largest_behind) = (Vec::new(), ground.by_slot(0));
    // The cells that have been found and are in no room yet, and each cell's place among them.
    let (mut found, mut place) = (vec![head], ground.by_slot(None));
    place[head] = Some(0);
    // The way down: each cell, its untried neighbours, and the earliest place that a loop from it gets back to.
    let mut way = vec![(head, ground.around(head), 0)];
    while let Some((slot, untried, earliest)) = way.last_mut() {
        match untried.find(|&next| is_clear(next) || next == head).map(|next| (next, place[next])) {
            Some((_, Some(place))) => *earliest = place.min(*earliest),
            Some((next, None)) => {
                place[next] = Some(found.len());
                way.push((next, ground.around(next), found.len()));
                found.push(next);
            }
            None => {
                let (threshold, reached) = (*slot, *earliest);
                way.pop();
                let Some((door, _, earliest)) = way.last_mut() else { break };
                *earliest = reached.min(*earliest);
                if Some(reached) >= place[*door] {
                    let cells = found.split_off(place[threshold].unwrap_or_default());
                    let has_food = cells.iter().any(|&slot| ground.is_food(slot));
                    let size = cells.len() + 1;
                    let largest = cells.iter().map(|&slot| largest_behind[slot]).fold(size, usize::max);
                    largest_behind[*door] = largest.max(largest_behind[*door]);
                    rooms.push(Room { threshold, size, has_food, largest });
                }
            }
        }
    }
    rooms
}
