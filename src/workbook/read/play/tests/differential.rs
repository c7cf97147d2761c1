//! The formulas of `Play` against the rules and the reader.

use std::fs::File;
use std::ops::Range;

use serde_json::{Value as Json, json};

use super::engine::{ERROR, Engine, Moment, TypedCells, Typing, cells, due, layout_of, loaded, typing};
use super::random;
use crate::autopilot::Autopilot;
use crate::game::testing::{RuleCase, drawn, random_position_of, rule_cases};
use crate::game::{Cell, Goal, Setup, Size, Status};
use crate::recording::testing::{random_recording, recorded};
use crate::recording::{Player, Preferences, Recording};
use crate::workbook::Address;
use crate::workbook::play::{self, IGNORED};
use crate::workbook::read::play::{PlayFormat, read};
use crate::workbook::read::source::Source;

fn random_sittings(seeds: Range<u64>) -> (Vec<Typing>, Vec<Vec<Recording>>) {
    seeds.map(|seed| random::sitting(random_recording(seed), seed)).unzip()
}

#[test]
fn random_games_follow_the_rules() {
    let (sittings, played) = random_sittings(0..20);
    let count = |is: &dyn Fn(&Recording) -> bool| played.iter().flatten().filter(|game| is(game)).count();
    for status in [Status::Playing, Status::Won, Status::HitWall, Status::HitItself] {
        assert!(count(&|game| game.position().status() == status) >= 2, "too few games end as {status}");
    }
    assert!(count(&|game| game.edits() > 0) >= 5);
    let wins = |is_kind: fn(Goal) -> bool| {
        count(&|game| game.stars().is_some() && game.position().rules().goal.is_some_and(is_kind))
    };
    assert!(wins(|goal| goal == Goal::All) >= 3 && wins(|goal| goal != Goal::All) >= 3);
    assert!(count(&|game| game.position().foods().len() > 1 && game.position().wants_food()) >= 3);
    assert!(count(&|game| game.last_chapter().start.length() == 1) >= 5);
    Engine::IronCalc.check(&sittings);
}

#[test]
fn play_passes_every_case_of_the_rules() {
    let sitting = |case: RuleCase| {
        let game = Recording::new(case.start, Preferences::default());
        let moments = vec![cells(&game, json!(0), case.moves.iter().map(|way| json!(way.letter()))).into()];
        Typing { game, moments }
    };
    Engine::IronCalc.check(&Vec::from_iter(rule_cases().into_iter().map(sitting)));
}

#[test]
#[ignore = "needs LibreOffice"]
fn random_games_follow_the_rules_in_libreoffice() {
    Engine::LibreOffice.check(&random_sittings(200..212).0);
}

#[test]
#[ignore = "needs LibreOffice"]
fn boards_of_extreme_sizes_follow_the_rules() {
    let (least, most) = Size::SIDES.into_inner();
    let sitting = |(seed, (width, height))| {
        let start = random_position_of(Size::new(width, height).unwrap(), seed);
        random::sitting(Recording::new(start, Preferences::default()), seed).0
    };
    let sizes = [(least, most), (most, least), (most, most)];
    Engine::LibreOffice.check(&(0..).zip(sizes).map(sitting).collect::<Vec<_>>());
}

/// A wide board has more words of the seed than one cell holds, and edits that keep the seed share them.
#[test]
fn food_follows_the_seed_through_edits_of_a_large_board() {
    let start = Setup { snake: vec![Cell::new(1, 1)], ..drawn(&format!("{} ", ".".repeat(34)).repeat(34)) };
    let mut game = Recording::new(start.build().unwrap(), Preferences::default());
    let mut moments = Vec::new();
    for (seed, score) in [(1, 0), (1, 0), (1, 996), (1, 40), (1, 5_000), (2, 5_000), (1, 3)] {
        game.edit(Setup { score, ..start.clone() }.seed(seed).build().unwrap());
        let (mut played, mut pilot, mut letters) = (game.clone(), Autopilot::new(), String::new());
        while played.food_eaten() < 6 {
            let way = pilot.choose(played.position());
            played.play(way, Player::Sheet);
            letters += way.letter();
        }
        moments.push(cells(&game, json!(game.last_frame()), [json!(letters)]).into());
    }
    Engine::IronCalc.check(&[Typing { game, moments }]);
}

