//! The result of looking for leaks. It serialises as `arena standings --bot NAME --json` prints it.

use holdem_engine::stats::{ClusteredMean, Confidence, rounded};
use holdem_sdk::HandId;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Serialize)]
pub struct LeakReport {
    pub player: String,
    /// The games and hands that were read and that the player was in.
    pub games: u32,
    pub hands: u64,
    /// How many tests had enough games to be made.
    pub tests: usize,
    /// The worst first.
    pub leaks: Vec<Leak>,
    pub figures: Vec<Figure>,
    pub bet_sizes: Vec<BetSizeStrength>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Leak {
    pub kind: LeakKind,
    pub street: &'static str,
    /// The fault in a few words, and then what shows it.
    pub summary: String,
    pub evidence: String,
    /// How many decisions it was measured on.
    pub decisions: u64,
    /// In big blinds for 100 of the player's hands, with its 95% interval.
    pub worth: f64,
    pub low: f64,
    pub high: f64,
    /// Examples, the clearest first.
    #[serde(serialize_with = "hand_ids")]
    pub hands: Vec<HandId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LeakKind {
    FoldsTooOften,
    FoldsWithOdds,
    LosingCalls,
    LosingBets,
    MissedValue,
    SizeTell,
}

/// One of a tracker's figures. Streets and positions without a chance are left out.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    pub name: &'static str,
    #[serde(skip)]
    pub label: &'static str,
    #[serde(flatten)]
    pub overall: Frequency,
    pub by_street: Vec<Part>,
    pub by_position: Vec<Part>,
}

/// A figure on one street or in one position.
#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub name: &'static str,
    #[serde(flatten)]
    pub frequency: Frequency,
}

/// How often the player's bets of one size were made with top pair or better.
#[derive(Clone, Debug, Serialize)]
pub struct BetSizeStrength {
    pub size: &'static str,
    #[serde(skip)]
    pub label: &'static str,
    pub by_street: Vec<Part>,
}

/// How often something happened. The 95% interval needs 10 games with a chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Frequency {
    pub count: u64,
    pub chances: u64,
    pub share: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Frequency {
    pub(super) fn of(outcomes: &ClusteredMean) -> Self {
        let (low, high) = outcomes.share_interval(Confidence::USUAL).unzip();
        let [share, low, high] = [outcomes.mean(), low, high].map(|figure| figure.map(rounded));
        Self { count: outcomes.total() as u64, chances: outcomes.count(), share, low, high }
    }

    pub fn interval(&self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }
}

impl Part {
    /// The parts that had a chance.
    pub(super) fn list<'a>(all: impl Iterator<Item = (&'static str, &'a ClusteredMean)>) -> Vec<Self> {
        let used = all.filter(|(_, outcomes)| outcomes.count() > 0);
        used.map(|(name, outcomes)| Self { name, frequency: Frequency::of(outcomes) }).collect()
    }

    pub fn find(parts: &[Self], name: &str) -> Option<Frequency> {
        parts.iter().find(|part| part.name == name).map(|part| part.frequency)
    }
}

fn hand_ids<S: Serializer>(hands: &[HandId], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(hands.iter().map(HandId::to_string))
}
