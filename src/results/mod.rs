//! Saved games side by side: finding them, folding each into the file that continues it, and comparing them.

mod folder;
pub mod table;
mod terms;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::Recording;
use crate::store::{self, Stored, names};
use crate::words::is_same_name;
use crate::workbook::read::{BoardLocation, is_recording};
pub use folder::{Candidate, candidates, candidates_where, subfolders};
pub use terms::{Difference, Terms, counts_for_best, is_fair, is_rival_of};

/// A file that continues another was saved about when that one was, so it is looked for among this many.
const RECENT: usize = 10;

/// A saved game.
pub struct Game {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub recording: Recording,
    pub is_damaged: bool,
    /// What a person must mend before the file can be played on. `recording` is then the game without it.
    pub mistake: Option<Error>,
    /// The log, where `recording` adds a change on `Game` to it. A later file may have taken that at another frame.
    before_change: Option<Recording>,
    /// Whether sheetsnake saved the file last.
    is_own: bool,
    /// How many of the entries are in the log, as opposed to typed on `Play`.
    logged_entries: usize,
}

impl Game {
    /// Whether this file makes `earlier` redundant. Of two that are alike, one does.
    fn supersedes(&self, earlier: &Self) -> bool {
        let ours = &self.recording;
        let theirs = earlier.before_change.as_ref().unwrap_or(&earlier.recording);
        let precedence = |game: &Self| (game.logged_entries, game.recording.entries(), game.is_own, game.modified);
        (precedence(self), &self.path) > (precedence(earlier), &earlier.path)
            && self.logged_entries >= theirs.entries()
            && ours.is_played_by_the_same(theirs)
            && ours.continues(theirs)
    }
}

/// `None` for a spreadsheet that holds no game.
pub fn read(candidate: &Candidate) -> Result<Option<Game>, Error> {
    let Candidate { path, modified, .. } = candidate.clone();
    if !is_game(&path)? {
        return Ok(None);
    }
    let stored = Stored::load(&path, &BoardLocation::default())?;
    let contents = &stored.contents;
    let (recording, mistake) = match stored.game() {
        Ok((game, _)) => (game, None),
        Err(mistake) => match contents.typed.iter().flatten().next().or(stored.base()) {
            Some(game) => (game.clone(), Some(mistake)),
            None => return Err(mistake),
        },
    };
    let is_changed = !contents.is_intact() && contents.typed == Ok(None);
    Ok(Some(Game {
        path,
        modified,
        is_damaged: contents.damage().is_some(),
        mistake,
        before_change: stored.base().filter(|_| is_changed).cloned(),
        is_own: stored.is_own,
        logged_entries: stored.base().map_or(0, |logged| logged.entries_shared_with(&recording)),
        recording,
    }))
}

/// Drops each file that another one continues.
pub fn fold(games: Vec<Game>) -> Vec<Game> {
    let mut families: HashMap<&str, Vec<&Game>> = HashMap::new();
    for game in &games {
        game.recording.id.iter().for_each(|id| families.entry(id).or_default().push(game));
    }
    let is_superseded = |game: &Game| {
        let family = game.recording.id.as_deref().and_then(|id| families.get(id));
        family.into_iter().flatten().any(|other| other.supersedes(game))
    };
    let dropped: Vec<bool> = games.iter().map(is_superseded).collect();
    games.into_iter().zip(dropped).filter(|(_, dropped)| !dropped).map(|(game, _)| game).collect()
}

/// The game in `folder` that was played or saved last. An empty path is the current folder.
pub fn newest(folder: &Path, notices: &mut Vec<Notice>) -> Result<PathBuf, Error> {
    for Candidate { path, .. } in candidates(folder)? {
        match is_game(&path) {
            Ok(true) => return Ok(path),
            Ok(false) => {}
            Err(error) => notices.push(Notice::new(format!("skipped {error}"))),
        }
    }
    Err(Error::from(Problem::NoGame))
}

/// The other spreadsheets that were saved lately beside `path`, newest first.
pub fn neighbours(path: &Path) -> impl Iterator<Item = Candidate> {
    let all = candidates(path.parent().unwrap_or(Path::new(""))).unwrap_or_default();
    all.into_iter().filter(|other| other.path.file_name() != path.file_name() && !other.is_cloud_only).take(RECENT)
}

/// The file in which the game of a person's copy has gone on, if it is unfinished: their copy is often newer, yet behind.
pub fn successor(theirs: &Stored) -> Option<PathBuf> {
    let name = names::key(&theirs.path);
    let games = neighbours(&theirs.path).filter_map(|other| read(&other).ok()?);
    let later =
        games.filter(|other| theirs.contents.is_left_behind_by(&other.recording, other.recording.baselines.get(&name)));
    let furthest = later.max_by_key(|other| (other.recording.entries(), other.is_own, other.modified))?;
    (!furthest.recording.is_over()).then_some(furthest.path)
}

/// The player's latest game on a handout as it is now, if that is in `folder` and unfinished.
pub fn unfinished_copy(handout: &Stored, folder: &Path, player: &str) -> Option<PathBuf> {
    let drawing = handout.contents.drawing.as_ref().ok()?;
    let player = if player.is_empty() { &drawing.preferences.name } else { player };
    let terms = Terms::drawn(drawing);
    let name = names::key(&handout.path);
    let is_copy = |Game { recording: game, .. }: &Game| {
        game.baselines.contains_key(&name)
            && is_same_name(&game.preferences.name, player)
            && terms.differences(game).iter().all(|&difference| difference == Difference::Speed)
    };
    let since = Candidate::at(&handout.path).modified;
    let later = candidates(folder).ok()?.into_iter().filter(|other| other.modified >= since && !other.is_cloud_only);
    let latest = later.filter_map(|other| read(&other).ok()?).find(is_copy)?;
    (!latest.recording.is_over()).then_some(latest.path)
}

fn is_game(path: &Path) -> Result<bool, Error> {
    match store::read_journal(path) {
        Ok(journal) if journal.game.is_some() => Ok(true),
        _ if path.is_file() && store::is_sealed_game(path) => Ok(true),
        _ if !path.exists() && names::journal(path).exists() => Ok(false),
        _ => store::open(path).and_then(is_recording).map_err(|fault| Error::at(path, fault)),
    }
}
