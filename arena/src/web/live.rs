//! The league as it stands, and the nights that have been read lately.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;

use super::{Refusal, apart};
use crate::error::Result;
use crate::league::{League, Night, Snapshot, State};
use crate::report::Study;
use crate::run::SavedRun;

/// A night of 1,000 bots takes about 15 MB.
const NIGHTS_KEPT: usize = 16;

pub(super) struct Live {
    pub folder: PathBuf,
    league: Mutex<League>,
    snapshot: Mutex<Arc<Snapshot>>,
    /// The latest used first.
    studies: Mutex<VecDeque<(u32, Shelf)>>,
}

/// One reader fills it, while any others wait without holding a thread.
type Shelf = Arc<tokio::sync::Mutex<Option<Arc<Study>>>>;

impl Live {
    pub fn open(folder: &Path) -> Result<Self> {
        let league = League::open(folder)?;
        let snapshot = Mutex::new(Arc::new(league.snapshot()?));
        Ok(Self {
            folder: folder.to_owned(),
            league: Mutex::new(league),
            snapshot,
            studies: Mutex::default(),
        })
    }

    /// It may be a moment old.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        locked(&self.snapshot).clone()
    }

    /// It may wait for the database.
    pub fn fresh_snapshot(&self) -> Result<Arc<Snapshot>> {
        let league = locked(&self.league);
        if !league.is_as_in(&self.snapshot())? {
            let fresh = Arc::new(league.snapshot()?);
            *locked(&self.snapshot) = fresh;
        }
        Ok(self.snapshot())
    }

    /// Takes in any change, and reads the last night before everyone asks for it.
    pub fn keep_up(&self) -> Result<()> {
        let snapshot = self.fresh_snapshot()?;
        let Some(last) = snapshot.last_played().map(|night| night.number) else { return Ok(()) };
        let (folder, is_new) =
            (snapshot.run_folder(last)?, locked(&self.studies).iter().all(|&(night, _)| night != last));
        if is_new && folder.exists() {
            fill(&mut self.shelf(last).blocking_lock(), &folder)?;
        }
        Ok(())
    }

    pub async fn study(&self, snapshot: &Snapshot, number: u32) -> Result<Arc<Study>, Refusal> {
        let folder = run_folder(snapshot, number)?;
        let mut shelf = self.shelf(number).lock_owned().await;
        match shelf.clone() {
            Some(study) => Ok(study),
            None => apart(move || Ok(fill(&mut shelf, &folder)?)).await,
        }
    }

    fn shelf(&self, number: u32) -> Shelf {
        let mut studies = locked(&self.studies);
        let known =
            studies.iter().position(|&(night, _)| night == number).and_then(|index| studies.remove(index));
        studies.push_front(known.unwrap_or((number, Shelf::default())));
        studies.truncate(NIGHTS_KEPT);
        studies[0].1.clone()
    }
}

pub(super) fn night_of(snapshot: &Snapshot, number: u32) -> Result<&Night, Refusal> {
    snapshot.book.night(number).map_err(|error| Refusal::not_found(error.cause()))
}

/// Every route to a night's cards, logs or faults goes through here.
pub(super) fn run_folder(snapshot: &Snapshot, number: u32) -> Result<PathBuf, Refusal> {
    if night_of(snapshot, number)?.state != State::Played {
        let reason = format_args!("night {number} has not been played to its end, so its hands are secret");
        return Err(Refusal::new(StatusCode::FORBIDDEN, reason));
    }
    let gone = || {
        Refusal::not_found(format_args!("the hands of night {number} are no longer in the league's folder"))
    };
    Some(snapshot.run_folder(number)?).filter(|folder| folder.exists()).ok_or_else(gone)
}

fn fill(shelf: &mut Option<Arc<Study>>, folder: &Path) -> Result<Arc<Study>> {
    match shelf {
        Some(study) => Ok(study.clone()),
        None => Ok(shelf.insert(Arc::new(Study::of(SavedRun::open(folder)?, usize::MAX, &[])?)).clone()),
    }
}

/// Each value is replaced whole, so a panic leaves none half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
