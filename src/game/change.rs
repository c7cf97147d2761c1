//! What a person changed on a board, apart from the board, so that it can be made to a later position.

use std::collections::BTreeSet;
use std::fmt;

use super::{Cell, Direction, Goal, Position, Rules, Setup, Tile};
use crate::words::counted;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Change {
    walls_added: BTreeSet<Cell>,
    walls_removed: BTreeSet<Cell>,
    foods: Option<Swap<Vec<Cell>>>,
    snake: Option<Swap<Vec<Cell>>>,
    direction: Option<Direction>,
    score: Option<u32>,
    rules: Option<Swap<Rules>>,
}

#[derive(Debug, Clone, PartialEq)]
struct Swap<T> {
    old: T,
    new: T,
}

/// Of foods, which are in reading order.
impl Swap<Vec<Cell>> {
    fn placed(&self) -> impl Iterator<Item = Cell> {
        self.new.iter().copied().filter(|cell| self.old.binary_search(cell).is_err())
    }

    fn erased(&self) -> impl Iterator<Item = Cell> {
        self.old.iter().copied().filter(|cell| self.new.binary_search(cell).is_err())
    }

    /// Makes this change to the foods that are on the board `now`, which may be later than the sheet's frame.
    fn apply(&self, now: &[Cell]) -> Vec<Cell> {
        // A person who moves a food that the snake has eaten since means to move the one that took its place. So for
        // each such food, one of those that the seed has placed since goes. If the sheet had no food, the first does.
        let eaten = self.erased().filter(|cell| now.binary_search(cell).is_err()).count();
        let moved = self.placed().count().min(eaten + usize::from(self.old.is_empty()));
        let (drawn, seeded): (Vec<Cell>, Vec<Cell>) = now.iter().partition(|cell| self.old.binary_search(cell).is_ok());
        let kept = drawn.into_iter().filter(|cell| self.new.binary_search(cell).is_ok());
        BTreeSet::from_iter(kept.chain(seeded.into_iter().skip(moved)).chain(self.placed())).into_iter().collect()
    }
}

/// Why a change does not fit the position that the game has reached.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Conflict {
    #[error("the snake is on this cell now")]
    SnakeThere,
    #[error("this cell is a wall now")]
    WallThere,
    #[error("the snake was redrawn here, but it has moved on since this sheet's frame")]
    SnakeMoved,
    #[error("the snake crosses the edge here now, so Wrap must stay on")]
    NeedsWrap,
    #[error("no food would be left, and Goal is all")]
    NoFoodLeft,
}

fn swapped<T: PartialEq + Clone>(old: &T, new: &T) -> Option<Swap<T>> {
    (old != new).then(|| Swap { old: old.clone(), new: new.clone() })
}

