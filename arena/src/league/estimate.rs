//! How long the next night will take and how much disk it needs, from a few games on another seed.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::League;
use crate::error::{Error, Result};
use crate::players::{MAX_LOG_BYTES, Registry};
use crate::records::logs;
use crate::run::{Claim, Progress, Run, Watcher, draw_seed};

/// The trial ends once it has had both.
const MIN_GAMES: u32 = 10;
const MIN_TIME: Duration = Duration::from_secs(2);

#[derive(Serialize)]
pub(crate) struct Estimate {
    pub night: u32,
    pub entrants: usize,
    pub games: u32,
    pub games_tried: u32,
    pub hands: u64,
    /// Of play, without loading the bots.
    pub seconds: f64,
    /// Without the modules, which are linked.
    pub bytes: u64,
    pub warnings: Vec<String>,
}

impl League {
    /// `None` if `cancel` was set before a game had finished.
    pub fn estimate(
        &self,
        registry: &Registry,
        jobs: Option<NonZeroUsize>,
        cancel: &AtomicBool,
    ) -> Result<Option<Estimate>> {
        let book = self.own_book()?;
        let (night, field, event) = match book.pending_night() {
            Some(night) => (night, night.field(), self.event(&self.rules_of(night), &book, &night.field())?),
            None => (book.open_night(), book.entered(), self.playable_event(&self.rules()?, &book)?),
        };
        let session = Run { jobs, ..Run::new(event).seed(draw_seed()?.as_str()) }.prepare(registry)?;
        // On the night's own disk.
        let scratch = tempfile::Builder::new().prefix(".estimate-").tempdir_in(&self.folder);
        let scratch = scratch.map_err(|cause| Error::writing(&self.folder, cause))?;
        let claim = Claim::at(scratch.path())?;
        self.lend_modules(&book, &field, scratch.path())?;

        // The pace counts the hands of unfinished games too, which took their share of the time.
        let (started, stop, pace) = (Instant::now(), AtomicBool::new(false), Cell::new(None));
        let on_progress = |progress: Progress| {
            let has_enough = progress.games >= MIN_GAMES && started.elapsed() >= MIN_TIME;
            if (has_enough || cancel.load(Ordering::Relaxed)) && !stop.swap(true, Ordering::Relaxed) {
                pace.set(Some((started.elapsed(), progress.hands)));
            }
        };
        let played = session
            .play(claim, &Watcher { on_progress: &on_progress, stop: &stop, umpire: None, human: None })?
            .played;
        if played.games == 0 {
            return Ok(None);
        }
        let (elapsed, hands_timed) = pace.get().unwrap_or((started.elapsed(), played.hands));
        let games = session.event().games();
        let scaled = |amount: u64| (amount as f64 * f64::from(games) / f64::from(played.games)) as u64;
        let sizes = |folder: &std::path::Path| {
            let files =
                folder.read_dir().into_iter().flatten().filter_map(|entry| entry.ok()?.metadata().ok());
            files.filter(|file| file.is_file()).map(|file| scaled(file.len()))
        };
        let log_bytes: u64 =
            sizes(&scratch.path().join(logs::FOLDER)).map(|bytes| bytes.min(MAX_LOG_BYTES as u64)).sum();
        Ok(Some(Estimate {
            night: night.number,
            entrants: field.len(),
            games,
            games_tried: played.games,
            hands: scaled(played.hands),
            seconds: (elapsed.as_secs_f64() * scaled(played.hands) as f64 / hands_timed.max(1) as f64 * 10.0)
                .round()
                / 10.0,
            bytes: sizes(scratch.path()).sum::<u64>() + log_bytes,
            warnings: session.warnings().cloned().collect(),
        }))
    }
}
