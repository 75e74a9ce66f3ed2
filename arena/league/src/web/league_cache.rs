//! The league as it stands, and the way to its nights' files.

use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use holdem_runner::error::{Error, Result};

use super::HttpError;
use super::analysis_cache::{AnalysisCache, FileStamp, locked};
use crate::league::{League, Night, NightPhase, Snapshot};
use crate::report::RunAnalysis;

pub(super) struct LeagueCache {
    pub folder: PathBuf,
    league: Mutex<OpenLeague>,
    snapshot: Mutex<Arc<Snapshot>>,
    analyses: AnalysisCache,
}

/// A connection goes on reading the file that it opened, even after another has taken its place.
struct OpenLeague {
    league: League,
    /// The database's stamp from just before it was opened.
    stamp: Option<FileStamp>,
}

impl LeagueCache {
    pub fn open(folder: &Path) -> Result<Self> {
        // The working folder would move along with a league that is swapped for another.
        let folder =
            path::absolute(Path::new(".").join(folder)).map_err(|cause| Error::reading(folder, cause))?;
        let open = OpenLeague::at(&folder)?;
        let snapshot = Mutex::new(Arc::new(open.league.snapshot()?));
        Ok(Self { folder, league: Mutex::new(open), snapshot, analyses: AnalysisCache::default() })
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
        let last = snapshot.last_played().map(|night| night.number).filter(|&last| snapshot.has_hands(last));
        last.map_or(Ok(()), |last| self.analyses.prepare(&snapshot.run_folder(last)?))
    }

    pub async fn analysis(&self, snapshot: &Snapshot, number: u32) -> Result<Arc<RunAnalysis>, HttpError> {
        let folder = run_folder(snapshot, number)?;
        if !snapshot.has_hands(number) {
            return Err(hands_are_gone(number));
        }
        self.analyses.get(folder).await
    }
}

impl OpenLeague {
    fn at(folder: &Path) -> Result<Self> {
        let stamp = FileStamp::of(&League::database_file(folder));
        Ok(Self { league: League::open(folder)?, stamp })
    }
}

pub(super) fn night_of(snapshot: &Snapshot, number: u32) -> Result<&Night, HttpError> {
    snapshot.league_state.night(number).map_err(|error| HttpError::not_found(error.cause()))
}

/// Every route to a night's cards, logs or faults goes through here.
pub(super) fn run_folder(snapshot: &Snapshot, number: u32) -> Result<PathBuf, HttpError> {
    let night = night_of(snapshot, number)?;
    if night.state != NightPhase::Played {
        let reason = format_args!("{}, so its hands are secret", night.why_hidden());
        return Err(HttpError::new(StatusCode::FORBIDDEN, reason));
    }
    Some(snapshot.run_folder(number)?).filter(|folder| folder.exists()).ok_or_else(|| hands_are_gone(number))
}

pub(super) fn hands_are_gone(number: u32) -> HttpError {
    HttpError::not_found(format_args!("the hands of night {number} are no longer in the league's folder"))
}
