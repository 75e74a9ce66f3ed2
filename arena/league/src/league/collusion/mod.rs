//! The pairs in which one bot does the other more favours than it does the rest of the field.
//! Honest match-ups stand out too, so this ranks pairs for a person to look at, and decides nothing.
//! `docs/internals/statistics.md` describes the method.

mod baseline;
mod cards;
mod chances;
mod habits;
mod patterns;
mod pooled_nights;
mod score;
mod situation;
mod tally;

use std::path::PathBuf;

use holdem_runner::error::{Error, Result};
use holdem_runner::records::RunFile;
use holdem_runner::saved::SavedRun;
use rayon::prelude::*;
use serde::Serialize;

use super::{League, Night};
pub use patterns::Pattern;
use pooled_nights::PooledNights;
use tally::NightTally;

/// With fewer, a pair cannot be set against how each of the two plays the others.
const MIN_ENTRANTS: usize = 4;
/// Each thread reads one night, and holds its tally in memory.
const MOST_THREADS: usize = 4;

#[derive(Serialize)]
pub struct CollusionReport {
    /// The last of `nights`.
    pub night: u32,
    /// The nights whose hands were read.
    pub nights: Vec<u32>,
    pub skipped: Vec<SkippedNight>,
    pub pairs: Vec<Pair>,
}

#[derive(Serialize)]
pub struct SkippedNight {
    pub night: u32,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Pair {
    /// Who gives the chips, or holds back.
    pub from: String,
    pub to: String,
    pub sign: CollusionKind,
    pub pattern: Pattern,
    /// The score of the pair's strongest pattern: roughly, standard deviations above the baseline.
    pub stands_out: f64,
    /// How often the pattern could have happened.
    pub chances: u64,
    pub times: u64,
    pub expected_times: f64,
    /// Big blinds lost in 100 shared hands, or the percentage of chances to bet or raise that were taken.
    pub observed: f64,
    /// What `observed` would be if the pattern had happened only as often as expected.
    pub expected: f64,
    /// Shared hands, or chances.
    pub sample: u64,
    /// The best examples in the last night that was read.
    pub hands: Vec<String>,
    /// The best examples in all the nights.
    pub examples: Vec<ExampleHand>,
}

#[derive(Serialize)]
pub struct ExampleHand {
    pub night: u32,
    pub hand: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CollusionKind {
    ChipFlow,
    SoftPlay,
}

impl League {
    /// For night `number`, or for all the nights that count.
    pub fn collusion(&self, number: Option<u32>) -> Result<CollusionReport> {
        let league_state = self.league_state()?;
        let chosen = match number {
            Some(number) => vec![league_state.played_night(number)?],
            None => league_state.counted_nights().collect(),
        };
        let mut nights = Vec::new();
        let mut skipped = Vec::new();
        for night in chosen {
            match self.reason_to_skip(night) {
                Some(reason) => skipped.push(SkippedNight { night: night.number, reason }),
                None => nights.push(night.number),
            }
        }
        let Some(&night) = nights.last() else {
            let reasons: Vec<&str> = skipped.iter().map(|night| night.reason.as_str()).collect();
            let problem =
                if reasons.is_empty() { "no night counts yet".to_owned() } else { reasons.join("; ") };
            return Err(Error::input(problem));
        };
        let pairs = self.pool(&nights)?.ranked(night);
        Ok(CollusionReport { night, nights, skipped, pairs })
    }

    fn pool(&self, nights: &[u32]) -> Result<PooledNights> {
        let nights: Vec<_> = nights.iter().map(|&night| (night, self.night_folder(night))).collect();
        let read = |(night, folder): &(u32, PathBuf)| {
            let run = SavedRun::open(folder)?;
            NightTally::read(&run, *night).map(|tally| (run, tally))
        };
        let mut pool = PooledNights::default();
        for batch in nights.chunks(rayon::current_num_threads().min(MOST_THREADS)) {
            for night in batch.par_iter().map(read).collect::<Vec<_>>() {
                let (run, tally) = night?;
                pool.add(run.event().entrants().iter().map(|entrant| entrant.name.as_str()), &tally);
            }
        }
        Ok(pool)
    }

    fn reason_to_skip(&self, night: &Night) -> Option<String> {
        let number = night.number;
        let entrants = night.entries.len();
        let log = self.night_folder(number).join(RunFile::Hands.file_name());
        if entrants < MIN_ENTRANTS {
            return Some(format!(
                "night {number} had {entrants} entrants, but at least {MIN_ENTRANTS} are needed to \
                 compare pairs"
            ));
        }
        // Any other failure to reach the file is an error, which reading it will report.
        matches!(log.try_exists(), Ok(false)).then(|| {
            format!("the hands of night {number} cannot be read, because {} is missing", log.display())
        })
    }
}

fn ordered_pairs(entrants: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..entrants).flat_map(move |from| (0..entrants).filter(move |&to| to != from).map(move |to| (from, to)))
}
