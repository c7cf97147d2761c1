//! A lesson's sheet, against the rules and the reader, and the built-in course against its answers.

use std::fs::File;
use std::ops::Range;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Map, Value as Json, json};

use super::engine::{Engine, TypedCells, opened, workbook};
use super::shown::Display;
use crate::book::levels::lessons;
use crate::game::testing::{drawn, random_position, rule_cases, with_random_goal};
use crate::game::{Direction, Goal, Position, Status, TailRule, Tile};
use crate::recording::{Book, BookLevel, Preferences};
use crate::workbook::lesson::{FIRST_MOVE, moves};
use crate::workbook::play::SCORECARD;
use crate::workbook::read::lesson;
use crate::workbook::{Address, Area, write};

const HEADLINE: Address = Address::new(0, 18);
const ADVICE: Address = Address::new(1, 18);
const CORNER: Address = Address::new(5, 19);
const ANSWERS: &str = include_str!("../../../../../templates/lessons/answers.md");

/// What is typed in each cell or range of a lesson.
type Typed = Map<String, Json>;

fn level(start: Position) -> BookLevel {
    BookLevel::new(start, Preferences { par: Some(20), ..Preferences::default() })
}

fn filled(level: &BookLevel, formula: &str) -> Typed {
    Map::from_iter([(moves(level.most_moves()).to_string(), json!(formula))])
}

/// Binds each level alone, and gives its sheet after each thing that is typed on it, and then `Scorecard`.
fn drive(engine: Engine, sittings: &[(BookLevel, Vec<Typed>)]) -> Vec<Vec<Display>> {
    let folder = tempfile::tempdir().unwrap();
    let job = |(number, (level, typings)): (usize, &(BookLevel, Vec<Typed>))| {
        let file = folder.path().join(format!("{number}.xlsx"));
        let book = Book { has_formulas: true, ..Book::new("Lessons".into(), vec![level.clone()]) };
        write::book(&book, File::create_new(&file).unwrap()).unwrap();
        let steps = typings.iter().map(|typed| json!({"sheet": "1", "type": typed}));
        let steps: Vec<Json> = steps.chain([json!({"sheet": SCORECARD})]).collect();
        json!({"file": file, "rows": level.most_moves() + 30, "columns": 60, "steps": steps})
    };
    engine.run(folder.path(), sittings.iter().enumerate().map(job).collect())
}

/// The answer to a lesson, as typed on `level`. Its tables go `lower` rows further down than the answer says.
fn answer(number: usize, level: &BookLevel, lower: u32) -> Typed {
    let section = ANSWERS.split("\n## ").nth(number).unwrap();
    let mut typed = Typed::new();
    for line in section.lines().filter_map(|line| line.strip_prefix("    ")) {
        let (at, entry) = line.split_once(' ').unwrap();
        let at: Address = at.parse().unwrap();
        if entry.trim().starts_with('=') {
            let last = Address { row: moves(level.most_moves()).last.row, ..at };
            let lowered = |formula: String, row| formula.replace(&format!("${row}"), &format!("${}", row + lower));
            typed.insert(
                Area { first: at, last }.to_string(),
                json!([18, 22].into_iter().fold(entry.trim().into(), lowered)),
            );
        } else {
            for (column, word) in (at.column..).zip(entry.split_whitespace()).filter(|&(_, word)| word != ".") {
                let value = word.parse::<u32>().map_or(json!(word), Json::from);
                typed.insert(Address::new(at.row + lower, column).to_string(), value);
            }
        }
    }
    typed
}

fn check_course(engine: Engine) {
    let course = lessons().levels;
    let sitting = |(number, level): (usize, &BookLevel)| {
        // The spare cells of one lesson may lie on the board of the next.
        let earlier = if number > 1 { answer(number - 1, level, 60) } else { Typed::new() };
        let cleared = earlier.keys().map(|cells| (cells.clone(), Json::Null));
        let own = cleared.chain(answer(number, level, 0)).collect();
        (level.clone(), vec![earlier, own])
    };
    let sittings: Vec<_> = (1..).zip(&course).map(sitting).collect();
    assert_eq!(sittings.len(), 12);
    for (level, screens) in course.iter().zip(drive(engine, &sittings)) {
        let Preferences { title, par, .. } = &level.game.preferences;
        let [earlier, own] = [0, 1].map(|step| screens[step].get(HEADLINE));
        assert!(!earlier.contains("WIN") && !earlier.starts_with('#'), "{title}: {earlier}");
        assert!(own.contains(&format!("WIN in {} moves", par.unwrap())) && own.ends_with("★★★"), "{title}: {own}");
        assert_eq!(read(level, &screens[1]).stars(), 3, "{title}");
    }
}

