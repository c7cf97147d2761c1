//! `Replay`, recalculated by IronCalc and, in the ignored tests, by LibreOffice.

use calamine::{Reader, Xlsx, open_workbook};
use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Value, json};
use sheetsnake::{Cell, Position, Tile};

use crate::support::book::Book;
use crate::support::engine::{Engine, View};
use crate::support::{Folder, project};

/// The side cells that are compared, in the order of [`Replay::expected`].
const LABELS: [&str; 10] = [
    "Frame",
    "Score",
    "Length",
    "Head row",
    "Head column",
    "Tail row",
    "Tail column",
    "Previous meal",
    "Next meal",
    "Event",
];

/// The workbook `game.xlsx` in a folder, with what the rules say that it holds.
struct Replay {
    folder: Folder,
    frames: Vec<Position>,
    /// From `Log`: each frame's `Event`, and the frames with a meal.
    events: Vec<String>,
    meals: Vec<usize>,
    /// Each text on `Replay` as it is written, with its row and column.
    texts: Vec<(String, (u32, u16))>,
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
        let texts = book.sheet("Replay").iter().map(|(&at, data)| (data.to_string(), at)).collect();
        Self { folder, frames, events, meals, texts }
    }

    /// The row and column of the cell beside a label.
    fn beside(&self, label: &str) -> (u32, u16) {
        let (_, (row, column)) = self.texts.iter().find(|(text, _)| text == label).expect(label);
        (*row, column + 1)
    }

    fn side_cell(&self, label: &str) -> String {
        let (row, column) = self.beside(label);
        format!("Replay!{}", row_col_to_cell(row, column))
    }

    fn go(&self, typed: impl Into<Value>) -> Value {
        json!({"type": {self.side_cell("Go to frame"): typed.into()}})
    }

    /// Takes each step, and checks that the sheet then shows the frame beside it.
    #[track_caller]
    fn shows(&self, engine: Engine, steps: impl IntoIterator<Item = (Value, usize)>) -> Vec<View> {
        let (steps, frames): (Vec<Value>, Vec<usize>) = steps.into_iter().unzip();
        let [row, column] = [self.frames[0].height(), self.frames[0].width()].map(|cells| u16::from(cells) + 30);
        let range = format!("Replay!A1:{}", row_col_to_cell(row.into(), column));
        let views = engine.drive(&self.folder, "game.xlsx", &range, &steps);
        for (view, frame) in views.iter().zip(frames) {
            assert_eq!(self.seen(view), self.expected(frame), "{engine:?}, frame {frame}");
        }
        views
    }

    #[track_caller]
    fn shows_frames(&self, engine: Engine, frames: impl IntoIterator<Item = usize>) {
        self.shows(engine, frames.into_iter().map(|frame| (self.go(frame), frame)));
    }

    #[track_caller]
    fn shows_every_frame(&self, engine: Engine) {
        self.shows_frames(engine, 0..self.frames.len());
    }

    fn board(&self, cell: impl Fn(u8, u8) -> String) -> Vec<String> {
        let (width, height) = (self.frames[0].width(), self.frames[0].height());
        (1..=height).map(|row| (1..=width).map(|column| format!("{:.<1}", cell(row, column))).collect()).collect()
    }

    fn seen(&self, view: &View) -> (Vec<String>, Vec<String>) {
        let side = LABELS.map(|label| self.beside(label)).map(|(row, column)| view.text(row as usize, column.into()));
        (side.into(), self.board(|row, column| view.text(row.into(), column.into())))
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

fn draws_every_kind_of_game(engine: Engine) {
    let games = [
        "--template maze --seed 1 --moves RRRRRRRRRRRRRRRRRRRRUULLLLLLLLLLLLLLLUUUU", // walls, wrap, lost
        "--template console --size 6x5 --seed 1 --autopilot --headless",              // from length 1 to a win
        "--template console --seed 1 --moves RLUD",                                   // length 1 throughout
        "--template arcade --moves U",                                                // lost on its first move
        "--template coil.xlsx --autopilot --headless --max-frames 40",                // a long starting body
    ];
    games.into_iter().for_each(|game| Replay::of(game).shows_every_frame(engine));
}

#[test]
fn it_draws_every_frame_of_every_kind_of_game() {
    draws_every_kind_of_game(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_draws_every_kind_of_game_and_clamps_whatever_is_typed() {
    draws_every_kind_of_game(Engine::LibreOffice);
    clamps_whatever_is_typed(Engine::LibreOffice);
}

#[test]
fn it_spans_edits_that_change_walls_rules_and_the_snake() {
    let folder = Folder::new();
    folder.write("board.csv", "R,R,1,0,2\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n");
    folder.ok("--template board.csv --seed 1 --moves RRR -o game.xlsx").says("hit wall");
    let chapters = [
        ("Wrap", "yes Game!C3=3 Game!D3=3", "RDR"),
        ("Score", "40 Game!C3=", "RR"),
        ("Direction", "left Game!F2= Game!B2= Game!B3= Game!C3= Game!E2= Game!D2= Game!F6=1", "LL"),
    ];
    for (label, edit, moves) in chapters {
        Book::edit(&folder.path("game.xlsx"), |book| {
            let side_cell = book.beside("Game", label);
            book.set(&format!("{side_cell}={edit}"));
        });
        folder.ok(&format!("resume game.xlsx --moves {moves} -o next.xlsx"));
        std::fs::rename(folder.path("next.xlsx"), folder.path("game.xlsx")).unwrap();
    }
    let replay = Replay::in_folder(folder);
    assert_eq!(replay.events.iter().filter(|&event| event == "edited").count(), 3);
    assert_eq!(replay.frames.last().unwrap().snake().len(), 1);
    replay.shows_every_frame(Engine::IronCalc);
}

#[test]
fn it_draws_several_foods_as_they_are_eaten_and_placed() {
    let folder = Folder::new();
    folder.write("board.csv", "R,R,1,0,2,0\n0,2,0,0,0,0\n0,0,0,2,0,2\n2,0,0,0,0,0\n0,0,2,0,0,0\n0,0,0,0,0,0\n");
    folder.ok("--template board.csv --seed 1 --autopilot --headless --film none -o game.xlsx");
    Replay::in_folder(folder).shows_every_frame(Engine::IronCalc);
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
fn it_says_when_moves_typed_on_play_are_not_in_it() {
    let folder = Folder::with_game();
    let file: Xlsx<_> = open_workbook(folder.path("game.xlsx")).unwrap();
    let (_, block) = file.defined_names().iter().find(|(name, _)| name == "Moves").unwrap();
    let first_cell = block.split(':').next().unwrap().replace('$', "");
    let steps = [json!({"type": {}}), json!({"type": {first_cell: "U"}})];
    let views = Engine::IronCalc.drive(&folder, "game.xlsx", "Replay!A1:BZ40", &steps);
    let warns = |view: &View| view.0["rows"].to_string().contains("not in this replay yet");
    assert_eq!([warns(&views[0]), warns(&views[1])], [false, true]);
}

#[test]
#[ignore = "needs LibreOffice"]
fn it_reaches_every_row_and_column_of_the_largest_board() {
    let replay = Replay::of(&format!("--size 99x99 --wrap --seed 1 --moves {}", "DR".repeat(99)));
    replay.shows_frames(Engine::LibreOffice, (0..=198).step_by(4));
}

#[test]
#[ignore = "needs LibreOffice"]
fn it_follows_frame_however_the_log_is_sorted() {
    let replay = Replay::of("--size 8x6 --seed 2 --autopilot --headless --max-frames 60");
    // It opens on frame 40, and each round ends there.
    let frames = (0..=60).rev().chain([40]).map(|frame| (replay.go(frame), frame));
    let sorted = |sort| [(json!({"sort": sort}), 40)].into_iter().chain(frames.clone());
    let views =
        replay.shows(Engine::LibreOffice, [("Frame", false), ("Head column", true)].into_iter().flat_map(sorted));
    assert_eq!(views[0].0["first_logged"], 60, "the sort took place");
}

fn clamps_whatever_is_typed(engine: Engine) {
    let replay = Replay::in_folder(Folder::with_game());
    let typed =
        [(json!(-5), 0), (json!(1e300), 7), (json!(2.9), 2), (json!("soon"), 0), (json!("3"), 3), (json!(null), 0)];
    replay.shows(engine, typed.map(|(typed, frame)| (replay.go(typed), frame)));
    let recalculated = engine.drive(&replay.folder, "game.xlsx", "Replay!A1:B2", &[json!({})]);
    assert_eq!(recalculated[0].0["changed_by_recalculation"], 0);
}

#[test]
fn it_clamps_whatever_is_typed_and_its_cached_results_are_true() {
    clamps_whatever_is_typed(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn in_a_long_game_two_bars_reach_every_frame_and_a_typed_one_outranks_them() {
    let tour = "R".repeat(24) + "D";
    let replay = Replay::of(&format!("--size 25x25 --wrap --seed 4 --moves {}", tour.repeat(1_280)));
    assert_eq!(replay.frames.len(), 32_001);
    let bars =
        |part, frame| json!({"type": {replay.side_cell("Part"): part, replay.side_cell("Frame in part"): frame}});
    let by_bars = [(bars(1, 16_000), 16_000), (bars(2, 0), 16_001), (bars(2, 16_000), 32_000), (bars(2, 9), 16_010)];
    // From frame 9,897 the snake lies on two reels of the tape, until its tail has crossed.
    let typed =
        (9_894..9_900).chain((9_900..10_000).step_by(7)).chain([0, 31_234]).map(|frame| (replay.go(frame), frame));
    replay.shows(Engine::LibreOffice, by_bars.into_iter().chain(typed).chain([(replay.go(Value::Null), 16_010)]));
}
