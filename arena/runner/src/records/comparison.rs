//! `comparison.json`, which is the result for one pair of bots, and `comparison.csv`, which has the
//! estimate and its interval after each game.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Value, write_atomically, write_row};
use crate::error::{Error, Result};
use crate::text::counted;

pub const FILE_NAME: &str = "comparison.csv";
pub const SUMMARY_FILE_NAME: &str = "comparison.json";
const MAX_SUMMARY_BYTES: u64 = 1 << 20;
const COLUMNS: [&str; 6] = ["games", "hands", "estimate", "low", "high", "raw_estimate"];

/// The result of comparing two bots. Estimates are the lead of `a` over `b`, in `unit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PairComparison {
    /// The name of the first bot.
    pub a: String,
    /// The name of the second bot.
    pub b: String,
    /// Which bot is better, if that is known.
    pub verdict: Verdict,
    /// How many hands were played.
    pub hands: u64,
    /// How many independent games were played. A pair of tournaments counts as one.
    pub games: u64,
    /// `bb/100` in cash games, and `prize points` in tournaments.
    pub unit: String,
    /// The lead. In cash games it is adjusted for luck.
    pub estimate: Option<f64>,
    /// The low end of the estimate's interval. There is no interval below 10 games.
    pub low: Option<f64>,
    /// The high end of the estimate's interval.
    pub high: Option<f64>,
    /// The standard error of `estimate`.
    pub stderr: Option<f64>,
    /// The lead, not adjusted for luck.
    pub raw_estimate: Option<f64>,
    /// The standard error of `raw_estimate`.
    pub raw_stderr: Option<f64>,
    /// The standard error that as many hands would give without pairing and without adjustment.
    pub plain_stderr: Option<f64>,
    /// Whether the luck was taken out by AIVAT, which knows the strategy of `blueprint`.
    #[serde(default)]
    pub aivat: bool,
    /// The confidence of the interval. It is 0.95 for two bots, and higher if there are several pairs.
    pub confidence: f64,
    /// A difference smaller than this counts as none.
    pub margin: f64,
    /// If there is no verdict, about how many more hands one would take.
    pub more_hands: Option<u64>,
    /// How many faults the bots had.
    pub faults: FaultCounts,
    /// Where the chips changed hands. Only cash games have this.
    pub breakdown: Option<Breakdown>,
    /// False if the comparison was cancelled during this pair.
    pub complete: bool,
    /// The seed that plays the same hands again.
    pub seed: String,
    /// The pair's run folder, if any. `comparison.json` leaves it out, since the folder may be moved.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub folder: String,
}

/// What a comparison of two bots has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The first bot is better.
    ABetter,
    /// The second bot is better.
    BBetter,
    /// Any difference is smaller than the margin.
    Equivalent,
    /// The hands that were played are not enough to tell.
    #[serde(other)]
    Undecided,
}

/// The numbers of faults in a comparison of two bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultCounts {
    /// The first bot's faults.
    pub a: u64,
    /// The second bot's faults.
    pub b: u64,
    /// The faults of all their opponents.
    pub field: u64,
}

/// Three ways to divide the raw estimate, and the first bot's worst hands. Any part may be luck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The hands by the bot's position.
    pub position: Vec<BreakdownPart>,
    /// The hands by the street on which the bot folded or the betting ended.
    pub street: Vec<BreakdownPart>,
    /// The hands without a showdown, and those with one.
    pub showdown: Vec<BreakdownPart>,
    /// The hands that cost the first bot most, starting with the worst.
    pub costliest: Vec<CostlyHand>,
}

/// One group of hands in a [`Breakdown`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BreakdownPart {
    /// What the hands have in common, such as `flop`.
    pub name: String,
    /// How many hands there are.
    pub hands: u64,
    /// What they add to the raw estimate, in bb/100.
    pub adds: f64,
}

/// A hand of the first bot, and the hand in which the second bot had the same seat and cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CostlyHand {
    /// The id of the first bot's hand.
    pub a_hand: String,
    /// What the first bot won, in big blinds.
    pub a_won: f64,
    /// The id of the second bot's hand.
    pub b_hand: String,
    /// What the second bot won, in big blinds.
    pub b_won: f64,
    /// The last lines that the first bot printed in its hand, even if its log was full by then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub a_output: Vec<String>,
}

impl PairComparison {
    /// A sentence for each side that had faults.
    #[doc(hidden)]
    pub fn fault_warnings(&self) -> impl Iterator<Item = String> {
        let sides = [(&*self.a, self.faults.a), (&*self.b, self.faults.b), ("the field", self.faults.field)];
        sides.into_iter().filter(|&(_, faults)| faults > 0).map(|(name, faults)| fault_warning(name, faults))
    }

    #[doc(hidden)]
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
        serde_json::from_reader(BufReader::new(file.take(MAX_SUMMARY_BYTES)))
            .map_err(|cause| Error::input(format_args!("is damaged: {cause}")).in_file(path))
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("a comparison is plain data") + "\n";
        write_atomically(&folder.join(SUMMARY_FILE_NAME), text.as_bytes())
    }
}

pub fn fault_warning(name: &str, faults: u64) -> String {
    format!("Warning: {name} had {}, and the arena checked or folded for it.", counted(faults, "fault"))
}

pub struct ComparisonLog {
    path: PathBuf,
    /// Made with the first row, so that a run which never starts leaves nothing.
    file: Option<BufWriter<File>>,
}

impl ComparisonLog {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join(FILE_NAME), file: None }
    }

    /// `figures` are the last four columns.
    pub fn add(&mut self, games: u64, hands: u64, figures: [Option<f64>; 4]) -> Result<()> {
        let (mut rows, failed) = (Vec::new(), |cause| Error::writing(&self.path, cause));
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                write_row(&COLUMNS.map(Value::Text), &mut rows);
                self.file.insert(BufWriter::new(File::create(&self.path).map_err(failed)?))
            }
        };
        let [estimate, low, high, raw] = figures.map(Value::from);
        write_row(&[Value::count(games), Value::count(hands), estimate, low, high, raw], &mut rows);
        file.write_all(&rows).map_err(failed)
    }

    pub fn close(self) -> Result<()> {
        self.file.map_or(Ok(()), |mut file| file.flush().map_err(|cause| Error::writing(&self.path, cause)))
    }
}
