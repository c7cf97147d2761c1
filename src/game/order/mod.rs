//! Finds the order of a snake's body, given only its cells and whatever clues a sheet still holds.

mod search;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::{Cell, Direction, Size};
use search::Cover;
use shape::Shape;

/// Evidence about the order. Any of it may be stale, except `chosen_head`.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    /// A head that was asked for outright.
    pub chosen_head: Option<Cell>,
    pub head: Option<Cell>,
    pub tail: Option<Cell>,
    /// Steps from tail to head.
    pub trail: Vec<Direction>,
    /// Cells that point to the next one toward the head.
    pub letters: Vec<(Cell, Direction)>,
    pub direction: Option<Direction>,
}

#[derive(Debug, PartialEq)]
pub struct Order {
    /// Head first.
    pub snake: Vec<Cell>,
    /// The clues did not say which end is the head.
    pub guessed_head: bool,
    /// The body touches itself and the clues did not cover it, so another order may fit too.
    pub guessed_path: bool,
}

#[derive(Debug, PartialEq)]
pub enum OrderError {
    NoSnake,
    /// `stray` is not joined to the largest piece, which holds `main`.
    Pieces {
        stray: Cell,
        main: Cell,
        wrap_would_join: bool,
    },
    /// More than two cells have a single neighbour.
    TooManyEnds(Vec<Cell>),
    /// The chosen head is not a snake cell, or cannot be an end.
    Head(Cell),
    /// The search gave up on the piece that holds this cell.
    NotFound(Cell),
}

/// A step from one cell of a [`Shape`] to the next toward the head.
type Link = (usize, usize);

/// Orders `cells`, which are on the board and in reading order.
pub fn find(size: Size, wrap: bool, cells: &[Cell], clues: &Clues) -> Result<Order, OrderError> {
    let shape = Shape::new(size, wrap, cells);
    shape.check()?;
    let chosen = clues.chosen_head.map(|cell| shape.find(cell).ok_or(OrderError::Head(cell))).transpose()?;
    let head = chosen.or(clues.head.and_then(|cell| shape.find(cell)));
    let tail = clues.tail.and_then(|cell| shape.find(cell));
    let (trail, letters) = (trail_links(&shape, clues), letter_links(&shape, clues));
    let by_letters = letters.len() > trail.len();
    let links = if by_letters { letters } else { trail };

    let no_path = || clues.chosen_head.map_or(OrderError::NotFound(cells[0]), OrderError::Head);
    let mut path =
        thread(&shape, &links, [[head, tail], [head, None], [chosen, tail], [chosen, None]]).ok_or_else(no_path)?;

    let mut rank = vec![0_isize; path.len()];
    path.iter().zip(0..).for_each(|(&cell, place)| rank[cell] = place);
    let ranked = links.iter().map(|&(from, to)| (rank[from], rank[to]));
    let kept: Vec<(isize, isize)> = ranked.filter(|(from, to)| from.abs_diff(*to) == 1).collect();
    let is_first =
        |end: Option<usize>| end.filter(|&end| end == path[0] || end == path[path.len() - 1]).map(|end| end == path[0]);
    let votes: isize = kept.iter().map(|(from, to)| from - to).sum();
    // A head hint overrules the trail only if the tail hint is at an end too: alone, it may be stale and there by
    // chance. It never overrules letters, which are on the board.
    let overruling = is_first(chosen).or(is_first(head).filter(|_| !by_letters && is_first(tail).is_some()));
    let hinted = is_first(head).or(is_first(tail).map(|first| !first));
    let head_is_first = overruling.or((votes != 0).then_some(votes > 0)).or(hinted);
    // One step that the clues lack can go only one way, unless the two ends touch.
    let given: HashSet<isize> = kept.iter().map(|&(from, to)| from.min(to)).collect();
    let open_steps = path.len() - 1 - given.len();
    let is_loop = shape.neighbours(path[0]).contains(&path[path.len() - 1]);
    if !head_is_first.unwrap_or_else(|| first_looks_like_head(&shape, &path, clues.direction)) {
        path.reverse();
    }
    Ok(Order {
        guessed_head: head_is_first.is_none() && path.len() > 1,
        guessed_path: open_steps + usize::from(is_loop) > 1 && shape.touches_itself(),
        snake: path.into_iter().map(|index| cells[index]).collect(),
    })
}

/// Tries each pair of ends with the links kept whole, and only then with the links free to be cut.
fn thread(shape: &Shape, links: &[Link], ends: [[Option<usize>; 2]; 4]) -> Option<Vec<usize>> {
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for pair in ends {
        let mut pinned: Vec<usize> = pair.into_iter().flatten().collect();
        pinned.dedup();
        if shape.can_end_at(&pinned) && !choices.contains(&pinned) {
            choices.push(pinned);
        }
    }
    let whole = choices.iter().filter(|_| !links.is_empty()).find_map(|ends| Cover::fixed(shape, links, ends)?.join());
    whole.or_else(|| choices.iter().find_map(|ends| Cover::loose(shape, links, ends).join()))
}

/// With no clue, the head is the end that faces `direction`, or else the later one in reading order.
fn first_looks_like_head(shape: &Shape, path: &[usize], direction: Option<Direction>) -> bool {
    let last = path.len() - 1;
    let faces = |end: usize, neck: usize| direction.is_some_and(|way| shape.next(path[neck], way) == Some(path[end]));
    if last > 0 && faces(0, 1) != faces(last, last - 1) { faces(0, 1) } else { path[0] > path[last] }
}

/// The head's own letter is only where it is going.
fn letter_links(shape: &Shape, clues: &Clues) -> Vec<Link> {
    let pointing = clues.letters.iter().filter(|&&(cell, _)| Some(cell) != clues.head);
    pointing.filter_map(|&(cell, way)| shape.find(cell).and_then(|from| Some((from, shape.next(from, way)?)))).collect()
}

fn trail_links(shape: &Shape, clues: &Clues) -> Vec<Link> {
    let forward = || clues.trail.iter().copied();
    let from_tail = clues.tail.map(|tail| shape.links_along(tail, forward())).unwrap_or_default();
    let backward = clues.head.map(|head| shape.links_along(head, forward().rev().map(Direction::opposite)));
    let from_head: Vec<Link> = backward.unwrap_or_default().into_iter().map(|(to, from)| (from, to)).collect();
    let anchored = if from_tail.len() >= from_head.len() { from_tail } else { from_head };

    // A snake that was moved whole still fits its trail, from another cell. A short trail fits almost
    // anywhere, so it is not moved away from the ends that the sheet names.
    let may_move = clues.trail.len() + 1 == shape.len() || (clues.head.is_none() && clues.tail.is_none());
    if anchored.len() < clues.trail.len() && may_move {
        let fits = |start: usize| forward().try_fold(start, |at, way| shape.next(at, way)).is_some();
        if let Some(start) = (0..shape.len()).find(|&start| fits(start)) {
            return shape.links_along(shape.cell(start), forward());
        }
    }
    anchored
}
