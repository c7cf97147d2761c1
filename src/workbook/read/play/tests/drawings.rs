//! Levels that are drawn on `Game` and played on `Play`: the formulas against the reader.

use std::ops::Range;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};

use super::engine::{Engine, Moment, TypedCells, Typing, cells, game_sheet, layout_of, redrawn, typing};
use super::random::{moves_from, spelled};
use crate::game::testing::drawn;
use crate::game::{Cell, Direction, Goal, Position, Tile};
use crate::recording::testing::{random_recording, recorded};
use crate::recording::{Film, Recording};
use crate::workbook::Address;
use crate::workbook::layout::Label;
use crate::workbook::play::{ENTRIES, MAX_MOVES};

/// All the cells of `Game` that a drawing may change, as they are written.
fn blank_drawing(game: &Recording) -> TypedCells {
    let (layout, mut cells) = (layout_of(game), game_sheet(game));
    cells.retain(|at, _| at.column <= layout.value_column());
    let inputs =
        layout.0.cells().map(|cell| layout.board().address(cell)).chain(Label::SIDE.map(|label| layout.side(label)));
    inputs.for_each(|at| _ = cells.entry(at).or_default());
    cells
}

/// Random walls and food, spelled in every way, and sometimes a change that formulas cannot follow.
fn random_drawing(game: &Recording, mut cells: TypedCells, rng: &mut ChaCha8Rng) -> TypedCells {
    let (end, layout) = (game.position(), layout_of(game));
    let (at, free) = (|cell| layout.board().address(cell), |cell: &Cell| end.tile(*cell) != Tile::Snake);
    let spellings = json!([null, 0, "0", " ", 2, "2", 3, 3, "3", " 3", "#", "#"]);
    let (busy, is_cleared) = (*[0.0, 0.05, 0.3].choose(rng).unwrap(), rng.random_ratio(1, 4));
    for cell in layout.0.cells().filter(free) {
        if rng.random_bool(busy) {
            cells.insert(at(cell), spellings.as_array().unwrap().choose(rng).unwrap().clone());
        }
        if end.tile(cell) == Tile::Food && is_cleared {
            cells.insert(at(cell), [json!(3), Json::Null].choose(rng).unwrap().clone());
        }
    }
    if rng.random() {
        let pocket = layout.0.cell(rng.random_range(0..layout.0.area()));
        let around = Direction::ALL.into_iter().filter_map(|way| end.neighbour(pocket, way));
        cells.extend(around.filter(free).map(|cell| (at(cell), json!(3))));
    }
    let goal = end.score() + rng.random_range(0..6);
    let changes = [
        (Label::Goal, json!(["all", " ALL", null, goal.max(1), goal.max(1).to_string()])),
        (Label::Par, json!([null, 4, "30"])),
    ];
    for (label, values) in changes {
        if rng.random() {
            cells.insert(layout.side(label), values.as_array().unwrap().choose(rng).unwrap().clone());
        }
    }
    let beyond = [
        (at(end.tail()), json!(3)),
        (at(end.head()), json!(end.direction().letter())),
        (layout.side(Label::Seed), json!("77")),
        (layout.side(Label::SCORE), json!(end.score() + 1)),
        (layout.side(Label::Wrap), json!(["yes", "y"][usize::from(end.wraps())])),
        (layout.side(Label::HEAD_ROW), Json::Null),
    ];
    cells.extend(beyond.choose(rng).cloned().filter(|_| rng.random_ratio(1, 6)));
    cells
}

/// Also gives each edit that the reader took, with the cells that it was read from.
fn sitting(seed: u64) -> (Typing, Vec<Option<Position>>) {
    let (mut game, rng) = (random_recording(seed), &mut ChaCha8Rng::seed_from_u64(seed));
    game.preferences.film = Film::None;
    game.preferences.par = None;
    let game = if rng.random_ratio(1, 3) { game.up_to(0) } else { game };
    let blank = blank_drawing(&game);
    let moment = |_| {
        let mut drawn = random_drawing(&game, blank.clone(), rng);
        let (read, edit) = redrawn(&game, &drawn);
        // The reader has no par to compare with when it refuses the board.
        drawn.insert(layout_of(&game).side(Label::Par), json!(read.preferences.par));
        let frame = if rng.random_ratio(1, 6) { 0 } else { game.last_frame() };
        let start = edit.clone().unwrap_or(game.position().clone());
        let (moves, _) = moves_from(Recording::new(start, game.preferences.clone()), MAX_MOVES, rng);
        (Moment { typed: cells(&game, json!(frame), spelled(&moves, ENTRIES, rng)), drawn }, edit)
    };
    let (moments, edits) = (0..4).map(moment).unzip();
    (Typing { game, moments }, edits)
}