fn check_cached_results(engine: Engine) {
    let full = recorded("ba### ##### ##### ##### #####", "");
    let first = |is: fn(&Recording) -> bool| (0..).map(random_recording).find(is).unwrap();
    let (edited, won) = (first(|game| game.edits() > 0 && !game.is_over()), first(|game| game.stars().is_some()));
    let games: Vec<Recording> = (0..3).map(random_recording).chain([edited, won, small_game(), full]).collect();
    let jobs: Vec<_> = games.iter().map(|game| (game, vec![json!({"recalculate": true})])).collect();
    for (game, screens) in games.iter().zip(engine.drive(tempfile::tempdir().unwrap().path(), &jobs)) {
        assert_eq!(screens[0].shown(layout_of(game)), due(game, &cells(game, Json::Null, []).into()));
    }
}

#[test]
fn the_cached_results_are_true() {
    check_cached_results(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_cached_results_are_true_in_libreoffice() {
    check_cached_results(Engine::LibreOffice);
}

/// A snake of one cell, which can go to and fro for ever.
fn small_game() -> Recording {
    recorded("....... ..a.... ....... ....... ......*", "RDL")
}

/// Entries, good and bad, each between two good ones.
fn odd_entries(game: &Recording) -> Vec<TypedCells> {
    let texts = "r|u d| R 2 |R\u{A0}2|\u{A0}|\u{200B}|'R|R'2|Ｒ２|ｕｄ|R0|R00|R1|R1000|R1001|R10000|R100000|R05|\
                 R1.5|R1,5|R2.|R2.0|R-1|R+1|R1E2|R1e0|R100%|R1/2|R1:00|R$1|R(1)|R٢|R²|5|5R|RR5|R5U|R2R2|X|X2|é|*|\
                 ?|.|.*|R*|R?|?2|*2|~R|[R]|\"|#N/A|TRUE|R\u{AD}|\u{AD}|ŕ|up|D3R2|d1 r2|LRL1|L1R10|L1R100|R1L0|\
                 R1L01|R999L|R999L2|R1000L|0R|1R1|Ra|Rx|Ry|Rz|Rc1|R1o|R1t|R1h|R2000|R0001|R\u{2}2|R\u{B}|R\nL";
    let long = [
        "RL".repeat(500),
        "RL".repeat(500) + "R",
        "R999".repeat(40),
        "R1L1".repeat(500),
        "R|L".into(),
        "R😀".into(),
        IGNORED.into_iter().flatten().chain(['R']).collect(),
    ];
    let others = [json!(5), json!(0), json!(-1.5), json!(true), json!(false), json!(ERROR)];
    let entries = texts.split('|').map(Json::from).chain(long.map(Json::from)).chain(others);
    entries.map(|entry| cells(game, json!(3), [json!("L"), entry, json!("D")])).collect()
}

/// A bad entry that play does or does not reach, and every kind of `From frame`.
fn odd_sittings(game: &Recording) -> Vec<TypedCells> {
    let [all, all_but_one] = [500, 499].map(|pairs| "RL".repeat(pairs));
    let entries: [&[&str]; 5] = [&["U9", "X"], &["X", "U9"], &[&all, "X"], &[&all_but_one, "R", "X"], &["", " ", "X"]];
    let reached = entries.map(|entries| cells(game, json!(3), entries.iter().map(|&entry| json!(entry))));
    let last_cell = cells(game, json!(3), (1..=play::ENTRIES).map(|number| json!(["R", "L"][number % 2])));
    let frames = json!([null, 0, 2, 4, -1, 1.5, 1e300, "2", " 2", "２", "02", "2.0", "2,0", "soon", " ", true, ERROR]);
    let frames = frames.as_array().unwrap().iter().map(|frame| cells(game, frame.clone(), [json!("U")]));
    reached.into_iter().chain([last_cell]).chain(frames).collect()
}

fn check_whatever_is_typed(engine: Engine) {
    let game = small_game();
    let moments = odd_entries(&game).into_iter().chain(odd_sittings(&game)).map(Moment::from).collect();
    engine.check(&[Typing { moments, game }]);
}

#[test]
fn the_sheet_and_the_reader_agree_on_whatever_is_typed() {
    check_whatever_is_typed(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_sheet_and_the_reader_agree_on_whatever_is_typed_in_libreoffice() {
    check_whatever_is_typed(Engine::LibreOffice);
}

#[test]
#[ignore = "needs LibreOffice"]
fn entries_that_are_cut_and_pasted_play_where_they_land_in_every_file_format() {
    let game = small_game();
    let block: Vec<Address> = play::entry_cells(play::block(layout_of(&game))).collect();
    let mut typed = cells(&game, json!(2), ["R2", "u", "L 3", "D"].map(Json::from));
    let mut steps = vec![typing(&typed)];
    let mut moments = vec![typed.clone()];
    // From a corner to another, onto an entry, and back to the first corner.
    for (from, to) in [(0, 199), (1, 3), (2, 20), (199, 0)] {
        let entry = typed.remove(&block[from]).unwrap();
        typed.insert(block[to], entry);
        steps.push(json!({"cut": [block[from].to_string(), block[to].to_string()]}));
        moments.push(typed.clone());
    }
    let files = ["typed.xlsx", "typed.ods", "typed.xls"];
    steps.extend(files.map(|file| json!({"save": file})));
    let folder = tempfile::tempdir().unwrap();
    let screens = Engine::LibreOffice.drive(folder.path(), &[(&game, steps)]).remove(0);
    for (moment, screen) in moments.iter().zip(&screens) {
        assert_eq!(screen.shown(layout_of(&game)), due(&game, &moment.clone().into()));
    }
    let wanted = loaded(&game, None, &typed).unwrap().unwrap();
    for file in files {
        let mut saved = Source::open(File::open(folder.path().join(file)).unwrap()).unwrap();
        assert_eq!(read(&mut saved, PlayFormat::Three, &game, None).game, Ok(Some(wanted.clone())), "{file}");
    }
}

#[test]
fn the_banner_says_how_the_game_stands() {
    let (open, nearly_full) = (recorded("..a.. ..... ..... ..... ....*", ""), "ba*## ##### ##### ##### #####");
    let (lost, won) = (recorded(nearly_full, "U"), recorded(nearly_full, "R"));
    let (all, last_cell) = ("RL".repeat(500), " ".repeat(play::ENTRIES - 1) + "R");
    let start = drawn("..a.* ..... ..... ..... ....*").goal(Some(Goal::All)).build().unwrap();
    let puzzle = Recording::new(start, Preferences { par: Some(6), ..Preferences::default() });
    let necked = recorded("..... ba..* ..... ..... .....", "");
    let entry = |game, before| play::entry_cells(play::block(layout_of(game))).nth(before).unwrap();
    let said: [(_, _, &str, &str, &str); _] = [
        (&puzzle, 0, "", "Steer the snake to eat 2 foods. Par is 6 moves", "U is up"),
        (&puzzle, 0, "R2", "Your move: 1 left to eat", "U is up"),
        (&puzzle, 0, "R2D4", "YOU WIN in 6 moves  ★★★", "Well played"),
        (&puzzle, 0, "LR3D4", "YOU WIN in 8 moves  ★", "For three stars, do it in 6 moves."),
        (&open, 0, "", "Play Snake here", "U is up"),
        (&lost, 0, "", "That game made 0 points", "U is up"),
        (&won, 0, "", "That game was won in 1 move.", "U is up"),
        (&open, 0, "R2 D4", "Your move: 1 point", "U is up"),
        (&open, 0, "R  U D", "GAME OVER: hit a wall, 0 points", &format!("Clear the red cell, {},", entry(&open, 2))),
        (&won, 0, "R", "YOU WIN: the board is full, 1 point", "Well played"),
        (&open, 0, "R 5U", &format!("{} is not a move", entry(&open, 1)), "Type U, D"),
        (&necked, 0, "D U", &entry(&necked, 1).to_string(), "turn back"),
        (&open, 1, "R", "The game has no such frame", "From frame is a whole number from 0 to 0."),
        (&open, 0, &all, "This sheet's moves are used up", "Save, and"),
        (&open, 0, &last_cell, "Your move", "That was the last cell."),
    ];
    let jobs = said.map(|(game, frame, entries, ..)| {
        (game, vec![typing(&cells(game, json!(frame), entries.split(' ').map(Json::from)))])
    });
    let screens = Engine::IronCalc.drive(tempfile::tempdir().unwrap().path(), &jobs);
    for ((.., headline, advice), screens) in said.iter().zip(screens) {
        assert!(screens[0].says(headline) && screens[0].says(advice), "no {headline} / {advice}");
    }
}
