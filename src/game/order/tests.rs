use proptest::prelude::*;

use super::*;
use crate::game::Setup;
use crate::game::testing::{drawn, random_position, seeded};

fn order(setup: &Setup, clues: &Clues) -> Result<Order, OrderError> {
    let mut cells = setup.snake.clone();
    cells.sort();
    find(setup.size, setup.rules.wrap, &cells, clues)
}

/// The side cells of a sheet that was saved at this picture.
fn saved_at(picture: &str) -> Clues {
    let position = drawn(picture).build().unwrap();
    let (head, tail) = (Some(position.head()), Some(position.tail()));
    Clues { head, tail, trail: position.trail().collect(), direction: Some(position.direction()), ..Clues::default() }
}

const COIL: &str = "...... .ihg.. .def.. .cba.. ......";

#[test]
fn edits_keep_the_part_of_the_trail_that_fits() {
    let edits = [
        COIL,
        ".j.... .ihg.. .def.. .cba.. ......", // longer tail
        "...... .jih.. .efg.. .dcb.. ...a..", // longer head
        "...... lkji.. .fgh.. .edcb. ....a.", // both
        "...... ..hg.. .def.. .cba.. ......", // shorter tail
        "...... .hgf.. .cde.. .ba... ......", // shorter head
        "..ihg. ..def. ..cba. ...... ......", // moved whole
    ];
    for edit in edits.map(drawn) {
        assert_eq!(order(&edit, &saved_at(COIL)).unwrap().snake, edit.snake);
    }
}

#[test]
fn naming_the_tail_as_the_head_reverses_the_snake() {
    let saved = saved_at(COIL);
    let reversed: Vec<Cell> = drawn(COIL).snake.into_iter().rev().collect();
    let swapped = Clues { head: saved.tail, tail: saved.head, ..saved.clone() };
    for clues in [swapped, Clues { chosen_head: saved.tail, ..saved }] {
        assert_eq!(order(&drawn(COIL), &clues).unwrap().snake, reversed);
    }
}

#[test]
fn a_stale_head_that_lands_on_the_tail_does_not_reverse_the_snake() {
    let moved = drawn("..cba ..... ..... ..... .....");
    assert_eq!(order(&moved, &saved_at("cba.. ..... ..... ..... .....")).unwrap().snake, moved.snake);
}

#[test]
fn letters_outrank_the_head_and_tail_hints() {
    let leftward = drawn("abc.. ..... ..... ..... .....");
    let letters = leftward.snake.iter().map(|&cell| (cell, Direction::Left)).collect();
    let clues = Clues { letters, trail: Vec::new(), ..saved_at("cba.. ..... ..... ..... .....") };
    assert_eq!(order(&leftward, &clues).unwrap().snake, leftward.snake);
}

#[test]
fn one_more_cell_is_a_guess_only_if_it_touches_both_ends() {
    let guessed = |before, after| order(&drawn(after), &saved_at(before)).unwrap().guessed_path;
    assert!(!guessed(COIL, ".j.... .ihg.. .def.. .cba.. ......"));
    assert!(guessed("cb... .a... ..... ..... .....", "cb... da... ..... ..... ....."));
}

#[test]
fn a_trail_that_doubles_back_does_no_harm() {
    let clues =
        Clues { trail: Direction::from_letters("RRLRLR").unwrap(), ..saved_at("cba.. ..... ..... ..... .....") };
    let line = drawn("cba.. ..... ..... ..... .....");
    assert_eq!(order(&line, &clues).unwrap().snake, line.snake);
}

#[test]
fn with_no_clue_the_later_end_is_the_head_unless_the_direction_says_otherwise() {
    let line = drawn("..... .cba. ..... ..... .....");
    let guess = order(&line, &Clues::default()).unwrap();
    assert_eq!(guess, Order { snake: line.snake.clone(), guessed_head: true, guessed_path: false });
    let leftward = Clues { direction: Some(Direction::Left), ..Clues::default() };
    assert_eq!(order(&line, &leftward).unwrap().snake[0], Cell::new(2, 2));
}

#[test]
fn shapes_that_are_no_snake_are_named() {
    let error = |picture| order(&drawn(picture), &Clues::default()).unwrap_err();
    let (stray, main) = (Cell::new(1, 5), Cell::new(1, 1));
    assert_eq!(error("aa..a ..... ..... ..... ....."), OrderError::Pieces { stray, main, wrap_would_join: true });
    assert!(matches!(error("aaa.. .a... ..... ..... ....."), OrderError::TooManyEnds(ends) if ends.len() == 3));
    assert_eq!(error("..... ..... ..... ..... ....."), OrderError::NoSnake);
    let middle = Clues { chosen_head: Some(Cell::new(1, 2)), ..Clues::default() };
    assert_eq!(order(&drawn("aaa.. ..... ..... ..... ....."), &middle), Err(OrderError::Head(Cell::new(1, 2))));
}

#[test]
fn the_search_gives_up_on_the_largest_impossible_shape() {
    // A path alternates the colours of a chessboard, and two opposite corners share a colour.
    let size = Size::new(64, 64).unwrap();
    let cells: Vec<Cell> = size.cells().skip(1).take(size.area() - 2).collect();
    assert_eq!(find(size, false, &cells, &Clues::default()), Err(OrderError::NotFound(cells[0])));
}

#[test]
fn a_search_that_gets_stuck_starts_again() {
    for seed in [5934, 12_963_906_890_985_573_293] {
        let setup = random_position(seed, 30).to_setup();
        assert_eq!(order(&setup, &Clues::default()).unwrap().snake.len(), setup.snake.len());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_snake_is_threaded_from_its_cells_alone(seed: u64) {
        let setup = random_position(seed, 30).to_setup();
        let snake = order(&setup, &Clues::default()).unwrap().snake;
        let threaded = Setup { snake, ..setup.clone() }.build().unwrap();
        prop_assert!(threaded.tiles() == setup.build().unwrap().tiles());
    }
}
