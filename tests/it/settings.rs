//! The settings file, ASCII, and races, on a real pseudo-terminal and without one.

use crate::support::Folder;
use crate::support::pty::{DOWN, Pty, UP};

fn with_settings(folder: &Folder, arguments: &str) -> Pty {
    Pty::sheetsnake(folder.root(), &format!("SHEETSNAKE_CONFIG=settings.toml {arguments}"))
}

/// The examples of docs/terminal.md: all settings, AZERTY and Cyrillic.
fn examples() -> Vec<String> {
    let page = std::fs::read_to_string(crate::support::project("docs/terminal.md")).unwrap().replace('\r', "");
    crate::support::package::between(&page, "```toml\n", "```").map(String::from).collect()
}

#[test]
fn the_layouts_in_the_docs_steer_and_quit() {
    for (example, up, left, quit) in [(1, "z", "q", "x"), (2, "ц", "Ф", "й")] {
        let folder = Folder::new();
        folder.write("settings.toml", &examples()[example]);
        let mut pty = with_settings(&folder, "--wrap --tick 30");
        pty.wait_for(&format!("{quit} quit")).send(up).send(left).wait_for_frame(3);
        assert_eq!((pty.send(quit).end(), &folder.show("")["direction"]), (0, &"left".into()));
    }
}

#[test]
fn the_name_and_the_folder_apply_only_in_the_terminal_and_flags_outrank_them() {
    let folder = Folder::new();
    folder.write("settings.toml", &examples()[0]);
    let home = format!("HOME={}", folder.root().display());
    for flags in ["", "--name Bo --level 1 --template mint"] {
        let mut pty = with_settings(&folder, &format!("{home} {flags}"));
        assert_eq!(pty.wait_for("Ready").send(UP).wait_for_frame(1).send("q").end(), 0);
    }
    let games = folder.ok("list Snake --json").json();
    let mut games: Vec<_> = games
        .as_array()
        .unwrap()
        .iter()
        .map(|game| format!("{} {} {}", game["name"], game["template"], game["tick_ms"]))
        .collect();
    games.sort();
    assert_eq!(games, [r#""Ada" "maze" 125"#, r#""Bo" "mint" 500"#]);
    with_settings(&folder, &format!("{home} resume")).wait_for("Tick 500 ms");

    assert_eq!(with_settings(&folder, &format!("{home} --moves R")).end(), 0);
    let game = &folder.ok("list --json").json()[0];
    assert_eq!((&game["name"], &game["template"]), (&"".into(), &"classic".into()));
}

#[test]
fn the_start_screen_remembers_its_choices_and_outlives_a_board_that_is_gone() {
    let folder = Folder::new();
    folder.ok("template mint -o mine.xlsx");
    let mut pty = with_settings(&folder, "");
    pty.wait_for("Ready").send("3b").wait_for("mine.xlsx").send(&DOWN.repeat(99)).send("\r").wait_for("Ready");
    assert_eq!(pty.wait_for("Tick 500 ms").send("q").end(), 0);
    with_settings(&folder, "").wait_for("Length 5").wait_for("Tick 500 ms").send("q").end();
    std::fs::remove_file(folder.path("mine.xlsx")).unwrap();
    with_settings(&folder, "")
        .wait_for("the last board cannot be played")
        .send("\r")
        .wait_for("Tick 125 ms")
        .send("0")
        .wait_for("Tick 100 ms");
}

#[test]
fn a_bad_file_is_named_with_its_line_and_never_written_over() {
    let (folder, text) = (Folder::new(), "name = \"Ada\"\nspeed = fast\n");
    folder.write("settings.toml", text);
    let mut pty = with_settings(&folder, "");
    pty.wait_for("the settings are not used").send("2").wait_for("Tick 250 ms");
    assert_eq!((pty.send("q").end(), folder.read("settings.toml")), (0, text.into()));
    assert!(pty.screen().contains("settings.toml: line 2: "), "{}", pty.screen());
}

#[test]
fn the_flag_or_the_locale_keeps_the_screen_to_ascii() {
    let folder = Folder::new();
    let is_ascii = |arguments| Pty::sheetsnake(folder.root(), arguments).wait_for("q quit").output.is_ascii();
    assert_eq!(["", "--ascii", "LC_ALL=C", "LC_ALL=ja_JP.UTF-8"].map(is_ascii), [false, true, true, true]);
}

#[test]
fn a_race_is_an_ordinary_game_from_the_same_start_and_says_who_won() {
    let folder = Folder::new();
    folder.ok("--seed 42 --level 4 --name Ada --moves RUUUUUR -o ada.xlsx");
    folder.ok("race ada.xlsx --moves DD --name Bo -o bo.xlsx").says("You lost to the ghost of Ada, 0 to 1.");
    assert_eq!(folder.show("bo.xlsx --frame 0")["food"], folder.show("ada.xlsx --frame 0")["food"]);
    let listed = &folder.ok("list bo.xlsx --against ada.xlsx --json").json()[0];
    assert_eq!((&listed["name"], &listed["differs"]), (&"Bo".into(), &serde_json::json!([])));

    let mut pty = Pty::sheetsnake(folder.root(), "race ada.xlsx -o mine.xlsx");
    pty.wait_for("Ready to race").send(DOWN).wait_for("You lost to the ghost of Ada").wait_for("Saved to mine.xlsx");
    folder.ok("verify mine.xlsx");
}

#[test]
fn looking_at_a_game_with_no_name_does_not_put_ours_on_it() {
    let folder = Folder::with_game();
    folder.write("settings.toml", "name = 'Teacher'");
    let before = folder.read("game.xlsx");
    assert_eq!(with_settings(&folder, "resume game.xlsx").wait_for("Paused").send("q").end(), 0);
    assert!(folder.read("game.xlsx") == before);
    assert_eq!(
        with_settings(&folder, "resume game.xlsx").wait_for("Paused").send(UP).wait_for_frame(8).send("q").end(),
        0
    );
    assert_eq!(folder.ok("list --json").json()[0]["name"], "Teacher");
}

#[test]
fn list_show_and_verify_look_in_the_games_folder_only_in_a_terminal() {
    let folder = Folder::new();
    folder.write("settings.toml", "folder = 'games'");
    assert_eq!(with_settings(&folder, "list").wait_for("found no saved game").end(), 0);
    std::fs::create_dir(folder.path("games")).unwrap();
    folder.ok("--seed 1 --moves RRU -o games/a.xlsx");
    for (command, text) in [("list", "a.xlsx"), ("show --json", "\"frame\""), ("verify", "a.xlsx: ok")] {
        assert_eq!(with_settings(&folder, command).wait_for(text).end(), 0);
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_sheetsnake"));
        program.args(command.split(' ')).current_dir(folder.root()).env("SHEETSNAKE_CONFIG", "settings.toml");
        assert!(String::from_utf8_lossy(&program.output().unwrap().stderr).contains("no saved game in this folder"));
    }
}
