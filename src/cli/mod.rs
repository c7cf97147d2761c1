//! The command line, one file to a subcommand.

mod args;
mod bind;
mod book;
mod console;
mod export;
mod files;
mod launch;
mod list;
mod moves;
mod pipe;
mod play;
mod race;
mod replay;
mod resume;
mod rule_flags;
mod screen;
mod show;
mod solve;
mod table;
mod template;
mod verify;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::{CommandFactory, Parser, Subcommand};

use crate::words::printable;
use console::Console;

/// Snake in the terminal, saved as an ordinary Excel workbook
///
/// With no command, plays a new game. With a file in place of the command, resumes that file.
#[derive(Parser)]
#[command(name = "sheetsnake", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:\n  sheetsnake\n  sheetsnake --template maze --level 3\n  sheetsnake resume")]
struct Cli {
    #[command(subcommand)]
    command: Option<Verb>,
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Subcommand)]
enum Verb {
    /// Play a new game
    #[command(
        after_help = "Examples:\n  sheetsnake play --size 20x12 --wrap\n  sheetsnake play --seed 42 --moves RRUULL -o game.xlsx"
    )]
    Play(play::PlayArgs),
    /// Play on from a saved game, or from any board in a spreadsheet
    #[command(after_help = "Example:\n  sheetsnake resume game.xlsx --frame 120")]
    Resume(resume::ResumeArgs),
    /// Watch a saved game
    #[command(after_help = "Example:\n  sheetsnake replay game.xlsx --speed 4")]
    Replay(replay::ReplayArgs),
    /// Play against the ghost of a saved game, from its start and at its speed
    #[command(after_help = "Example:\n  sheetsnake race game.xlsx")]
    Race(race::RaceArgs),
    /// Print a board and its side cells
    #[command(after_help = "Example:\n  sheetsnake show game.xlsx --frame 3 --json")]
    Show(show::ShowArgs),
    /// Find the shortest win of a level, or of a saved game from where it stands
    #[command(
        after_help = "Examples:\n  sheetsnake solve level.xlsx\n  sheetsnake solve maze --goal 10 --seed 7 --json"
    )]
    Solve(solve::SolveArgs),
    /// Check that a workbook's sheets agree with the rules and the seed
    #[command(after_help = "Example:\n  sheetsnake verify game.xlsx")]
    Verify(verify::VerifyArgs),
    /// List saved games, most food eaten first
    #[command(
        after_help = "Examples:\n  sheetsnake list --json\n  sheetsnake list class/ --against level.xlsx -o results.xlsx"
    )]
    List(list::ListArgs),
    /// Write a game as an animated GIF or a fresh workbook
    #[command(after_help = "Example:\n  sheetsnake export game.xlsx -o game.gif")]
    Export(export::ExportArgs),
    /// List the templates, or write one out to edit
    #[command(after_help = "Example:\n  sheetsnake template maze -o my-maze.xlsx")]
    Template(template::TemplateArgs),
    /// Play a book of levels, or score the books that came back
    #[command(
        after_help = "Examples:\n  sheetsnake book puzzles\n  sheetsnake book daily\n  sheetsnake book class/ -o stars.xlsx"
    )]
    Book(book::BookArgs),
    /// Make a book of levels, as one workbook
    #[command(after_help = "Example:\n  sheetsnake bind moat.xlsx keep.txt -o castle.xlsx")]
    Bind(bind::BindArgs),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  sheetsnake completions bash")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// A mistake on the command line that the parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// What the last panic said, and where.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs the `sheetsnake` command on this process's arguments, and returns its exit code.
///
/// It is meant to be the whole of a `main`: it takes over the panic hook, signals and the terminal.
pub fn run_command_line() -> ExitCode {
    // On Windows it falls to each program to expand wildcards.
    let cli = parse(wild::args_os().collect());
    // The stock hook would print over the game, and for panics that are caught and reported as errors.
    panic::set_hook(Box::new(|info| {
        *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = info.to_string().replace('\n', " ");
    }));
    let mut console = Console::default();
    let result =
        panic::catch_unwind(AssertUnwindSafe(|| dispatch(cli.command.unwrap_or(Verb::Play(cli.play)), &mut console)));
    let result = result.unwrap_or_else(|_| {
        let panic = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
        Err(anyhow::anyhow!("internal error: {panic}; please report it"))
    });
    let is_misuse = result.as_ref().is_err_and(|error| error.is::<Usage>());
    result.unwrap_or_else(|error| console.fail(error));
    console.flush_notices();
    ExitCode::from(if is_misuse { 2 } else { console.has_failed().into() })
}

/// Exits on a mistake, or once it has printed help.
fn parse(mut arguments: Vec<OsString>) -> Cli {
    let is_file = |word: &OsString| Path::new(word).is_file() || Path::new(word).extension().is_some();
    let is_command =
        |word: &OsString| word.as_encoded_bytes().starts_with(b"-") || Cli::command().find_subcommand(word).is_some();
    if arguments.get(1).is_some_and(|word| is_file(word) && !is_command(word)) {
        arguments.insert(1, "resume".into());
    }
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        // The parser quotes what it refuses, so it is given the same words again with their control characters spelled out.
        let harmless = arguments.iter().map(|word| printable(&word.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

fn dispatch(command: Verb, console: &mut Console) -> anyhow::Result<()> {
    // Past a file size limit, a write should fail like one to a full disk rather than kill the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    match command {
        Verb::Play(args) => play::run(&args, console),
        Verb::Resume(args) => resume::run(&args, console),
        Verb::Replay(args) => replay::run(&args, console),
        Verb::Race(args) => race::run(&args, console),
        Verb::Show(args) => show::run(&args, console),
        Verb::Solve(args) => solve::run(&args, console),
        Verb::Verify(args) => verify::run(&args, console),
        Verb::List(args) => list::run(&args, console),
        Verb::Export(args) => export::run(&args, console),
        Verb::Template(args) => template::run(&args, console),
        Verb::Book(args) => book::run(&args, console),
        Verb::Bind(args) => bind::run(&args, console),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sheetsnake", &mut script);
            console.print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
