//! Progress reports and cancelling, for library callers.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::session::SessionResult;
use crate::error::{Error, Result};
use crate::executor::{Progress, RunHooks, StopCondition};

/// Cancels a run or a comparison, from any thread. All clones of a token share one state.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(pub(crate) Arc<AtomicBool>);

impl CancelToken {
    /// Stops play within a few tenths of a second. Games that are not finished by then are dropped.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// For work that has no result unless it is finished.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::host("the work was cancelled")) } else { Ok(()) }
    }

    /// Calls `play` with hooks that obey this token.
    #[doc(hidden)]
    pub fn follow(
        &self,
        report: &dyn Fn(Progress),
        stop_condition: Option<&dyn StopCondition>,
        play: impl FnOnce(&RunHooks<'_>) -> Result<SessionResult>,
    ) -> Result<SessionResult> {
        // A run sets its own flag when it ends early, which must not cancel the token's other runs.
        let stop = AtomicBool::new(self.is_cancelled());
        let on_progress = |progress| {
            report(progress);
            stop.fetch_or(self.is_cancelled(), Ordering::Relaxed);
        };
        play(&RunHooks { on_progress: &on_progress, stop: &stop, stop_condition, human: None })
            .inspect(|result| on_progress(result.played))
    }
}

#[derive(Clone, Default)]
pub struct ProgressHooks {
    pub(crate) on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(crate) token: CancelToken,
}

impl ProgressHooks {
    /// Calls `play` with hooks that report to the caller and obey its token.
    pub(crate) fn follow(
        &self,
        stop_condition: Option<&dyn StopCondition>,
        play: impl FnOnce(&RunHooks<'_>) -> Result<SessionResult>,
    ) -> Result<SessionResult> {
        let report = |progress| self.on_progress.iter().for_each(|report| report(progress));
        self.token.follow(&report, stop_condition, play)
    }
}

impl fmt::Debug for ProgressHooks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Monitor").field("token", &self.token).finish_non_exhaustive()
    }
}
