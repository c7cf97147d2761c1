//! A program on a real pseudo-terminal, with its screen read back as text.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::termios::{Winsize, tcgetattr, tcsetwinsize};
use tempfile::TempDir;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    /// `None` once the terminal is closed.
    master: Option<OwnedFd>,
    child: Box<dyn Child + Send + Sync>,
    modes_at_start: String,
    pub parser: vt100::Parser,
    pub output: Vec<u8>,
    _settings: TempDir,
}

impl Pty {
    /// Starts sheetsnake in 80x24. Leading words such as `NO_COLOR=1` set its environment.
    pub fn sheetsnake(folder: &Path, arguments: &str) -> Self {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sheetsnake"));
        for word in arguments.split_whitespace() {
            match word.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.arg(word),
            }
        }
        Self::spawn(folder, command)
    }

    pub fn spawn(folder: &Path, mut command: CommandBuilder) -> Self {
        command.cwd(folder);
        // Nothing of the person who runs the tests reaches the game, least of all their settings.
        let settings = TempDir::new().unwrap();
        let file = settings.path().join("settings.toml");
        let usual = [
            ("NO_COLOR", ""),
            ("COLORTERM", ""),
            ("WT_SESSION", ""),
            ("TERM", "xterm-256color"),
            ("LC_ALL", "C.UTF-8"),
        ];
        let home = settings.path().to_str().unwrap();
        let own = [("SHEETSNAKE_CONFIG", file.to_str().unwrap()), ("XDG_DATA_HOME", home)];
        for (name, value) in usual.into_iter().chain(own) {
            if !command.iter_extra_env_as_str().any(|(given, _)| given == name) {
                command.env(name, value);
            }
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        // SAFETY: the descriptor stays open while `pair` lives, which is past this line.
        let master = unsafe { BorrowedFd::borrow_raw(pair.master.as_raw_fd().unwrap()) }.try_clone_to_owned().unwrap();
        let modes_at_start = modes(&master);
        let child = pair.slave.spawn_command(command).unwrap();
        Self {
            master: Some(master),
            child,
            modes_at_start,
            parser: blank_screen(80, 24),
            output: Vec::new(),
            _settings: settings,
        }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn has_stopped(&self) -> bool {
        let change = waitpid(Some(self.pid()), WaitOptions::UNTRACED | WaitOptions::NOHANG).unwrap();
        change.is_some_and(|(_, status)| status.stopped())
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents() + "\n"
    }

    /// The number after `label` in the side panel.
    pub fn gauge(&self, label: &str) -> Option<u64> {
        self.screen().split_once(&format!("{label} "))?.1.split_whitespace().next()?.parse().ok()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        assert_eq!(rustix::io::write(self.master.as_ref().unwrap(), keys.as_bytes()), Ok(keys.len()));
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser = blank_screen(columns, rows);
        tcsetwinsize(
            self.master.as_ref().unwrap(),
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits a moment for output, and returns how many bytes came.
    pub fn pump(&mut self) -> usize {
        let (moment, mut buffer) = (Duration::from_millis(10), [0; 1 << 16]);
        let read = self.master.as_ref().map(|master| {
            match poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&Timespec::try_from(moment).unwrap())) {
                Ok(1..) => rustix::io::read(master, &mut buffer),
                _ => Ok(0),
            }
        });
        let Some(Ok(count)) = read else {
            std::thread::sleep(moment);
            return 0;
        };
        self.parser.process(&buffer[..count]);
        self.output.extend(&buffer[..count]);
        count
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for {what}, with this on the screen:\n{}",
                self.screen()
            );
            self.pump();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.screen().contains(text))
    }

    #[track_caller]
    pub fn wait_for_frame(&mut self, at_least: u64) -> &mut Self {
        self.wait_until("a later frame", |pty| pty.gauge("Frame") >= Some(at_least))
    }

    /// Waits for the program to end, and returns its exit code.
    #[track_caller]
    pub fn end(&mut self) -> u32 {
        self.wait_until("the end", |pty| pty.child.try_wait().unwrap().is_some());
        while self.pump() > 0 {}
        self.child.wait().unwrap().exit_code()
    }

    pub fn is_as_it_was_found(&self) -> bool {
        let screen = self.parser.screen();
        let focus = ["\x1b[?1004h", "\x1b[?1004l"].map(|switch| String::from_utf8_lossy(&self.output).rfind(switch));
        modes(self.master.as_ref().unwrap()) == self.modes_at_start
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && focus[0] <= focus[1]
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

pub fn blank_screen(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn modes(master: &OwnedFd) -> String {
    let modes = tcgetattr(master).unwrap();
    format!("{:?}", (modes.input_modes, modes.output_modes, modes.local_modes))
}
