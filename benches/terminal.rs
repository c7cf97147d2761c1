//! What the game costs on a real pseudo-terminal: drift, bytes drawn, processor time, and the time to answer.

#[cfg(target_os = "linux")]
#[path = "../tests/it/support/pty.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("this benchmark reads /proc, so it needs Linux")
}

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    linux::play(folder.path())?;
    linux::seek(folder.path())?;
    linux::link()?;
    linux::book()?;
    linux::start(tempfile::tempdir()?.path(), 0)?;
    linux::start(tempfile::tempdir()?.path(), 1000)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::time::{Duration, Instant};

    use sheetsnake::{Autopilot, Direction, Player, Recording};

    use crate::pty::{DOWN, LEFT, Pty, RIGHT, UP};

    const TICKS: u64 = 300;
    /// Ticks that are not measured, since the first move begins a save.
    const WARM_UP: u64 = 20;
    const LONG_SNAKE: usize = 250;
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

    /// From these keys to this text on the screen.
    fn timed(pty: &mut Pty, keys: &str, text: &str) -> Duration {
        let start = Instant::now();
        pty.send(keys).wait_for(text);
        start.elapsed()
    }

    fn autopilot(game: &mut Recording, player: Player, is_done: impl Fn(&Recording) -> bool) {
        let mut pilot = Autopilot::new();
        while !is_done(game) {
            game.play(pilot.choose(game.position()), player);
        }
    }

    /// At 80x24 in true colour, which takes the most bytes. The person types the moves that the autopilot would make.
    pub fn play(folder: &Path) -> anyhow::Result<()> {
        for (length, is_person) in [(4, true), (LONG_SNAKE, true), (LONG_SNAKE, false)] {
            let mut game = sheetsnake::new_game("classic", 1)?;
            autopilot(&mut game, Player::Autopilot, |game| game.position().snake().len() >= length);
            let (first, name) = (game.last_frame(), format!("{length}-{is_person}.xlsx"));
            sheetsnake::save(&game, folder.join(&name))?;
            autopilot(&mut game, Player::Autopilot, |game| game.last_frame() == first + (WARM_UP + TICKS) as usize);
            let key = |way| match way {
                _ if !is_person => UP,
                Direction::Up => UP,
                Direction::Down => DOWN,
                Direction::Left => LEFT,
                Direction::Right => RIGHT,
            };
            let keys: Vec<&str> = game.frames().skip(first + 1).map(|position| key(position.direction())).collect();
            let (who, flag) = if is_person { ("a person", "") } else { ("the autopilot", "--autopilot") };
            print!("{who}, from a snake of {length}, ");
            ticks(
                Pty::sheetsnake(folder, &format!("COLORTERM=truecolor resume {name} --film none {flag}")),
                first as u64,
                &keys,
            );
        }
        Ok(())
    }

    fn ticks(mut pty: Pty, first: u64, keys: &[&str]) {
        idle(pty.wait_for("quit"), Duration::from_secs(2));
        let mut moves = (first + 1..).zip(keys);
        for (frame, key) in moves.by_ref().take(WARM_UP as usize) {
            pty.send(key).wait_for_frame(frame);
        }
        let (start, busy_at_start) = (Instant::now(), busy(&pty));
        let (mut ordinary, mut meals) = (Vec::new(), Vec::new());
        for (frame, key) in moves {
            let (drawn, length) = (pty.output.len(), pty.gauge("Length"));
            pty.send(key).wait_for_frame(frame);
            if pty.gauge("Length") == length { &mut ordinary } else { &mut meals }.push(pty.output.len() - drawn);
        }
        let (elapsed, worked) = (start.elapsed(), busy(&pty) - busy_at_start);
        let drift = 100.0 * (elapsed.div_duration_f64(TICK * TICKS as u32) - 1.0);
        ordinary.sort_unstable();
        let (median, most) = (ordinary[ordinary.len() / 2], ordinary[ordinary.len() - 1]);
        println!("{TICKS} ticks: drift {drift:.3}%, {:.2}% of a core", 100.0 * worked.div_duration_f64(elapsed));
        println!("  bytes in a tick with no meal: median {median}, at most {most}");
        println!("  bytes in a tick with a meal: at most {}", meals.iter().max().unwrap_or(&0));

        // A pause begins a save, which the live link then reads.
        idle(pty.send(" ").wait_for("Paused"), Duration::from_secs(4));
        let (drawn, busy_at_start) = (pty.output.len(), busy(&pty));
        idle(&mut pty, PAUSE);
        let share = 100.0 * (busy(&pty) - busy_at_start).div_duration_f64(PAUSE);
        println!("  paused for {PAUSE:?}: {} bytes, {share:.3}% of a core", pty.output.len() - drawn);
        pty.send("q").end();
    }

    /// The start screen and the browser, in a folder of so many games of 100 to 600 frames.
    pub fn start(folder: &Path, games: u64) -> anyhow::Result<()> {
        for seed in 0..games {
            let mut game = sheetsnake::new_game("classic", seed)?;
            autopilot(&mut game, Player::Human, |game| game.last_frame() as u64 == 100 + seed / 2);
            sheetsnake::save(&game, folder.join(format!("{seed}.xlsx")))?;
        }
        let mut firsts: Vec<Duration> = (0..21)
            .map(|_| {
                let start = Instant::now();
                let mut pty = Pty::sheetsnake(folder, "");
                pty.wait_for("q quit");
                let elapsed = start.elapsed();
                pty.send("q").end();
                elapsed
            })
            .collect();
        firsts.sort_unstable();
        println!("among {games} games, the first screen: median {:.1?}, at most {:.1?}", firsts[10], firsts[20]);
        if games > 0 {
            let (start, mut pty) = (Instant::now(), Pty::sheetsnake(folder, ""));
            let opened = timed(pty.wait_for("q quit"), "g", "Enter resume");
            pty.wait_for(&format!("1 of {games} "));
            let (filled, moved, sorted) =
                (start.elapsed(), timed(&mut pty, DOWN, "2 of "), timed(&mut pty, "\t", "Score ↓"));
            println!("  the browser: first games {opened:.1?} after its key, and all {filled:.1?} after the start");
            println!("  moving in it {moved:.1?}, sorting it {sorted:.1?}");
            println!("  a new speed, and its Best: {:.1?}", timed(pty.send("g").wait_for("Ready"), "2", "Tick 250 ms"));
            pty.send("q").end();
        }
        Ok(())
    }

    /// From a spreadsheet's save to its words on the screen. The saves fall at different times between two looks.
    pub fn link() -> anyhow::Result<()> {
        let mut times = Vec::new();
        for round in 0..11 {
            let folder = tempfile::tempdir()?;
            Pty::sheetsnake(folder.path(), "--seed 42 --moves RUUUUUR -o game.xlsx").end();
            let mut pty = Pty::sheetsnake(folder.path(), "resume game.xlsx");
            idle(pty.wait_for("Paused"), Duration::from_millis(500 + 30 * round));
            let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-2/edited.xlsx");
            std::fs::copy(saved, folder.path().join("game.xlsx"))?;
            let start = Instant::now();
            pty.wait_for("1 wall added");
            times.push(start.elapsed());
        }
        times.sort_unstable();
        println!("from a save in LibreOffice to the screen: median {:.0?}, at most {:.0?}", times[5], times[10]);
        Ok(())
    }

    /// The first of the puzzles, in a book that holds all of them.
    pub fn book() -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        Pty::sheetsnake(folder.path(), "bind puzzles -o quiz.xlsx").end();
        // Books in one folder share their wins.
        let elsewhere = tempfile::tempdir()?;
        std::fs::copy(folder.path().join("quiz.xlsx"), elsewhere.path().join("open.xlsx"))?;
        let mut solver = std::process::Command::new(env!("CARGO_BIN_EXE_sheetsnake"));
        let solved = solver.args(["solve", "quiz.xlsx", "--sheet", "1", "--json"]).current_dir(&folder).output()?;
        let solution: serde_json::Value = serde_json::from_slice(&solved.stdout)?;
        let letters = solution["moves"].as_str().unwrap_or_default().chars();
        let keys: String = letters.filter_map(|letter| Some([UP, DOWN, LEFT, RIGHT]["UDLR".find(letter)?])).collect();

        let mut pty = Pty::sheetsnake(folder.path(), "quiz.xlsx");
        let hint = timed(pty.wait_for("Enter play").send("\r").wait_for("Your move"), "\t", "with help");
        let won = timed(pty.send("r").wait_for("Your move  u"), &keys, "Saved in the book");
        println!("in a book: a hint {hint:.0?}, and from the winning keys to the win on disk and on screen {won:.0?}");
        let mut pty = Pty::sheetsnake(elsewhere.path(), "open.xlsx");
        idle(pty.wait_for("★ 0 of"), Duration::from_millis(500));
        std::fs::copy(folder.path().join("quiz-2.xlsx"), elsewhere.path().join("open.xlsx"))?;
        println!("  from a save to the map: {:.0?}", timed(&mut pty, "", "★ 3 of"));
        let mut pty = Pty::sheetsnake(folder.path(), "");
        let puzzles = timed(pty.wait_for("Ready"), "m", "Enter play");
        println!("  the puzzles' map {puzzles:.0?}, and the daily's {:.0?}", timed(&mut pty, "\t\t", "in a row"));
        Ok(())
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
