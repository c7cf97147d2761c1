use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::testing::{drawn, play, random_position, rule_cases, seeded};
use crate::game::{Cell, Goal, Setup, Size, TailRule, Tile};

fn puzzle(picture: &str) -> Setup {
    drawn(picture).goal(Some(Goal::All))
}

fn wins(position: &Position, moves: &[Direction]) -> bool {
    let mut position = position.clone();
    let is_sound = moves.iter().all(|&way| {
        let is_safe = position.status() == Status::Playing && position.is_safe(way);
        position.step(way);
        is_safe
    });
    is_sound && position.status() == Status::Won
}

/// The number of moves and whether it is proven, once the moves are seen to win.
#[track_caller]
fn answer(position: &Position) -> (Option<usize>, bool) {
    let Solution { moves, proven, .. } = solve_with(position, Effort::QUICK, &mut |_| true);
    assert!(moves.as_ref().is_none_or(|moves| wins(position, moves)), "{moves:?}");
    (moves.map(|moves| moves.len()), proven)
}

/// The fewest moves that win, by trying every move in every position.
fn breadth_first(start: &Position) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([(start.clone(), 0)]), HashSet::new());
    while let Some((position, moves)) = queue.pop_front() {
        if position.status() == Status::Won {
            return Some(moves);
        }
        for way in Direction::ALL.into_iter().filter(|&way| position.is_safe(way)) {
            let mut next = position.clone();
            next.step(way);
            if seen.insert((Vec::from_iter(next.snake()), Vec::from_iter(next.foods()))) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

/// A cramped board with a few foods, and a goal below, at or above their number.
fn small_level(seed: u64) -> Position {
    let (position, mut rng) = (random_position(seed, 5), ChaCha8Rng::seed_from_u64(seed));
    let mut setup = position.to_setup();
    let free: Vec<Cell> = setup.size.cells().filter(|&cell| position.tile(cell) == Tile::Empty).collect();
    let (foods, walls) = (rng.random_range(0..4), rng.random_range(3..8));
    let mut chosen = free.sample(&mut rng, foods + walls).copied();
    setup.foods.extend(chosen.by_ref().take(foods));
    setup.walls.extend(chosen);
    let goal = if rng.random() { Goal::All } else { Goal::Score(setup.score + rng.random_range(1..5)) };
    setup.goal(Some(goal)).build().unwrap()
}

#[test]
fn the_tree_passes_the_table_of_rules() {
    for case in rule_cases() {
        let map = Map::new(&case.start);
        let tour = Tour::new(&case.start, &map, 2);
        let mut go_on = |_| true;
        let mut tree = Tree::new(&case.start, &map, &tour, Meter::new(1, &mut go_on));
        let (made, refused) = case.made_and_refused();
        let mut id = Tree::ROOT;
        let mut body = Vec::new();
        for &way in made {
            let head = tree.exits(id, &mut body, |_| true)[way as usize].expect(case.name);
            id = tree.grow(id, &body, way, head);
        }
        let exits = tree.exits(id, &mut body, |_| true);
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| map.index(cell)));
        assert_eq!(refused.and_then(|way| exits[way as usize]), None, "{}", case.name);
        assert_eq!(body, indices(&case.snake), "{}", case.name);
        assert_eq!(tree.meals(id).foods, indices(&case.foods), "{}", case.name);
        assert_eq!(tree.is_won(id), case.status == Status::Won, "{}", case.name);
    }
}

#[test]
fn laps_of_the_board_win_when_the_work_has_run_out() {
    let size = Size::new(99, 99).unwrap();
    for (seed, work) in [(0, 0), (1, 1), (2, 1_000_000), (3, 2_000_000), (4, 3_000_000)] {
        let snake = Vec::from_iter((48..52).rev().map(|column| Cell::new(50, column)));
        let free = Vec::from_iter(size.cells().filter(|cell| !snake.contains(cell)));
        let mut foods = Vec::from_iter(free.sample(&mut ChaCha8Rng::seed_from_u64(seed), 500).copied());
        // No one lap passes both of these.
        foods.extend([Cell::new(98, 98), Cell::new(99, 99)]);
        foods.sort();
        foods.dedup();
        let start = Setup { size, snake, foods, ..puzzle("a.... ..... ..... ..... .....") }.build().unwrap();
        let mut go_on = |_| true;
        let mut meter = Meter::new(1, &mut go_on);
        meter.allow(work);
        assert!(wins(&start, &fill::play(&start, &mut meter).unwrap()), "{seed}");
    }
}

