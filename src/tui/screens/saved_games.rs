//! The saved games, read in the background so that they never delay a screen.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::SystemTime;

use crate::game::Direction;
use crate::race::won_in;
use crate::recording::Recording;
use crate::results::{self, Candidate, Game};
use crate::tui::term::keys::Command;
use crate::words::counted;

/// What a spreadsheet turned out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Game,
    /// It may be a board, as a workbook with no moves is.
    Other,
    Unreadable,
    CloudOnly,
}

enum ScanResult {
    /// The files that are just as they were when last read, and how many others there are.
    Listed {
        unchanged: HashSet<PathBuf>,
        to_read: usize,
    },
    Read(Candidate, Kind, Option<Box<Game>>),
}

#[derive(Default)]
pub struct SavedGames {
    /// In the order that they are listed, and without those that another file continues.
    pub games: Vec<Game>,
    /// Whether the highest score is listed first, and not the newest game.
    pub by_score: bool,
    /// The game that a person moved to. It stays chosen while others are still coming in.
    held: Option<PathBuf>,
    /// How many files are still to be read.
    pub to_read: usize,
    files: HashMap<PathBuf, (SystemTime, Kind)>,
    scan: Option<Receiver<ScanResult>>,
}

impl SavedGames {
    /// Begins to read whatever is new in these folders.
    pub fn refresh(&mut self, folders: Vec<PathBuf>) {
        let (sender, findings) = mpsc::channel();
        let known = self.files.iter().filter(|(_, file)| file.1 != Kind::CloudOnly);
        let known = known.map(|(path, file)| (path.clone(), file.0)).collect();
        self.scan = Some(findings);
        thread::spawn(move || scan(folders, &known, sender));
    }

    pub fn is_reading(&self) -> bool {
        self.scan.is_some()
    }

    /// Takes in what has been read, and says whether anything has changed.
    pub fn take_in(&mut self) -> bool {
        let mut has_changed = false;
        while let Some(scan) = &self.scan {
            match scan.try_recv() {
                Ok(ScanResult::Listed { unchanged, to_read }) => {
                    self.files.retain(|path, _| unchanged.contains(path));
                    self.games.retain(|game| unchanged.contains(&game.path));
                    self.to_read = to_read;
                }
                Ok(ScanResult::Read(file, kind, game)) => {
                    self.files.insert(file.path, (file.modified, kind));
                    self.games.extend(game.map(|game| *game));
                    self.to_read -= 1;
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => (self.scan, self.to_read) = (None, 0),
            }
            has_changed = true;
        }
        if has_changed {
            self.games = results::fold(std::mem::take(&mut self.games));
            self.sort();
        }
        has_changed
    }

    fn sort(&mut self) {
        self.games.sort_by_cached_key(|game| {
            Reverse((self.by_score.then(|| game.recording.position().score()), game.modified, game.path.clone()))
        });
    }

    pub fn chosen(&self) -> usize {
        self.games.iter().position(|game| Some(&game.path) == self.held.as_ref()).unwrap_or(0)
    }

    pub fn chosen_game(&self) -> Option<&Game> {
        self.games.get(self.chosen())
    }

    pub fn handle(&mut self, command: Command) {
        if matches!(command, Command::Switch | Command::Steer(Direction::Left | Direction::Right)) {
            self.by_score = !self.by_score;
            self.held = None;
            self.sort();
        } else if let Some(row) = command.in_list(self.chosen(), self.games.len()) {
            self.held = Some(self.games[row].path.clone());
        }
    }

    /// For a game that has been deleted. The one that takes its row is chosen.
    pub fn forget(&mut self, path: &Path) {
        let row = self.chosen();
        self.games.retain(|game| game.path != path);
        self.held = self.held.take().and(self.games.get(row).or(self.games.last())).map(|game| game.path.clone());
    }

    /// In the order of their names.
    pub fn files(&self, kind: Kind) -> Vec<PathBuf> {
        let of_kind = self.files.iter().filter(|(_, file)| file.1 == kind);
        let mut paths: Vec<PathBuf> = of_kind.map(|(path, _)| path.clone()).collect();
        paths.sort();
        paths
    }
}

/// Newest first. It stops when nobody is listening.
fn scan(mut folders: Vec<PathBuf>, known: &HashMap<PathBuf, SystemTime>, sender: Sender<ScanResult>) {
    folders.dedup_by_key(|folder| PathBuf::from(".").join(folder).canonicalize().ok());
    let files = folders.iter().flat_map(|folder| Candidate::with_boards(folder).unwrap_or_default());
    let (old, new): (Vec<_>, Vec<_>) = files.partition(|file| known.get(&file.path) == Some(&file.modified));
    let listed = ScanResult::Listed { unchanged: old.into_iter().map(|file| file.path).collect(), to_read: new.len() };
    for finding in [listed].into_iter().chain(new.into_iter().map(read)) {
        if sender.send(finding).is_err() {
            return;
        }
    }
}

fn read(file: Candidate) -> ScanResult {
    let (kind, game) = match (file.may_be_game() && !file.is_cloud_only).then(|| results::read(&file)) {
        None if file.is_cloud_only => (Kind::CloudOnly, None),
        Some(Ok(Some(game))) if game.recording.entries() > 0 => (Kind::Game, Some(Box::new(game))),
        // The journal of a game that has not begun is no board.
        Some(Ok(None)) if !file.path.exists() => (Kind::Game, None),
        Some(Err(_)) => (Kind::Unreadable, None),
        _ => (Kind::Other, None),
    };
    ScanResult::Read(file, kind, game)
}

/// What there is to beat. A higher score is better, and of two wins of a goal, the shorter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub score: u32,
    won_in: Option<Reverse<usize>>,
}

impl Record {
    pub fn of(game: &Recording) -> Self {
        Self { score: game.position().score(), won_in: won_in(game).map(Reverse) }
    }

    /// The best of those `games` that were played on the same terms as `ours`.
    pub fn best(games: &[Game], ours: &Recording) -> Option<Self> {
        let is_rival = results::is_rival_of(ours);
        // Comparing boards is slow, so it is done only for a game that would be the best so far.
        games.iter().map(|game| &game.recording).fold(None, |best, game| {
            Some(Self::of(game)).filter(|&record| Some(record) > best && is_rival(game)).or(best)
        })
    }
}

/// The moves that the goal took, or else the score.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.won_in.map_or(self.score.to_string(), |moves| counted(moves.0, "move")))
    }
}
