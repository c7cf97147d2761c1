//! Results go to stdout, and notices and progress to stderr. Nothing here panics when the terminal is gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::diagnostic::{Error, Notice};
use crate::store::ClaimedFile;
use crate::words::printable;

/// Work that takes longer than this shows that it is under way.
const QUIET_FOR: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Console {
    /// Said before the next result or error.
    pub notices: Vec<Notice>,
    failed: bool,
}

impl Console {
    pub fn print(&mut self, text: impl Display) -> anyhow::Result<()> {
        self.flush_notices();
        match writeln!(io::stdout(), "{text}") {
            // The reader has all that it wants, as with `| head`.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to standard output"),
        }
    }

    pub fn print_path(&mut self, path: &Path) -> anyhow::Result<()> {
        self.print(printable(&path.to_string_lossy()))
    }

    /// Says what came of writing a file, and prints its name.
    pub fn print_saved(&mut self, mut file: ClaimedFile) -> anyhow::Result<()> {
        self.notices.append(&mut file.notices);
        self.print_path(&file.target.path)
    }

    /// Keeps the notices that came with a value.
    pub fn noting<T>(&mut self, (value, notices): (T, Vec<Notice>)) -> T {
        self.notices.extend(notices);
        value
    }

    /// Says something that is neither a result nor an error.
    pub fn say(&mut self, text: impl Display) {
        self.flush_notices();
        let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
    }

    /// Reports an error, and makes the command fail once it has done what it can.
    pub fn fail(&mut self, error: impl Into<anyhow::Error>) {
        let error = error.into();
        let text = error.downcast_ref::<Error>().map_or_else(|| format!("{error:#}"), Error::advised);
        self.say(format!("error: {text}"));
        self.failed = true;
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn flush_notices(&mut self) {
        for notice in self.notices.drain(..) {
            let _ = writeln!(io::stderr(), "{}", notice.advised());
        }
    }
}

/// Runs `work`. If it is slow and stderr is a terminal, shows `doing`, any message that `work` sets, and the time.
pub fn with_progress<T>(doing: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {prefix}{msg} ({elapsed})").expect("the template is valid");
    let bar = ProgressBar::hidden().with_style(style.tick_chars("|/-\\ ")).with_prefix(doing.to_owned());
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if ended.recv_timeout(QUIET_FOR) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work(bar)
    })
}
