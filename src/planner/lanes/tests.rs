use super::network::Lanes;
use crate::game::testing::drawn;
use crate::game::{Setup, Status, TailRule};
use crate::planner::Planner;
use crate::planner::testing::{assert_wins, end_of, open, play_out};

#[test]
fn fills_the_classic_board_in_few_moves() {
    let classic = open(30, 20, 10, 10..=13).tail_rule(TailRule::Solid);
    let (end, moves) = play_out(classic.build().unwrap());
    assert_eq!(end.status(), Status::Won);
    assert!(moves < 20_000, "{moves} moves");
}

#[test]
fn fills_every_small_board_with_an_even_side_from_every_row() {
    for (width, height) in [(6, 6), (5, 6), (6, 5), (6, 7)] {
        for row in 1..=height as u8 {
            for wrap in [false, true] {
                assert_wins(&open(width, height, row, 1..=4).wrap(wrap));
                assert_wins(&open(width, height, row, 3..=3).wrap(wrap));
            }
        }
    }
}

#[test]
fn fills_an_odd_board_but_for_the_cells_that_a_solid_tail_denies() {
    for (seed, side) in (0..12).zip([5, 7, 9].into_iter().cycle()) {
        let setup = open(side, side, 2, 1..=3).seed(seed).wrap(seed % 2 == 0);
        assert_eq!(end_of(&setup).status(), Status::Won);
        let end = end_of(&setup.tail_rule(TailRule::Solid));
        assert!(matches!(end.status(), Status::Playing | Status::Won) && end.length() + 2 >= (side * side) as usize);
    }
}

#[test]
fn fills_a_board_whose_walls_are_whole_blocks() {
    let maze = drawn("##....## ##....## cba..... ........ ..####.. ..####.. ........ ........");
    assert_wins(&maze);
    assert_wins(&maze.wrap(true));
}

#[test]
fn fills_the_inside_of_a_drawn_border() {
    assert_wins(&drawn("######## #......# #.cba..# #......# #......# ########"));
}

#[test]
fn keeps_a_tour_wherever_the_food_falls() {
    // Food right in front of the head holds the tail still, which is the worst that can happen.
    let mut position = open(10, 8, 4, 2..=4).tail_rule(TailRule::Solid).build().unwrap();
    let mut autopilot = Planner::default();
    while position.status() == Status::Playing {
        let score = position.score();
        position.step(autopilot.choose(&position));
        if position.score() > score && position.status() == Status::Playing {
            let lanes = Lanes::best_fit(&position, false).unwrap();
            let body: Vec<_> = position.snake().rev().map(|cell| lanes.index(cell)).collect();
            let ahead = lanes.tour(&body).unwrap()[body.len()].cell(position.size());
            if !score.is_multiple_of(8) {
                position = Setup { foods: vec![ahead], ..position.to_setup() }.build().unwrap();
            }
        }
    }
    assert_eq!(position.status(), Status::Won);
}

#[test]
fn a_body_that_cuts_cells_off_has_no_tour() {
    let has_tour = |picture| {
        let position = drawn(picture).build().unwrap();
        let lanes = Lanes::best_fit(&position, false).unwrap();
        lanes.tour(&position.snake().rev().map(|cell| lanes.index(cell)).collect::<Vec<_>>()).is_some()
    };
    assert!(has_tour("...... ...... ...... edcba. ...... ......"));
    assert!(!has_tour("...... ...... ...... fedcba ...... ......"));
}

#[test]
fn rejoins_the_lanes_from_a_body_that_crosses_them() {
    assert_wins(&drawn("........ .ponm... ...kl... .hij.... .g...... .fed.... ...cba.. ........"));
}
