//! How a caller follows a run, and stops it.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::stop_condition::StopCondition;
use crate::play::Human;
use crate::records::journal::Entry;

/// How a caller follows a run, and stops it.
pub struct RunHooks<'a> {
    /// Called ten times a second, on the caller's thread.
    pub on_progress: &'a dyn Fn(Progress),
    pub stop: &'a AtomicBool,
    pub stop_condition: Option<&'a dyn StopCondition>,
    /// For an event of one game at one table, with a human among its entrants.
    pub human: Option<&'a Mutex<dyn Human>>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many games are finished.
    pub games: u32,
    /// How many hands have been played, including those of games that are still in play.
    pub hands: u64,
}

#[doc(hidden)]
impl From<Entry> for Progress {
    fn from(entry: Entry) -> Self {
        Self { games: entry.game, hands: entry.hands }
    }
}
