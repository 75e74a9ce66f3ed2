//! What `compare` left in its run folder.

use std::fs::File;
use std::io::{BufReader, Read};

use holdem_runner::error::{Error, Result};
use holdem_runner::records::{CsvReader, comparison};
use holdem_runner::saved::SavedRun;
use serde::Deserialize;

use super::SampledSeries;

const MAX_SUMMARY_BYTES: u64 = 1 << 20;

pub struct Comparison {
    pub summary: Summary,
    /// The estimate and its interval, by the hands played.
    pub curve: SampledSeries<[f64; 3]>,
}

#[derive(Deserialize)]
pub struct Summary {
    pub a: String,
    pub b: String,
    pub verdict: String,
    pub hands: u64,
    pub unit: String,
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub confidence: f64,
    pub margin: f64,
}

impl Comparison {
    /// `None` for any other run, and for a comparison that was killed before its report.
    pub(super) fn of(run: &SavedRun) -> Result<Option<Self>> {
        let [summary, log] =
            [comparison::SUMMARY_FILE_NAME, comparison::FILE_NAME].map(|name| run.folder().join(name));
        if !(run.manifest().comparison && summary.exists() && log.exists()) {
            return Ok(None);
        }
        let file = File::open(&summary).map_err(|cause| Error::reading(&summary, cause))?;
        let summary = serde_json::from_reader(BufReader::new(file.take(MAX_SUMMARY_BYTES)))
            .map_err(|cause| Error::input(format_args!("is damaged: {cause}")).in_file(&summary))?;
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
