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
mod screen;
mod show;
mod solve;
mod stars;
mod table;
mod template;
mod verify;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::Error;
use crate::diagnostic::Problem::{self, Usage};
use crate::level;
use crate::words::printable;
use console::Console;

const HELP: &str = "\
Snake in the terminal, saved as an ordinary Excel workbook

  sheetsnake                          Play. The game is saved as an .xlsx.
  sheetsnake export FILE -o NEW.xlsx  Write a workbook that shows every frame.
  sheetsnake resume FILE              Play on from a workbook.

{subcommands}

sheetsnake COMMAND --help lists its flags. --version prints the version.";

#[derive(Parser)]
#[command(name = "sheetsnake", version, help_template = HELP)]
struct Cli {
    #[command(subcommand)]
    command: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Play a new game
    #[command(
        after_help = "Examples:\n  sheetsnake play maze --level 3\n  sheetsnake play --seed 42 --moves RRUULL -o game.xlsx"
    )]
    Play(play::PlayArgs),
    /// Play on from a saved game, or from any board in a spreadsheet
    #[command(after_help = "Example:\n  sheetsnake resume game.xlsx --frame 120")]
    Resume(resume::ResumeArgs),
    /// Write a game as a fresh workbook or an animated GIF
    #[command(after_help = "Example:\n  sheetsnake export game.xlsx -o game.gif")]
    Export(export::ExportArgs),
    /// Watch a saved game
    #[command(after_help = "Example:\n  sheetsnake replay game.xlsx --speed 4")]
    Replay(replay::ReplayArgs),
    /// Play against the ghost of a saved game
    #[command(after_help = "Example:\n  sheetsnake race game.xlsx")]
    Race(race::RaceArgs),
    /// Play a book of puzzles, or score the books of a class
    #[command(after_help = "Examples:\n  sheetsnake book daily\n  sheetsnake book class/ -o stars.xlsx")]
    Book(book::BookArgs),
    /// Make a book of levels or lessons, as one workbook
    #[command(after_help = "Example:\n  sheetsnake bind moat.xlsx keep.txt -o castle.xlsx")]
    Bind(bind::BindArgs),
    /// List the built-in boards, or write one out to edit
    #[command(after_help = "Example:\n  sheetsnake template maze -o my-maze.xlsx")]
    Template(template::TemplateArgs),
    /// Find the shortest win of a level
    #[command(after_help = "Example:\n  sheetsnake solve maze --goal 10 --seed 7 --json")]
    Solve(solve::SolveArgs),
    /// Print a board as text
    #[command(after_help = "Example:\n  sheetsnake show game.xlsx --frame 3 --json")]
    Show(show::ShowArgs),
    /// List saved games, best first
    #[command(after_help = "Example:\n  sheetsnake list class/ --against level.xlsx -o results.xlsx")]
    List(list::ListArgs),
    /// Check a workbook against the rules
    #[command(after_help = "Example:\n  sheetsnake verify game.xlsx")]
    Verify(verify::VerifyArgs),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  sheetsnake completions bash")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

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
    let result = panic::catch_unwind(AssertUnwindSafe(|| dispatch(cli.command, &mut console)));
    let result = result.unwrap_or_else(|_| {
        let panic = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
        Err(anyhow::anyhow!("internal error: {panic}; please report it"))
    });
    let is_misuse = result.as_ref().is_err_and(|error| {
        let problem = error.downcast_ref::<Problem>().or(error.downcast_ref::<Error>().map(|error| &*error.problem));
        matches!(problem, Some(Usage(_)))
    });
    result.unwrap_or_else(|error| console.fail(error));
    console.flush_notices();
    ExitCode::from(if is_misuse { 2 } else { console.has_failed().into() })
}

/// Exits on a mistake, or once it has printed help.
fn parse(mut arguments: Vec<OsString>) -> Cli {
    let first = arguments.get(1).cloned().unwrap_or("-".into());
    let name = Path::new(&first);
    // With flags alone the command is `play`, and with something to open it is `resume`.
    let unspoken = match first.to_string_lossy().as_ref() {
        "-h" | "--help" | "-V" | "--version" => None,
        flag if flag.starts_with('-') => Some("play"),
        word if Cli::command().find_subcommand(word).is_some() => None,
        _ => (name.extension().is_some() || level::path_of(name).is_file() || level::is_built_in(name))
            .then_some("resume"),
    };
    unspoken.into_iter().for_each(|command| arguments.insert(1, command.into()));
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
