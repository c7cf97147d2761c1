//! Notices when a watched file is saved, and reads it, on a thread of its own.
//!
//! It asks after each name a few times a second. A spreadsheet saves by renaming another file over the name, and a
//! network or synced folder sends no events, so nothing cleverer would be surer.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::diagnostic::{Error, Problem};

const INTERVAL: Duration = Duration::from_millis(300);
/// A file must stay the same for this long before it is read, since half of a text file can look whole.
const SETTLING: Duration = Duration::from_millis(50);

/// Enough to tell that a file has been saved, without opening it.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(u64, SystemTime);

impl Fingerprint {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()?))
    }

    pub fn time(self) -> SystemTime {
        self.1
    }
}

/// A file that has been saved or deleted, and what came of reading it.
type Sighting<T> = (PathBuf, Result<T, Error>);

type Reader<T> = Arc<dyn Fn(&Path) -> Result<T, Error> + Send + Sync>;

struct Watch<T> {
    path: PathBuf,
    read: Reader<T>,
    /// The file when it was last read.
    fingerprint: Option<Fingerprint>,
}

struct Watched<T> {
    watches: Vec<Watch<T>>,
    sightings: VecDeque<Sighting<T>>,
}

/// Watches files that hold a `T`, such as a game or a book. Its thread ends when it is dropped.
pub struct Watcher<T> {
    shared: Arc<Mutex<Watched<T>>>,
    pub has_started: bool,
}

impl<T> Default for Watcher<T> {
    fn default() -> Self {
        let watched = Watched { watches: Vec::new(), sightings: VecDeque::new() };
        Self { shared: Arc::new(Mutex::new(watched)), has_started: false }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Send + 'static> Watcher<T> {
    /// With no fingerprint, a file that exists counts as just saved. Says whether it was not watched already.
    pub fn add(
        &self,
        path: &Path,
        fingerprint: Option<Fingerprint>,
        read: impl Fn(&Path) -> Result<T, Error> + Send + Sync + 'static,
    ) -> bool {
        let watches = &mut lock(&self.shared).watches;
        let is_new = watches.iter().all(|other| other.path != path);
        watches.extend(is_new.then(|| Watch { path: path.into(), read: Arc::new(read), fingerprint }));
        is_new
    }

    /// Takes note of a save that is the caller's own, and need not be read.
    pub fn mark_as_read(&self, path: &Path, fingerprint: Option<Fingerprint>) {
        let mut shared = lock(&self.shared);
        shared.watches.iter_mut().filter(|watch| watch.path == path).for_each(|watch| watch.fingerprint = fingerprint);
    }

    /// Hands on a file that has been read already.
    pub fn report(&self, path: PathBuf, contents: T) {
        lock(&self.shared).sightings.push_back((path, Ok(contents)));
    }

    pub fn start(&mut self, wake: impl Fn() + Send + 'static) {
        if std::mem::replace(&mut self.has_started, true) {
            return;
        }
        let shared = Arc::downgrade(&self.shared);
        thread::spawn(move || {
            while let Some(has_news) = shared.upgrade().map(|shared| make_round(&shared)) {
                has_news.then(&wake);
                thread::sleep(INTERVAL);
            }
        });
    }

    pub fn next(&self) -> Option<Sighting<T>> {
        lock(&self.shared).sightings.pop_front()
    }

    /// Makes one round on this thread, for a caller that cannot wait for the next.
    pub fn look_now(&self) {
        make_round(&self.shared);
    }
}

/// Reads each file that has changed, and says whether any had.
fn make_round<T>(shared: &Mutex<Watched<T>>) -> bool {
    let copy = |watch: &Watch<T>| (watch.path.clone(), Arc::clone(&watch.read), watch.fingerprint);
    let watches: Vec<_> = lock(shared).watches.iter().map(copy).collect();
    for (index, (path, read, last)) in watches.into_iter().enumerate() {
        let found = Fingerprint::of(&path);
        if found == last {
            continue;
        }
        thread::sleep(SETTLING);
        let outcome = read(&path);
        // The program that is saving it may still hold it, and letting go changes no fingerprint.
        let is_held = outcome.as_ref().is_err_and(|error| matches!(*error.problem, Problem::Unreadable(_)));
        let mut shared = lock(shared);
        // Another thread's round may have seen this save, or a later one, first.
        if !is_held && Fingerprint::of(&path) == found && shared.watches[index].fingerprint == last {
            shared.watches[index].fingerprint = found;
            shared.sightings.push_back((path, outcome));
        }
    }
    !lock(shared).sightings.is_empty()
}
