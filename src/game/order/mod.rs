//! Finds the order of a snake's body, given only its cells and whatever clues a sheet still holds.
//!
//! ```text
//!  the cells      links from clues     one path       its head
//!
//!  1  1  1        o->o  o              o--o--o        o->o->o
//!                                            |              v
//!  1  1  1        o  o<-o              o--o--o        H<-o<-o
//! ```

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
type BodyLink = (usize, usize);

/// The clues that fit a shape, in terms of its cells.
struct Evidence {
    chosen_head: Option<usize>,
    /// The chosen head, or else the hinted one.
    head: Option<usize>,
    tail: Option<usize>,
    /// From the letters or from the trail, whichever gives more.
    links: Vec<BodyLink>,
    by_letters: bool,
}

/// Orders `cells`, which are on the board and in reading order.
pub fn find(size: Size, wrap: bool, cells: &[Cell], clues: &Clues) -> Result<Order, OrderError> {
    let shape = Shape::new(size, wrap, cells);
    shape.check()?;
    let evidence = Evidence::gather(&shape, clues)?;
    let no_path = || clues.chosen_head.map_or(OrderError::NotFound(cells[0]), OrderError::Head);
    let mut path = thread(&shape, &evidence.links, evidence.likely_ends()).ok_or_else(no_path)?;

    let followed = followed_links(&path, &evidence.links);
    let head_is_first = evidence.head_is_first(&path, &followed);
    let guessed_path = leaves_a_choice(&shape, &path, &followed);
    if !head_is_first.unwrap_or_else(|| first_looks_like_head(&shape, &path, clues.direction)) {
        path.reverse();
    }
    let guessed_head = head_is_first.is_none() && path.len() > 1;
    Ok(Order { snake: path.into_iter().map(|index| cells[index]).collect(), guessed_head, guessed_path })
}

impl Evidence {
    fn gather(shape: &Shape, clues: &Clues) -> Result<Self, OrderError> {
        let chosen_head = clues.chosen_head.map(|cell| shape.find(cell).ok_or(OrderError::Head(cell))).transpose()?;
        let trail = trail_links(shape, clues);
        let letters = letter_links(shape, clues);
        let by_letters = letters.len() > trail.len();
        Ok(Self {
            chosen_head,
            head: chosen_head.or(clues.head.and_then(|cell| shape.find(cell))),
            tail: clues.tail.and_then(|cell| shape.find(cell)),
            links: if by_letters { letters } else { trail },
            by_letters,
        })
    }

    /// Pairs of a head and a tail, from trusting both hints to trusting neither.
    fn likely_ends(&self) -> [[Option<usize>; 2]; 4] {
        let Self { chosen_head, head, tail, .. } = *self;
        [[head, tail], [head, None], [chosen_head, tail], [chosen_head, None]]
    }

    /// Whether `path` begins with the head. `None` if nothing says.
    fn head_is_first(&self, path: &[usize], followed: &[BodyLink]) -> Option<bool> {
        let is_first = |end: Option<usize>| {
            end.filter(|&end| end == path[0] || end == path[path.len() - 1]).map(|end| end == path[0])
        };
        let by_head = is_first(self.head);
        let by_tail = is_first(self.tail).map(|first| !first);
        let forward = followed.iter().filter(|(from, to)| to < from).count();
        let by_links = (2 * forward != followed.len()).then_some(2 * forward > followed.len());
        // A head hint overrules the trail only if the tail hint is at an end too: alone, it may be stale and there by
        // chance. It never overrules letters, which are on the board.
        let by_both_ends = by_head.filter(|_| !self.by_letters && by_tail.is_some());
        is_first(self.chosen_head).or(by_both_ends).or(by_links).or(by_head).or(by_tail)
    }
}

/// The links that `path` runs along, either way, as places in it.
fn followed_links(path: &[usize], links: &[BodyLink]) -> Vec<BodyLink> {
    let mut places = vec![0_usize; path.len()];
    path.iter().enumerate().for_each(|(place, &cell)| places[cell] = place);
    links.iter().map(|&(from, to)| (places[from], places[to])).filter(|(from, to)| from.abs_diff(*to) == 1).collect()
}

/// Whether another path might fit as well. One step that the clues lack can go only one way, unless the two ends touch.
fn leaves_a_choice(shape: &Shape, path: &[usize], followed: &[BodyLink]) -> bool {
    let given: HashSet<usize> = followed.iter().map(|&(from, to)| from.min(to)).collect();
    let open_steps = path.len() - 1 - given.len();
    let ends_touch = shape.neighbours(path[0]).contains(&path[path.len() - 1]);
    open_steps + usize::from(ends_touch) > 1 && shape.touches_itself()
}

/// Tries each pair of ends with the links kept whole, and only then with the links free to be cut.
fn thread(shape: &Shape, links: &[BodyLink], ends: [[Option<usize>; 2]; 4]) -> Option<Vec<usize>> {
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
fn letter_links(shape: &Shape, clues: &Clues) -> Vec<BodyLink> {
    let pointing = clues.letters.iter().filter(|&&(cell, _)| Some(cell) != clues.head);
    pointing.filter_map(|&(cell, way)| shape.find(cell).and_then(|from| Some((from, shape.next(from, way)?)))).collect()
}

fn trail_links(shape: &Shape, clues: &Clues) -> Vec<BodyLink> {
    let forward = || clues.trail.iter().copied();
    let from_tail = clues.tail.map(|tail| shape.links_along(tail, forward())).unwrap_or_default();
    let backward = clues.head.map(|head| shape.links_along(head, forward().rev().map(Direction::opposite)));
    let from_head: Vec<BodyLink> = backward.unwrap_or_default().into_iter().map(|(to, from)| (from, to)).collect();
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
