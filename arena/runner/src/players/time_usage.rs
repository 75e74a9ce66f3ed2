//! How much time each bot takes. It is only reported, and never decides anything in a game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::Serialize;

use crate::text::printable;

/// A player passes its time on in steps of this size, so that threads seldom write the same counter.
const STEP: Duration = Duration::from_millis(1);
/// How many bots a summary names.
const NAMED: usize = 3;

/// One entrant's time in all games.
#[derive(Default)]
pub(super) struct TotalTime {
    nanoseconds: AtomicU64,
}

/// Adds up one player's time in one game.
pub(super) struct TimeMeter<'a> {
    total: &'a TotalTime,
    pending: Duration,
}

/// The bots' shares of the time that they took together, largest first.
#[derive(Default, Serialize)]
pub struct TimeShares(Vec<TimeShare>);

#[derive(Serialize)]
struct TimeShare {
    player: String,
    share: f64,
}

impl TotalTime {
    pub fn get(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }

    pub fn meter(&self) -> TimeMeter<'_> {
        TimeMeter { total: self, pending: Duration::ZERO }
    }
}

impl TimeMeter<'_> {
    pub fn add(&mut self, time: Duration) {
        self.pending += time;
        if self.pending >= STEP {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let nanoseconds = std::mem::take(&mut self.pending).as_nanos() as u64;
        self.total.nanoseconds.fetch_add(nanoseconds, Ordering::Relaxed);
    }
}

impl Drop for TimeMeter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl TimeShares {
    /// From each player's name and seconds. It is empty if no time was measured.
    pub fn of<'a>(seconds: impl Iterator<Item = (&'a str, f64)>) -> Self {
        let mut seconds: Vec<_> = seconds.collect();
        seconds.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = seconds.iter().map(|(_, own)| own).sum();
        let cost = |(player, own): (&str, f64)| TimeShare { player: player.to_owned(), share: own / total };
        Self(seconds.into_iter().filter(|_| total > 0.0).map(cost).collect())
    }

    pub fn costliest(&self) -> Option<&str> {
        self.0.first().map(|cost| &*cost.player)
    }

    /// A sentence that names the first few, and is safe to print.
    pub fn summary(&self) -> Option<String> {
        let named = self.0.iter().take(NAMED).enumerate();
        let parts: Vec<String> = named
            .filter(|(index, cost)| *index == 0 || cost.share >= 0.005)
            .map(|(_, cost)| format!("{} {:.0}%", printable(&cost.player), 100.0 * cost.share))
            .collect();
        (!parts.is_empty()).then(|| format!("Bots that take the most time: {}.", parts.join(", ")))
    }
}
