//! Where a snake can go when it may turn any way.

use std::collections::VecDeque;

use crate::game::{Direction, Position, TailRule, Tile};

/// The steps that the search for a way out of a trap may try.
const ESCAPE_WORK: usize = 20_000;
/// The opening time of a cell that is out of bounds.
const NEVER: usize = usize::MAX;

/// The open cells of a board, by their number in reading order. Every body here runs from tail to head.
pub struct Ground {
    around: Vec<[Option<u16>; 4]>,
    tail_rule: TailRule,
}

impl Ground {
    pub fn new(position: &Position) -> Self {
        let size = position.size();
        let open = |cell, way| position.neighbour(cell, way).filter(|&next| position.tile(next) != Tile::Wall);
        let around = |cell| Direction::ALL.map(|way| open(cell, way).map(|next| size.index(next) as u16));
        Self { around: size.cells().map(around).collect(), tail_rule: position.tail_rule() }
    }

    fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.around[cell].into_iter().flatten().map(usize::from)
    }

    /// For each cell of the body, the first move that may enter it if the snake grows by `growth`. For other cells, 0.
    fn openings(&self, body: &[usize], growth: usize) -> Vec<usize> {
        // The tail of a snake of two cells is also its neck.
        let delay = usize::from(self.tail_rule == TailRule::Solid || body.len() == 2);
        let mut opens = vec![0; self.around.len()];
        for (order, &cell) in body.iter().enumerate() {
            opens[cell] = order + 1 + delay + growth;
        }
        opens
    }

    /// A short route from `head` to the first cell that `is_goal` accepts, entering no cell before it `opens`.
    fn nearest(&self, head: usize, opens: &[usize], is_goal: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut from = vec![None; self.around.len()];
        let mut queue = VecDeque::from([(head, 1)]);
        while let Some((cell, now)) = queue.pop_front() {
            for next in self.around(cell).filter(|&next| opens[next] <= now) {
                if is_goal(next) {
                    let backward = std::iter::successors(Some(cell), |&cell| from[cell]);
                    let mut route: Vec<usize> = [next].into_iter().chain(backward).collect();
                    route.pop();
                    route.reverse();
                    return Some(route);
                }
                if next != head && from[next].is_none() {
                    from[next] = Some(cell);
                    queue.push_back((next, now + 1));
                }
            }
        }
        None
    }

    pub fn route(&self, body: &[usize], food: usize) -> Option<Vec<usize>> {
        self.nearest(*body.last()?, &self.openings(body, 0), |cell| cell == food)
    }

    /// Whether the head can get onto the tail's track, where it can go round for ever. It must do so without eating
    /// `food`, and with room to grow by `slack` on the way.
    pub fn can_follow_tail(&self, body: &[usize], food: Option<usize>, slack: usize) -> bool {
        let mut opens = self.openings(body, slack);
        if let Some(food) = food {
            opens[food] = NEVER;
        }
        self.nearest(body[body.len() - 1], &opens, |cell| opens[cell] > 0).is_some()
    }

    /// For a snake that is shut in: a route that winds about until the body opens, or else the longest that was found.
    pub fn escape(&self, body: &[usize], food: usize) -> Vec<usize> {
        let mut opens = self.openings(body, 0);
        let (mut route, mut longest) = (Vec::new(), Vec::new());
        // Each entry is a cell to try, and the length of the route that leads to it.
        let mut untried = Vec::new();
        let mut head = body[body.len() - 1];
        for _ in 0..ESCAPE_WORK {
            // A meal holds the tail back for a move.
            let now = route.len() + usize::from(opens[food] != NEVER);
            let mut exits: Vec<usize> = self.around(head).filter(|&next| opens[next] <= now).collect();
            if let Some(&out) = exits.iter().find(|&&next| opens[next] > 0) {
                route.push(out);
                return route;
            }
            // Taking the tightest cell first wastes the least room.
            exits.sort_by_key(|&next| self.around(next).filter(|&beyond| opens[beyond] == 0).count());
            untried.extend(exits.iter().rev().map(|&next| (next, route.len())));
            if exits.is_empty() && route.len() > longest.len() {
                longest.clone_from(&route);
            }
            let Some((next, length)) = untried.pop() else { break };
            route.drain(length..).for_each(|cell| opens[cell] = 0);
            route.push(next);
            opens[next] = NEVER;
            head = next;
        }
        longest
    }
}