#[test]
fn each_answer_wins_in_par_and_the_one_before_it_does_not_win() {
    check_course(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn each_answer_wins_in_par_and_the_one_before_it_does_not_win_in_libreoffice() {
    check_course(Engine::LibreOffice);
}

#[test]
fn no_note_gives_away_an_answer_after_the_first() {
    for (number, level) in (1..).zip(&lessons().levels).skip(1) {
        let answer = answer(number, level, 0);
        let formula = answer[&moves(level.most_moves()).to_string()].as_str().unwrap();
        assert!(!level.game.preferences.note.contains(formula), "{formula}");
    }
}

fn check_cached_results(engine: Engine) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lessons.xlsx");
    write::book(&lessons(), File::create_new(&file).unwrap()).unwrap();
    let steps = [json!({"sheet": "1", "recalculate": true})];
    let screens = engine.run(folder.path(), vec![json!({"file": file, "rows": 1, "columns": 20, "steps": steps})]);
    assert_eq!(screens[0][0].get(HEADLINE), "Type a formula in M5, and fill it down.");
}

#[test]
fn the_cached_results_of_the_course_are_true() {
    check_cached_results(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_cached_results_of_the_course_are_true_in_libreoffice() {
    check_cached_results(Engine::LibreOffice);
}

/// What the reader makes of the values that a sheet shows under `Move`.
fn read(level: &BookLevel, screen: &Display) -> BookLevel {
    let cells = (0..level.most_moves() as u32).map(|step| Address { row: FIRST_MOVE.row + step, ..FIRST_MOVE });
    let values: TypedCells = cells.map(|at| (at, json!(screen.get(at)))).collect();
    let mut level = level.clone();
    let _mistake = lesson::read(&mut opened(workbook("1", &values)), "1", &mut level);
    level
}

/// A question that a formula may ask of its row, and the same question of a position on a step.
type Question = (String, Box<dyn Fn(&Position, u32) -> bool>);

fn random_question(way: Direction, rng: &mut ChaCha8Rng) -> Question {
    let every = rng.random_range(2..6);
    let nearer = move |position: &Position, _| {
        let (head, food) = (position.head(), position.food().unwrap());
        [head.row > food.row, head.row < food.row, head.column > food.column, head.column < food.column][way as usize]
    };
    match rng.random_range(0..9) {
        0 => (format!("MOD(B5,{every})=0"), Box::new(move |_, step| step % every == 0)),
        1 => (
            format!("MOD(H5,{every})=0"),
            Box::new(move |position, _| position.length().is_multiple_of(every as usize)),
        ),
        2 => (format!("G5=\"{}\"", way.letter()), Box::new(move |position, _| position.direction() == way)),
        _ => (["C5>E5", "C5<E5", "D5>F5", "D5<F5"][way as usize].into(), Box::new(nearer)),
    }
}

/// A chain of IFs, of which some do not look before they leap, and the moves that it asks for.
fn random_steering(level: &BookLevel, rng: &mut ChaCha8Rng) -> (String, Vec<Direction>) {
    let carelessness = *[0.0, 0.0, 0.3].choose(rng).unwrap();
    let mut ways = Direction::ALL;
    ways.shuffle(rng);
    let mut cases: Vec<_> = ways.map(|way| (way, random_question(way, rng), !rng.random_bool(carelessness))).into();
    ways.shuffle(rng);
    cases.extend(ways[1..].iter().map(|&way| (way, ("TRUE".into(), Box::new(|_: &Position, _| true) as _), true)));
    let formula = cases.iter().rfold(format!("\"{}\"", ways[0].letter().to_lowercase()), |later, case| {
        let (way, (question, _), looks) = case;
        let is_safe = if *looks { ["I5", "J5", "K5", "L5"][*way as usize] } else { "TRUE" };
        format!("IF(AND({question},{is_safe}),\"{}\",{later})", way.letter())
    });

    let mut position = level.game.start().clone();
    let mut asked = Vec::new();
    for step in 1..=level.most_moves() as u32 {
        if position.status() != Status::Playing {
            break;
        }
        let chosen =
            cases.iter().find(|(way, (_, holds), looks)| holds(&position, step) && (!looks || position.is_safe(*way)));
        let way = chosen.map_or(ways[0], |case| case.0);
        asked.push(way);
        if position.steer(way) != way {
            break;
        }
        position.step(way);
    }
    (format!("={formula}"), asked)
}

/// The columns from `Head row` to `Safe right`.
fn readings(position: &Position) -> Vec<String> {
    let (head, food) = (position.head(), position.food().unwrap());
    let places = [head.row, head.column, food.row, food.column].map(|number| number.to_string());
    let others = [position.direction().letter().into(), position.length().to_string()];
    let safety = Direction::ALL.map(|way| position.is_safe(way).to_string().to_uppercase());
    [&places[..], &others, &safety].concat()
}

fn assert_board(screen: &Display, position: &Position) {
    let rows = if screen.get(Address::new(CORNER.row + 1, CORNER.column - 1)) == "2" { 1 } else { 2 };
    for cell in position.size().cells() {
        let at = Address::new(CORNER.row + rows * u32::from(cell.row - 1), CORNER.column + u16::from(cell.column - 1));
        let tile = match screen.get(at) {
            "●" => Tile::Food,
            "×" => Tile::Wall,
            shown if shown.contains(['•', ':']) || shown.parse::<u32>().is_ok() => Tile::Snake,
            _ => Tile::Empty,
        };
        assert_eq!(tile, position.tile(cell), "{at} shows {:?}", screen.get(at));
    }
}

/// Holds the table, the banner, the board and the reader to these moves, and returns how the banner says that they end.
fn assert_follows(screen: &Display, level: &BookLevel, asked: &[Direction]) -> &'static str {
    let mut position = level.game.start().clone();
    let mut ending = if asked.len() == level.most_moves() { "steps are used" } else { "has no move" };
    let mut made = Vec::new();
    for (row, &way) in (FIRST_MOVE.row as usize..).zip(asked) {
        // LibreOffice gives a truth as a number.
        let truth = |cell: &String| cell.replace("TRUE", "1").replace("FALSE", "0");
        let [seen, due] =
            [&screen.0[row][2..12], &readings(&position)].map(|cells| Vec::from_iter(cells.iter().map(truth)));
        assert_eq!(seen, due, "row {}", row + 1);
        if position.steer(way) != way {
            ending = "cannot turn back";
            break;
        }
        let is_on_board = position.neighbour(position.head(), way).is_some();
        position.step(way);
        made.push(way);
        ending = match position.status() {
            Status::Playing => ending,
            Status::Won => "YOU WIN",
            Status::HitWall if is_on_board => "there is a wall at",
            Status::HitWall => "off the edge",
            _ => "its body is at",
        };
    }
    assert!(screen.get(HEADLINE).contains(ending), "no {ending:?} in {:?}", screen.get(HEADLINE));
    assert!(!screen.get(ADVICE).starts_with('#'), "{}", screen.get(ADVICE));
    assert_board(screen, &position);
    assert_eq!(read(level, screen).game, level.tried(made).game);
    ending
}

/// Returns how the games ended.
fn check_random_formulas(engine: Engine, seeds: Range<u64>) -> Vec<&'static str> {
    let starts = seeds.map(|seed| with_random_goal(&random_position(seed, 9), seed));
    let levels: Vec<BookLevel> = starts.filter(|start| start.status() == Status::Playing).map(level).collect();
    let any_start = |is: fn(&Position) -> bool| levels.iter().any(|level| is(level.game.start()));
    assert!(any_start(Position::wraps) && any_start(|start| start.tail_rule() == TailRule::Solid));
    assert!(any_start(|start| start.foods().len() > 1));

    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let steerings: Vec<_> = levels.iter().map(|level| [(); 3].map(|()| random_steering(level, rng))).collect();
    let sitting = |(level, steerings): (&BookLevel, &[(String, _); 3])| {
        (level.clone(), steerings.iter().map(|(formula, _)| filled(level, formula)).collect())
    };
    let sittings: Vec<_> = levels.iter().zip(&steerings).map(sitting).collect();
    let mut endings = Vec::new();
    for ((level, steerings), screens) in levels.iter().zip(&steerings).zip(drive(engine, &sittings)) {
        endings.extend(steerings.iter().zip(&screens).map(|((_, asked), screen)| assert_follows(screen, level, asked)));
        let total = screens[3].beside("Total");
        assert_eq!(total, read(level, &screens[2]).stars().to_string());
    }
    endings
}

#[test]
fn random_formulas_follow_the_rules() {
    let endings = check_random_formulas(Engine::IronCalc, 0..24);
    for ending in ["YOU WIN", "steps are used", "cannot turn back", "a wall at", "off the edge", "its body"] {
        assert!(endings.iter().any(|other| other.contains(ending)), "no game ends with {ending:?}");
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn random_formulas_follow_the_rules_in_libreoffice() {
    check_random_formulas(Engine::LibreOffice, 24..36);
}

#[test]
fn a_lesson_passes_every_case_of_the_rules() {
    let typed =
        |ways: &[Direction]| (5..).zip(ways).map(|(row, way)| (format!("M{row}"), json!(way.letter()))).collect();
    let cases = rule_cases();
    let sittings: Vec<_> = cases.iter().map(|case| (level(case.start.clone()), vec![typed(&case.moves)])).collect();
    for ((case, (level, _)), screens) in cases.iter().zip(&sittings).zip(drive(Engine::IronCalc, &sittings)) {
        let over = level.tried(case.moves.clone()).game.entries();
        assert_follows(&screens[0], level, &case.moves[..over]);
    }
}

fn small_level() -> BookLevel {
    level(drawn("..... ba..# ..... ..... ....*").goal(Some(Goal::All)).build().unwrap())
}

fn check_mistakes(engine: Engine) {
    let level = small_level();
    let circle = r#"=MID("RDLU",MOD(B5-1,4)+1,1)"#;
    let said = [
        (
            r#"="R""#,
            "Step 3 gave R, and there is a wall at row 2, column 5.",
            "head at row 2, column 4, the food at row 5, column 5, and FALSE under Safe right.",
        ),
        (r#"=" u ""#, "Step 2 gave u, and that is off the edge of the board.", "FALSE under Safe up."),
        (r#"="L""#, "Step 1 gave L, and the snake cannot turn back.", "Its neck"),
        (circle, "All 100 steps are used, with 1 left to eat.", "never ate, so it may be going round in a circle"),
        (r#"=IF(B5<3,"D","")"#, "Step 3 has no move.", "type M5:M104 in the Name Box"),
        (r#"=IFF(B5<3,"D","R")"#, "Step 1 gave #NAME?, which is not a move.", "Check the spelling"),
        (r#"=IF(B5<3,"D",right)"#, "Step 3 gave #NAME?", "put each letter in straight quotes"),
        (r#"="up""#, r#"Step 1 gave "up", which is not a move."#, "one letter, not a word"),
        (r#"=IF(B5<3,"D,R")"#, r#"Step 1 gave "D,R""#, "A quote is missing"),
        (r#""R""#, r#"Step 1 gave "R", which"#, "Type it all again, starting with ="),
        ("“R”", "Step 1 gave “R”, which", "curled the quotes"),
        (r#"IF(B5<3,"D","R")"#, "Step 1 gave", "does not begin with ="),
        (r#"=IF(B5<2,"D")"#, "Step 2 gave ", "lack its answer for no"),
        ("=MATCH(9,N5:O5,0)", "Step 1 gave #N/A", "A lookup found nothing"),
        ("=G5+1", "Step 1 gave #VALUE!", "a sum with text"),
        ("=1/0", "Step 1 gave #DIV/0!", "cannot work your formula out"),
        ("=C5", "Step 1 gave 2, which", "one of the letters"),
        (r#"=IF(C5<E5,"D","R")"#, "YOU WIN in 6 moves", "Well done"),
    ];
    let typings = said.iter().map(|(formula, ..)| filled(&level, formula)).collect();
    let screens = drive(engine, &[(level.clone(), typings)]).remove(0);
    for ((formula, headline, advice), screen) in said.iter().zip(&screens) {
        let shown = [HEADLINE, ADVICE].map(|at| screen.get(at));
        assert!(shown[0].starts_with(headline) && shown[1].contains(advice), "{formula}: {shown:?}");
    }
}

#[test]
fn each_mistake_has_its_own_line() {
    check_mistakes(Engine::IronCalc);
}

#[test]
#[ignore = "needs LibreOffice"]
fn each_mistake_has_its_own_line_in_libreoffice() {
    check_mistakes(Engine::LibreOffice);
}

#[test]
fn show_step_shows_what_that_row_saw_and_the_path_so_far() {
    let level = small_level();
    let asked = [json!(3), json!(1), json!(6), json!(7), json!(0), json!("soon"), json!(null)];
    let typings = asked.map(|step| Map::from_iter([("V4".into(), step)]));
    let typings = [filled(&level, r#"=IF(C5<E5,"D","R")"#)].into_iter().chain(typings).collect();
    let screens = drive(Engine::IronCalc, &[(level.clone(), typings)]).remove(0);
    for (screen, made) in screens.iter().zip([6, 2, 0, 5, 6, 6, 6, 6]) {
        let ways = Direction::from_letters(&"DDDRRR"[..made]).unwrap();
        assert_board(screen, level.tried(ways).game.position());
        let arrows = screen.0[CORNER.row as usize..].iter().flatten().filter(|cell| cell.contains(['↓', '→'])).count();
        let covered = if made == 6 { 2 } else { 1 };
        assert_eq!(arrows, made.saturating_sub(covered), "after {made} moves");
    }
}
