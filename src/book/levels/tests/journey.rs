use std::collections::BTreeSet;

use super::player;
use crate::book::levels::journey;
use crate::game::{Cell, Direction, Goal, Position, Status, Tile};
use crate::recording::{BookLevel, TURN_BY_TURN};
use crate::solver::{Effort, solve_with};

#[test]
fn each_stage_is_quicker_than_the_last_and_asks_for_more() {
    let stages = journey().levels;
    let ticks = Vec::from_iter(stages.iter().map(|stage| stage.game.preferences.tick_ms));
    assert!(ticks.is_sorted_by(|before, after| before > after) && !ticks.contains(&TURN_BY_TURN));
    assert!(stages.iter().all(|stage| matches!(stage.game.start().rules().goal, Some(Goal::Score(_)))));
    assert!(stages.is_sorted_by(|before, after| before.game.start().goal() < after.game.start().goal()));
}

#[test]
fn every_stage_fits_a_small_terminal_and_gives_eight_moves_and_a_meal_before_the_first_turn() {
    for stage in journey().levels {
        let (mut position, title) = (stage.game.start().clone(), &stage.game.preferences.title);
        assert!(position.width() <= 30 && position.height() <= 20, "{title}");
        (0..8).for_each(|_| position.step(position.direction()));
        assert_eq!(position.status(), Status::Playing, "{title}");
        (0..4).for_each(|_| position.step(position.direction()));
        assert!(position.score() > 0, "{title}");
    }
}

/// The cells that a square of two by two can cover, as it slides from the snake's head.
fn two_lanes(start: &Position) -> BTreeSet<Cell> {
    let square = |corner| {
        let (right, below) = (start.neighbour(corner, Direction::Right)?, start.neighbour(corner, Direction::Down)?);
        let cells = [corner, right, below, start.neighbour(right, Direction::Down)?];
        cells.iter().all(|&cell| start.tile(cell) != Tile::Wall).then_some(cells)
    };
    let (mut corners, mut covered, mut waiting) = (BTreeSet::new(), BTreeSet::new(), vec![start.head()]);
    while let Some(corner) = waiting.pop() {
        if let Some(cells) = square(corner).filter(|_| corners.insert(corner)) {
            covered.extend(cells);
            waiting.extend(Direction::ALL.into_iter().filter_map(|way| start.neighbour(corner, way)));
        }
    }
    covered
}

/// So a snake of any length has a lane in and a lane out, wherever food lands.
#[test]
fn every_door_and_passage_is_two_cells_wide() {
    for stage in journey().levels {
        let (start, title) = (stage.game.start(), &stage.game.preferences.title);
        let wide = two_lanes(start);
        let narrow = start.size().cells().filter(|cell| start.tile(*cell) != Tile::Wall && !wide.contains(cell));
        assert_eq!((Vec::from_iter(narrow), start.dead_ends()), (vec![], vec![]), "{title}");
    }
}

/// The moves within which three in four of the stand-in's wins come, and a tenth more, since a person does not always
/// see the shortest way. It is rounded up to a multiple of five.
fn fair_par(stage: &BookLevel) -> u32 {
    let mut wins = Vec::from_iter((0..40).filter_map(|luck| player::play(stage.game.start(), 1_000, luck)));
    assert!(wins.len() >= 10, "{}", stage.game.preferences.title);
    wins.sort_unstable();
    (wins[wins.len() * 3 / 4] * 11 / 10).next_multiple_of(5) as u32
}

#[test]
fn par_is_what_a_good_player_usually_makes() {
    let stages = journey().levels;
    assert_eq!(
        Vec::from_iter(stages.iter().filter_map(|stage| stage.game.preferences.par)),
        Vec::from_iter(stages.iter().map(fair_par))
    );
}

#[test]
fn the_solver_wins_every_stage_with_three_stars_and_a_slow_player_has_room_for_one() {
    for stage in journey().levels {
        let moves = solve_with(stage.game.start(), Effort::QUICK, &mut |_| true).moves.unwrap();
        let (title, par) = (&stage.game.preferences.title, stage.game.preferences.par.unwrap());
        assert_eq!(stage.tried(moves).stars(), 3, "{title}");
        assert!(3 * stage.most_moves() >= 4 * par as usize, "{title}");
    }
}
