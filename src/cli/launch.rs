//! What `play`, `resume` and `replay` share: running a game, in the terminal or without one, and reporting it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;

use super::args::workbook_path;
use super::console::{Console, with_progress};
use super::moves;
use super::pipe::{self, Pipe};
use super::screen::ScreenFlags;
use crate::autopilot::Pilot;
use crate::diagnostic::Notice;
use crate::race::Ghost;
use crate::session::headless::{self, Driver, Stop};
use crate::session::{Destination, Report, Session};
use crate::store::open_workbook;
use crate::tui::{self, App, Options};

#[derive(clap::Args)]
#[command(next_help_heading = "Saving and running")]
pub struct Launch {
    /// The workbook to write [default: snake-YYYYMMDD-HHMMSS.xlsx, or the one resumed]
    #[arg(short, long, value_name = "FILE", value_parser = workbook_path())]
    output: Option<PathBuf>,
    /// Let -o replace an existing file
    #[arg(long)]
    force: bool,
    /// Leave no file
    #[arg(long, conflicts_with_all = ["output", "open"])]
    no_save: bool,
    /// Open the workbook in your spreadsheet application afterwards
    #[arg(long)]
    open: bool,
    /// Let the autopilot play
    #[arg(long, group = "driver")]
    autopilot: bool,
    /// Play these moves (RRU, or R2 U) or those in @FILE, with no terminal; @- is standard input
    #[arg(long, value_name = "LETTERS|@FILE", group = "driver")]
    moves: Option<String>,
    /// Let a program play: print each position as a line of JSON, and read a line with U, D, L or R
    #[arg(long, group = "driver")]
    pipe: bool,
    /// Run the autopilot with no terminal, at full speed
    #[arg(long, requires = "driver")]
    headless: bool,
    /// Stop after this many more frames
    #[arg(long, value_name = "N")]
    max_frames: Option<usize>,
    #[command(flatten)]
    screen: ScreenFlags,
}

impl Launch {
    /// Who plays with no terminal, or `None` to play in it.
    pub fn driver(&self) -> anyhow::Result<Option<Box<dyn Driver>>> {
        Ok(match &self.moves {
            Some(moves) => Some(Box::new(moves::read(moves)?.into_iter())),
            None if self.pipe => Some(Box::new(Pipe::open(quit_flag()?))),
            None => self.headless.then(|| Box::new(Pilot::unhurried()) as _),
        })
    }

    /// The flags, and in the terminal the settings too. `name` outranks the name in those.
    pub fn options(&self, name: Option<&str>, console: &mut Console) -> Options {
        let has_driver = self.moves.is_some() || self.pipe || self.headless;
        let mut options = if has_driver { Options::default() } else { self.screen.options(console) };
        options.settings.give_name(name);
        let output = self.output.clone().map(|path| Destination::File { path, force: self.force });
        Options { autopilot: self.autopilot, max_frames: self.max_frames, output, no_save: self.no_save, ..options }
    }

    pub fn play(
        &self,
        mut session: Session,
        driver: Option<Box<dyn Driver>>,
        options: Options,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        console.notices.extend(session.poll());
        match driver {
            Some(mut driver) => self.drive(session, &mut *driver, options.ghost, console),
            None => self.show(App::playing(session, std::mem::take(&mut console.notices), options), console),
        }
    }

    /// Plays with no terminal. Whatever stops the game, a panic included, it is saved before that is reported.
    fn drive(
        &self,
        mut session: Session,
        driver: &mut dyn Driver,
        ghost: Option<Ghost>,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let quit = quit_flag()?;
        console.flush_notices();
        session.keep();
        let mut run = |bar: &ProgressBar| {
            headless::run(&mut session, driver, self.max_frames, |frame| {
                if frame % 256 == 0 {
                    bar.set_message(format!(": frame {frame}"));
                }
                !quit.load(Ordering::Relaxed)
            })
        };
        let play = || if self.pipe { run(&ProgressBar::hidden()) } else { with_progress("Playing", run) };
        let stop = catch_unwind(AssertUnwindSafe(play));
        let (frame, score) = (session.recording().last_frame(), session.recording().position().score());
        let verdict = ghost.map(|ghost| ghost.verdict(session.recording()));
        let is_unseen = self.pipe && matches!(stop, Ok(Stop::Ended(_) | Stop::FrameLimit | Stop::MaxFrames));
        let shown = if is_unseen { pipe::print(pipe::position_line(session.recording()), quit) } else { Ok(()) };

        let mut report = Report::default();
        with_progress("Saving", |_| session.finish(&mut report));
        stop.iter().for_each(|stop| console.say(format!("frame {frame}, score {score}: {stop}")));
        verdict.into_iter().for_each(|verdict| console.say(verdict));
        if report.saved.is_empty() && report.errors.is_empty() && !self.no_save {
            console.say("no move was made, so there is nothing to save");
        }
        let saved = tell(report, self.open, console);
        console.flush_notices();
        match self.pipe {
            true => shown.and(pipe::print(pipe::last_line(saved.last().map(PathBuf::as_path)), quit))?,
            false => saved.iter().try_for_each(|path| console.print_path(path))?,
        }
        match stop.unwrap_or_else(|panic| resume_unwind(panic)) {
            Stop::JournalFailed => bail!("the game was cut short"),
            Stop::BadMove(problem) => bail!(problem),
            _ => Ok(()),
        }
    }

    pub fn show(&self, app: App, console: &mut Console) -> anyhow::Result<()> {
        in_terminal(app, self.open, console)
    }
}

pub fn ensure_playable(has_driver: bool) -> anyhow::Result<()> {
    let advice = "use --moves, or --autopilot --headless";
    ensure!(has_driver || tui::is_available(), "there is no terminal to play in; {advice}");
    Ok(())
}

/// Whatever ends the game, a panic included, it is saved before that is reported.
pub fn in_terminal(mut app: App, open: bool, console: &mut Console) -> anyhow::Result<()> {
    let quit = quit_flag()?;
    let outcome = catch_unwind(AssertUnwindSafe(|| tui::run(&mut app, quit)));
    let (report, farewell) = with_progress("Saving", |_| app.finish());
    let saved = tell(report, open, console);
    let told = saved.iter().try_for_each(|path| console.print_path(path));
    farewell.into_iter().for_each(|line| console.say(line));
    outcome.unwrap_or_else(|panic| resume_unwind(panic)).context("cannot use the terminal")?;
    // The game is saved, and a terminal that has closed needs no telling.
    if tui::is_available() { told } else { Ok(()) }
}

/// Raised by the signals that would otherwise end the program before it has saved.
fn quit_flag() -> std::io::Result<&'static AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    if let Some(flag) = FLAG.get() {
        return Ok(flag);
    }
    let flag = FLAG.get_or_init(Arc::default);
    let signals = signal_hook::consts::TERM_SIGNALS.iter();
    #[cfg(unix)]
    let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
    for &signal in signals {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(flag)
}

/// Says all but the names of the workbooks, which it returns.
fn tell(report: Report, open: bool, console: &mut Console) -> Vec<PathBuf> {
    console.notices.extend(report.notices);
    report.errors.into_iter().for_each(|error| console.fail(error));
    if let Some(path) = report.saved.last().filter(|_| open) {
        console.notices.extend(open_workbook(path).err().map(Notice::warning));
    }
    report.saved
}
