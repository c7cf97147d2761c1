//! One loop that the snake can go round for ever, and the search that changes it.

use super::board::Board;
use crate::game::{CellIndex, Direction};

/// The work of one search for a better gap: so much, or so much for each of the gap's cells if that is more.
const SEARCH_WORK: usize = 1_000;
const SEARCH_WORK_A_CELL: usize = 10;

/// The loop runs through the head and back along the body, though the tail end may still be on its way in.
#[derive(Debug, Clone)]
pub struct Circuit {
    pub board: Board,
    /// The head, the free cells that come after it, and the cell where they rejoin the body.
    pub gap: Vec<CellIndex>,
    /// How many of the body's cells are on the loop.
    body_cells: usize,
}

impl Circuit {
    /// Joins the head to the earliest part of the body that it can reach. `None` if that loop is too short.
    pub fn close(board: &Board, work: &mut usize) -> Option<Self> {
        *work += 20 * board.open_cells();
        let head = board.head();
        let neck = board.body().nth_back(1);
        let reach = board.reach(|cell, _| board.is_free(cell));
        let steps = reach.cells.iter().flat_map(|&(last, _)| board.map.around(last).map(move |join| (last, join)));
        let is_join = |&(last, join): &_| !board.is_free(join) && join != head && (last, Some(join)) != (head, neck);
        let opens = board.opening_moves();
        // Going straight from the head to the body leaves no room to grow, so any other way is better.
        let (last, join) = steps.filter(is_join).min_by_key(|&(last, join)| (opens[join], last == head))?;
        let circuit = Self::along(board.clone(), &[vec![head], reach.route(last), vec![join]].concat());
        (circuit.length() >= board.shortest_loop(0)).then_some(circuit)
    }

    /// The circuit whose gap is `path`, with a bulge into every pair of free cells that lies along one of its steps, or
    /// along a step of a bulge.
    ///
    /// ```text
    ///       .   .          o > o
    ///                      ^   v
    ///     > o > o >      > o   o >
    /// ```
    pub fn along(board: Board, path: &[CellIndex]) -> Self {
        let mut is_taken = board.map.table(false);
        board.body().chain(path.iter().copied()).for_each(|cell| is_taken[cell] = true);
        let mut gap = vec![path[0]];
        let mut later = Vec::from_iter(path[1..].iter().rev().copied());
        while let Some(to) = later.pop() {
            let holes = |cell| board.map.around(cell).filter(|&next| !is_taken[next]);
            let second = |first| holes(first).find(|&second| board.map.around(to).any(|next| next == second));
            if let Some((first, second)) = holes(gap[gap.len() - 1]).find_map(|first| Some((first, second(first)?))) {
                is_taken[first] = true;
                is_taken[second] = true;
                later.extend([to, second, first]);
            } else {
                gap.push(to);
            }
        }
        let body_cells = 1 + board.body().rev().take_while(|cell| gap.last() != Some(cell)).count();
        Self { board, gap, body_cells }
    }

    pub fn length(&self) -> usize {
        self.body_cells + self.gap.len() - 2
    }

    /// The moves to the first food on the circuit.
    pub fn meal(&self) -> Option<usize> {
        self.gap.iter().position(|&cell| self.board.is_food(cell))
    }

    pub fn has_hole_beside(&self, cell: CellIndex) -> bool {
        self.board.map.around(cell).any(|next| self.board.is_free(next) && !self.gap.contains(&next))
    }

    /// Whether the whole body is on the loop.
    pub fn holds_body(&self) -> bool {
        self.body_cells == self.board.length()
    }

    /// The cell that the head enters next.
    pub fn ahead(&self) -> CellIndex {
        self.gap[1]
    }

    /// Moves the snake one cell round. That cell must hold no food.
    pub fn advance(&mut self) {
        self.board.step(self.ahead());
        self.gap.remove(0);
        if self.holds_body() {
            self.gap.extend(self.board.body().next());
        } else {
            self.body_cells += 1;
        }
    }

    /// Cuts the gap in two after its cell number `cut`, and lets the two loose ends wander. Whenever one touches the
    /// other path there is a whole gap again. The best by `score` is kept, of those that leave the circuit at least
    /// `shortest` cells long, or as long as it is.
    ///
    /// ```text
    ///     An end E steps onto a hole,    onto its own path,    or onto the other path, and takes over the rest.
    ///
    ///     > o > E   .                    > o > o               > o > E
    ///                                      :   v                     :
    ///                                      E < o               > o > o > e
    ///
    ///     > o > o > E                    > o   E               > o > o
    ///                                      v   ^                     v
    ///                                      o > o               > e   o > E
    /// ```
    pub fn improve<S: Ord>(&mut self, cut: usize, shortest: usize, work: &mut usize, score: impl Fn(&Self) -> S) {
        let fewest_cells = shortest.min(self.length()) + 2 - self.body_cells;
        let mut best = score(self);
        let mut front = self.gap[..=cut].to_vec();
        let mut back = Vec::from_iter(self.gap[cut + 1..].iter().rev().copied());
        let limit = *work + SEARCH_WORK.max(SEARCH_WORK_A_CELL * self.gap.len());
        while *work < limit {
            *work += 5;
            let throw = scrambled(*work);
            let is_front = throw & 4 == 0;
            let (own, other) = if is_front { (&mut front, &mut back) } else { (&mut back, &mut front) };
            let next = self.board.map.next(own[own.len() - 1], Direction::ALL[throw % 4]);
            let Some(next) = next.filter(|&next| self.board.is_free(next) || next == own[0] || next == other[0]) else {
                continue;
            };
            *work += (own.len() + other.len()) / 4;
            if let Some(place) = own.iter().rposition(|&cell| cell == next) {
                own[place + 1..].reverse();
            } else if let Some(place) = other.iter().rposition(|&cell| cell == next) {
                if own.len() + place + 1 >= fewest_cells {
                    *work += 10 + fewest_cells / 2;
                    let (first, last) =
                        if is_front { (&own[..], &other[..=place]) } else { (&other[..=place], &own[..]) };
                    let old =
                        std::mem::replace(&mut self.gap, first.iter().chain(last.iter().rev()).copied().collect());
                    // A gap that is just as good is taken too, so that one lap differs from the next.
                    match score(self) {
                        new if new >= best => best = new,
                        _ => self.gap = old,
                    }
                }
                // The first cell of a path is part of the snake, and stays where it is.
                if place > 0 {
                    own.extend(other.drain(place..));
                }
            } else {
                own.push(next);
            }
        }
    }
}

/// A stand-in for chance. It is made from the count of work, so a game is the same on every machine.
fn scrambled(number: usize) -> usize {
    let stir = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stir(stir(number as u64)) >> 32) as usize
}