impl Change {
    /// The two are boards of one size.
    pub fn between(old: &Setup, new: &Setup) -> Self {
        let [old_walls, new_walls] = [old, new].map(|setup| BTreeSet::from_iter(setup.walls.iter().copied()));
        Self {
            walls_added: &new_walls - &old_walls,
            walls_removed: &old_walls - &new_walls,
            foods: swapped(&old.foods, &new.foods),
            snake: swapped(&old.snake, &new.snake),
            direction: new.direction.filter(|_| old.direction != new.direction),
            score: (old.score != new.score).then_some(new.score),
            rules: swapped(&old.rules, &new.rules),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Drops whatever `position` shows to have been done already.
    pub fn drop_done(&mut self, position: &Position) {
        self.walls_added.retain(|&cell| position.tile(cell) != Tile::Wall);
        self.walls_removed.retain(|&cell| position.tile(cell) == Tile::Wall);
        let is_food = |cell| position.tile(cell) == Tile::Food;
        self.foods.take_if(|foods| foods.placed().all(is_food) && !foods.erased().any(is_food));
        self.snake.take_if(|snake| position.snake().eq(snake.new.iter().copied()));
        self.direction.take_if(|way| *way == position.direction());
        self.score.take_if(|score| *score == position.score());
        self.rules.take_if(|rules| position.rules().merged(rules.old, rules.new) == position.rules());
    }

    /// Makes the change to `now`, or names the cell where it cannot be made.
    pub fn apply(&self, mut now: Setup) -> Result<Setup, (Cell, Conflict)> {
        now.walls.retain(|cell| !self.walls_removed.contains(cell) && !self.walls_added.contains(cell));
        now.walls.extend(&self.walls_added);
        if let Some(Swap { old, new }) = &self.snake {
            if now.snake != *old && now.snake != *new {
                let redrawn =
                    new.iter().find(|cell| !old.contains(cell)).or(old.iter().find(|cell| !new.contains(cell)));
                return Err((*redrawn.unwrap_or(&new[0]), Conflict::SnakeMoved));
            }
            now.snake.clone_from(new);
        }
        let had_food = !now.foods.is_empty();
        let taken = BTreeSet::from_iter(now.walls.iter().chain(&now.snake));
        now.foods.retain(|cell| !taken.contains(cell));
        now.foods = self.foods.iter().fold(now.foods, |now, foods| foods.apply(&now));
        now.direction = self.direction.or(now.direction);
        now.score = self.score.unwrap_or(now.score);
        now.rules = self.rules.iter().fold(now.rules, |ours, rules| ours.merged(rules.old, rules.new));
        let is_bare = had_food && now.foods.is_empty() && now.rules.goal == Some(Goal::All);
        self.conflict(&now).or(is_bare.then(|| (now.snake[0], Conflict::NoFoodLeft))).map_or(Ok(now), Err)
    }

    fn conflict(&self, made: &Setup) -> Option<(Cell, Conflict)> {
        let walls = BTreeSet::from_iter(&made.walls);
        let on_snake =
            made.snake.iter().find(|&cell| self.walls_added.contains(cell) || made.foods.binary_search(cell).is_ok());
        let on_wall = made.snake.iter().chain(&made.foods).find(|cell| walls.contains(cell));
        let torn =
            made.snake.windows(2).find(|pair| made.size.step_between(pair[0], pair[1], made.rules.wrap).is_none());
        (on_snake.map(|&cell| (cell, Conflict::SnakeThere)))
            .or(on_wall.map(|&cell| (cell, Conflict::WallThere)))
            .or(torn.map(|pair| (pair[0], Conflict::NeedsWrap)))
    }

    /// Each thing that changed, and what was done to it.
    fn parts(&self) -> impl Iterator<Item = (String, String)> {
        let walls = |cells: &BTreeSet<Cell>, done: &str| {
            (!cells.is_empty()).then(|| (counted(cells.len(), "wall"), done.into()))
        };
        let set = |what: &str, to: Option<String>| to.map(|to| (what.into(), format!("set to {to}")));
        let food = self.foods.as_ref().map(|foods| match (foods.erased().count(), foods.placed().count()) {
            (_, 0) => "erased",
            (0, _) => "placed",
            _ => "moved",
        });
        let parts = [
            walls(&self.walls_added, "added"),
            walls(&self.walls_removed, "removed"),
            food.map(|done| ("food".into(), done.into())),
            self.snake.as_ref().map(|_| ("snake".into(), "redrawn".into())),
            set("direction", self.direction.map(|way| way.to_string())),
            set("score", self.score.map(|score| score.to_string())),
        ];
        let rules = self.rules.iter().flat_map(|rules| rules.old.described().into_iter().zip(rules.new.described()));
        let rules = rules.filter(|(old, new)| old != new).map(|(_, (what, done))| (what.into(), done));
        parts.into_iter().flatten().chain(rules)
    }

    /// `3 walls were added, the food was moved`.
    pub fn in_sentences(&self) -> String {
        let sentence = |(what, done): (String, String)| match what.starts_with(|c: char| c.is_ascii_digit()) {
            true => format!("{what} {} {done}", if what.ends_with('s') { "were" } else { "was" }),
            false => format!("the {what} was {done}"),
        };
        self.parts().map(sentence).collect::<Vec<_>>().join(", ")
    }
}

/// `3 walls added, food moved`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().map(|(what, done)| format!("{what} {done}")).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::drawn;

    const SHEET: &str = "ba... ..... ..#.. ..... ....*";
    const NOW: &str = "..... ...b. ..#a. ..... *....";

    fn made(edited: &str) -> Result<Position, (Cell, Conflict)> {
        Change::between(&drawn(SHEET), &drawn(edited)).apply(drawn(NOW)).map(|setup| setup.build().unwrap())
    }

    #[test]
    fn a_change_is_made_to_the_position_now() {
        let position = |picture| Ok(drawn(picture).build().unwrap());
        assert_eq!(made("ba... #.... ..... ..... ....*"), position("..... #..b. ...a. ..... *...."));
        assert_eq!(made("ba..* ..... ..#.. ..... ....."), position("....* ...b. ..#a. ..... ....."));
        // The sheet's food was eaten long ago, so covering it leaves today's alone. Covering today's moves it.
        assert_eq!(made("ba... ..... ..#.. ..... ....#"), position("..... ...b. ..#a. ..... *...#"));
        assert_eq!(made("ba... ..... ..#.. ..... #...*"), position("..... ...b. ..#a. ..... #...."));
    }

    #[test]
    fn a_second_food_is_added_to_the_one_that_is_there_now() {
        assert_eq!(made("ba..* ..... ..#.. ..... ....*"), Ok(drawn("....* ...b. ..#a. ..... *....").build().unwrap()));
    }

    #[test]
    fn erasing_a_food_counts_as_done_only_once_that_food_is_gone() {
        let two_foods = "ba..* ..... ..#.. ..... ....*";
        let is_done_in = |picture| {
            let mut erasure = Change::between(&drawn(two_foods), &drawn(SHEET));
            erasure.drop_done(&drawn(picture).build().unwrap());
            erasure.is_empty()
        };
        assert!(!is_done_in(two_foods));
        assert!(!is_done_in("....* .ba.. #.#.. ..... ....*"));
        assert!(is_done_in("..... .ba.. #.#.. ..... ....*"));
    }

    #[test]
    fn a_change_that_does_not_fit_names_its_cell() {
        assert_eq!(made("ba... ...#. ..#.. ..... ....*"), Err((Cell::new(2, 4), Conflict::SnakeThere)));
        assert_eq!(made("ba... ..... ..#*. ..... ....."), Err((Cell::new(3, 4), Conflict::SnakeThere)));
        assert_eq!(made("cba.. ..... ..#.. ..... ....*"), Err((Cell::new(1, 3), Conflict::SnakeMoved)));
        let across = drawn("a...b ..... ..... ..... ....*").wrap(true);
        let unwrap = Change::between(&drawn(SHEET).wrap(true), &drawn(SHEET));
        assert_eq!(unwrap.apply(across), Err((Cell::new(1, 1), Conflict::NeedsWrap)));
    }

    #[test]
    fn a_puzzle_cannot_be_won_by_an_edit_but_a_won_one_can_be_edited() {
        let wall = Change::between(&drawn(SHEET), &drawn("ba... ..... ..#.. ..... #...*"));
        let now = drawn(NOW).goal(Some(Goal::All));
        assert_eq!(wall.apply(now.clone()), Err((Cell::new(3, 4), Conflict::NoFoodLeft)));
        assert_eq!(wall.apply(Setup { foods: Vec::new(), ..now }).unwrap().walls.len(), 2);
    }

    #[test]
    fn a_change_says_what_it_was() {
        let change = Change::between(&drawn(SHEET), &Setup { score: 5, ..drawn("ba..* ###.. ..... ..... .....") });
        assert_eq!(change.to_string(), "3 walls added, 1 wall removed, food moved, score set to 5");
        assert_eq!(
            change.in_sentences(),
            "3 walls were added, 1 wall was removed, the food was moved, the score was set to 5"
        );
    }
}
