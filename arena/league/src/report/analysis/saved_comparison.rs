//! What `compare` left in its run folder.

use holdem_runner::error::Result;
use holdem_runner::records::CsvReader;
use holdem_runner::records::comparison::{self, PairComparison};
use holdem_runner::saved::SavedRun;

use super::SampledSeries;

pub struct Comparison {
    pub summary: PairComparison,
    /// The estimate and its interval, by the hands played.
    pub curve: SampledSeries<[f64; 3]>,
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
