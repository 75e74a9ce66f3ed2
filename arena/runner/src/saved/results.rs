//! What a library caller learns of a run.

use std::path::Path;

use holdem_engine::stats::Standings;

use super::SavedRun;
use crate::error::Result;

/// What a run folder holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    seed: String,
    games: u32,
    complete: bool,
    standings: Standings,
}

impl Results {
    /// Reads the run in `folder`, and works out its standings.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        Self::of(&SavedRun::open(folder.as_ref())?)
    }

    /// A shard's standings are blank: only the merged run is ranked.
    #[doc(hidden)]
    pub fn of(run: &SavedRun) -> Result<Self> {
        let (seed, complete) = (run.seed().as_str().to_owned(), run.manifest().complete);
        let standings = match run.manifest().shard {
            Some(_) => run.blank_scoreboard().into_standings(),
            None => run.standings()?,
        };
        Ok(Self { seed, games: run.games(), complete, standings })
    }

    pub(crate) fn completed(self) -> Self {
        Self { complete: true, ..self }
    }

    /// The seed that plays the same hands again, even if it was drawn at random.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// How many games were finished.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// False if the run was cut short, or is still being played.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Over the games that were finished.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }
}
