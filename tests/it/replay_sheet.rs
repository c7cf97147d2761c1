//! `Replay`, recalculated by real engines. These tests fail without them: `cargo test -- --ignored`.

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Value, json};
use sheetsnake::{Cell, Position, Tile};

use crate::support::book::Book;
use crate::support::engine::{Engine, View};
use crate::support::{Folder, project};

/// The rows of side cells, counted from 0 at the board's first.
const GO_TO: u32 = 8;
const PREVIOUS_MEAL: usize = 10;
const EVENT: usize = 12;
const PART: u32 = 14;

/// The workbook `game.xlsx` in a folder, with what the rules say that it holds.
struct Replay {
    folder: Folder,
    frames: Vec<Position>,
    /// From `Log`: each frame's `Event`, and the frames with a meal.
    events: Vec<String>,
    meals: Vec<usize>,
}

impl Replay {
    fn of(game: &str) -> Self {
        let folder = Folder::new();
        folder.write("coil.xlsx", std::fs::read(project("tests/boards/clean.xlsx")).unwrap());
        folder.ok(&format!("{game} --film none -o game.xlsx"));
        Self::in_folder(folder)
    }

    fn in_folder(folder: Folder) -> Self {
        let frames: Vec<Position> = sheetsnake::load(folder.path("game.xlsx")).unwrap().recording.frames().collect();
        let mut book = Book::open(&folder.path("game.xlsx"));
        let mut logged = |column: &str, frame: usize| book.get(&format!("Log!{column}{}", frame + 2));
        let events = (0..frames.len()).map(|frame| logged("M", frame)).collect();
        let meals = (0..frames.len()).filter(|&frame| logged("P", frame) == "1").collect();
        Self { folder, frames, events, meals }
    }

    fn side_cell(&self, line: u32) -> String {
        format!("Replay!{}", row_col_to_cell(line + 1, u16::from(self.frames[0].width()) + 3))
    }

    fn go(&self, typed: impl Into<Value>) -> Value {
        json!({"type": {self.side_cell(GO_TO): typed.into()}})
    }

    /// Takes each step, and checks that the sheet then shows the frame beside it.
    #[track_caller]
    fn shows(&self, engine: Engine, steps: impl IntoIterator<Item = (Value, usize)>) -> Vec<View> {
        let (steps, frames): (Vec<Value>, Vec<usize>) = steps.into_iter().unzip();
        let corner = self.side_cell(PART.max(self.frames[0].height().into()));
        let views = engine.drive(&self.folder, "game.xlsx", &corner.replace('!', "!B2:"), &steps);
        for (view, frame) in views.iter().zip(frames) {
            assert_eq!(self.seen(view), self.expected(frame), "{engine:?}, frame {frame}");
        }
        views
    }

    #[track_caller]
    fn shows_frames(&self, engine: Engine, frames: impl IntoIterator<Item = usize>) {
        self.shows(engine, frames.into_iter().map(|frame| (self.go(frame), frame)));
    }

    /// All frames in the quick engines. Gnumeric starts anew for each, so it has the ends, the middle and the edits.
    #[track_caller]
    fn shows_every_frame(&self) {
        let last = self.frames.len() - 1;
        let is_telling = |&frame: &usize| [0, last / 2, last].contains(&frame) || self.events[frame] == "edited";
        self.shows_frames(Engine::LibreOffice, 0..=last);
        self.shows_frames(Engine::Formualizer, 0..=last);
        self.shows_frames(Engine::Gnumeric, (0..=last).filter(is_telling));
    }

    fn board(&self, cell: impl Fn(u8, u8) -> String) -> Vec<String> {
        let (width, height) = (self.frames[0].width(), self.frames[0].height());
        (1..=height).map(|row| (1..=width).map(|column| format!("{:.<1}", cell(row, column))).collect()).collect()
    }

    fn seen(&self, view: &View) -> (Vec<String>, Vec<String>) {
        let side =
            (0..7).chain(PREVIOUS_MEAL..=EVENT).map(|line| view.text(line, usize::from(self.frames[0].width()) + 2));
        (side.collect(), self.board(|row, column| view.text(usize::from(row) - 1, usize::from(column) - 1)))
    }

