use super::*;
use crate::game::testing::{drawn, play, rule_cases};

const HOOK: &str = "..... .cd.. .ba.. ....# ....*";

fn after(setup: &Setup, moves: &str) -> Position {
    play(setup.build().unwrap(), moves)
}

#[test]
fn a_position_passes_the_table_of_rules() {
    for case in rule_cases() {
        let (made, refused) = case.made_and_refused();
        let mut position = case.start.clone();
        for &way in made {
            assert!(position.is_safe(way), "{}", case.name);
            position.step(way);
        }
        if let Some(way) = refused {
            assert!(!position.is_safe(way), "{}", case.name);
            assert_eq!(position.steer(way) != way, case.turns_back, "{}", case.name);
            if !case.turns_back {
                position.step(way);
            }
        }
        assert_eq!(position.snake, case.snake, "{}", case.name);
        assert_eq!(position.foods, case.foods, "{}", case.name);
        assert_eq!(position.status, case.status, "{}", case.name);
        assert_eq!(position.score as usize, position.length() - case.start.length(), "{}", case.name);
    }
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
