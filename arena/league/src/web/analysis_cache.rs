//! The runs that have been read lately, each for as long as its files stay as they are.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use holdem_runner::error::Result;
use holdem_runner::records::{RunFile, comparison, journal, manifest};
use holdem_runner::saved::SavedRun;

use super::{HttpError, run_blocking};
use crate::report::RunAnalysis;

/// A run of 1,000 bots takes about 15 MB.
const RUNS_KEPT: usize = 16;

/// The most recently used is first.
#[derive(Default)]
pub(super) struct AnalysisCache(Mutex<VecDeque<(RunKey, RunSlot)>>);

/// It changes when a file is written or replaced. Taking it does not open the file, since closing a
/// database's file would drop the locks of every connection in this process.
#[derive(PartialEq)]
pub(super) struct FileStamp {
    len: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

/// A run as its files are now. After a backup is restored, its folder may hold other games.
#[derive(PartialEq)]
struct RunKey {
    folder: PathBuf,
    stamps: Vec<Option<FileStamp>>,
}

/// One reader fills it, while any others wait without holding a thread.
type RunSlot = Arc<tokio::sync::Mutex<Option<Arc<RunAnalysis>>>>;

impl AnalysisCache {
    pub async fn get(&self, folder: PathBuf) -> Result<Arc<RunAnalysis>, HttpError> {
        let mut slot = self.slot(RunKey::of(&folder)).lock_owned().await;
        match slot.clone() {
            Some(analysis) => Ok(analysis),
            None => run_blocking(move || Ok(fill(&mut slot, &folder)?)).await,
        }
    }

    /// Reads a run before anyone asks for it, unless that has been tried.
    pub fn prepare(&self, folder: &Path) -> Result<()> {
        let key = RunKey::of(folder);
        let is_new = locked(&self.0).iter().all(|(known, _)| *known != key);
        if is_new { fill(&mut self.slot(key).blocking_lock(), folder).map(drop) } else { Ok(()) }
    }

    fn slot(&self, key: RunKey) -> RunSlot {
        let mut analyses = locked(&self.0);
        let place = analyses.iter().position(|(known, _)| known.folder == key.folder);
        let known = place.and_then(|place| analyses.remove(place)).filter(|(known, _)| *known == key);
        analyses.push_front(known.unwrap_or((key, RunSlot::default())));
        analyses.truncate(RUNS_KEPT);
        analyses[0].1.clone()
    }
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { len: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}

impl RunKey {
    fn of(folder: &Path) -> Self {
        let others = [manifest::FILE_NAME, journal::FILE_NAME, comparison::SUMMARY_FILE_NAME];
        let names = RunFile::ALL.map(RunFile::file_name).into_iter().chain(others);
        Self {
            folder: folder.to_owned(),
            stamps: names.map(|name| FileStamp::of(&folder.join(name))).collect(),
        }
    }
}

fn fill(slot: &mut Option<Arc<RunAnalysis>>, folder: &Path) -> Result<Arc<RunAnalysis>> {
    match slot {
        Some(analysis) => Ok(analysis.clone()),
        None => Ok(slot.insert(Arc::new(RunAnalysis::of(SavedRun::open(folder)?, usize::MAX, &[])?)).clone()),
    }
}

/// Each value is replaced whole, so a panic leaves none half changed.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
