//! A book: levels in an order, with a player's best try at each. Progress is the moves, and nothing else.

use std::collections::BTreeSet;

use super::relation::spelled;
use super::{Player, Preferences, Recording, transcript};
use crate::game::{Direction, Goal, Position};

pub const MAX_LEVELS: usize = 60;

#[derive(Debug, Clone, PartialEq)]
pub struct Book {
    pub title: String,
    /// The player's. It may be empty.
    pub name: String,
    pub levels: Vec<BookLevel>,
    /// Whether its levels are lessons, each steered by a formula in place of typed moves.
    pub has_formulas: bool,
    /// In a copy that sheetsnake made, the marks of the files that it came from.
    pub made_from: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct BookLevel {
    /// The level's start and preferences, and the try that is on its sheet. It has no edits.
    pub game: Recording,
    /// In a lesson, what steered that try.
    pub formula: Option<Formula>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    /// As it stands in the first `Move` cell.
    pub text: String,
    /// Whether every move that was played came from it, filled down.
    pub is_filled: bool,
}

impl BookLevel {
    /// A level that nobody has tried.
    pub fn new(start: Position, preferences: Preferences) -> Self {
        Self { game: Recording::new(start, Preferences { name: String::new(), ..preferences }), formula: None }
    }

    /// A new try.
    pub fn fresh(&self) -> Recording {
        Recording::new(self.game.start().clone(), self.game.preferences.clone())
    }

    /// This level with another try. Moves past its end or its limit are left out.
    pub fn tried(&self, ways: impl IntoIterator<Item = Direction>) -> Self {
        let mut game = self.fresh();
        ways.into_iter().take(self.most_moves()).for_each(|way| game.play(way, Player::Sheet));
        Self { game, formula: None }
    }

    /// How many moves a try may have.
    pub fn most_moves(&self) -> usize {
        self.game.preferences.par.map_or(usize::MAX, |par| 4 * par as usize).clamp(100, 1_000)
    }

    /// 0 until it is won.
    pub fn stars(&self) -> u8 {
        self.game.stars().unwrap_or(0)
    }

    /// The moves of the win, if there is one.
    pub fn win(&self) -> Option<usize> {
        self.game.stars().map(|_| self.game.move_count())
    }

    /// A level is known by its start and its rules. Where all of the food is on the board, the seed plays no part.
    pub fn is_same_level(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|level| level.game.start());
        let is_puzzle = ours.rules().goal == Some(Goal::All) && ours.head() == theirs.head();
        ours == theirs || (is_puzzle && ours.reseeded(theirs.seed()) == *theirs)
    }

    /// Takes a later try at this level, unless this has a win and that is no shorter one. Says whether it did.
    pub fn take_better(&mut self, other: &Self) -> bool {
        let tried = Self { formula: other.formula.clone(), ..self.tried(other.game.moves()) };
        let is_better = match self.win() {
            Some(best) => tried.win().is_some_and(|win| win < best),
            None => tried.game.entries() > 0 || tried.formula.is_some(),
        };
        if is_better {
            *self = tried;
        }
        is_better
    }
}

impl Book {
    /// A book of typed moves, with no name on it.
    pub fn new(title: String, levels: Vec<BookLevel>) -> Self {
        Self { title, name: String::new(), levels, has_formulas: false, made_from: BTreeSet::new() }
    }

    /// The book as it was bound.
    pub fn blank(&self) -> Self {
        let levels = self.levels.iter().map(|level| level.tried([])).collect();
        Self { has_formulas: self.has_formulas, ..Self::new(self.title.clone(), levels) }
    }

    pub fn has_moves(&self) -> bool {
        self.levels.iter().any(|level| level.game.entries() > 0)
    }

    /// A book with no name and no moves is for anyone to play, and so is never written to.
    pub fn is_handout(&self) -> bool {
        self.name.is_empty() && !self.has_moves()
    }

    /// The same for books that have the same boards, rules, pars and speeds, in the same order.
    pub fn id(&self) -> String {
        let terms = |level: &BookLevel| {
            let Preferences { tick_ms, speed_up, par, .. } = level.game.preferences;
            format!("{} {} {tick_ms} {speed_up}\n", transcript::position(level.game.start()), par.unwrap_or(0))
        };
        spelled(crc32fast::hash(self.levels.iter().map(terms).collect::<String>().as_bytes()))
    }

    pub fn stars(&self) -> usize {
        self.levels.iter().map(|level| usize::from(level.stars())).sum()
    }

    pub fn most_stars(&self) -> usize {
        3 * self.levels.len()
    }

    /// The earliest level that is not won, counted from 0.
    pub fn next_level(&self) -> Option<usize> {
        self.levels.iter().position(|level| level.win().is_none())
    }

    /// Whether a win may pass between the two: they share a level, and are played in the same way.
    pub fn shares_levels_with(&self, other: &Self) -> bool {
        let is_shared = |ours: &BookLevel| other.levels.iter().any(|theirs| ours.is_same_level(theirs));
        self.has_formulas == other.has_formulas && self.levels.iter().any(is_shared)
    }

    /// Takes the best try at each level that another book has too, wherever it stands there.
    pub fn take_best(&mut self, other: &Self) {
        for theirs in other.levels.iter().filter(|_| self.has_formulas == other.has_formulas) {
            for ours in self.levels.iter_mut().filter(|ours| ours.is_same_level(theirs)) {
                ours.take_better(theirs);
            }
        }
    }

    /// Whether this has every win that `other` has, or a shorter one.
    pub fn has_wins_of(&self, other: &Self) -> bool {
        other.levels.iter().filter(|theirs| theirs.win().is_some()).all(|theirs| {
            self.levels
                .iter()
                .any(|ours| ours.win().is_some() && ours.win() <= theirs.win() && ours.is_same_level(theirs))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Goal;
    use crate::game::testing::drawn;

    fn level(picture: &str, par: Option<u32>) -> BookLevel {
        let start = drawn(picture).goal(Some(Goal::All)).build().unwrap();
        BookLevel::new(start, Preferences { par, ..Preferences::default() })
    }

    const BOARD: &str = "..... ba.*. ..... ..... .....";

    #[test]
    fn only_a_shorter_win_takes_the_place_of_a_win() {
        let tried = |letters| level(BOARD, Some(2)).tried(Direction::from_letters(letters).unwrap());
        let mut best = tried("");
        let taken =
            ["U", "D", "URRD", "DRRU", "UU", "RR"].map(|letters| (best.take_better(&tried(letters)), best.stars()));
        assert_eq!(taken, [(true, 0), (true, 0), (true, 1), (false, 1), (false, 1), (true, 3)]);
    }

    #[test]
    fn a_level_allows_four_times_its_par_within_bounds() {
        assert_eq!(
            [Some(2), Some(30), Some(300), None].map(|par| level(BOARD, par).most_moves()),
            [100, 120, 1_000, 1_000]
        );
    }

    #[test]
    fn a_wall_makes_another_book_and_a_try_does_not() {
        let id = |level| Book::new(String::new(), vec![level]).id();
        assert_eq!(id(level(BOARD, None)), id(level(BOARD, None).tried([Direction::Up])));
        assert_ne!(id(level(BOARD, None)), id(level("#.... ba.*. ..... ..... .....", None)));
    }
}
