//! Running the program in a folder of its own.

pub mod book;
pub mod engine;
pub mod package;
#[cfg(unix)]
pub mod pty;
pub mod xlsb;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_sheetsnake");

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(!text.is_empty() && self.err.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `game.xlsx`: unfinished at frame 7, score 1, with its head on P6 (row 5, column 15).
    pub fn with_game() -> Self {
        let folder = Self::new();
        folder.ok("--seed 42 --moves RUUUUUR -o game.xlsx");
        folder
    }

    /// A copy of a folder of the repository.
    pub fn copy_of(path: &str) -> Self {
        let folder = Self::new();
        for entry in project(path).read_dir().unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.root().join(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.root().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // No test may see or change the settings and the stars of whoever runs it.
        command.current_dir(self.root()).env("SHEETSNAKE_CONFIG", self.path("no-settings.toml"));
        command.env("XDG_DATA_HOME", self.path(".data")).env("APPDATA", self.path(".data"));
        command
    }

    /// Runs sheetsnake with these arguments, split at spaces, and no terminal.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(PROGRAM).args(arguments.split_whitespace()))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        self.run(arguments).exits(0)
    }

    #[track_caller]
    pub fn show(&self, arguments: &str) -> Value {
        self.ok(&format!("show --json {arguments}")).json()
    }
}

/// Holds `show --json` to the keys that are `expected`.
#[track_caller]
pub fn assert_shows(folder: &Folder, arguments: &str, expected: Value) {
    let shown = folder.show(arguments);
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&shown[key], value, "{key}"));
}
