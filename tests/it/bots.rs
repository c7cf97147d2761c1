//! Other programs as players, and the Python examples.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, PROGRAM, Run, project};

fn start(folder: &Folder, arguments: &str) -> Child {
    let mut command = folder.command(PROGRAM);
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The lines that were printed, the exit code, and what was said.
fn piped(folder: &Folder, arguments: &str, input: &str) -> (Vec<Value>, Option<i32>, String) {
    let mut game = start(folder, arguments);
    game.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = game.wait_with_output().unwrap();
    let lines = str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap());
    (lines.collect(), output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_position_is_a_line_of_show_and_the_last_line_names_the_file() {
    let folder = Folder::new();
    let (lines, code, _) = piped(&folder, "play --pipe --seed 42 -o bot.xlsx", "\u{FEFF}R\r\n u \nU");
    let shown = (0..=3).map(|frame| folder.show(&format!("bot.xlsx --frame {frame}")));
    let positions = shown.map(|mut position| {
        position["last_frame"] = position["frame"].clone();
        position
    });
    assert_eq!((lines, code), (positions.chain([json!({"saved": "bot.xlsx"})]).collect(), Some(0)));
    let (lines, ..) = piped(&folder, "resume bot.xlsx --pipe", "L\n");
    assert_eq!(json!([lines[0]["frame"], lines[1]["frame"], lines[2]]), json!([3, 4, {"saved": "bot.xlsx"}]));
}

#[test]
fn the_end_of_a_game_is_shown_and_no_save_leaves_no_file() {
    let folder = Folder::with_game();
    let before = folder.read("game.xlsx");
    for arguments in ["--template arcade --pipe --no-save", "resume game.xlsx --pipe --no-save"] {
        let (lines, code, _) = piped(&folder, arguments, &"U\n".repeat(9));
        let [.., end, last] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!((&end["status"], last, code), (&json!("hit wall"), &json!({"saved": null}), Some(0)));
    }
    assert_eq!((folder.files(), folder.read("game.xlsx")), (vec!["game.xlsx".into()], before));
    folder.run("--moves R --no-save -o other.xlsx").exits(2);
}

#[test]
fn a_line_that_is_no_move_is_named_and_the_game_so_far_is_saved() {
    for (line, named) in [("left", "\"left\""), ("", "\"\""), ("RR", "\"RR\""), ("\x1b[2J", "\"\\u{1b}[2J\"")] {
        let folder = Folder::new();
        let (lines, code, said) = piped(&folder, "--pipe -o bot.xlsx", &format!("R\nU\n{line}\nR\n"));
        assert!(said.contains(&format!("error: line 3 of the input is {named}")), "{said}");
        assert_eq!((&lines[3], code), (&json!({"saved": "bot.xlsx"}), Some(1)));
        assert_eq!(folder.show("bot.xlsx")["frame"], 2);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_game_while_the_bot_thinks() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};
    let folder = Folder::new();
    let mut game = start(&folder, "--pipe -o bot.xlsx");
    game.stdin.as_mut().unwrap().write_all(b"R\n").unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.nth(1).unwrap().contains("\"frame\":1"));
    kill_process(Pid::from_child(&game), Signal::INT).unwrap();
    assert_eq!(lines.collect::<Vec<_>>(), [r#"{"saved": "bot.xlsx"}"#]);
    assert!(game.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_game_while_nobody_reads_the_positions() {
    use rustix::process::{Pid, Signal, kill_process};
    let folder = Folder::new();
    let mut game = start(&folder, "--pipe --wrap --film none -o bot.xlsx");
    // These are more positions than a pipe holds.
    game.stdin.as_mut().unwrap().write_all("R\n".repeat(9_000).as_bytes()).unwrap();
    let journal = || std::fs::metadata(folder.path("bot.xlsx.journal")).map_or(0, |file| file.len());
    let mut last = 0;
    while last < 1_000 || last != journal() {
        last = journal();
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    kill_process(Pid::from_child(&game), Signal::TERM).unwrap();
    assert!(game.wait().unwrap().success());
    assert_eq!(folder.files(), ["bot.xlsx"]);
    assert!((1..9_000).contains(&folder.show("bot.xlsx")["frame"].as_u64().unwrap()));
}

#[cfg(unix)]
#[test]
fn a_bot_that_sends_no_first_move_is_told_to_flush() {
    let folder = Folder::new();
    let mut pty = crate::support::pty::Pty::sheetsnake(folder.root(), "--pipe --no-save");
    assert_eq!(pty.wait_for("flush").send("U\n\x04").end(), 0);
}

fn example(folder: &Folder, name: &str, arguments: &str) -> String {
    let path = std::env::var_os("PATH").unwrap();
    let ours = Path::new(PROGRAM).parent().unwrap().to_owned();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&path))).unwrap();
    Run::of(folder.command("python3").env("PATH", path).arg(project(name)).args(arguments.split(' '))).exits(0).out
}

#[test]
#[ignore = "needs Python"]
fn the_example_bot_plays_a_whole_game() {
    let folder = Folder::new();
    assert_eq!(example(&folder, "examples/bot.py", "--seed 7 --film none -o bot.xlsx"), "bot.xlsx");
    let end = folder.show("bot.xlsx");
    assert!(end["score"].as_u64() > Some(10) && end["status"] != "playing", "{end}");
}

#[test]
#[ignore = "needs Python and pandas"]
fn the_example_analysis_counts_a_meal_on_the_last_frame() {
    let folder = Folder::new();
    folder.write("board.csv", "00000\n01102\n00000\n00000\n00000\n");
    folder.ok("--template board.csv --moves RRR -o lost.xlsx");
    let report = "2 moves, 1 meals, 0.2 seconds\nturns: 0\nlongest hunt: 2 frames, for the food at row 2, column 5";
    assert_eq!(example(&folder, "examples/analyse.py", "lost.xlsx"), report);
}
