//! How hard a puzzle is: the chance that a player who never plans makes par.
//!
//! That player makes only safe moves, and is eight times as likely to step toward the nearest food as any other way.
//! So a puzzle is the harder, the more often its best line turns away from food and the fewer such lines it has.
//!
//! The chance is summed over every shortest win, in whole numbers. It owes nothing to the solver, which may be tuned:
//! the daily puzzles are chosen by it, and must be the same in every release.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::game::{Cell, Direction, Position, Status, Tile};

const CERTAIN: u128 = 1 << 120;
const GREED: u128 = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    /// The moves of the shortest win.
    pub par: u32,
    /// How many of them a snake would save if it had nothing behind its neck.
    pub detour: u32,
    /// Out of [`CERTAIN`].
    pub chance: u128,
}

impl Rating {
    /// The chance is that of calling so many tosses of a coin, rounded up.
    pub fn bits(self) -> u32 {
        CERTAIN.ilog2() - self.chance.max(1).ilog2()
    }
}

/// Rates a puzzle of up to a dozen foods, if it can be won and a search of `most_positions` shows how.
pub fn rate(start: &Position, most_positions: usize) -> Option<Rating> {
    let ghost = Bodiless::new(start);
    let tour = ghost.moves(start, ghost.left(start))?;
    let key = |position: &Position| (ghost.left(position), Vec::from_iter(position.snake()));
    // By the fewest moves that a win could have, then by the moves made: a position follows all that lead to it.
    let mut open = BTreeMap::from([((tour, 0, key(start)), (start.clone(), CERTAIN))]);
    let (mut seen, mut rating) = (BTreeSet::new(), None::<Rating>);
    while let Some(((fewest, made, known_as), (position, chance))) = open.pop_first()
        && rating.is_none_or(|rating| fewest == rating.par)
    {
        if position.status() == Status::Won {
            rating.get_or_insert(Rating { par: made, detour: made - tour, chance: 0 }).chance += chance;
        } else if seen.len() == most_positions {
            return None;
        } else if seen.insert(known_as) {
            let choices = ghost.choices(&position);
            let total: u128 = choices.iter().map(|(_, weight)| weight).sum();
            for (next, weight) in choices {
                if let Some(rest) = ghost.moves(&next, ghost.left(&next)) {
                    open.entry((made + 1 + rest, made + 1, key(&next))).or_insert((next, 0)).1 +=
                        chance * weight / total;
                }
            }
        }
    }
    rating
}

/// A bit for each of the foods at the start.
type Foods = usize;

/// A snake that cannot turn back but passes through itself, and the moves that it needs to eat any set of foods.
struct Bodiless<'a> {
    start: &'a Position,
    /// For each cell, its food.
    food: Vec<Foods>,
    moves: Vec<Option<u16>>,
}

impl<'a> Bodiless<'a> {
    /// Works back from having eaten everything.
    fn new(start: &'a Position) -> Self {
        let size = start.size();
        let mut food = vec![0; size.area()];
        start.foods().enumerate().for_each(|(bit, cell)| food[size.index(cell)] = 1 << bit);
        let mut ghost = Self { start, food, moves: vec![None; (4 * size.area()) << start.foods().len()] };
        let is_open = |cell: &Cell| start.tile(*cell) != Tile::Wall;
        let mut queue = VecDeque::new();
        let reach = |ghost: &mut Self, queue: &mut VecDeque<_>, (cell, way, left), moves| {
            let index = ghost.index(cell, way, left);
            if ghost.moves[index].is_none() {
                ghost.moves[index] = Some(moves);
                queue.push_back((cell, way, left, moves));
            }
        };
        for cell in size.cells().filter(is_open) {
            Direction::ALL.into_iter().for_each(|way| reach(&mut ghost, &mut queue, (cell, way, 0), 0));
        }
        while let Some((cell, way, left, moves)) = queue.pop_front() {
            let Some(before) = start.neighbour(cell, way.opposite()).filter(is_open) else { continue };
            for left in [left, left | ghost.food[size.index(cell)]] {
                for heading in Direction::ALL.into_iter().filter(|&heading| heading != way.opposite()) {
                    reach(&mut ghost, &mut queue, (before, heading, left), moves + 1);
                }
            }
        }
        ghost
    }

    fn index(&self, cell: Cell, way: Direction, left: Foods) -> usize {
        4 * (left * self.food.len() + self.start.size().index(cell)) + way as usize
    }

    fn left(&self, position: &Position) -> Foods {
        position.foods().map(|cell| self.food[position.size().index(cell)]).sum()
    }

    fn moves(&self, position: &Position, left: Foods) -> Option<u32> {
        self.moves[self.index(position.head(), position.direction(), left)].map(u32::from)
    }

    /// The position after each safe move, and how much the player likes that move.
    fn choices(&self, position: &Position) -> Vec<(Position, u128)> {
        let nearest = |from: &Position| {
            let moves = position.foods().filter_map(|cell| self.moves(from, self.food[position.size().index(cell)]));
            moves.min().unwrap_or(u32::MAX)
        };
        let now = nearest(position);
        let choice = |way| {
            let mut next = position.clone();
            let weight = if next.make(way) || nearest(&next) < now { GREED } else { 1 };
            (next, weight)
        };
        Direction::ALL.into_iter().filter(|&way| position.is_safe(way)).map(choice).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Goal;
    use crate::game::testing::drawn;

    fn rated(picture: &str, most_positions: usize) -> Option<Rating> {
        rate(&drawn(picture).goal(Some(Goal::All)).build().unwrap(), most_positions)
    }

    #[test]
    fn the_chance_is_summed_over_every_shortest_win() {
        // Down or right, each with 8 of 16. Then onto the food, with 8 of 9 after the one and 8 of 10 after the other.
        let rating = rated("ba... ..*.. ..... ..... .....", 100).unwrap();
        assert_eq!(rating, Rating { par: 2, detour: 0, chance: CERTAIN / 2 * 8 / 9 + CERTAIN / 2 * 8 / 10 });
        assert_eq!(rating.bits(), 1);
    }

    #[test]
    fn the_way_round_the_body_is_a_detour() {
        let rating = rated("..*.. fedc. ..ab. ..... .....", 100).unwrap();
        assert_eq!((rating.par, rating.detour), (4, 2));
    }

    #[test]
    fn a_puzzle_that_is_lost_or_too_large_has_no_rating() {
        assert_eq!(rated("*#.#* .#.#. ..... ba... .....", 10_000), None);
        assert_eq!(rated("ba... ..... ..... ..... ....*", 3), None);
    }
}