    fn expected(&self, frame: usize) -> (Vec<String>, Vec<String>) {
        let position = &self.frames[frame];
        let (head, tail) = (position.head(), position.snake().last().unwrap());
        let ends = [head.row, head.column, tail.row, tail.column].map(usize::from);
        let gauges = [frame, position.score() as usize, position.snake().len()].into_iter().chain(ends);
        let meals = [self.meals.iter().rfind(|&&meal| meal < frame), self.meals.iter().find(|&&meal| meal > frame)];
        let meals = meals.map(|meal| meal.map_or("none".into(), usize::to_string));
        let digit = |row, column| match position.tile(Cell::new(row, column)) {
            Tile::Snake => "1".into(),
            Tile::Food => "2".into(),
            Tile::Wall => "3".into(),
            _ => String::new(),
        };
        (
            gauges.map(|gauge| gauge.to_string()).chain(meals).chain([self.events[frame].clone()]).collect(),
            self.board(digit),
        )
    }
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_draws_every_frame_of_every_kind_of_game() {
    let games = [
        "--template maze --seed 1 --moves RRRRRRRRRRRRRRRRRRRRUULLLLLLLLLLLLLLLUUUU", // walls, wrap, lost
        "--template console --size 6x5 --seed 1 --autopilot --headless",              // from length 1 to a win
        "--template console --seed 1 --moves RLUD",                                   // length 1 throughout
        "--template arcade --moves U",                                                // lost on its first move
        "--template coil.xlsx --autopilot --headless --max-frames 40",                // a long starting body
    ];
    games.into_iter().for_each(|game| Replay::of(game).shows_every_frame());
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_spans_edits_that_change_walls_rules_and_the_snake() {
    let folder = Folder::new();
    folder.write("board.csv", "R,R,1,0,2\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n");
    folder.ok("--template board.csv --seed 1 --moves RRR -o game.xlsx").says("hit wall");
    let chapters = [
        ("Game!I17=yes Game!C3=3 Game!D3=3", "RDR"),
        ("Game!C3= Game!I3=40", "RR"),
        ("Game!F2= Game!B2= Game!B3= Game!C3= Game!E2= Game!D2= Game!F6=1 Game!I16=left", "LL"),
    ];
    for (edit, moves) in chapters {
        Book::edit(&folder.path("game.xlsx"), |book| book.set(edit));
        folder.ok(&format!("resume game.xlsx --keep-history --moves {moves} -o next.xlsx"));
        std::fs::rename(folder.path("next.xlsx"), folder.path("game.xlsx")).unwrap();
    }
    let replay = Replay::in_folder(folder);
    assert_eq!(replay.events.iter().filter(|&event| event == "edited").count(), 3);
    assert_eq!(replay.frames.last().unwrap().snake().len(), 1);
    replay.shows_every_frame();
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_draws_several_foods_as_they_are_eaten_and_placed() {
    let folder = Folder::new();
    folder.write("board.csv", "R,R,1,0,2,0\n0,2,0,0,0,0\n0,0,0,2,0,2\n2,0,0,0,0,0\n0,0,2,0,0,0\n0,0,0,0,0,0\n");
    folder.ok("--template board.csv --seed 1 --autopilot --headless --film none -o game.xlsx");
    Replay::in_folder(folder).shows_every_frame();
}

#[test]
#[ignore = "needs LibreOffice"]
fn it_draws_the_largest_board_with_thousands_of_foods() {
    let folder = Folder::new();
    let cell = |index: usize| if index == 0 { "1" } else { ["2", "2", "0"][index % 3] };
    let rows = (0..99).map(|row| Vec::from_iter((0..99).map(|column| cell(row * 99 + column))).join(",") + "\n");
    folder.write("board.csv", String::from_iter(rows));
    folder.write("moves", format!("{}D{}D", "R".repeat(98), "L".repeat(98)).repeat(20));
    folder.ok("--template board.csv --seed 1 --moves @moves --film none -o game.xlsx");
    let replay = Replay::in_folder(folder);
    assert!(replay.meals.len() > 2_000);
    replay.shows_frames(Engine::LibreOffice, (0..=3_960).step_by(330));
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_says_when_moves_typed_on_play_are_not_in_it() {
    let (folder, steps) = (Folder::with_game(), [json!({"type": {}}), json!({"type": {"Play!AJ3": "U"}})]);
    for engine in Engine::ALL {
        let views = engine.drive(&folder, "game.xlsx", "Replay!AG1:AG1", &steps);
        assert_eq!(views[0].text(0, 0), "", "{engine:?}");
        assert!(views[1].text(0, 0).contains("not in this replay yet"), "{engine:?}");
    }
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_reaches_every_row_and_column_of_the_largest_board() {
    let replay = Replay::of(&format!("--size 99x99 --wrap --seed 1 --moves {}", "DR".repeat(99)));
    replay.shows_frames(Engine::LibreOffice, (0..=198).step_by(4));
    [Engine::Gnumeric, Engine::Formualizer].into_iter().for_each(|engine| replay.shows_frames(engine, [97]));
}

#[test]
#[ignore = "needs LibreOffice"]
fn it_follows_frame_however_the_log_is_sorted() {
    let replay = Replay::of("--size 8x6 --seed 2 --autopilot --headless --max-frames 60");
    let sorted =
        |sort| [(json!({"sort": sort}), 0)].into_iter().chain((0..=60).rev().map(|frame| (replay.go(frame), frame)));
    let views =
        replay.shows(Engine::LibreOffice, [("Frame", false), ("Head column", true)].into_iter().flat_map(sorted));
    assert_eq!(views[0].0["first_logged"], 60, "the sort took place");
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and formualizer"]
fn it_clamps_whatever_is_typed_and_its_cached_results_are_true() {
    let replay = Replay::in_folder(Folder::with_game());
    let typed =
        [(json!(-5), 0), (json!(1e300), 7), (json!(2.9), 2), (json!("soon"), 0), (json!("3"), 3), (json!(null), 0)];
    for engine in Engine::ALL {
        replay.shows(engine, typed.clone().map(|(typed, frame)| (replay.go(typed), frame)));
    }
    assert_eq!(replay.shows(Engine::LibreOffice, [(json!({}), 0)])[0].0["changed_by_recalculation"], 0);
}

#[test]
#[ignore = "needs LibreOffice"]
fn in_a_long_game_two_bars_reach_every_frame_and_a_typed_one_outranks_them() {
    let tour = "R".repeat(24) + "D";
    let replay = Replay::of(&format!("--size 25x25 --wrap --seed 4 --moves {}", tour.repeat(1_280)));
    assert_eq!(replay.frames.len(), 32_001);
    let bars = |part, frame| json!({"type": {replay.side_cell(PART): part, replay.side_cell(PART + 1): frame}});
    let by_bars = [(bars(1, 16_000), 16_000), (bars(2, 0), 16_001), (bars(2, 16_000), 32_000), (bars(2, 9), 16_010)];
    // From frame 9,897 the snake lies on two reels of the tape, until its tail has crossed.
    let typed =
        (9_894..9_900).chain((9_900..10_000).step_by(7)).chain([0, 31_234]).map(|frame| (replay.go(frame), frame));
    replay.shows(Engine::LibreOffice, by_bars.into_iter().chain(typed).chain([(replay.go(Value::Null), 16_010)]));
}
