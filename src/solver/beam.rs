//! A search for a good win, with no proof: from the few best ways to one meal, it finds the few best to the next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::tree::{Node, NodeId, Tree};
use crate::game::{CellIndex, Direction};

/// A wider beam seldom finds a shorter win.
const WIDEST: usize = 1024;

/// Searches with ever wider beams, until the work runs out or a win has the `fewest` moves that one can have.
pub fn search(tree: &mut Tree, fewest: u32) -> Option<Vec<Direction>> {
    let mut best: Option<Vec<Direction>> = None;
    let mut width = 1;
    while width <= WIDEST && best.as_ref().is_none_or(|moves| moves.len() > fewest as usize) {
        tree.clear();
        let mut beam = vec![Tree::ROOT];
        while beam.first().is_some_and(|&id| !tree.is_won(id)) {
            beam = next_meals(tree, &beam, width);
        }
        let found = beam.into_iter().min_by_key(|&id| tree.node(id).depth).map(|id| tree.moves(id));
        best = best.into_iter().chain(found).min_by_key(Vec::len);
        width *= 2;
    }
    best
}

/// Up to `width` nodes that have just eaten one more than those of `beam`, the most promising first.
fn next_meals(tree: &mut Tree, beam: &[NodeId], width: usize) -> Vec<NodeId> {
    let eaten = tree.meals(beam[0]).eaten;
    let mut open: BinaryHeap<_> = beam.iter().filter_map(|&id| ranked(tree, id, eaten)).collect();
    let mut meals = Vec::new();
    let mut body = Vec::new();
    let mut visits = HashMap::new();
    let mut alike = HashMap::new();
    while meals.len() < width
        && tree.meter.is_running()
        && let Some((_, _, Reverse(id))) = open.pop()
    {
        // Without these limits the beam would fill with bodies that hardly differ.
        let Node { head, way, depth, .. } = tree.node(id);
        let foods = tree.meals(id).digest as u64;
        tree.meter.spend(150);
        if !admits(alike.entry((foods, head, way, depth)).or_default(), 1 + width / 32)
            || !admits(visits.entry((foods, head)).or_default(), 2 * width)
        {
            continue;
        }
        let exits = tree.exits(id, &mut body, |_| true);
        if tree.meals(id).eaten > eaten {
            meals.extend((tree.is_won(id) || has_room(tree, &body)).then_some(id));
            continue;
        }
        for (way, head) in Direction::ALL.into_iter().zip(exits) {
            let child = head.map(|head| tree.grow(id, &body, way, head));
            open.extend(child.and_then(|child| ranked(tree, child, eaten)));
        }
    }
    meals
}

fn admits(count: &mut usize, limit: usize) -> bool {
    *count += 1;
    *count <= limit
}

/// A node's place in the queue for the meal after so many were `eaten`, unless it cannot win.
fn ranked(tree: &mut Tree, id: NodeId, eaten: usize) -> Option<(Reverse<u32>, u32, Reverse<NodeId>)> {
    let depth = tree.node(id).depth;
    let tour = tree.toured(id)?;
    let rest = match tree.tour.is_whole {
        true => tour,
        false if tree.meals(id).eaten > eaten => 0,
        false => tree.nearest(id)?,
    };
    Some((Reverse(depth + rest), depth, Reverse(id)))
}

/// Whether the snake seems able to live on: it can reach a cell that its tail has left, or as many cells as it is long.
fn has_room(tree: &mut Tree, body: &[CellIndex]) -> bool {
    const REACHED: u16 = u16::MAX;
    let map = tree.map;
    // The moves for which each cell stays fatal.
    let mut waits = map.table(0);
    body.iter().zip((0..=tree.fatal(body.len()) as u16).rev()).for_each(|(&cell, wait)| waits[cell] = wait);
    tree.meter.spend(waits.len() / 16 + body.len());
    let mut queue = VecDeque::from([(body[0], 0)]);
    let mut room = 0;
    while let Some((cell, moves)) = queue.pop_front() {
        tree.meter.spend(10);
        for next in map.around(cell) {
            let wait = &mut waits[next];
            if *wait <= moves && next != body[0] {
                room += 1;
                if *wait > 0 || Some(&next) == body.last() || room > body.len() {
                    return true;
                }
                *wait = REACHED;
                queue.push_back((next, moves + 1));
            }
        }
    }
    // The last meals of a win need no way out.
    body.len() + room >= tree.start.length() + tree.meals_to_win
}
