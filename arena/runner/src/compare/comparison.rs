//! The result of comparing two or more bots.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::request::Requirement;
use super::running_totals::GAMES_FOR_A_VERDICT;
use crate::records::comparison::{PairComparison, Verdict};

/// The result of a comparison. It serialises as `arena compare --json` prints it, which for two bots
/// is just their pair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The bots, as they were given.
    pub bots: Vec<String>,
    /// The seed that every pair was played from.
    pub seed: String,
    /// The first bot against each later one, then the second, and so on. Cancelling ends the list early.
    pub pairs: Vec<PairComparison>,
}

impl Comparison {
    /// False if the comparison was cancelled.
    pub fn is_complete(&self) -> bool {
        self.pairs.iter().all(|pair| pair.complete)
    }

    /// Whether the comparison is complete, and shows `requirement` against each of the other bots.
    pub fn meets(&self, requirement: Requirement) -> bool {
        self.is_complete() && self.first_unmet(requirement).is_none()
    }

    /// The first of the first bot's pairs that does not show `requirement`.
    #[doc(hidden)]
    pub fn first_unmet(&self, requirement: Requirement) -> Option<&PairComparison> {
        self.pairs.iter().take(self.bots.len() - 1).find(|pair| !match requirement {
            Requirement::Better => pair.verdict == Verdict::ABetter,
            Requirement::NotWorse => pair.games >= GAMES_FOR_A_VERDICT && pair.low > Some(-pair.margin),
        })
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let ([_, _], [pair]) = (&self.bots[..], &self.pairs[..]) {
            return pair.serialize(serializer);
        }
        let mut table = serializer.serialize_map(Some(3))?;
        table.serialize_entry("bots", &self.bots)?;
        table.serialize_entry("seed", &self.seed)?;
        table.serialize_entry("pairs", &self.pairs)?;
        table.end()
    }
}
