//! Notices when a watched file is saved, and reads it, on a thread of its own.
//!
//! It asks after each name a few times a second. A spreadsheet saves by renaming another file over the name, and a
//! network or synced folder sends no events, so nothing cleverer would be surer.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::diagnostic::Error;
use crate::diagnostic::Problem::{Damaged, Empty, Foreign, Missing, NoBoard, Unreadable};
use crate::store;
use crate::workbook::read::{BoardLocation, Contents};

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

type Sighting = (PathBuf, Result<Contents, Error>);

#[derive(Clone)]
struct Watch {
    path: PathBuf,
    location: BoardLocation,
    /// The file when it was last read.
    fingerprint: Option<Fingerprint>,
}

#[derive(Default)]
struct Watched {
    watches: Vec<Watch>,
    sightings: VecDeque<Sighting>,
}

/// Its thread ends when it is dropped.
#[derive(Default)]
pub struct Watcher {
    shared: Arc<Mutex<Watched>>,
    pub has_started: bool,
}

fn lock(shared: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// With no fingerprint, the file counts as just saved. Says whether it was not watched already.
    pub fn add(&self, path: &Path, location: BoardLocation, fingerprint: Option<Fingerprint>) -> bool {
        let watches = &mut lock(&self.shared).watches;
        let is_new = watches.iter().all(|other| other.path != path);
        watches.extend(is_new.then(|| Watch { path: path.into(), location, fingerprint }));
        is_new
    }

    /// Hands on a file that has been read already.
    pub fn report(&self, path: PathBuf, contents: Contents) {
        lock(&self.shared).sightings.push_back((path, Ok(contents)));
    }

    pub fn start(&mut self, wake: impl Fn() + Send + 'static) {
        self.has_started = true;
        let shared = Arc::downgrade(&self.shared);
        thread::spawn(move || {
            while let Some(has_news) = shared.upgrade().map(|shared| make_round(&shared, SETTLING)) {
                has_news.then(&wake);
                thread::sleep(INTERVAL);
            }
        });
    }

    pub fn next(&self) -> Option<Sighting> {
        lock(&self.shared).sightings.pop_front()
    }

    /// One round on this thread, with no waiting.
    #[cfg(test)]
    pub fn look_now(&self) {
        make_round(&self.shared, Duration::ZERO);
    }
}

/// Reads each file that has changed, and says whether any had.
fn make_round(shared: &Mutex<Watched>, settling: Duration) -> bool {
    let watches = lock(shared).watches.clone();
    for (index, watch) in watches.into_iter().enumerate() {
        let Some(found) = Fingerprint::of(&watch.path).filter(|&found| Some(found) != watch.fingerprint) else {
            continue;
        };
        thread::sleep(settling);
        let read = store::read(&watch.path, &watch.location);
        let problem = read.as_ref().err().map(|fault| &*fault.problem);
        // The program that is saving it may still hold it, and letting go changes no fingerprint.
        if Fingerprint::of(&watch.path) == Some(found) && !matches!(problem, Some(Unreadable(_))) {
            let is_half_written = matches!(problem, Some(Missing | Empty | Damaged(_) | Foreign(_) | NoBoard(_)));
            let mut shared = lock(shared);
            shared.watches[index].fingerprint = Some(found);
            shared.sightings.extend((!is_half_written).then_some((watch.path, read)));
        }
    }
    !lock(shared).sightings.is_empty()
}
