//! Cells that a snake can enter and never leave.

use super::{Cell, Map, Position};

impl Position {
    /// The cells, in reading order, where the seed may yet put food that the snake could eat but not come back from:
    /// those of passages that are one cell wide and lead nowhere.
    pub(crate) fn dead_ends(&self) -> Vec<Cell> {
        if !self.awaits_food() {
            return Vec::new();
        }
        let map = Map::new(self);
        let mut exits = map.table(0);
        map.open().iter().for_each(|&cell| exits[cell] = map.around(cell).count());
        let mut ends = Vec::from_iter(map.open().iter().copied().filter(|&cell| exits[cell] == 1));
        // A cell whose other exits all lead to dead ends is one too.
        let mut settled = 0;
        while let Some(&end) = ends.get(settled) {
            settled += 1;
            for next in map.around(end) {
                exits[next] -= 1;
                ends.extend((exits[next] == 1).then_some(next));
            }
        }
        ends.sort();
        ends.iter().map(|end| end.cell(self.size())).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::game::testing::drawn;
    use crate::game::{Cell, Goal, Setup};

    const POCKET: &str = "ba#.# ..#.# ..... ..... *....";

    fn dead_ends(setup: Setup) -> Vec<Cell> {
        setup.build().unwrap().dead_ends()
    }

    #[test]
    fn a_blind_passage_is_a_dead_end_all_along_unless_wrap_opens_it() {
        assert_eq!(dead_ends(drawn(POCKET)), [Cell::new(1, 4), Cell::new(2, 4)]);
        assert_eq!(dead_ends(drawn(POCKET).wrap(true)), []);
    }

    #[test]
    fn a_passage_between_two_rooms_is_none() {
        assert_eq!(dead_ends(drawn("ba#.. ..#.. ..... ..#.. *.#..")), []);
    }

    #[test]
    fn there_are_none_where_no_food_will_be_placed() {
        let counts =
            [Goal::All, Goal::Score(1), Goal::Score(3)].map(|goal| dead_ends(drawn(POCKET).goal(Some(goal))).len());
        assert_eq!(counts, [0, 0, 2]);
    }
}
