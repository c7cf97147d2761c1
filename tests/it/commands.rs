//! The commands, with no terminal.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::book::Book;

#[test]
fn show_prints_the_promised_json() {
    let expected = json!({
        "frame": 7, "last_frame": 7, "width": 30, "height": 20,
        "snake": [[5, 15], [5, 14], [6, 14], [7, 14], [8, 14]], "food": [14, 21], "walls": [],
        "foods": [[14, 21]], "goal": null, "par": null,
        "direction": "right", "score": 1, "status": "playing",
        "wrap": false, "tail_rule": "moves", "tick_ms": 100, "seed": "42",
    });
    let folder = Folder::with_game();
    let run = folder.ok("show game.xlsx --json");
    assert_eq!((run.json(), run.err.as_str()), (expected, ""));
    assert_eq!(folder.show("--frame 0")["food"], json!([5, 14]));
    folder.run("show --frame 8").exits(1).says("game.xlsx: there is no frame 8; the last is 7");
}

#[test]
fn flags_set_the_rules_and_the_pace() {
    let folder = Folder::new();
    folder.ok("play --size 7x5 --wrap --tail-rule solid --level 4 --seed 18446744073709551615 --moves r -o a");
    let shown = folder.show("a.xlsx --frame 0");
    let found = ["snake", "wrap", "tail_rule", "tick_ms", "seed"].map(|key| shown[key].clone());
    assert_eq!(
        Value::from(found.to_vec()),
        json!([[[3, 5], [3, 4], [3, 3], [3, 2]], true, "solid", 50, "18446744073709551615"])
    );
    folder.ok("--template maze --no-wrap --moves R -o b");
    assert_eq!(folder.show("b.xlsx")["wrap"], false);
    assert!(folder.show("b.xlsx")["seed"].as_str().unwrap().len() <= 9);
}

#[test]
fn speed_up_shows_in_the_log() {
    let folder = Folder::new();
    folder.ok("--seed 42 --speed-up --moves RUUUUUR -o game.xlsx");
    let mut book = Book::open(&folder.path("game.xlsx"));
    assert_eq!(["Log!C8", "Log!M8", "Log!C9", "Log!B9"].map(|cell| book.get(cell)), ["100", "ate", "97", "0.697"]);
}

#[test]
fn resume_continues_in_place_and_frame_branches() {
    let folder = Folder::with_game();
    assert_eq!(folder.ok("resume --moves RRDD --max-frames 3").out, "game.xlsx");
    folder.ok("--seed 42 --moves RUUUUURRRD -o straight.xlsx");
    assert_eq!(folder.show("game.xlsx"), folder.show("straight.xlsx"));
    let before = folder.read("game.xlsx");
    let branch = folder.ok("resume game.xlsx --frame 2 --moves L").out;
    assert_eq!((folder.read("game.xlsx"), &folder.show(&branch)["snake"][0]), (before, &json!([9, 13])));
    assert_eq!(folder.show("")["frame"], 3, "the newest game is the branch");
}

#[test]
fn a_finished_game_resumes_only_from_a_frame() {
    let folder = Folder::new();
    folder.ok("--template arcade --seed 1 --moves U -o lost.xlsx").says("frame 0, score 0: hit wall");
    for again in ["resume lost.xlsx", "resume lost.xlsx --moves D"] {
        folder.run(again).exits(1).says("--frame");
    }
    folder.ok("resume lost.xlsx --frame 0 --moves D -o alive.xlsx");
    assert_eq!(folder.show("alive.xlsx")["status"], "playing");
}

