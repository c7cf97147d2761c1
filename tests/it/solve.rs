//! `solve`, the autopilot on a level with a goal, and the flags that make a level.

use serde_json::json;

use crate::support::{Folder, assert_shows};

/// The food at the top left is behind the snake.
const PUZZLE: &str = "2RR1.\n.....\n.....\n.....\n....2\n\nGoal all\nPar 12\nTitle Two corners\n";
const POCKETS: &str = "2#.#2\n.....\n.....\nR1...\n.....\n\nGoal all\n";

fn folder_with(level: &str) -> Folder {
    let folder = Folder::new();
    folder.write("level.txt", level);
    folder
}

#[test]
fn the_answer_is_written_as_entries_and_as_json() {
    let folder = folder_with("R1...\n####.\n...2.\n.....\n.....\n\nGoal all\n");
    assert_eq!(folder.ok("solve level.txt").says("wins in 6 moves, and no win is shorter").out, "R3 D2 L");
    assert_eq!(folder.ok("solve level.txt --json").json(), json!({"moves": "RRRDDL", "count": 6, "proven": true}));
}

#[test]
fn a_lost_level_is_an_answer_and_one_with_no_goal_an_error() {
    let folder = folder_with(POCKETS);
    assert!(folder.ok("solve level.txt").out.contains("cannot be won"));
    assert_eq!(folder.ok("solve level.txt --json").json(), json!({"moves": null, "count": null, "proven": true}));
    assert_eq!(folder.ok("solve level.txt --goal 1 --json").json()["count"], 4);
    folder.run("solve classic").exits(1).says("--goal");
}

#[test]
fn a_saved_game_is_solved_from_where_it_stands() {
    let folder = folder_with(PUZZLE);
    for (moves, count) in [("DL", json!(11)), ("U", json!(null)), ("DLLLURDDDDRRR", json!(0))] {
        folder.ok(&format!("--template level.txt --moves {moves} -o {moves}.xlsx"));
        assert_eq!(folder.ok(&format!("solve {moves} --json")).json()["count"], count, "{moves}");
    }
    assert_eq!(folder.ok("solve U").out, "the game is already lost: the snake hit wall");
}

#[test]
fn an_answer_for_a_board_with_no_seed_names_the_seed_that_it_wins_with() {
    let folder = Folder::new();
    let answer = folder.ok("solve maze --goal 2 --json").says("--seed 0").json();
    folder.ok(&format!("--template maze --goal 2 --seed 0 --moves {} -o won.xlsx", answer["moves"].as_str().unwrap()));
    assert_shows(&folder, "won.xlsx", json!({"status": "won", "frame": answer["count"]}));
}

#[test]
fn the_headless_autopilot_wins_in_the_fewest_moves_and_show_gives_the_stars() {
    let folder = folder_with(PUZZLE);
    folder.ok("--template level.txt --autopilot --headless -o won.xlsx");
    assert_shows(&folder, "won.xlsx", json!({"status": "won", "frame": 13}));
    let shown = folder.ok("show won.xlsx").out;
    for text in ["Stars 2 of 3", "Goal all", "Par 12", "Title Two corners"] {
        assert!(shown.contains(text), "no {text} in {shown}");
    }
}

#[test]
fn template_takes_the_flags_that_describe_a_level() {
    let folder = Folder::new();
    folder.ok("template classic -o mine --seed 7 --goal 5 --tick 0 --size 12x9 --wrap --title =1+1");
    let expected = json!({"seed": "7", "goal": 5, "tick_ms": 0, "width": 12, "height": 9, "wrap": true});
    assert_shows(&folder, "mine.xlsx", expected);
    assert!(folder.ok("show mine.xlsx").out.contains("Title =1+1"));
    folder.run(&format!("template classic -o long --title {}", "x".repeat(65))).exits(2).says("at most 64 characters");
    folder.run("template --goal 5").exits(2).says("need a template");
}

#[test]
fn show_names_a_dead_end_once_and_only_where_food_may_land_in_it() {
    assert!(!folder_with(POCKETS).ok("show level.txt").err.contains("dead end"));
    let folder = folder_with(POCKETS);
    folder.ok("template level.txt --goal 9 -o level.xlsx");
    let run = folder.ok("show level.xlsx").says("B2 is in a dead end");
    assert_eq!(run.err.matches("dead end").count(), 1);
}