fn sittings(seeds: Range<u64>) -> (Vec<Typing>, Vec<Vec<Option<Position>>>) {
    seeds.map(sitting).unzip()
}

#[test]
fn random_drawings_follow_the_rules() {
    let (sittings, edits) = sittings(0..10);
    let count = |is: &dyn Fn(&Position) -> bool| edits.iter().flatten().flatten().filter(|edit| is(edit)).count();
    assert!((15..38).contains(&count(&|_| true)), "some are followed, and some are not");
    assert!(count(&|edit| !edit.to_setup().fill_unreachable().is_empty()) >= 2);
    assert!(count(&|edit| edit.rules().goal == Some(Goal::All)) >= 2 && count(&Position::has_seeded_food) >= 1);
    Engine::IronCalc.check(&sittings);
}

#[test]
#[ignore = "needs LibreOffice"]
fn random_drawings_follow_the_rules_in_libreoffice() {
    Engine::LibreOffice.check(&sittings(50..58).0);
}

const BOARD: &str = "..... ba*.. ..... ..... .....";

fn drawing(game: &Recording, changes: &[(&str, &str)]) -> TypedCells {
    let place = |name: &str| {
        Label::recognise(name, &Label::SIDE)
            .map_or_else(|| name.parse::<Address>().unwrap(), |label| layout_of(game).side(label))
    };
    blank_drawing(game).into_iter().chain(changes.iter().map(|&(name, typed)| (place(name), json!(typed)))).collect()
}

#[test]
fn the_reader_takes_walls_food_and_goal_as_drawn_and_nothing_else() {
    let game = recorded(BOARD, "");
    let edit = |changes: &[(&str, &str)]| redrawn(&game, &drawing(&game, changes)).1;
    let pocket = drawn("...#. ba*.# ..... *.... .....").goal(Some(Goal::All)).build().unwrap();
    assert_eq!(edit(&[("E2", "#"), ("F3", "3"), ("B5", "2"), ("Goal", "All")]), Some(pocket));
    assert_eq!(edit(&[("D3", "3")]), drawn("..... ba#.. ..... ..... .....").build().ok());
    for beyond in [("B2", "1"), ("B3", "R"), ("Seed", "7"), ("Wrap", "n"), ("Direction", "up"), ("Goal", "05")] {
        assert_eq!(edit(&[("E2", "3"), beyond]), None, "{beyond:?}");
    }
    assert_eq!(edit(&[("Par", "9")]), None);
}

#[test]
fn the_banner_says_why_an_edit_is_left_out() {
    let (level, lost) = (recorded(BOARD, ""), recorded(BOARD, "RUU"));
    let said: [(_, &[_], _); 5] = [
        (&level, &[("E2", "3"), ("Title", "The moat")], "U is up"),
        (&level, &[("B2", "1")], "Play follows only walls, food and Goal."),
        (&level, &[("Seed", "7")], "Play follows only walls, food and Goal."),
        (&level, &[("D3", "0"), ("Goal", "all")], "Goal is all, and it has no food."),
        (&lost, &[("F6", "3")], "To play your edit of Game, set From frame to 2."),
    ];
    let jobs = said.map(|(game, changes, _)| {
        let mut drawing = typing(&drawing(game, changes));
        drawing["sheet"] = json!("Game");
        (game, vec![drawing, json!({})])
    });
    let screens = Engine::IronCalc.drive(tempfile::tempdir().unwrap().path(), &jobs);
    for ((.., advice), screens) in said.iter().zip(&screens) {
        assert!(screens[1].says(advice), "{advice}");
    }
    assert!(screens[0][1].says("The moat"));
}