#[test]
fn moves_come_from_a_file_however_it_was_saved() {
    let folder = Folder::with_game();
    folder.write(
        "moves.txt",
        "\u{FEFF}r u,u\r\nUUU\r\nR\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.ok("--seed 42 --moves @moves.txt -o copy.xlsx");
    assert_eq!(folder.show("copy.xlsx"), folder.show("game.xlsx"));
    folder.write("moves.txt", "RR\nUX");
    folder.run("--moves @moves.txt").exits(1).says("moves.txt: found 'X' at line 2, column 2");
}

#[test]
fn default_names_are_dated_and_never_collide() {
    let folder = Folder::new();
    assert_eq!(folder.ok("--moves R --max-frames 0").says("nothing to save").out, "");
    let names: Vec<String> = (0..3).map(|_| folder.ok("--moves R").out).collect();
    assert_eq!(folder.files().len(), 3);
    assert_eq!(names[0].replace(|c: char| c.is_ascii_digit(), "0"), "snake-00000000-000000.xlsx");
}

#[test]
fn a_bad_target_is_found_before_play() {
    let folder = Folder::with_game();
    let before = folder.read("game.xlsx");
    folder.run("--moves R -o game.xlsx").exits(1).says("--force");
    folder.run("--moves R -o nowhere/game.xlsx").exits(1).says("nowhere/game.xlsx: cannot save here");
    folder.ok("--moves R --max-frames 0 -o game.xlsx --force");
    assert_eq!((folder.files().len(), folder.read("game.xlsx")), (1, before));
    folder.ok("--moves R -o game.xlsx --force");
    assert_eq!(folder.show("game.xlsx")["frame"], 1);
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    let mistakes = [
        "--size 4x20",
        "--size big",
        "--level 5",
        "--level 1 --tick 9",
        "--tick 60001",
        "--goal 0",
        "--theme plaid",
        "--moves RX",
        "--headless",
        "--moves R -o game.csv",
        "--template maze --size 9x9 --moves R",
        "replay --speed 0",
        "template maze",
        "export a.xlsx -o a.png",
        "show a --range B2",
        "--head K11 --moves R",
    ];
    for arguments in mistakes {
        folder.run(arguments).exits(2);
    }
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn with_no_terminal_the_message_points_to_what_works() {
    let folder = Folder::with_game();
    for arguments in ["", "resume", "--autopilot"] {
        folder.run(arguments).exits(1).says("--moves, or --autopilot --headless");
    }
    folder.run("replay").exits(1).says("show --frame");
    assert_eq!(folder.files(), ["game.xlsx"]);
}

#[test]
fn missing_foreign_and_damaged_files_get_one_line_and_are_left_alone() {
    let folder = Folder::with_game();
    let bad = [
        ("cut.xlsx", folder.read("game.xlsx")[..3000].to_vec()),
        ("photo.xlsx", b"\x89PNG\0\0\0\r".to_vec()),
        ("notes.txt", b"milk\n".to_vec()),
    ];
    bad.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    for name in ["cut.xlsx", "photo.xlsx", "notes.txt", "missing.xlsx", "."] {
        for command in ["show", "verify", "replay", "resume --moves R", "export -o out.gif", "--moves R --template"] {
            let run = folder.run(&format!("{command} {name}")).exits(1).says(&format!("error: {name}: "));
            assert_eq!((run.err.lines().count(), run.out.as_str()), (1, ""), "{run:?}");
        }
    }
    assert!(bad.iter().all(|(name, bytes)| folder.read(name) == *bytes) && folder.files().len() == 4);
}

#[test]
fn verify_reports_on_every_file() {
    let run = Folder::with_game().run("verify missing.xlsx game.xlsx").exits(1).says("missing.xlsx: no such file");
    assert_eq!(run.out, "game.xlsx: ok (frame 7, score 1, playing)");
}

#[test]
fn list_ranks_by_food_eaten_and_marks_what_a_person_did_not_earn() {
    let folder = Folder::with_game();
    folder.ok("--size 6x6 --wrap --seed 1 --autopilot --headless -o won.xlsx");
    folder.ok("template classic -o cheat.xlsx");
    Book::edit(&folder.path("cheat.xlsx"), |book| book.set("Game!AH3=500"));
    folder.ok("--template cheat.xlsx --seed 42 --moves D -o edited.xlsx");
    folder.write("broken.xlsx", "PK");
    let games = folder.ok("list --json").says("skipped broken.xlsx").json();
    let rows: Value = games
        .as_array()
        .unwrap()
        .iter()
        .map(|game| json!([game["file"], game["eaten"], game["players"], game["edited"]]))
        .collect();
    assert_eq!(
        rows,
        json!([
            ["won.xlsx", 32, ["autopilot"], false],
            ["game.xlsx", 1, ["script"], false],
            ["edited.xlsx", 0, ["script"], true]
        ])
    );
    assert!(folder.ok("list").out.ends_with("script,edited  edited.xlsx"));
    assert_eq!(Folder::new().ok("list --json").out, "[]");
}

#[test]
fn every_template_can_be_written_out_and_played_from_its_file() {
    let folder = Folder::new();
    let listed = folder.ok("template").out;
    let files =
        crate::support::project("templates").read_dir().unwrap().filter(|it| it.as_ref().unwrap().path().is_file());
    assert_eq!(listed.lines().count(), files.count());
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        folder.ok(&format!("template {name} -o {name}.xlsx"));
        let play = |template: &str| {
            folder
                .show(&folder.ok(&format!("--template {template} --seed 3 --autopilot --headless --max-frames 99")).out)
        };
        assert_eq!(play(&format!("{name}.xlsx")), play(name));
    }
}

#[test]
fn export_writes_a_gif_or_a_fresh_workbook() {
    let folder = Folder::with_game();
    assert_eq!(folder.ok("export game.xlsx -o game.gif").out, "game.gif");
    assert_eq!(gif::Decoder::new(folder.read("game.gif").as_slice()).unwrap().into_iter().count(), 8);
    folder.run("export game.xlsx -o game.gif").exits(1).says("--force");
    folder.ok("export game.xlsx -o slim.xlsx --film none");
    assert!(Book::open(&folder.path("slim.xlsx")).0.iter().all(|(sheet, _)| sheet != "Frames"));
    assert_eq!(folder.show("slim.xlsx"), folder.show("game.xlsx"));
    folder.write("board.csv", "00000\n01100\n00000\n00020\n00000\n");
    folder.ok("export board.csv -o board.xlsx");
    folder.ok("verify board.xlsx slim.xlsx");
}

#[test]
fn every_help_has_an_example_and_completions_know_the_flags() {
    let folder = Folder::new();
    for command in ["", "play", "resume", "replay", "show", "verify", "list", "export", "template", "completions"] {
        assert!(
            folder.ok(&format!("{command} --help")).out.contains(&format!("\n  sheetsnake {command}")),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.ok(&format!("completions {shell}")).out.contains("tail-rule"));
    }
}

#[test]
fn text_from_a_sheet_stays_text() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!Template==1+1\x1b[2J"));
    let saved = folder.ok("resume game.xlsx --moves R").out;
    assert_eq!(Book::open(&folder.path(&saved)).get("Game!Template"), "=1+1\x1b[2J");
    for command in ["show", "list", "list --json"] {
        let printed = folder.ok(command).out;
        assert!(printed.contains("=1+1\\u") && !printed.contains('\x1b'), "{printed}");
    }
}