#[test]
fn the_tail_rule_and_wrap_change_the_shortest_win() {
    let coil = puzzle("ba#.. cd#.. #*#.. ..... .....");
    assert_eq!(answer(&coil.clone().build().unwrap()), (Some(2), true));
    assert_eq!(answer(&coil.tail_rule(TailRule::Solid).build().unwrap()), (None, true));
    let behind = puzzle("ab..* ..... ..... ..... .....");
    assert_eq!([false, true].map(|wrap| answer(&behind.clone().wrap(wrap).build().unwrap()).0), [Some(6), Some(1)]);
}

#[test]
fn two_foods_in_dead_ends_are_lost_unless_one_is_enough() {
    let pockets = puzzle("*#.#* ..... ..... ba... .....");
    assert_eq!(answer(&pockets.clone().build().unwrap()), (None, true));
    assert_eq!(answer(&pockets.goal(Some(Goal::Score(1))).build().unwrap()), (Some(4), true));
}

#[test]
fn a_finished_game_needs_no_search() {
    let start = puzzle("ba*.. ..... ..... ..... .....").build().unwrap();
    assert_eq!(["R", "U"].map(|moves| answer(&play(start.clone(), moves))), [(Some(0), true), (None, true)]);
}

#[test]
fn a_goal_past_the_size_of_the_board_is_won_by_filling_it() {
    let start = drawn("ba.## ...## ##### ##### #####").goal(Some(Goal::Score(1_000_000_000))).build().unwrap();
    assert_eq!(answer(&start), (Some(breadth_first(&start).unwrap()), true));
}

#[test]
fn far_more_foods_than_a_tour_takes_in_are_won_without_a_proof() {
    let start =
        puzzle(&("cba................... ".to_owned() + &"...................... .*.*.*..*.*.*..*.*.*.. ".repeat(7)));
    let (count, proven) = answer(&start.build().unwrap());
    assert!(count.is_some_and(|count| count < 200) && !proven, "{count:?} {proven}");
}

#[test]
fn the_planner_wins_a_game_that_fills_the_board() {
    let start = drawn("cba..... ........ ........ ........ ........ .......*").build().unwrap();
    let mut go_on = |_| true;
    let mut meter = Meter::new(1, &mut go_on);
    assert_eq!(fill::play(&start, &mut meter), None);
    meter.allow(Effort::FULL.share);
    assert!(wins(&start, &fill::play(&start, &mut meter).unwrap()));
}

#[test]
fn a_cancelled_search_claims_nothing() {
    let (start, mut asked) = (puzzle("ba... ..... ..*.. ..... ....*").build().unwrap(), Vec::new());
    let solution = solve_with(&start, Effort::FULL, &mut |percent| {
        asked.push(percent);
        false
    });
    assert_eq!((solution.moves, solution.proven, asked), (None, false, vec![0]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn agrees_with_a_breadth_first_search(seed: u64) {
        let start = small_level(seed);
        prop_assert_eq!(answer(&start), (breadth_first(&start), true));
    }

    #[test]
    fn a_search_that_is_cut_short_claims_no_more_than_is_true(seed: u64, work in 0..100_000_u64) {
        let start = small_level(seed);
        let map = Map::new(&start);
        let (tour, mut go_on) = (Tour::new(&start, &map, 2), |_| true);
        let mut tree = Tree::new(&start, &map, &tour, Meter::new(1, &mut go_on));
        let truth = breadth_first(&start);
        tree.meter.allow(work);
        match exact::search(&mut tree) {
            Proof::Shortest(moves) => prop_assert_eq!(Some(moves.len()), truth),
            Proof::Lost => prop_assert_eq!(None, truth),
            Proof::AtLeast(fewest) => prop_assert!(truth.is_none_or(|truth| fewest as usize <= truth)),
        }
        tree.meter.allow(work);
        prop_assert!(beam::search(&mut tree, 0).is_none_or(|moves| wins(&start, &moves)));
    }
}
