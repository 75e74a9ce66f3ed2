//! What `compare` left in its run folder.

use std::fs;
use std::path::{Path, PathBuf};

use holdem_runner::compare::BOT_COUNTS;
use holdem_runner::error::Result;
use holdem_runner::records::CsvReader;
use holdem_runner::records::comparison::{self, PairComparison};
use holdem_runner::records::manifest;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::slug;

use super::SampledSeries;

pub struct Comparison {
    pub summary: PairComparison,
    /// The estimate and its interval, by the hands played.
    pub curve: SampledSeries<[f64; 3]>,
}

/// A comparison of several bots, which has a run folder for each pair.
pub struct ComparisonSet {
    pub bots: Vec<String>,
    /// In the order of play.
    pub pairs: Vec<SavedPair>,
}

pub struct SavedPair {
    pub folder: PathBuf,
    /// Indices in [`ComparisonSet::bots`].
    pub bots: [usize; 2],
    pub summary: PairComparison,
}

impl ComparisonSet {
    /// `None` for any other folder.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        if folder.join(manifest::FILE_NAME).exists() {
            return Ok(None);
        }
        let mut pairs = Vec::new();
        for folder in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let path = folder.join(comparison::SUMMARY_FILE_NAME);
            let Some(summary) = path.exists().then(|| PairComparison::read(&path)).transpose()? else {
                continue;
            };
            pairs.extend(numbers_in(&folder, &summary).map(|bots| SavedPair { folder, bots, summary }));
        }
        pairs.sort_by_key(|pair| pair.bots);
        let mut numbers = Vec::from_iter(pairs.iter().flat_map(|pair| pair.bots));
        numbers.sort_unstable();
        numbers.dedup();
        let mut bots = vec![String::new(); numbers.len()];
        // From the last, so that the first pair of a bot names it.
        for SavedPair { bots: own, summary, .. } in pairs.iter_mut().rev() {
            *own = own.map(|number| numbers.partition_point(|&other| other < number));
            [bots[own[0]], bots[own[1]]] = [summary.a.clone(), summary.b.clone()];
        }
        Ok((!pairs.is_empty()).then_some(Self { bots, pairs }))
    }

    /// `number` counts from 1.
    pub fn pair(&self, number: u32) -> Option<&SavedPair> {
        self.pairs.get((number as usize).checked_sub(1)?)
    }
}

/// The two bots' numbers in a folder's name, such as `1-shark-vs-3-call`.
fn numbers_in(folder: &Path, summary: &PairComparison) -> Option<[usize; 2]> {
    let (a, rest) = folder.file_name()?.to_str()?.split_once('-')?;
    let (b, _) = rest.strip_prefix(&slug(&summary.a))?.strip_prefix("-vs-")?.split_once('-')?;
    Some([a.parse().ok()?, b.parse().ok()?]).filter(|&[a, b]| a < b && BOT_COUNTS.contains(&b))
}

impl Comparison {
    /// `None` for any other run, and for a comparison that was killed before its report.
    pub(super) fn of(run: &SavedRun) -> Result<Option<Self>> {
        let [summary, log] =
            [comparison::SUMMARY_FILE_NAME, comparison::FILE_NAME].map(|name| run.folder().join(name));
        if !(run.manifest().comparison && summary.exists() && log.exists()) {
            return Ok(None);
        }
        let summary = PairComparison::read(&summary)?;
        let (mut sheet, mut curve) =
            (CsvReader::open(&log, ["hands", "estimate", "low", "high"])?, SampledSeries::default());
        while let Some([hands, figures @ ..]) = sheet.row()?.map(|row| row.cells()) {
            if figures.iter().all(|cell| !cell.text().is_empty()) {
                let [estimate, low, high] = figures.map(|cell| cell.decimal());
                curve.push(hands.number::<u64>()? as f64, [estimate?, low?, high?]);
            }
            sheet.skip();
        }
        Ok(Some(Self { summary, curve }))
    }
}
