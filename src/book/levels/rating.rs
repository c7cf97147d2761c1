//! How hard a puzzle is: the chance that a player who never plans makes par.
//!
//! That player makes only safe moves, and is eight times as likely to step toward the nearest food as any other way.
//! So a puzzle is the harder, the more often its best line turns away from food and the fewer such lines it has.
//!
//! The chance is summed over every shortest win, in whole numbers. Of the solver it uses only the exact length of a tour,
//! and nothing that may be tuned: the daily puzzles are chosen by it, and must be the same in every release.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Cell, Direction, Map, Position, Status};
use crate::solver::{Stops, Tour};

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

/// Rates a puzzle of up to 16 foods, if it can be won and a search of `most_positions` shows how.
pub fn rate(start: &Position, most_positions: usize) -> Option<Rating> {
    let map = Map::new(start);
    let tour = Tour::new(start, &map, Stops::BITS as usize);
    let stop = |food: Cell| tour.stop_at(map.index(food));
    let left = |position: &Position| position.foods().map(stop).sum();
    let moves = |from: &Position, stops| tour.rest(map.index(from.head()), Some(from.direction()), stops);
    let key = |position: &Position| (Vec::from_iter(position.foods().rev()), Vec::from_iter(position.snake()));
    let shortest_tour = moves(start, left(start))?;
    // By the fewest moves that a win could have, then by the moves made: a position follows all that lead to it.
    let mut open = BTreeMap::from([((shortest_tour, 0, key(start)), (start.clone(), CERTAIN))]);
    let mut seen = BTreeSet::new();
    let mut rating: Option<Rating> = None;
    while let Some(((fewest, made, known_as), (position, chance))) = open.pop_first()
        && rating.is_none_or(|rating| fewest == rating.par)
    {
        if position.status() == Status::Won {
            rating.get_or_insert(Rating { par: made, detour: made - shortest_tour, chance: 0 }).chance += chance;
        } else if seen.len() == most_positions {
            return None;
        } else if seen.insert(known_as) {
            let choices = choices(&position, |from| from.foods().filter_map(|food| moves(from, stop(food))).min());
            let total: u128 = choices.iter().map(|(_, weight)| weight).sum();
            for (next, weight) in choices {
                if let Some(rest) = moves(&next, left(&next)) {
                    let (_, sum) = open.entry((made + 1 + rest, made + 1, key(&next))).or_insert((next, 0));
                    *sum += chance * weight / total;
                }
            }
        }
    }
    rating
}

/// The position after each safe move, and how much the player likes that move.
fn choices(position: &Position, moves_to_food: impl Fn(&Position) -> Option<u32>) -> Vec<(Position, u128)> {
    let now = moves_to_food(position).unwrap_or(u32::MAX);
    let choice = |way| {
        let mut next = position.clone();
        let is_nearer = next.make(way) || moves_to_food(&next).is_some_and(|moves| moves < now);
        (next, if is_nearer { GREED } else { 1 })
    };
    Direction::ALL.into_iter().filter(|&way| position.is_safe(way)).map(choice).collect()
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
