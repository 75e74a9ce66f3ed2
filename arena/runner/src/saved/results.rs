//! The results of a run, as a library caller gets them.

use std::path::Path;

use holdem_engine::stats::Standings;
use serde::{Serialize, Serializer};

use super::{SavedRun, scoring};
use crate::error::Result;
use crate::records::standings::StandingsReport;

/// The results of a run. They serialise as `arena run --json` prints them, without `folder` and `hands`.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub(crate) seed: String,
    pub(crate) games: u32,
    pub(crate) complete: bool,
    pub(crate) standings: Standings,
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
            Some(_) => scoring::blank_scoreboard(run.event()).into_standings(),
            None => run.standings()?,
        };
        Ok(Self { seed, games: run.games(), complete, standings })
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

    /// The standings over the games that were finished.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            seed: &'a str,
            #[serde(flatten)]
            table: StandingsReport<'a>,
        }
        let table = StandingsReport::new(&self.standings, self.games.into(), self.complete);
        Document { seed: &self.seed, table }.serialize(serializer)
    }
}
