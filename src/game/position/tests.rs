use super::*;
use crate::game::testing::{drawn, play};

const HOOK: &str = "..... .cd.. .ba.. ....# ....*";

fn after(setup: &Setup, moves: &str) -> Position {
    play(setup.build().unwrap(), moves)
}

#[test]
fn food_adds_to_score_and_length_on_the_same_frame() {
    let position = after(&drawn("..... ba*.. ..... ..... ....."), "R");
    assert_eq!((position.score(), position.length(), position.tail()), (1, 3, Cell::new(2, 1)));
    assert_eq!(position.tile(position.food().unwrap()), Tile::Food);
}

#[test]
fn a_fatal_move_changes_only_the_status() {
    let before = after(&drawn(HOOK), "D");
    let before = play(before, "R");
    let dead = play(before.clone(), "RUU");
    assert_eq!(dead, Position { status: Status::HitWall, ..before });
}

#[test]
fn a_fatal_turn_leaves_the_direction() {
    let dead = after(&drawn("ba... ..... ..... ..... ....*"), "U");
    assert_eq!((dead.status(), dead.direction()), (Status::HitWall, Direction::Right));
}

#[test]
fn a_turn_into_the_neck_goes_straight_on() {
    assert_eq!(after(&drawn(HOOK), "L").head(), Cell::new(3, 4));
}

#[test]
fn a_snake_of_one_cell_may_reverse() {
    assert_eq!(after(&drawn("..... ..a.. ..... ..... ....*"), "RLL").head(), Cell::new(2, 2));
}

#[test]
fn the_tail_rule_decides_whether_the_tail_kills() {
    let chased = after(&drawn(HOOK), "U");
    assert_eq!((chased.status(), chased.tile(chased.head())), (Status::Playing, Tile::Snake));
    let solid = drawn(HOOK).tail_rule(TailRule::Solid);
    assert_eq!(after(&solid, "U").status(), Status::HitItself);
}

#[test]
fn wrap_crosses_edges_but_drawn_walls_still_kill() {
    let setup = drawn(HOOK).wrap(true);
    assert_eq!(after(&setup, "RRR").head(), Cell::new(3, 1));
    assert_eq!(after(&setup, "RUUU").head(), Cell::new(5, 4));
    assert_eq!(after(&setup, "RRD").status(), Status::HitWall);
}

#[test]
fn filling_the_last_free_cell_wins() {
    let position = after(&drawn("ba*## ##### ##### ##### #####"), "R");
    assert_eq!((position.status(), position.food()), (Status::Won, None));
}

#[test]
fn illegal_setups_are_refused_with_the_cell() {
    let corner = Cell::new(1, 1);
    let with = |snake: &[Cell]| Setup { snake: snake.to_vec(), ..drawn(HOOK) }.build().unwrap_err();
    assert_eq!(with(&[]), SetupError::NoSnake);
    assert_eq!(with(&[Cell::new(0, 1)]), SetupError::OffBoard(Cell::new(0, 1)));
    assert_eq!(with(&[Cell::new(4, 5)]), SetupError::Overlap(Cell::new(4, 5)));
    assert_eq!(with(&[corner, Cell::new(1, 5)]), SetupError::Broken(corner, Cell::new(1, 5)));
}

#[test]
fn resizing_centres_and_shortens_the_snake() {
    let long = drawn("fedcba. ....... ....... ....... .......");
    let small = long.resized(Size::new(5, 7).unwrap()).unwrap();
    assert_eq!(small.snake, [4, 3, 2, 1].map(|column| Cell::new(4, column)));
    assert_eq!(drawn(HOOK).resized(small.size), Err(SetupError::ResizeWithWalls));
}

#[test]
fn a_new_seed_moves_seeded_food_and_leaves_placed_food() {
    let seeded = |seed| Setup { foods: Vec::new(), ..drawn(HOOK) }.seed(seed).build().unwrap();
    assert_eq!(seeded(1).reseeded(2), seeded(2));
    assert_eq!(drawn(HOOK).build().unwrap().reseeded(2).food(), Some(Cell::new(5, 5)));
}

const THREE: &str = "ba**. ..... ..... ..... ....*";

#[test]
fn each_meal_brings_one_new_food_until_those_on_the_board_reach_the_goal() {
    let foods = |goal| ["", "R", "RR"].map(|moves| after(&drawn(THREE).goal(goal), moves).foods().len());
    assert_eq!([None, Some(Goal::Score(4)), Some(Goal::All)].map(foods), [[3, 3, 3], [3, 3, 2], [3, 2, 1]]);
    assert!(after(&drawn(THREE), "RR").foods().is_sorted());
}

#[test]
fn reaching_the_goal_wins_even_with_food_left() {
    let won = after(&drawn(THREE).goal(Some(Goal::Score(2))), "RRR");
    assert_eq!((won.status(), won.head(), won.food()), (Status::Won, Cell::new(1, 4), Some(Cell::new(5, 5))));
    let all = Setup { score: 5, ..drawn(THREE) }.goal(Some(Goal::All));
    let ends = ["RRRDDD", "RRRDDDD"].map(|moves| after(&all, moves)).map(|end| (end.status(), end.goal()));
    assert_eq!(ends, [(Status::Playing, Some(8)), (Status::Won, Some(8))]);
}

#[test]
fn stars_are_given_within_par_and_within_five_quarters_of_it() {
    assert_eq!([10, 11, 12, 13].map(|moves| crate::game::stars(moves, Some(10))), [3, 2, 2, 1]);
    assert_eq!([crate::game::stars(15, Some(12)), crate::game::stars(999, None)], [2, 3]);
}
