//! The league as it stands, and the nights that have been read lately.

use std::collections::VecDeque;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use axum::http::StatusCode;
use holdem_runner::error::{Error, Result};
use holdem_runner::records::{RunFile, journal, manifest};
use holdem_runner::saved::SavedRun;

use super::{HttpError, run_blocking};
use crate::league::{League, Night, NightPhase, Snapshot};
use crate::report::RunAnalysis;

/// A night of 1,000 bots takes about 15 MB.
const NIGHTS_KEPT: usize = 16;

pub(super) struct LeagueCache {
    pub folder: PathBuf,
    league: Mutex<OpenLeague>,
    snapshot: Mutex<Arc<Snapshot>>,
    /// The analysed nights, most recently used first.
    analyses: Mutex<VecDeque<(NightKey, NightSlot)>>,
}

/// A connection goes on reading the file that it opened, even after another has taken its place.
struct OpenLeague {
    league: League,
    /// The database's stamp from just before it was opened.
    stamp: Option<FileStamp>,
}

/// It changes when a file is written or replaced. Taking it does not open the file, since closing a
/// database's file would drop the locks of every connection in this process.
#[derive(PartialEq)]
struct FileStamp {
    len: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

/// A night as its files are now. After a backup is restored, its number may stand for other games.
#[derive(PartialEq)]
struct NightKey {
    number: u32,
    stamps: Vec<Option<FileStamp>>,
}

/// One reader fills it, while any others wait without holding a thread.
type NightSlot = Arc<tokio::sync::Mutex<Option<Arc<RunAnalysis>>>>;

impl LeagueCache {
    pub fn open(folder: &Path) -> Result<Self> {
        // The working folder would move along with a league that is swapped for another.
        let folder =
            path::absolute(Path::new(".").join(folder)).map_err(|cause| Error::reading(folder, cause))?;
        let open = OpenLeague::at(&folder)?;
        let snapshot = Mutex::new(Arc::new(open.league.snapshot()?));
        Ok(Self { folder, league: Mutex::new(open), snapshot, analyses: Mutex::default() })
    }

    /// The cached snapshot, which may be a moment old.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        locked(&self.snapshot).clone()
    }

    /// An up-to-date snapshot. This may wait for the database.
    pub fn fresh_snapshot(&self) -> Result<Arc<Snapshot>> {
        let mut open = locked(&self.league);
        let is_same_file = open.stamp == FileStamp::of(&League::database_file(&self.folder));
        if !(is_same_file && open.league.is_unchanged_since(&self.snapshot()).unwrap_or(false)) {
            let reopened = OpenLeague::at(&self.folder)?;
            let fresh = Arc::new(reopened.league.snapshot()?);
            *locked(&self.snapshot) = fresh;
            *open = reopened;
        }
        Ok(self.snapshot())
    }

    /// Takes in any change, and reads the last night before everyone asks for it.
    pub fn refresh(&self) -> Result<()> {
        let snapshot = self.fresh_snapshot()?;
        let Some(last) = snapshot.last_played().map(|night| night.number) else { return Ok(()) };
        let folder = snapshot.run_folder(last)?;
        let key = NightKey::of(last, &folder);
        let is_new = locked(&self.analyses).iter().all(|(known, _)| *known != key);
        if is_new && snapshot.has_hands(last) {
            fill(&mut self.slot(key).blocking_lock(), &folder)?;
        }
        Ok(())
    }

    pub async fn analysis(&self, snapshot: &Snapshot, number: u32) -> Result<Arc<RunAnalysis>, HttpError> {
        let folder = run_folder(snapshot, number)?;
        if !snapshot.has_hands(number) {
            return Err(hands_are_gone(number));
        }
        let mut slot = self.slot(NightKey::of(number, &folder)).lock_owned().await;
        match slot.clone() {
            Some(analysis) => Ok(analysis),
            None => run_blocking(move || Ok(fill(&mut slot, &folder)?)).await,
        }
    }

    fn slot(&self, key: NightKey) -> NightSlot {
        let mut analyses = locked(&self.analyses);
        let place = analyses.iter().position(|(known, _)| known.number == key.number);
        let known = place.and_then(|place| analyses.remove(place)).filter(|(known, _)| *known == key);
        analyses.push_front(known.unwrap_or((key, NightSlot::default())));
        analyses.truncate(NIGHTS_KEPT);
        analyses[0].1.clone()
    }
}

impl OpenLeague {
    fn at(folder: &Path) -> Result<Self> {
        let stamp = FileStamp::of(&League::database_file(folder));
        Ok(Self { league: League::open(folder)?, stamp })
    }
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { len: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}

impl NightKey {
    fn of(number: u32, folder: &Path) -> Self {
        let names =
            RunFile::ALL.map(RunFile::file_name).into_iter().chain([manifest::FILE_NAME, journal::FILE_NAME]);
        Self { number, stamps: names.map(|name| FileStamp::of(&folder.join(name))).collect() }
    }
}

pub(super) fn night_of(snapshot: &Snapshot, number: u32) -> Result<&Night, HttpError> {
    snapshot.league_state.night(number).map_err(|error| HttpError::not_found(error.cause()))
}

/// Every route to a night's cards, logs or faults goes through here.
pub(super) fn run_folder(snapshot: &Snapshot, number: u32) -> Result<PathBuf, HttpError> {
    if night_of(snapshot, number)?.state != NightPhase::Played {
        let reason = format_args!("night {number} has not finished, so its hands are secret");
        return Err(HttpError::new(StatusCode::FORBIDDEN, reason));
    }
    Some(snapshot.run_folder(number)?).filter(|folder| folder.exists()).ok_or_else(|| hands_are_gone(number))
}

fn hands_are_gone(number: u32) -> HttpError {
    HttpError::not_found(format_args!("the hands of night {number} are no longer in the league's folder"))
}

fn fill(slot: &mut Option<Arc<RunAnalysis>>, folder: &Path) -> Result<Arc<RunAnalysis>> {
    match slot {
        Some(analysis) => Ok(analysis.clone()),
        None => Ok(slot.insert(Arc::new(RunAnalysis::of(SavedRun::open(folder)?, usize::MAX, &[])?)).clone()),
    }
}

/// Each value is replaced whole, so a panic leaves none half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
