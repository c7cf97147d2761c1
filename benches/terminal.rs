//! What the game costs on a real pseudo-terminal: drift, bytes drawn, processor time, and the time to seek.

#[cfg(target_os = "linux")]
#[path = "../tests/it/support/pty.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("this benchmark reads /proc, so it needs Linux")
}

#[cfg(target_os = "linux")]
fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    linux::play(folder.path(), "a person", "--wrap");
    linux::play(folder.path(), "the autopilot", "--autopilot");
    linux::seek(folder.path())
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::time::{Duration, Instant};

    use crate::pty::{LEFT, Pty, RIGHT, UP};

    const TICKS: u64 = 300;
    const TICK: Duration = Duration::from_millis(100);
    const PAUSE: Duration = Duration::from_secs(5);

    /// Processor time used so far by the threads that are running.
    fn busy(pty: &Pty) -> Duration {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", pty.pid())).expect("the game is running").flatten();
        let times = tasks.filter_map(|task| {
            std::fs::read_to_string(task.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
        });
        times.map(Duration::from_nanos).sum()
    }

    fn idle(pty: &mut Pty, time: Duration) {
        let start = Instant::now();
        pty.wait_until("time to pass", |_| start.elapsed() > time);
    }

    /// In true colour, which takes the most bytes, and with a turn every fifth tick.
    pub fn play(folder: &Path, who: &str, flags: &str) {
        let mut pty = Pty::sheetsnake(folder, &format!("COLORTERM=truecolor --seed 1 {flags}"));
        pty.wait_for("quit").send(UP).wait_for_frame(10);
        let (start, busy_at_start) = (Instant::now(), busy(&pty));
        let mut ordinary = Vec::new();
        for frame in 11..=10 + TICKS {
            let (drawn, score) = (pty.output.len(), pty.gauge("Score"));
            pty.send(if frame % 10 < 5 { RIGHT } else { UP }).wait_for_frame(frame);
            ordinary.extend((pty.gauge("Score") == score).then_some(pty.output.len() - drawn));
        }
        let (elapsed, worked) = (start.elapsed(), busy(&pty) - busy_at_start);
        let drift = 100.0 * (elapsed.div_duration_f64(TICK * TICKS as u32) - 1.0);
        ordinary.sort_unstable();
        let (median, most) = (ordinary[ordinary.len() / 2], ordinary[ordinary.len() - 1]);
        println!("{who}, {TICKS} ticks: drift {drift:.3}%, {:.2}% of a core", 100.0 * worked.div_duration_f64(elapsed));
        println!("  bytes in a tick with no meal: median {median}, at most {most}");

        idle(pty.send(" ").wait_for("Paused"), Duration::from_secs(1));
        let (drawn, busy_at_start) = (pty.output.len(), busy(&pty));
        idle(&mut pty, PAUSE);
        println!(
            "  paused for {PAUSE:?}: {} bytes, {:?} of processor time",
            pty.output.len() - drawn,
            busy(&pty) - busy_at_start
        );
        pty.send("q").end();
    }

    pub fn seek(folder: &Path) -> std::io::Result<()> {
        std::fs::write(folder.join("moves"), "R".repeat(100_000))?;
        Pty::sheetsnake(folder, "--wrap --seed 1 --moves @moves -o long.xlsx").end();
        let mut pty = Pty::sheetsnake(folder, "replay long.xlsx --frame 0");
        idle(pty.wait_for("quit"), Duration::from_secs(2));
        let journey = [("\x1b[F", 100_000), (LEFT, 99_999), ("\x1b[5~", 89_999), ("\x1b[H", 0), ("\x1b[6~", 10_000)];
        let times = journey.repeat(10).into_iter().map(|(key, frame)| {
            let start = Instant::now();
            pty.send(key).wait_until("the frame", |pty| pty.gauge("Frame") == Some(frame));
            start.elapsed()
        });
        println!("seeking in 100,000 frames, from key to screen: at most {:.1?}", times.max().unwrap_or_default());
        Ok(())
    }
}
