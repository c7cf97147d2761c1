use super::board::Board;
use super::rooms::rooms;
use crate::game::testing::{RuleCase, drawn, rule_cases};
use crate::game::{Setup, Status};
use crate::planner::Planner;
use crate::planner::testing::{RULES, assert_wins, end_of, play_out};

/// Under both tail rules, the snake grows to `length` and does not die.
#[track_caller]
fn assert_reaches(setup: &Setup, length: usize) {
    for (seed, tail_rule) in (0..).zip(RULES) {
        let end = end_of(&setup.clone().seed(seed).tail_rule(tail_rule));
        assert!(matches!(end.status(), Status::Playing | Status::Won), "{tail_rule:?}: {:?}", end.status());
        assert!(end.length() >= length, "{tail_rule:?}: length {}", end.length());
    }
}

#[test]
fn fills_all_but_a_few_cells_of_a_board_with_a_thin_wall() {
    assert_reaches(&drawn("........ ........ ..####.. ........ .cba.... ........ ........ ........"), 57);
}

#[test]
fn fills_rooms_that_a_wide_door_joins() {
    assert_reaches(&drawn("....#.... ....#.... ......... ......... ....#.... cba.#...."), 48);
}

#[test]
fn fills_rooms_that_two_narrow_doors_join() {
    assert_reaches(&drawn("....#.... ......... ....#.... ....#.... ......... cba.#...."), 46);
}

#[test]
fn takes_food_from_the_nooks_of_a_diagonal() {
    // The four walls are of one colour, so no loop has more than 72 of the 76 cells.
    let slope = ".......... .......... ...#...... ....#..... .....#.... ......#... .......... cba.......";
    assert_reaches(&drawn(slope), 68);
}

#[test]
fn fills_a_board_that_wraps_round_odd_sides() {
    assert_reaches(&drawn("...#... ...#... ....... .##.... cba....").wrap(true), 29);
}

#[test]
fn goes_to_and_fro_through_a_narrow_door_until_a_room_is_nearly_full() {
    assert_reaches(&drawn(".....#..... .....#..... ........... .....#..... .....#..... cba..#....."), 25);
}

#[test]
fn the_planners_board_passes_the_table_of_rules() {
    // The planner does not foresee the food that the seed places, so it cannot eat any.
    let eats_seeded_food = |case: &RuleCase| case.snake.len() > case.start.length() + case.start.foods().len();
    for case in rule_cases().into_iter().filter(|case| !eats_seeded_food(case)) {
        let (made, refused) = case.made_and_refused();
        let mut board = Board::new(&case.start);
        let allowed =
            |board: &Board, way| board.map.next(board.head(), way).filter(|&cell| board.opening_moves()[cell] <= 1);
        for &way in made {
            board.step(allowed(&board, way).expect(case.name));
        }
        assert_eq!(refused.and_then(|way| allowed(&board, way)), None, "{}", case.name);
        assert!(board.body().rev().eq(case.snake.iter().map(|&cell| board.map.index(cell))), "{}", case.name);
        assert_eq!(board.meals_left == 0, case.status == Status::Won, "{}", case.name);
    }
}

#[test]
fn finds_the_rooms_behind_doors() {
    let board = Board::new(&drawn("ba..#... ........ ....#..* #.###### ..######").build().unwrap());
    let rooms = rooms(&board);
    let found: Vec<_> = rooms.iter().map(|room| (room.size, room.has_food)).filter(|&(size, _)| size > 2).collect();
    assert_eq!(found, [(9, true), (11, false)]);
}

#[test]
fn winds_about_in_a_trap_until_the_tail_opens_it() {
    assert_wins(&drawn("...ijklm a..h.... b..g.... cdef.... ........ *......."));
}

#[test]
fn leaves_a_dead_end_with_the_food_that_lies_in_the_way() {
    assert_reaches(&drawn("cba*.... #####... #####... #####... #####..."), 4);
}

#[test]
fn soon_gives_up_on_food_that_it_cannot_come_back_from_and_stays_alive() {
    let sealed = "....#* ....## edcba. ...... ......";
    let dead_end = "...#*# ...#.# edcba. ...... ......";
    let cupboard = "...#*. ...#.. ...#.# edcba. ......";
    for (picture, tail_rule) in [sealed, dead_end, cupboard].into_iter().flat_map(|one| RULES.map(|rule| (one, rule))) {
        let mut position = drawn(picture).tail_rule(tail_rule).build().unwrap();
        assert!(play_out(position.clone()).1 < 5, "{picture}");
        let mut autopilot = Planner::default();
        (0..1000).for_each(|_| position.step(autopilot.choose(&position)));
        assert_eq!((position.status(), position.score()), (Status::Playing, 0), "{picture}");
    }
}

#[test]
fn goes_into_a_dead_end_for_the_meal_that_wins() {
    assert_eq!(end_of(&drawn("cba*# def## ##### ##### #####")).status(), Status::Won);
}
