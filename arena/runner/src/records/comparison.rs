//! `comparison.csv`: a comparison's estimate and interval after each game.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Value, write_row};
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "comparison.csv";
/// Holds what `arena compare --json` prints.
pub const SUMMARY_FILE_NAME: &str = "comparison.json";
const COLUMNS: [&str; 6] = ["games", "hands", "estimate", "low", "high", "raw_estimate"];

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
        let [estimate, low, high, raw] = figures.map(|figure| figure.map_or(Value::Empty, Value::Decimal));
        write_row(&[Value::count(games), Value::count(hands), estimate, low, high, raw], &mut rows);
        file.write_all(&rows).map_err(failed)
    }

    pub fn close(self) -> Result<()> {
        self.file.map_or(Ok(()), |mut file| file.flush().map_err(|cause| Error::writing(&self.path, cause)))
    }
}
