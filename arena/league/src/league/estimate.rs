//! How long the next night will take and how much disk it needs, from a few games on another seed.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use holdem_runner::error::{Error, Result};
use holdem_runner::executor::{Progress, RunHooks};
use holdem_runner::players::{Registry, TimeShares};
use holdem_runner::records::logs;
use holdem_runner::run::{LockedFolder, PreparedRun, Run, TimeLimit, draw_seed};
use holdem_runner::text::{counted, grouped};
use serde::Serialize;

use super::League;
use super::night_seed::SECRETS_FOLDER;
use super::permissions;
use super::time_limit::time_limit;

/// The trial ends once it has reached both of these minimums.
const MIN_GAMES: u32 = 10;
const MIN_TIME: Duration = Duration::from_secs(2);
/// The trial never runs longer than this.
const MAX_TIME: Duration = Duration::from_secs(30);
/// About the least that a row of `hands.csv` takes.
const LEAST_BYTES_A_HAND: u64 = 150;

#[derive(Serialize)]
pub struct Estimate {
    pub night: u32,
    pub entrants: usize,
    pub games: u32,
    pub games_tried: u32,
    pub hands: u64,
    /// The time for play, without loading the bots.
    pub seconds: f64,
    /// The disk space, without the modules, which are hard links.
    pub bytes: u64,
    /// No game was finished, so the night takes more hands, seconds and bytes than these.
    pub is_lower_bound: bool,
    pub costs: TimeShares,
    pub warnings: Vec<String>,
}

impl League {
    /// Estimates the next night. Returns `None` if `cancel` was set before a game had finished.
    pub fn estimate(
        &self,
        registry: &Registry,
        jobs: Option<NonZeroUsize>,
        cancel: &AtomicBool,
    ) -> Result<Option<Estimate>> {
        let league_state = self.unpublished_state()?;
        let (night, field, event, unchecked) = match league_state.pending_night() {
            Some(night) => {
                (night, night.field(), self.event(&self.rules_of(night), &league_state, &night.field())?, 0)
            }
            None => {
                let (rules, field) = (self.rules()?, self.next_field(&league_state, None)?);
                let event = self.playable_event(&rules, &league_state, &field)?;
                let unchecked = self.unchecked(&league_state, &rules, &field)?.len();
                (league_state.open_night(), field, event, unchecked)
            }
        };
        let session = Run { jobs, ..Run::new(event).seed(draw_seed()?.as_str()) }.prepare(registry)?;
        // On the night's own disk, and private, since it holds the bots' modules and logs.
        let parent = permissions::make(&self.folder, SECRETS_FOLDER)?;
        let scratch = tempfile::TempDir::with_prefix_in("estimate-", &parent)
            .map_err(|cause| Error::writing(&parent, cause))?;
        let claim = LockedFolder::at(scratch.path())?;
        self.link_modules(league_state.modules(field.iter().copied()), scratch.path())?;

        let trial = TrialRun::play(&session, claim, cancel)?;
        if trial.finished.games == 0 && cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let games = session.event().games();
        let (hands, seconds, bytes) = trial.projection(&session, scratch.path());
        let mut warnings: Vec<String> = session.warnings().cloned().collect();
        warnings.extend(
            time_limit(session.event())
                .and_then(|limit| overrun(limit, games, seconds, trial.finished.games > 0)),
        );
        if unchecked > 0 {
            warnings.push(format!(
                "{} will first be checked again, under the current rules",
                counted(unchecked as u64, "bot")
            ));
        }
        Ok(Some(Estimate {
            night: night.number,
            entrants: field.len(),
            games,
            games_tried: trial.finished.games,
            hands,
            seconds: (10.0 * seconds).round() / 10.0,
            bytes,
            is_lower_bound: trial.finished.games == 0,
            costs: session.costs(),
            warnings,
        }))
    }
}

struct TrialRun {
    /// The games that were finished, and their hands.
    finished: Progress,
    elapsed: Duration,
    /// All hands played, including those of unfinished games.
    hands_timed: u64,
}

impl TrialRun {
    fn play(session: &PreparedRun, claim: LockedFolder, cancel: &AtomicBool) -> Result<Self> {
        let started = Instant::now();
        let stop = AtomicBool::new(false);
        let pace = Cell::new(None);
        let on_progress = |progress: Progress| {
            let elapsed = started.elapsed();
            let has_enough = (progress.games >= MIN_GAMES && elapsed >= MIN_TIME) || elapsed >= MAX_TIME;
            if (has_enough || cancel.load(Ordering::Relaxed)) && !stop.swap(true, Ordering::Relaxed) {
                pace.set(Some((elapsed, progress.hands)));
            }
        };
        let hooks = RunHooks { on_progress: &on_progress, stop: &stop, stop_condition: None, human: None };
        let finished = session.play(claim, &hooks)?.played;
        let (elapsed, hands_timed) = pace.get().unwrap_or((started.elapsed(), finished.hands));
        Ok(Self { finished, elapsed, hands_timed })
    }

    /// The hands, seconds and bytes of all the session's games.
    fn projection(&self, session: &PreparedRun, folder: &Path) -> (u64, f64, u64) {
        let games = f64::from(session.event().games());
        if self.finished.games == 0 {
            // As if the games in play had just ended.
            let scale = games / session.threads() as f64;
            let hands = (scale * self.hands_timed as f64) as u64;
            return (hands, scale * self.elapsed.as_secs_f64(), hands * LEAST_BYTES_A_HAND);
        }
        let scaled = |amount: u64| (amount as f64 * games / f64::from(self.finished.games)) as u64;
        let sizes = |folder: &Path| {
            let files =
                folder.read_dir().into_iter().flatten().filter_map(|entry| entry.ok()?.metadata().ok());
            files.filter(|file| file.is_file()).map(|file| scaled(file.len()))
        };
        let log_bytes: u64 = sizes(&folder.join(logs::FOLDER))
            .map(|bytes| bytes.min(session.manifest().log_bytes() as u64))
            .sum();
        let hands = scaled(self.finished.hands);
        let seconds = self.elapsed.as_secs_f64() * hands as f64 / self.hands_timed.max(1) as f64;
        (hands, seconds, sizes(folder).sum::<u64>() + log_bytes)
    }
}

/// A warning, if `games` that take `seconds` do not fit within the limit.
fn overrun(limit: TimeLimit, games: u32, seconds: f64, is_measured: bool) -> Option<String> {
    let fitting = (f64::from(games) * limit.duration.as_secs_f64() / seconds) as u32;
    let about = if is_measured { "about" } else { "at most" };
    (fitting < games).then(|| {
        format!(
            "`max_minutes` will stop the night after {about} {}, and it needs {} to count",
            counted(fitting, "game"),
            grouped(limit.min_games)
        )
    })
}
